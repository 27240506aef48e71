package org.meshc.engine.result;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.train.BenchTraining;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.bench.TrainingCost;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;

/** What is known of a free-space bench. */
public final class BenchResult implements SetupResult {
    private final Bench bench;
    private final Seed repeat;
    private final int channels;
    private final Lazy<Optional<TrainingCost>> cost;

    BenchResult(Bench bench, Compilation compilation) {
        this.bench = bench;
        repeat = Seed.ofRepeat(compilation.seed(), 0);
        Optional<BenchTraining> training = compilation.training().map(block -> new BenchTraining(block, bench));
        channels = training.map(BenchTraining::channels).orElse(bench.pixels());
        cost = new Lazy<>(
                () -> training.filter(unused -> channels <= bench.pixels()).flatMap(BenchResult::cost));
    }

    public Bench bench() {
        return bench;
    }

    public int channels() {
        return channels;
    }

    /** Empty without a train block, or if its rows cannot be counted. */
    public Optional<TrainingCost> cost() {
        return cost.get();
    }

    @Override
    public <T> T match(Function<CircuitResult, T> circuit, Function<BenchResult, T> bench) {
        return bench.apply(this);
    }

    /** A bench can be checked without its data. Training says what is wrong with them. */
    private static Optional<TrainingCost> cost(BenchTraining training) {
        try {
            return Optional.of(training.cost());
        } catch (InputException unreadable) {
            return Optional.empty();
        }
    }

    @Override
    public void describe(ObjectNode json) {
        ObjectNode node = json.putObject("bench")
                .put("inputs", bench.modulator().modes())
                .put("pixels", bench.pixels())
                .put("channels", channels)
                .put("capacity", (long) capacity())
                .put("channel_power_dbm", Decibels.dbm(wattsAChannel()));
        for (Plane plane : bench.planes()) {
            node.withArrayProperty("planes")
                    .addObject()
                    .put("defocus_m", plane.defocus())
                    .put("height", bench.height(plane))
                    .put("width", bench.width(plane))
                    .put("pixel_power_dbm", Decibels.dbm(bench.share() / bench.pixels(plane)));
        }
        cost().ifPresent(known -> node.putObject("training")
                .put("rows", known.trainingRows())
                .put("test_rows", known.testRows())
                .put("memory_bytes", known.bytes())
                .put("least_memory_bytes", known.minBytes())
                .put("processor_seconds", known.processorSeconds()));
    }

    @Override
    public Map<String, Double> headlines() {
        Map<String, Double> figures = new LinkedHashMap<>();
        figures.put("channels", (double) channels);
        figures.put("capacity", capacity());
        figures.put("channel_power_dbm", Decibels.dbm(wattsAChannel()));
        cost().ifPresent(known -> figures.put("memory_gb", known.bytes() / 1e9));
        return figures;
    }

    /** The seed of the first repeat. */
    public Seed repeat() {
        return repeat;
    }

    public double capacity() {
        return (double) bench.modulator().modes() * channels;
    }

    public double wattsAChannel() {
        return bench.power() / bench.pixels();
    }
}

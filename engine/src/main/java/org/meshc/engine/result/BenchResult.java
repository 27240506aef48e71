package org.meshc.engine.result;

import static org.meshc.engine.result.ResultField.Prominence.HEADLINE;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.train.BenchTraining;
import org.meshc.engine.result.ResultField.Kind;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchProbe;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.bench.Sampling;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.bench.TrainingCost;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;

/** The results of a free-space bench, and the list of its quantities. */
public final class BenchResult implements SetupResult {
    /** The budget takes one pass through the bench, which is kept quick. */
    private static final int MAX_BUDGET_SAMPLES = 1 << 22;

    private final Compilation compilation;
    private final Lazy<BenchState> state;
    private final Lazy<Optional<BenchProbe.Budget>> budget;
    private final Bench bench;
    private final Seed repeat;
    private final int channels;
    private final Lazy<Optional<TrainingCost>> cost;

    BenchResult(Bench bench, Compilation compilation) {
        this(bench, compilation, () -> BenchState.drawn(bench, compilation.firstRepeat()));
    }

    private BenchResult(Bench bench, Compilation compilation, Supplier<BenchState> values) {
        this.bench = bench;
        this.compilation = compilation;
        state = new Lazy<>(values);
        budget = new Lazy<>(() -> Optional.of(bench)
                .filter(unused -> bench.samples() <= MAX_BUDGET_SAMPLES)
                .map(unused -> new BenchProbe(state.get()).budget(BenchProbe.plainRow(bench.modulator()))));
        repeat = compilation.firstRepeat();
        Optional<BenchTraining> training = compilation.training().map(block -> new BenchTraining(block, bench));
        channels = training.map(BenchTraining::channels).orElse(bench.pixels());
        cost = new Lazy<>(
                () -> training.filter(unused -> channels <= bench.pixels()).flatMap(BenchResult::cost));
    }

    public Bench bench() {
        return bench;
    }

    /** The same with the masks that training found. */
    BenchResult with(BenchState trained) {
        return new BenchResult(bench, compilation, () -> trained);
    }

    /** That of the first repeat. */
    public BenchState state() {
        return state.get();
    }

    public boolean isImperfect() {
        return compilation
                .setup()
                .match(circuit -> false, compiled -> compiled.imperfections().isPresent());
    }

    /** For the {@linkplain BenchProbe#plainRow plain row}. Empty for a very large bench. */
    public Optional<BenchProbe.Budget> budget() {
        return budget.get();
    }

    /** The watts on a plane by the budget, or without one its share of the laser's. */
    public double watts(int plane) {
        return budget().map(known -> known.planes()[plane]).orElse(bench.share());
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
    public void describeDetails(ObjectNode json) {
        ObjectNode node = json.putObject("bench").put("pixels", bench.pixels());
        for (int index = 0; index < bench.chain().size(); index++) {
            ObjectNode element = node.withArrayProperty("elements")
                    .addObject()
                    .put("kind", bench.chain().get(index).kind());
            int at = index;
            budget().ifPresent(known -> element.put("power_w", known.elements()[at]));
            bench.sampling()
                    .screen(index)
                    .map(Sampling.Placed::leaving)
                    .ifPresent(grid -> element.put("height", grid.y().count())
                            .put("width", grid.x().count())
                            .putArray("pitch_m")
                            .add(grid.y().pitch())
                            .add(grid.x().pitch()));
        }
        for (int index = 0; index < bench.planes().size(); index++) {
            Plane plane = bench.planes().get(index);
            node.withArrayProperty("planes")
                    .addObject()
                    .put("defocus_m", plane.defocus())
                    .put("height", bench.height(plane))
                    .put("width", bench.width(plane))
                    .put("power_w", watts(index))
                    .put("pixel_power_dbm", Decibels.dbm(watts(index) / bench.pixels(plane)));
        }
        cost().ifPresent(known -> node.putObject("training")
                .put("rows", known.trainingRows())
                .put("test_rows", known.testRows())
                .put("least_memory_bytes", known.minBytes())
                .put("processor_seconds", known.processorSeconds()));
    }

    @Override
    public List<ResultField> fields() {
        int modes = bench.modulator().modes();
        double dbm = Decibels.dbm(IntStream.range(0, bench.planes().size())
                        .mapToDouble(this::watts)
                        .sum()
                / bench.pixels());
        FieldList fields = FieldList.empty().in("bench");
        fields.count("channels", "channels", channels).show(HEADLINE);
        fields.add("capacity", "capacity (modes × channels)", Notation.EXPONENT, Kind.COUNT, (double) modes * channels);
        fields.number("channel_power_dbm", "mean channel power", Notation.fixed("dBm", 1, 1), dbm);
        cost().ifPresent(known -> fields.in("training")
                .add("memory_bytes", "training memory", Notation.fixed("GB", 1e-9, 2), Kind.COUNT, (double)
                        known.bytes())
                .column("memory_gb"));
        fields.count("inputs", "modes", modes).show(HEADLINE);
        return fields.toList();
    }

    /** The seed of the first repeat. */
    public Seed repeat() {
        return repeat;
    }
}

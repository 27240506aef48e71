package org.meshc.runtime.freespace.bench;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.freespace.element.Transport;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;

/** The layers of a bench in one state, for batches of one size. Safe to share, except while it is being refreshed. */
public final class Chain {
    /** Fields are laid side by side up to this many samples, since short rows waste the vector unit. */
    private static final int ROW_SAMPLES = 768;

    private static final int MAX_BATCH = 16;

    /**
     * A forward pass that can be differentiated.
     *
     * @param watts {@code [plane][field][x · height + y]}
     * @param adjoint takes a gradient in that form, and gives the one by the phases of each free mask
     */
    public record ForwardPass(List<float[][]> watts, Function<List<float[][]>, List<double[]>> adjoint) {}

    private final BenchState state;
    private final int batchSize;
    private final Mask beam;
    private final List<Layer<FieldBatch, FieldBatch>> layers = new ArrayList<>();

    /** By a screen's place in the chain: the index of its own layer, and how many layers the light has passed behind it. */
    private final Map<Integer, Integer> ownLayers = new HashMap<>();

    private final NavigableMap<Integer, Integer> ends = new TreeMap<>();
    private final List<Layer<FieldBatch, float[][]>> planes = new ArrayList<>();

    public Chain(BenchState state) {
        this(state, batchSize(state.bench()));
    }

    Chain(BenchState state, int batchSize) {
        this.state = state;
        this.batchSize = batchSize;
        Bench bench = state.bench();
        BenchErrors errors = state.errors();
        double[] light = bench.modulator().illumination();
        double amplitude = Math.sqrt(bench.share() * errors.powerFactor());
        beam = new Mask((y, x) ->
                new Polar(amplitude * light[y * bench.modulator().columns() + x], 0));
        double[] shift = errors.shiftOf(0);
        List<Integer> free = bench.freeMasks();
        boolean keep = false;
        for (Sampling.Placed placed : bench.sampling().screens()) {
            int before = layers.size();
            if (!placed.touches()) {
                placed.transport()
                        .layer(placed.target(), shift, errors.shiftOf(placed.index()), true)
                        .ifPresent(layers::add);
                shift = errors.shiftOf(placed.index());
            }
            // A screen works in place, and the adjoint of a free mask before it needs that mask's output.
            if (keep && layers.size() == before) {
                layers.add(field -> new Layer.Pass<>(field.copy(), (gradient, byParameter) -> gradient));
            }
            if (errors.phase() > 0 && placed.screen().setsPhases()) {
                layers.add(errors.phasesOf(placed.index()));
            }
            ownLayers.put(placed.index(), layers.size());
            layers.add(layer(placed));
            ends.put(placed.index(), layers.size());
            keep = free.contains(placed.index());
        }
        String last = bench.chain().get(bench.chain().size() - 1).kind();
        for (Plane plane : bench.planes()) {
            Transport transport = bench.transport(plane);
            Optional<Layer<FieldBatch, FieldBatch>> way = FreeSpace.isMigrated(last)
                    ? Optional.of(transport.migrated(last, bench.target(plane)))
                    : transport.layer(
                            bench.target(plane),
                            shift,
                            errors.shiftOf(bench.chain().size() + planes.size()),
                            false);
            planes.add(way.map(layer -> layer.then(bench.sensor(plane))).orElse(bench.sensor(plane)));
        }
    }

    private static int batchSize(Bench bench) {
        int side = bench.sampling().screens().stream()
                .mapToInt(placed -> placed.arriving().side())
                .max()
                .orElseThrow();
        double roomFor = Math.min(Math.rint((double) ROW_SAMPLES / side), Bench.MAX_SAMPLES / 8.0 / bench.samples());
        return Integer.highestOneBit((int) Math.max(1, Math.min(MAX_BATCH, roomFor)));
    }

    private Layer<FieldBatch, FieldBatch> layer(Sampling.Placed placed) {
        return placed.screen().layer(placed.arriving(), state.values().get(placed.index()));
    }

    /** The most rows of one pass. */
    public int batchSize() {
        return batchSize;
    }

    /** Takes up the changes that were made in place to the phases of the free masks. */
    public void refresh() {
        List<Integer> free = state.bench().freeMasks();
        state.bench().sampling().screens().stream()
                .filter(placed -> free.contains(placed.index()))
                .forEach(placed -> layers.set(Objects.requireNonNull(ownLayers.get(placed.index())), layer(placed)));
    }

    /** The laser's light on the first modulator, for each of these rows of data. Its power is one plane's share. */
    FieldBatch source(double[][] rows, RowPool pool) {
        Modulator modulator = state.bench().modulator();
        FieldBatch blank = FieldBatch.of(batchSize, modulator.rows(), modulator.columns(), pool, rows);
        ComplexRows tiles = beam.tiles(blank);
        IntStream.range(0, blank.rows()).forEach(row -> blank.samples().setScaled(row, tiles, row, 1, 0));
        return blank;
    }

    /** Takes a field from behind one screen to behind a later one, by their places in the chain. The source is at −1. */
    FieldBatch advance(FieldBatch field, int from, int to) {
        FieldBatch light = field;
        for (Layer<FieldBatch, FieldBatch> layer : layers.subList(
                ends.getOrDefault(from, 0),
                Objects.requireNonNull(ends.floorEntry(to)).getValue())) {
            light = layer.forward(light).output();
        }
        return light;
    }

    /** From behind the last screen to the watts on a plane's pixels. It leaves the field as it was. */
    Layer<FieldBatch, float[][]> plane(int index) {
        return planes.get(index);
    }

    /** Everything that it borrows from the pool stays in use until the adjoint has run. The bench must have a free mask. */
    public ForwardPass forward(double[][] rows, RowPool pool) {
        int first =
                Objects.requireNonNull(ownLayers.get(state.bench().freeMasks().get(0)));
        FieldBatch field = source(rows, pool);
        Deque<Layer.Adjoint<FieldBatch, FieldBatch>> adjoints = new ArrayDeque<>();
        for (int index = 0; index < layers.size(); index++) {
            Layer.Pass<FieldBatch, FieldBatch> pass = layers.get(index).forward(field);
            field = pass.output();
            if (index >= first) {
                adjoints.push(pass.adjoint());
            }
        }
        FieldBatch last = field;
        List<Layer.Pass<FieldBatch, float[][]>> passes =
                planes.stream().map(plane -> plane.forward(last)).toList();
        return new ForwardPass(passes.stream().map(Layer.Pass::output).toList(), byWatts -> {
            Deque<double[]> byMask = new ArrayDeque<>();
            BiConsumer<String, double[]> collect = (name, byPhase) -> byMask.push(byPhase);
            FieldBatch gradient = passes.get(0).adjoint().pullBack(byWatts.get(0), collect);
            for (int plane = 1; plane < passes.size(); plane++) {
                FieldBatch more = passes.get(plane).adjoint().pullBack(byWatts.get(plane), collect);
                for (int row = 0; row < more.rows(); row++) {
                    gradient.samples().addScaled(row, more.samples(), row, 1, 0);
                }
            }
            for (Layer.Adjoint<FieldBatch, FieldBatch> adjoint : adjoints) {
                gradient = adjoint.pullBack(gradient, collect);
            }
            return List.copyOf(byMask);
        });
    }
}

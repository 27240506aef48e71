package org.meshc.runtime.learn.bench;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.BenchErrors;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Camera;
import org.meshc.runtime.freespace.bench.Display;
import org.meshc.runtime.freespace.bench.FullScales;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.frames.Hash;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Wording;

/**
 * A bench as the hidden layer of a machine. A channel reads counts where its camera has bits, and otherwise watts.
 *
 * @param channels how many of {@code pixels} are read
 * @param pixels the bench's pixels in a random order, so that fewer channels are a subset of more
 * @param fullScales for each plane, the watts that give the largest count
 */
public record BenchOptics(BenchState state, int channels, int[] pixels, double[] fullScales) implements Optics {
    public static final String KIND = "bench";

    /** The optics of one repeat, with each camera's full scale at all the light that it gets. */
    public static BenchOptics of(Bench bench, int channels, Seed repeat) {
        return new BenchOptics(
                BenchState.drawn(bench, repeat),
                channels,
                repeat.split("channels").permutation(bench.pixels(), bench.pixels()),
                bench.planes().stream().mapToDouble(plane -> bench.share()).toArray());
    }

    public Bench bench() {
        return state.bench();
    }

    public BenchOptics with(BenchState other) {
        return new BenchOptics(other, channels, pixels, fullScales);
    }

    private boolean hasGains() {
        return bench().modulator().span() > 0;
    }

    @Override
    public int encoders() {
        return bench().modulator().modes();
    }

    @Override
    public Optional<Interval> encodable() {
        return bench().modulator().setsMagnitudes() ? Optional.of(defaultScale()) : Optional.empty();
    }

    @Override
    public Interval defaultScale() {
        return hasGains()
                ? new Interval(-1, 1)
                : new Interval(0, bench().modulator().modulates().range);
    }

    @Override
    public List<String> accept(int width) {
        int modes = encoders();
        if (width > modes) {
            int side = (int) Math.ceil(Math.sqrt(width));
            throw InputException.cannotTrain("each row has " + width + " values, but the modulator has " + modes
                    + " modes; use slm(" + side + ", " + side + "), or `encode = pca(" + modes + ")`");
        }
        String values = Wording.count(width, "value");
        return width == modes
                ? List.of()
                : List.of(
                        hasGains()
                                ? "the " + modes + " modes take the " + values
                                        + " of a row in turn, each with a gain of its own"
                                : "the " + values + " of a row and a reference are spread over the " + modes
                                        + " modes");
    }

    @Override
    public Optional<String> remedy(Independence found, int width) {
        return !hasGains() && encodable().isEmpty() && width < encoders() && found.isWasteful()
                ? Optional.of(
                        "only " + found
                                + ", since modes that show the same value are redundant; give each mode a gain of its own with `slm(…, span = 360 deg)`")
                : Optional.empty();
    }

    @Override
    public BenchOptics drawn(Seed repeat, int width) {
        BenchOptics drawn = of(bench(), channels, repeat);
        return new BenchOptics(drawn.state, channels, drawn.pixels, fullScales);
    }

    @Override
    public BenchOptics ranged(Features inputs, int[] training) {
        return bench().planes().stream().anyMatch(Plane::needsRanging)
                ? new BenchOptics(state, channels, pixels, FullScales.of(state, inputs, training))
                : this;
    }

    @Override
    public void expect(DataPlan plan, Workspace workspace) {
        SharedReadings.of(workspace).expect(bench(), plan, channels);
    }

    /** Points of a study that differ only in their channels or their readout share one set of readings. */
    @Override
    public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
        SharedReadings shared = SharedReadings.of(workspace);
        int widest = shared.channels(bench());
        long bytes = StoredReadings.bytes((long) inputs.rows() * widest, bench().isQuantised());
        if (widest < channels || widest > pixels.length || bytes > SharedReadings.maxBytes()) {
            return StoredReadings.streaming(
                    new Recorder(this, channels, inputs, noise), inputs.rows(), workspace.progress());
        }
        Object key = List.of(state.key(), inputs, noise, IntBuffer.wrap(pixels), DoubleBuffer.wrap(fullScales));
        return shared.readings()
                .get(
                        key,
                        bytes,
                        () -> StoredReadings.keeping(
                                new Recorder(this, widest, inputs, noise), inputs.rows(), workspace.progress()))
                .slice(0, channels);
    }

    @Override
    public List<String> hashes(Features inputs) {
        List<Display> displays = state.displays();
        Seed masks = Hash.fold(
                new Seed(0),
                PhaseMask.among(bench().chain()).keySet().stream()
                        .map(state::phases)
                        .flatMapToDouble(Arrays::stream)
                        .toArray());
        return Parallel.map(
                inputs.rows(),
                row -> Hash.text(Hash.fold(
                        masks,
                        displays.stream()
                                .flatMapToDouble(display -> Arrays.stream(display.settings(inputs.row(row))))
                                .toArray())));
    }

    @Override
    public Readings measured(Measurement measurement, Features inputs, Progress progress) {
        return measurement.ofCameras(bench(), Arrays.copyOf(pixels, channels), hashes(inputs), progress);
    }

    @Override
    public Optional<BenchState> benchState() {
        return Optional.of(state);
    }

    @Override
    public Readings readWith(BenchErrors errors, Features inputs, RowNoise noise) {
        return with(state.with(errors)).read(inputs, noise, Workspace.quiet());
    }

    @Override
    public List<Camera> cameras() {
        return IntStream.range(0, fullScales.length)
                .mapToObj(plane -> Camera.of(bench(), plane, fullScales[plane]))
                .toList();
    }

    @Override
    public BenchOptics noiseless() {
        return with(state.on(bench().noiseless()));
    }

    @Override
    public BenchOptics analogue() {
        return with(state.on(bench().analogue()));
    }

    @Override
    public double operationsARow() {
        return TrainingCost.operationsARow(bench());
    }

    @Override
    public boolean heavy() {
        return true;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        BenchArchive.save(this, archive);
    }

    /** For each of the first channels, its place in the planes' pictures when they are laid end to end. */
    int[] places(int count) {
        int[] heights = bench().planes().stream().mapToInt(bench()::height).toArray();
        int[] starts = starts();
        return Arrays.stream(pixels, 0, count)
                .mapToObj(bench().locator())
                .mapToInt(pixel -> starts[pixel.plane()] + pixel.x() * heights[pixel.plane()] + pixel.y())
                .toArray();
    }

    /** Where each plane starts there, and then where the last ends. */
    int[] starts() {
        int[] starts = new int[fullScales.length + 1];
        for (int plane = 0; plane < fullScales.length; plane++) {
            starts[plane + 1] = starts[plane] + bench().pixels(bench().planes().get(plane));
        }
        return starts;
    }
}

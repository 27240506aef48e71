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
import org.meshc.runtime.freespace.bench.Camera;
import org.meshc.runtime.freespace.bench.Display;
import org.meshc.runtime.freespace.bench.FullScales;
import org.meshc.runtime.freespace.bench.Plane;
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
public record BenchOptics(Bench bench, Display shown, int channels, int[] pixels, double[] fullScales)
        implements Optics {
    public static final String KIND = "bench";

    /** Data and embedding take half of the modulator's range each. */
    public static final Interval PHASES = new Interval(0, Math.PI);

    /** The optics of one repeat, with each camera's full scale at all the light that it gets. */
    public static BenchOptics of(Bench bench, int channels, Seed repeat) {
        return new BenchOptics(
                bench,
                Display.drawn(bench.modulator(), repeat),
                channels,
                repeat.split("channels").permutation(bench.pixels(), bench.pixels()),
                bench.planes().stream().mapToDouble(plane -> bench.share()).toArray());
    }

    private BenchOptics on(Bench other, double[] scales) {
        return new BenchOptics(
                other, new Display(other.modulator(), shown.embedding(), shown.gains()), channels, pixels, scales);
    }

    private boolean hasGains() {
        return shown.gains().length > 0;
    }

    @Override
    public int encoders() {
        return bench.modulator().modes();
    }

    @Override
    public Interval defaultScale() {
        return hasGains() ? new Interval(-1, 1) : PHASES;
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
        return !hasGains() && width < encoders() && found.isWasteful()
                ? Optional.of(
                        "only " + found
                                + ", since modes that show the same value act as one; give each mode a gain of its own with `slm(…, span = 360 deg)`")
                : Optional.empty();
    }

    @Override
    public BenchOptics drawn(Seed repeat, int width) {
        return of(bench, channels, repeat).on(bench, fullScales);
    }

    @Override
    public BenchOptics ranged(Features inputs, int[] training) {
        return bench.planes().stream().anyMatch(Plane::needsRanging)
                ? on(bench, FullScales.of(bench, shown, inputs, training))
                : this;
    }

    @Override
    public void expect(DataPlan plan, Workspace workspace) {
        SharedReadings.of(workspace).expect(bench, plan, channels);
    }

    /** Points of a study that differ only in their channels or their readout share one set of readings. */
    @Override
    public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
        SharedReadings shared = SharedReadings.of(workspace);
        int widest = shared.channels(bench);
        long bytes = StoredReadings.bytes((long) inputs.rows() * widest, bench.isQuantised());
        if (widest < channels || widest > pixels.length || bytes > SharedReadings.maxBytes()) {
            return StoredReadings.streaming(
                    new Recorder(this, channels, inputs, noise), inputs.rows(), workspace.progress());
        }
        Object key = List.of(
                bench,
                inputs,
                noise,
                IntBuffer.wrap(pixels),
                DoubleBuffer.wrap(shown.embedding()),
                DoubleBuffer.wrap(shown.gains()),
                DoubleBuffer.wrap(fullScales));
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
        return Parallel.map(inputs.rows(), row -> Hash.of(shown.phases(inputs.row(row))));
    }

    @Override
    public Readings measured(Measurement measurement, Features inputs, Progress progress) {
        return measurement.ofCameras(bench, Arrays.copyOf(pixels, channels), hashes(inputs), progress);
    }

    @Override
    public Optional<Display> display() {
        return Optional.of(shown);
    }

    @Override
    public List<Camera> cameras() {
        return IntStream.range(0, fullScales.length)
                .mapToObj(plane -> Camera.of(bench, plane, fullScales[plane]))
                .toList();
    }

    @Override
    public BenchOptics noiseless() {
        return on(bench.noiseless(), fullScales);
    }

    @Override
    public BenchOptics analogue() {
        return on(bench.analogue(), fullScales);
    }

    @Override
    public double operationsARow() {
        return TrainingCost.operationsARow(bench);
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
}

package org.meshc.runtime.freespace.bench;

import java.nio.DoubleBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.RowNoise;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.text.Wording;

/**
 * A bench as the hidden layer of a machine. A channel reads counts where its camera has bits, and otherwise watts.
 *
 * @param channels how many of {@code pixels} are read
 * @param pixels the bench's pixels in a random order, so that fewer channels lie inside more
 * @param embedding the fixed phase of each mode
 * @param gains what each mode multiplies its value by, if the modulator has a span
 * @param fullScales for each plane, the watts that give the largest count
 */
public record BenchOptics(
        Bench bench, int channels, int[] pixels, double[] embedding, double[] gains, double[] fullScales)
        implements Optics {
    public static final String KIND = "bench";

    /** Data and embedding take half of the modulator's range each. */
    public static final Interval PHASES = new Interval(0, Math.PI);

    /** The optics of one repeat, with each camera's full scale at all the light that it gets. */
    public static BenchOptics of(Bench bench, int channels, Seed repeat) {
        double[] fullScales =
                bench.planes().stream().mapToDouble(plane -> bench.share()).toArray();
        return new BenchOptics(bench, channels, new int[0], new double[0], new double[0], fullScales)
                .drawn(repeat, bench.modulator().modes());
    }

    @Override
    public int encoders() {
        return bench.modulator().modes();
    }

    @Override
    public Interval defaultScale() {
        return gains.length > 0 ? new Interval(-1, 1) : PHASES;
    }

    @Override
    public List<String> accept(int width) {
        int modes = bench.modulator().modes();
        if (width > modes) {
            int side = (int) Math.ceil(Math.sqrt(width));
            throw new InputException(
                    InputException.Kind.CANNOT_TRAIN,
                    "each row has " + width + " values, but the modulator has " + modes + " modes; use slm(" + side
                            + ", " + side + "), or `encode = pca(" + modes + ")`");
        }
        return width == modes
                ? List.of()
                : List.of(
                        gains.length > 0
                                ? "the " + modes + " modes take the " + Wording.count(width, "value")
                                        + " of a row in turn, each with a gain of its own"
                                : "the " + Wording.count(width, "value")
                                        + " of a row and a reference are spread over the " + modes + " modes");
    }

    @Override
    public Optional<String> remedy(Independence found, int width) {
        return gains.length == 0 && width < encoders() && found.isWasteful()
                ? Optional.of(
                        "only " + found
                                + ", since modes that show the same value act as one; give each mode a gain of its own with `slm(…, span = 360 deg)`")
                : Optional.empty();
    }

    @Override
    public BenchOptics drawn(Seed repeat, int width) {
        int[] drawn = repeat.split("channels").permutation(bench.pixels(), bench.pixels());
        return new BenchOptics(
                bench,
                channels,
                drawn,
                bench.modulator().drawEmbedding(repeat),
                bench.modulator().drawGains(repeat),
                fullScales);
    }

    @Override
    public BenchOptics ranged(Features inputs, int[] training, Workspace workspace) {
        if (bench.planes().stream().noneMatch(Plane::needsRanging)) {
            return this;
        }
        double[] fitted = Camera.fullScales(bench, new Imager(bench, display()), inputs, training);
        return new BenchOptics(bench, channels, pixels, embedding, gains, fitted);
    }

    @Override
    public void expect(DataPlan plan, Workspace workspace) {
        ReadingsCache.of(workspace).expect(bench, plan, channels);
    }

    /** Points of a study that differ only in their channels or their readout are served from one set of readings. */
    @Override
    public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
        ReadingsCache cache = ReadingsCache.of(workspace);
        int most = cache.sharedChannels(bench).orElse(0);
        long bytes = StoredReadings.bytes((long) inputs.rows() * most, bench.isQuantised());
        if (most < channels || most > pixels.length || bytes > ReadingsCache.maxBytes()) {
            return StoredReadings.streaming(recorder(inputs, noise), inputs.rows(), workspace.progress());
        }
        BenchOptics widest = new BenchOptics(bench, most, pixels, embedding, gains, fullScales);
        Object key = List.of(
                bench,
                inputs,
                noise,
                IntBuffer.wrap(pixels),
                DoubleBuffer.wrap(embedding),
                DoubleBuffer.wrap(gains),
                DoubleBuffer.wrap(fullScales));
        return cache.get(
                        key,
                        bytes,
                        () -> StoredReadings.keeping(
                                widest.recorder(inputs, noise), inputs.rows(), workspace.progress()))
                .slice(0, channels);
    }

    public Recorder recorder(Features inputs, RowNoise noise) {
        return new Recorder(bench, display(), fullScales, Arrays.copyOf(pixels, channels), inputs, noise);
    }

    /** The seconds for which each camera counts photons; infinite for one without shot noise. */
    public List<Double> exposures() {
        return IntStream.range(0, fullScales.length)
                .mapToObj(plane -> Camera.of(bench, plane, fullScales[plane]).exposure())
                .toList();
    }

    /** What the modulator shows. */
    public Display display() {
        return new Display(bench.modulator(), embedding, gains);
    }

    /** Where a channel is read. */
    public Pixel pixel(int channel) {
        return Pixel.of(bench, pixels[channel]);
    }

    @Override
    public BenchOptics noiseless() {
        return new BenchOptics(bench.noiseless(), channels, pixels, embedding, gains, fullScales);
    }

    /** A modulator's levels round the phases as a converter rounds the light, so they go too. */
    @Override
    public BenchOptics analogue() {

        List<Plane> planes = bench.planes().stream().map(Plane::analogue).toList();
        return new BenchOptics(
                new Bench(bench.wavelength(), bench.power(), bench.modulator().analogue(), bench.path(), planes),
                channels,
                pixels,
                embedding,
                gains,
                fullScales);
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

    public static BenchOptics load(Archive archive) {
        return BenchArchive.load(archive);
    }
}

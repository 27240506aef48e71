package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Streaming;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.Roundoff;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Channels;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.signal.DriveSignal;
import org.meshc.runtime.signal.LinkTaps;
import org.meshc.runtime.signal.OverlapSave;
import org.meshc.runtime.signal.WindowedSinc;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Decimals;
import org.meshc.runtime.text.Wording;

/**
 * A circuit as a reservoir. Each row's newest value drives the modulators for one symbol, and the circuit's echoes are the
 * memory. The detectors are read at even times within each symbol, counted from when its first light arrives, and no reading
 * holds a later symbol. Each wavelength is read apart, as in an ensemble.
 */
public final class ReservoirOptics implements Optics, Streaming {
    public static final String KIND = "reservoir";
    public static final int MAX_SAMPLES = 64;
    public static final double MIN_RATE = 1;
    public static final double MAX_RATE = 1e12;

    private static final int MIN_STEPS_A_SYMBOL = 48;
    /** It is short, since the last reading of a symbol must come this many steps before the next one. */
    private static final WindowedSinc KERNEL = new WindowedSinc(8);
    /** As shares of the strongest field: the echoes that may outlast the warm-up, and those that are no memory. */
    private static final double FORGOTTEN = 1e-4;

    private static final double FAINT = 3e-3;

    /**
     * When the symbols are sent and read. It stays the same for every draw of the circuit, and on imperfect chips.
     *
     * @param samples the readings of a detector within one symbol
     * @param lag the steps after a symbol's start at which it first has an effect
     */
    private record Timing(double rate, int samples, long lag, int warmUp) {
        int stride() {
            return (MIN_STEPS_A_SYMBOL + samples - 1) / samples;
        }

        int steps() {
            return stride() * samples;
        }

        LinkTaps taps(Circuit circuit) {
            return new LinkTaps(PhotonicLink.of(circuit), 1 / rate / steps(), KERNEL, true);
        }
    }

    private final Circuit circuit;
    private final Timing timing;
    private final int width;
    private final double[] fullScale;
    private final Detection.Realism realism;
    private final Lazy<double[]> memory = new Lazy<>(() -> MemoryFunction.of(this, warmUp()));

    private ReservoirOptics(Circuit circuit, Timing timing, int width, double[] fullScale, Detection.Realism realism) {
        this.circuit = circuit;
        this.timing = timing;
        this.width = width;
        this.fullScale = fullScale;
        this.realism = realism;
    }

    /** Takes a circuit that {@linkplain Layout#isDriven is driven}. */
    public static ReservoirOptics of(Circuit circuit, double rate, int samples) {
        Timing untimed = new Timing(rate, samples, 0, 0);
        LinkTaps taps = untimed.taps(circuit);
        double steps = taps.extent(FORGOTTEN).high() + taps.filterEnd() - taps.firstEffect();
        Timing timing =
                new Timing(rate, samples, taps.firstEffect(), (int) Math.max(1, Math.ceil(steps / untimed.steps())));
        return new ReservoirOptics(
                circuit,
                timing,
                1,
                new double[channels(circuit.layout(), samples).count()],
                Detection.Realism.NOISY);
    }

    private static Channels channels(Layout layout, int samples) {
        return new Channels(
                layout.wavelengths().length, samples, layout.detectors().size());
    }

    /** Whether some light arrives a whole symbol after the first. */
    public boolean hasEcho() {
        return timing.taps(circuit).extent(FAINT).length() >= timing.steps();
    }

    @Override
    public Optional<Streaming> streaming() {
        return Optional.of(this);
    }

    @Override
    public double rate() {
        return timing.rate;
    }

    @Override
    public int warmUp() {
        return timing.warmUp;
    }

    @Override
    public double[] memory() {
        return memory.get().clone();
    }

    @Override
    public int encoders() {
        return width;
    }

    @Override
    public int channels() {
        return fullScale.length;
    }

    @Override
    public int members() {
        return circuit.layout().wavelengths().length;
    }

    @Override
    public Interval defaultScale() {
        return Frame.ENCODABLE;
    }

    @Override
    public Optional<Interval> encodable() {
        return Optional.of(Frame.ENCODABLE);
    }

    @Override
    public List<String> accept(int values) {
        return List.of((values > 1
                        ? "only each row's last value drives the modulator, and the baselines see all " + values + "; "
                        : "")
                + "the first " + Wording.count(warmUp(), "row") + (warmUp() == 1 ? " is" : " are")
                + " used only to warm up the reservoir");
    }

    @Override
    public ReservoirOptics drawn(Seed repeat, int values) {
        return new ReservoirOptics(circuit.drawn(repeat), timing, values, fullScale, realism);
    }

    /** Each channel's full scale is the most power that a training row sends to it. */
    @Override
    public ReservoirOptics ranged(Features inputs, int[] training) {
        if (circuit.layout().detectors().stream().allMatch(detector -> detector.bits() == 0)) {
            return this;
        }
        double[] peaks = Arrays.stream(analogue().watts(circuit, inputs, new Seed(0)))
                .mapToDouble(watts ->
                        IntStream.of(training).mapToDouble(row -> watts[row]).reduce(0, Math::max))
                .toArray();
        return new ReservoirOptics(circuit, timing, width, peaks, realism);
    }

    /** Noise follows the time in the stream, since equal rows are not equal moments. */
    @Override
    public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
        return read(circuit, inputs, noise);
    }

    @Override
    public Readings readOn(Function<Settings, Circuit> chip, Features inputs, RowNoise noise) {
        return read(chip.apply(circuit.settings()), inputs, noise);
    }

    private Readings read(Circuit real, Features inputs, RowNoise noise) {
        double[][] watts = watts(real, inputs, noise.seed());
        Detection converters =
                new Detection(circuit.layout(), channels(circuit.layout(), timing.samples), realism, noise);
        IntStream.range(0, watts.length)
                .forEach(channel -> converters.quantise(channel, fullScale[channel], watts[channel]));
        // Two detectors share their transforms, and so their rounding.
        double brightest = Arrays.stream(watts)
                .mapToDouble(own -> Arrays.stream(own).reduce(0, Math::max))
                .reduce(0, Math::max);
        double relative = Roundoff.DOUBLE.relative();
        return new Readings.Computed(
                watts.length, new Roundoff(relative, relative * brightest), (rows, from, to, block) -> {
                    for (int channel = from; channel < to; channel++) {
                        for (int at = 0; at < rows.length; at++) {
                            block[at * (to - from) + channel - from] = watts[channel][rows[at]];
                        }
                    }
                });
    }

    /** Gives {@code [channel][row]}, before any converter. */
    private double[][] watts(Circuit real, Features inputs, Seed noise) {
        long bytes = (long) Double.BYTES * inputs.rows() * channels();
        if (bytes > Memory.available(bytes) || (long) inputs.rows() * timing.steps() > Integer.MAX_VALUE) {
            throw new InputException(
                    InputException.Kind.NOT_ENOUGH_MEMORY,
                    "a stream of " + Decimals.whole(inputs.rows()) + " rows and " + channels()
                            + " readings per row is too large for memory; use fewer rows or `samples`");
        }
        Layout layout = real.layout();
        double halfVpi = layout.modulators().get(0).vpi() / 2;
        LongToDoubleFunction volts = DriveSignal.symbols(
                IntStream.range(0, inputs.rows())
                        .mapToDouble(row -> halfVpi * Frame.ENCODABLE.clamp(inputs.row(row)[inputs.width() - 1]))
                        .toArray(),
                timing.steps());
        OverlapSave.Clock clock =
                new OverlapSave.Clock(timing.lag + timing.stride(), timing.stride(), inputs.rows() * timing.samples);
        Channels channels = channels(layout, timing.samples);
        double[][] watts = new double[channels()][inputs.rows()];
        double[] wavelengths = layout.wavelengths();
        for (int member = 0; member < wavelengths.length; member++) {
            double wavelength = wavelengths[member];
            int firstReading = member * channels.detectors();
            Layout own = layout.withLasers(layout.lasers().stream()
                    .filter(line -> line.wavelength() == wavelength)
                    .toList());
            Optional<Detection> detection = Optional.of(
                            new Detection(own, channels, realism, RowNoise.byPosition(noise.split(member))))
                    .filter(unused -> realism == Detection.Realism.NOISY);
            new OverlapSave(timing.taps(new Circuit(own, real.settings())), volts, clock, detection)
                    .stream(block -> block, block -> {
                        for (int detector = 0; detector < channels.detectors(); detector++) {
                            for (int at = block.first(); at < block.first() + block.count(); at++) {
                                watts[channels.of(at % timing.samples, firstReading + detector)][at / timing.samples] =
                                        block.watts()[detector][at - block.first()];
                            }
                        }
                    });
        }
        return watts;
    }

    @Override
    public Readings measured(Measurement measurement, Features inputs, Progress progress) {
        throw new InputException(
                InputException.Kind.BAD_READINGS,
                "a reservoir's rows are not frames, so it cannot use measured readings");
    }

    /** Its heaters never change. */
    @Override
    public List<String> hashes(Features inputs) {
        return MeshOptics.of(circuit).hashes(inputs);
    }

    @Override
    public List<Frame> frames() {
        return List.of(new Frame(circuit, new int[0], new double[0]));
    }

    @Override
    public ReservoirOptics noiseless() {
        return new ReservoirOptics(circuit, timing, width, fullScale, Detection.Realism.NOISELESS);
    }

    @Override
    public ReservoirOptics analogue() {
        return new ReservoirOptics(circuit, timing, width, fullScale, Detection.Realism.ANALOGUE);
    }

    @Override
    public Optional<String> remedy(Independence found, int values) {
        return Optional.empty();
    }

    /** Each step at each detector takes a noise draw, and its share of two transforms. */
    @Override
    public double operationsARow() {
        return 3500.0 * timing.stride() * channels();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        CircuitArchive.save(circuit, archive);
        archive.putDoubles("full_scale", fullScale)
                .putInts("width", width)
                .putDoubles("rate", timing.rate)
                .putInts("samples", timing.samples)
                .putLong("lag", timing.lag)
                .putInts("warm_up", timing.warmUp);
    }

    public static ReservoirOptics load(Archive archive) {
        Circuit circuit = CircuitArchive.load(archive);
        Layout layout = circuit.layout();
        archive.require(layout.isDriven() && layout.encoders().isEmpty(), "lasers");
        Timing timing = new Timing(
                archive.number("rate", MIN_RATE, MAX_RATE),
                archive.integer("samples", 1, MAX_SAMPLES),
                archive.longInteger("lag"),
                archive.integer("warm_up", 1, Integer.MAX_VALUE));
        archive.require(
                (long) layout.wavelengths().length
                                * timing.samples
                                * layout.detectors().size()
                        <= MeshOptics.MAX_CHANNELS,
                "full_scale");
        return new ReservoirOptics(
                circuit,
                timing,
                archive.integer("width", 1, MeshOptics.MAX_CHANNELS),
                archive.within("full_scale", channels(layout, timing.samples).count(), 0, Double.MAX_VALUE),
                Detection.Realism.NOISY);
    }
}

package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Reduction;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.frames.Hash;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Independence;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Channels;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.mesh.DirectSolve;
import org.meshc.runtime.mesh.FeatureAssignment;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** A circuit as the hidden layer, showing each row in one frame or in several. */
public final class MeshOptics implements Optics {
    public static final String KIND = "mesh";

    public static final int MAX_FRAMES = 10_000;
    public static final int MAX_CHANNELS = 1 << 24;

    /** Readings are computed once and kept, unless they would take more than this share of the memory. */
    private static final double STORED_SHARE = 0.15;

    private final List<Frame> frames;
    private final int width;
    private final Reduction reduction;
    private final double[] fullScale;
    private final Detection.Realism realism;

    private MeshOptics(
            List<Frame> frames, int width, Reduction reduction, double[] fullScale, Detection.Realism realism) {
        this.frames = List.copyOf(frames);
        this.width = width;
        this.reduction = reduction;
        this.fullScale = fullScale;
        this.realism = realism;
    }

    /** The circuit as it stands, in one frame. */
    public static MeshOptics of(Circuit circuit) {
        return of(circuit, 1);
    }

    /** Until it is {@link #drawn}, every frame is the circuit as it stands, and each gain is its whole span. */
    public static MeshOptics of(Circuit circuit, int frames) {
        Layout layout = circuit.layout();
        int width = FeatureAssignment.fullWidth(layout);
        List<Frame> all = Collections.nCopies(
                frames,
                new Frame(
                        circuit,
                        new FeatureAssignment(layout, width).features(1, new Seed(0))[0],
                        FeatureAssignment.modulations(layout)
                                .mapToDouble(Modulation::span)
                                .toArray()));
        return new MeshOptics(
                all, width, new Reduction(circuit), new double[Channels.of(all).count()], Detection.Realism.NOISY);
    }

    /** The first frame's circuit: with the drawn or evolved phases, and its encoders at 1. */
    public Circuit circuit() {
        return frames.get(0).circuit();
    }

    @Override
    public List<Frame> frames() {
        return frames;
    }

    /** With frames whose circuits differ from these in their free cells alone. */
    MeshOptics retuned(List<Frame> tuned) {
        return new MeshOptics(tuned, width, reduction, fullScale, realism);
    }

    SolvedFrames solved() {
        return frames.size() == 1
                ? SolvedFrames.of(frames, List.of(reduction.respond(circuit())))
                : solved(List.of(frames)).get(0);
    }

    /** For several sets of frames, whose circuits differ from these in their free cells alone. */
    List<SolvedFrames> solved(List<List<Frame>> tuned) {
        List<Response> responses = reduction.respond(
                tuned.stream().flatMap(List::stream).map(Frame::circuit).toList());
        return IntStream.range(0, tuned.size())
                .mapToObj(index -> SolvedFrames.of(
                        tuned.get(index), responses.subList(index * frames.size(), (index + 1) * frames.size())))
                .toList();
    }

    @Override
    public int channels() {
        return fullScale.length;
    }

    /** Whether each reading is exactly a quadratic in what the encoders hold, plus noise that does not depend on them. */
    boolean isQuadratic() {
        return frames.size() == 1
                && reduction.isLinear()
                && modulations().noneMatch(Modulation::isPhase)
                && !quantises()
                && circuit().layout().detectors().stream().allMatch(detector -> detector.bandwidth() == 0);
    }

    private boolean quantises() {
        return circuit().layout().detectors().stream().anyMatch(detector -> detector.bits() > 0);
    }

    private Stream<Modulation> modulations() {
        return FeatureAssignment.modulations(circuit().layout());
    }

    @Override
    public int encoders() {
        return width;
    }

    Detection detection(RowNoise noise) {
        return new Detection(circuit().layout(), Channels.of(frames), realism, noise);
    }

    /** The square law cannot tell {@code x} from {@code −x} unless light of a steady amplitude interferes with them. */
    @Override
    public Interval defaultScale() {
        return reduction.hasReference() || modulations().anyMatch(Modulation::isPhase)
                ? Frame.ENCODABLE
                : new Interval(0, 1);
    }

    @Override
    public Optional<Interval> encodable() {
        return modulations().allMatch(Modulation::isPhase) ? Optional.empty() : Optional.of(Frame.ENCODABLE);
    }

    @Override
    public List<String> accept(int values) {
        return new FeatureAssignment(circuit().layout(), values).accept(frames.size());
    }

    @Override
    public Optional<String> remedy(Independence found, int values) {
        return found.isWasteful() && reduction.isLinear() && modulations().noneMatch(Modulation::isPhase)
                ? Optional.of(
                        "one layer of amplitude encoders gives only the features and their products; `phase_encoder` or a second layer gives higher-order terms")
                : Optional.empty();
    }

    /** The first frame has the random region that the repeat would have with no others. */
    @Override
    public MeshOptics drawn(Seed repeat, int values) {
        int[][] features =
                new FeatureAssignment(circuit().layout(), values).features(frames.size(), repeat.split("deal"));
        List<Frame> assigned = IntStream.range(0, frames.size())
                .mapToObj(frame ->
                        new Frame(circuit(), features[frame], frames.get(frame).gains()))
                .toList();
        return new MeshOptics(drawn(assigned, repeat), values, reduction, fullScale, realism);
    }

    /** The same features, with new random regions and gains. */
    static List<Frame> drawn(List<Frame> frames, Seed seed) {
        return IntStream.range(0, frames.size())
                .mapToObj(frame -> frames.get(frame)
                        .drawn(frame == 0 ? seed : seed.split("frames").split(frame)))
                .toList();
    }

    /** Each channel's full scale is the most power that a training row sends to it. */
    @Override
    public MeshOptics ranged(Features inputs, int[] training) {
        if (!quantises()) {
            return this;
        }
        SolvedFrames solved = solved();
        double[] peaks = new double[fullScale.length];
        for (int first = 0; first < training.length; first += MeshReadings.BLOCK_ROWS) {
            int[] some =
                    Arrays.copyOfRange(training, first, Math.min(training.length, first + MeshReadings.BLOCK_ROWS));
            double[][] watts = solved.watts(SolvedFrames.columns(inputs, some));
            Arrays.setAll(peaks, channel -> Arrays.stream(watts[channel]).reduce(peaks[channel], Math::max));
        }
        return new MeshOptics(frames, width, reduction, peaks, realism);
    }

    @Override
    public Readings read(Features inputs, RowNoise noise, Workspace workspace) {
        MeshReadings readings = new MeshReadings(solved(), inputs, detection(noise), fullScale);
        double bytes = (double) Double.BYTES * inputs.rows() * readings.channels();
        double room =
                Math.min(Integer.MAX_VALUE, STORED_SHARE * Runtime.getRuntime().maxMemory());
        return bytes <= room ? readings.stored() : readings;
    }

    @Override
    public Readings readOn(Function<Settings, Circuit> chip, Features inputs, RowNoise noise) {
        DMatrixRMaj matrix = new DMatrixRMaj(inputs.rows(), channels());
        detection(noise)
                .read(
                        DirectSolve.watts(frames, chip, inputs),
                        IntStream.range(0, inputs.rows()).toArray(),
                        fullScale,
                        0,
                        channels(),
                        matrix.data,
                        0);
        return Readings.of(matrix);
    }

    @Override
    public Readings measured(Measurement measurement, Features inputs, Progress progress) {
        return measurement.ofDetectors(circuit().layout(), Channels.of(frames), hashes(inputs));
    }

    /** Each covers the heaters' phases, the wavelengths and the ports of the instruments. */
    @Override
    public List<String> hashes(Features inputs) {
        Layout layout = circuit().layout();
        Heaters heaters = new Heaters(layout.wiring());
        Seed instruments = Hash.fold(
                new Seed(0),
                DoubleStream.concat(
                                layout.lasers().stream()
                                        .flatMapToDouble(
                                                laser -> DoubleStream.of(laser.port(), 1e9 * laser.wavelength())),
                                layout.detectors().stream().mapToDouble(Detector::port))
                        .toArray());
        return Parallel.map(
                Manifest.frames(inputs.rows(), frames.size()),
                state -> Hash.text(Hash.fold(
                        instruments,
                        heaters.phases(Frame.showing(frames, inputs, state).settings()))));
    }

    @Override
    public MeshOptics noiseless() {
        return new MeshOptics(frames, width, reduction, fullScale, Detection.Realism.NOISELESS);
    }

    @Override
    public MeshOptics analogue() {
        return new MeshOptics(frames, width, reduction, fullScale, Detection.Realism.ANALOGUE);
    }

    /** Each reading takes a noise draw, and a complex product for each encoder. */
    @Override
    public double operationsARow() {
        return channels() * (3000 + 100.0 * circuit().layout().encoders().size());
    }

    @Override
    public int members() {
        return Channels.of(frames).wavelengths();
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        CircuitArchive.save(circuit(), archive);
        archive.putDoubles("full_scale", fullScale);
        FrameArchive.save(frames, archive.child("frames").putInts("width", width));
    }

    public static MeshOptics load(Archive archive) {
        Circuit circuit = CircuitArchive.load(archive);
        archive.require(!circuit.layout().encoders().isEmpty(), "encoders");
        List<Frame> frames = FrameArchive.load(circuit, archive.child("frames"));
        Channels channels = Channels.of(frames);
        archive.require(
                (long) channels.frames() * channels.wavelengths() * channels.detectors() <= MAX_CHANNELS, "full_scale");
        return new MeshOptics(
                frames,
                archive.integer("frames/width"),
                new Reduction(circuit),
                archive.within("full_scale", channels.count(), 0, Double.MAX_VALUE),
                Detection.Realism.NOISY);
    }
}

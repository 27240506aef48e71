package org.meshc.runtime.learn;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.freespace.bench.BenchErrors;
import org.meshc.runtime.freespace.bench.BenchState;
import org.meshc.runtime.freespace.bench.Camera;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.task.Progress;

/**
 * The hidden layer: a chain of {@linkplain org.meshc.runtime.layer.Layer layers} from prepared rows to watts, and the detectors
 * that turn those into readings. Immutable.
 */
public interface Optics {
    /** The most values that a row may have. */
    int encoders();

    /** How many readings a row gives. */
    int channels();

    /** The range that features are mapped to unless the program says otherwise. */
    Interval defaultScale();

    /**
     * Checks that rows of this many values can be encoded, or throws an {@code InputException} that says what to change.
     * Returns what the user should know about how they are encoded, each as a phrase.
     */
    List<String> accept(int width);

    /** The values that an encoder can take without saturating. Empty if none saturate, as where phases wrap. */
    default Optional<Interval> encodable() {
        return Optional.empty();
    }

    /** These optics with the random layer of one repeat, for rows of this many values. */
    Optics drawn(Seed repeat, int width);

    /** These optics with their converters' full scale set from the training rows. */
    Optics ranged(Features inputs, int[] training);

    /** The readings for every row. Their noise depends only on the row's draws and the channel. */
    Readings read(Features inputs, RowNoise noise, Workspace workspace);

    /** The same where any circuit is a real chip, which does this when it is asked for some phases. */
    default Readings readOn(Function<Settings, Circuit> chip, Features inputs, RowNoise noise) {
        return read(inputs, noise, Workspace.quiet());
    }

    /** The readings that a lab recorded for these rows. */
    Readings measured(Measurement measurement, Features inputs, Progress progress);

    /** The hash of each state that a device takes to show these rows, by which their readings are found. */
    List<String> hashes(Features inputs);

    /** The states of the circuit that show a row in turn; none if the light passes no circuit. */
    default List<Frame> frames() {
        return List.of();
    }

    /** The circuit in the first frame, with its encoders at 1. */
    default Optional<Circuit> firstCircuit() {
        return frames().stream().findFirst().map(Frame::circuit);
    }

    /** The same where any bench is a real one, with these errors. */
    default Readings readWith(BenchErrors errors, Features inputs, RowNoise noise) {
        return read(inputs, noise, Workspace.quiet());
    }

    /** The modulators and masks, if the light passes a bench. */
    default Optional<BenchState> benchState() {
        return Optional.empty();
    }

    /** The cameras among the detectors. */
    default List<Camera> cameras() {
        return List.of();
    }

    /** How many states of a device show one row. */
    default int framesARow() {
        return Math.max(1, frames().size());
    }

    /** Empty unless the rows enter one after another, so that a reading depends on the rows before its own. */
    default Optional<Streaming> streaming() {
        return Optional.empty();
    }

    /** Is told of each point of a study before any runs, so that work which several need can be done once. */
    default void expect(DataPlan plan, Workspace workspace) {}

    /** These optics with no noise at their detectors. */
    Optics noiseless();

    /** These optics with neither noise nor converters. */
    Optics analogue();

    /** What would make more of the readings independent, as a phrase, for rows of this many values. */
    Optional<String> remedy(Independence found, int width);

    /** How many wavelengths the channels fall into, in equal runs. Each is a member of an ensemble. */
    default int members() {
        return 1;
    }

    /** Roughly what the readings of one row cost, in the unit of {@link RidgePlan#operations}. */
    double operationsARow();

    /** Whether one repeat uses all cores and much memory, so that repeats and points must run one after another. */
    default boolean heavy() {
        return false;
    }

    /** The name under which a saved model finds these optics' loader. */
    String kind();

    void save(Archive archive);
}

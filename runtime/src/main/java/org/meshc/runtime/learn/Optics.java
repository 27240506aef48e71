package org.meshc.runtime.learn;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;

/** The hidden layer: what turns prepared rows into readings. Immutable. */
public interface Optics {
    /** The most values that a row may have. */
    int encoders();

    /** How many readings a row gives. */
    int channels();

    /** The range that features are mapped to unless the program says otherwise. */
    Interval defaultScale();

    /**
     * Checks that rows of this many values can be encoded, or throws an {@code InputException} that names the ways out.
     * Returns what the user should know about the fit, each as a phrase.
     */
    List<String> accept(int width);

    /** The values that an encoder can take without saturating. Empty if none saturate, as where phases wrap. */
    default Optional<Interval> encodable() {
        return Optional.empty();
    }

    /** These optics with the random layer of one repeat, for rows of this many values. */
    Optics drawn(Seed repeat, int width);

    /** These optics with their converters' full scale set from the training rows. */
    Optics ranged(Features inputs, int[] training, Workspace workspace);

    /** The readings for every row. Their noise depends only on the row's draws and the channel. */
    Readings read(Features inputs, RowNoise noise, Workspace workspace);

    /** Hears of a point of a study before any point runs, so that work which several need can be done once. */
    default void expect(DataPlan plan, Workspace workspace) {}

    /** These optics with no noise at their detectors. */
    Optics noiseless();

    /** These optics with neither noise nor converters. */
    Optics analogue();

    /** What would make more of the readings independent, as a phrase, for rows of this many values. */
    default Optional<String> remedy(Independence found, int width) {
        return Optional.empty();
    }

    /** How many wavelengths the channels fall into, in equal runs. Each is a member of an ensemble. */
    default int members() {
        return 1;
    }

    /** Roughly what the readings of one row cost, in the unit of {@link RidgePlan#operations}. */
    double operationsARow();

    /** Whether the readings were recorded, so that rows must be prepared exactly as they were for that. */
    default boolean isRecorded() {
        return false;
    }

    /** Whether one repeat fills the machine by itself, so that repeats and points must run one after another. */
    default boolean heavy() {
        return false;
    }

    /** The name under which a saved model finds these optics' loader. */
    String kind();

    void save(Archive archive);
}

package org.meshc.runtime.learn;

import org.meshc.runtime.learn.logistic.LogisticPath;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.task.Progress;

/** A way to fit a readout: its loss, and the penalty on its weights. */
public record Regression(Loss loss, Penalty penalty) {
    public enum Loss {
        SQUARED,
        /** The cross-entropy of the classes. */
        LOGISTIC
    }

    public static Regression ridge(Penalty penalty) {
        return new Regression(Loss.SQUARED, penalty);
    }

    /** Fits targets that count along {@code rows}. */
    public Readout fit(Readings readings, int[] rows, Targets targets, Progress progress) {
        return loss == Loss.SQUARED || targets.classes() < 2
                ? Ridge.fit(readings, rows, targets, penalty, progress)
                : LogisticPath.fit(readings, rows, targets, penalty);
    }

    /** Whether the outputs are the logarithms of the classes' probabilities, up to a constant. */
    public boolean givesPosteriors(Targets targets) {
        return loss == Loss.LOGISTIC || Ridge.discriminates(targets, penalty);
    }
}

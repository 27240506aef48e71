package org.meshc.runtime.data;

import static org.meshc.runtime.io.InputException.cannotTrain;

import org.meshc.runtime.io.InputException;

/**
 * How large each part of a split is to be.
 *
 * @param shares whether the sizes are shares of the rows, and not counts
 */
public record SplitSizes(double training, double validation, double test, boolean shares) {
    public static final SplitSizes DEFAULT = new SplitSizes(0.7, 0, 0.3, true);

    /** For data whose test rows come from elsewhere. */
    public static final SplitSizes ALL_TRAINING = new SplitSizes(1, 0, 0, true);

    private static final int MIN_TRAINING_ROWS = 2;

    public record Counts(int training, int validation, int test) {}

    /** The size of each part out of this many rows. Shares that sum to 1 use every row. */
    public Counts of(int rows) {
        double unit = shares ? rows : 1;
        long afterTraining = Math.round(training * unit);
        long afterValidation = Math.round((training + validation) * unit);
        long total = Math.round((training + validation + test) * unit);
        if (total > rows) {
            throw cannotTrain("the split takes " + total + " rows, but the data have " + rows
                    + "; ask for fewer, or give fractions such as [70%, 30%]");
        }
        Counts counts = new Counts(
                (int) afterTraining, (int) (afterValidation - afterTraining), (int) (total - afterValidation));
        if (counts.training() < MIN_TRAINING_ROWS) {
            throw tooFew(rows, "fewer than " + MIN_TRAINING_ROWS + " for training");
        }
        if (validation > 0 && counts.validation() == 0) {
            throw tooFew(rows, "none for validation");
        }
        if (test > 0 && counts.test() == 0) {
            throw tooFew(rows, "none for testing");
        }
        return counts;
    }

    private static InputException tooFew(int rows, String outcome) {
        return cannotTrain("splitting " + rows + " rows leaves " + outcome + "; use more rows, or change `split`");
    }
}

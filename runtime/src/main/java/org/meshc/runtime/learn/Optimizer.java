package org.meshc.runtime.learn;

import java.util.List;
import org.meshc.runtime.task.Progress;

/** A search for better optics, which never sees the test rows. */
public interface Optimizer {
    /**
     * The state of the search after one generation; generation 0 is the first population.
     *
     * @param training the task's main metric on the training rows, for the best candidate
     * @param validation the same on the validation rows, or NaN if there are none
     */
    record Generation(double bestCost, double meanCost, double training, double validation) {}

    record Search(Optics optics, List<Generation> curve) {}

    /** How many times {@link #improve} advances its progress. */
    long steps();

    /** Roughly how many times it reads every row. */
    default long passes() {
        return steps();
    }

    /** Whether the validation rows join the training rows when the readout is fitted. */
    boolean poolsValidation();

    /** Searches, starting from the optics that the problem's repeat would have without a search. */
    Search improve(Problem problem, Learner learner, Progress.Task progress);
}

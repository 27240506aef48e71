package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.readout.Predictions;

/** A model without optics, trained and tested on the same rows, which shows what the optics add. */
public interface Baseline {
    /** The name in results. */
    String name();

    /** Whether the problem is small enough for it. */
    default boolean suits(Problem problem) {
        return true;
    }

    /** The size of its random hidden layer, or 0 for a model that has none. */
    default int units() {
        return 0;
    }

    /** This baseline, or a smaller one if a repeat would take more than this many {@linkplain RidgePlan#operations operations}. */
    default Baseline within(double operations, Problem problem) {
        return this;
    }

    /** Learns from the given rows, and answers for the problem's test rows. */
    Predictions predict(Problem problem, int[] training, Workspace workspace);

    /** Always gives the commonest class of the training rows, or their mean. */
    record Constant(Task task) implements Baseline {
        @Override
        public String name() {
            return task == Task.CLASSIFY ? "majority" : "mean";
        }

        @Override
        public Predictions predict(Problem problem, int[] training, Workspace workspace) {
            Labels labels = problem.labels();
            double[] known = labels.select(labels.values(), training);
            double[] answer = IntStream.range(0, labels.width())
                    .mapToDouble(target -> task == Task.CLASSIFY
                            ? commonest(labels, training)
                            : new Spread(labels.column(known, target)).mean())
                    .toArray();
            double[] predictions = new double[problem.split().test().length * answer.length];
            Arrays.setAll(predictions, at -> answer[at % answer.length]);
            return Predictions.of(predictions);
        }

        private static int commonest(Labels labels, int[] rows) {
            int[] sizes = new int[labels.classes().size()];
            int best = 0;
            for (int row : rows) {
                int label = (int) labels.values()[row];
                best = ++sizes[label] > sizes[best] ? label : best;
            }
            return best;
        }
    }
}

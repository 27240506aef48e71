package org.meshc.runtime.learn.baseline;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.text.TfIdf;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.task.Parallel;

/**
 * Every row of a problem as a digital model sees it: the tf-idf of texts, or else the prepared features.
 *
 * @param gain the factor that gives the training rows a mean squared length of 1
 */
record SparseInputs(List<SparseRow> rows, int width, double gain) {
    static SparseInputs of(Problem problem, int[] training) {
        if (problem.preparation().first() instanceof TfIdf tfIdf) {
            return new SparseInputs(problem.weights(tfIdf), tfIdf.words().size(), 1);
        }
        List<SparseRow> rows = Parallel.map(
                problem.inputs().rows(), row -> SparseRow.of(problem.inputs().row(row)));
        double squares = Arrays.stream(training)
                .mapToDouble(row -> Arrays.stream(rows.get(row).values())
                        .map(value -> value * value)
                        .sum())
                .average()
                .orElseThrow();
        return new SparseInputs(rows, problem.inputs().width(), squares > 0 ? 1 / Math.sqrt(squares) : 1);
    }
}

package org.meshc.runtime.learn.baseline;

import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Predictions;

/** The digital counterpart of a linear optical machine: channels {@code (w · x + b)²} with random w and b, and a readout. */
public record RandomProjection(int units, Penalty penalty) implements Baseline {
    @Override
    public String name() {
        return "random_projection";
    }

    @Override
    public Predictions predict(Problem problem, int[] training, Workspace workspace) {
        SparseInputs inputs = SparseInputs.of(problem, training);
        RowSource outputs = new RandomLayer(
                        inputs.width(),
                        units,
                        SparseRow.of(new double[0]),
                        problem.repeat().split("projection"))
                .outputs(inputs.rows()::get, inputs.gain(), units, RandomProjection::square);
        return RandomLayer.predict(outputs, Regression.ridge(penalty), 1, problem, training, workspace.progress());
    }

    private static void square(float[] sums) {
        for (int unit = 0; unit < sums.length; unit++) {
            sums[unit] *= sums[unit];
        }
    }
}

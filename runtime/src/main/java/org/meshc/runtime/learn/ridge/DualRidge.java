package org.meshc.runtime.learn.ridge;

import java.util.stream.IntStream;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.ChannelWindow;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Progress;

/**
 * The dual form, for more channels than rows: {@code (X Xᵀ + penalty · I) α = y}, and the weights are {@code Xᵀ α}. It
 * reads strips of channels, from as few windows as memory allows.
 */
final class DualRidge implements GramSystem {
    private final LargeProblem problem;
    private final int rows;
    private final ChannelScales scaling;
    private final NativeMatrix strip;
    private final NativeMatrix rightHandSide;

    DualRidge(LargeProblem problem) {
        this.problem = problem;
        rows = problem.rows().length;
        scaling = new ChannelScales(problem.readings().channels());
        strip = problem.arena().matrix(RidgePlan.BLOCK, rows);
        rightHandSide = problem.targetMatrix(problem.arena(), 0, rows);
    }

    @Override
    public ChannelScales accumulate(TiledTriangle gram, Progress progress) {
        int done = problem.readings()
                .partialGram()
                .map(partial -> partial.restore(problem.rows(), scaling.means().length, problem.precision(), gram))
                .orElse(0);
        for (int first = 0; first < scaling.means().length; ) {
            ChannelWindow window = problem.hold(first);
            window.measure(problem.rows(), scaling);
            addStrips(window, Math.max(first, done), gram, progress);
            first = window.end();
        }
        // Centring leaves the vector of ones in the null space. A channel of ones lifts it, and changes no weight.
        NativeMatrix ones = strip.rows(0, 1);
        for (int row = 0; row < rows; row++) {
            ones.set(0, row, 1);
        }
        gram.addSquare(ones.transposed());
        return scaling;
    }

    @Override
    public NativeMatrix rightHandSide() {
        return rightHandSide;
    }

    /** A row's error is its α over its diagonal entry of the inverse, which is cheapest for the last rows. */
    @Override
    public LeaveOneOut leaveOneOut(TiledTriangle factor, NativeMatrix solution, double penalty) {
        int size = factor.size();
        int count = Math.min(size, problem.validationRows());
        int first = size - count;
        double[] diagonal;
        try (NativeArena scratch = new NativeArena(problem.precision())) {
            NativeMatrix units = scratch.matrix(size, count);
            for (int i = 0; i < count; i++) {
                units.set(first + i, i, 1);
            }
            diagonal = factor.inverseForms(units, column -> first + column);
        }
        // Some of the rows are not centred by themselves, so there the channel of ones serves as the intercept.
        double ofOnes = size < rows ? 0 : 1 / (rows * (rows + penalty));
        double[][] residuals = new double[solution.columns()][count];
        for (int target = 0; target < residuals.length; target++) {
            for (int i = 0; i < count; i++) {
                residuals[target][i] = solution.get(first + i, target) / (diagonal[i] - ofOnes);
            }
        }
        return new LeaveOneOut(IntStream.range(first, size).toArray(), residuals);
    }

    @Override
    public double[][] weights(NativeMatrix solution) {
        int channels = scaling.means().length;
        double[][] duals = solution.toColumns();
        double[][] weights = new double[duals.length][channels];
        for (int first = 0; first < channels; ) {
            ChannelWindow window = problem.hold(first);
            window.correlate(problem.rows(), duals, scaling, weights);
            first = window.end();
        }
        return weights;
    }

    private void addStrips(ChannelWindow window, int first, TiledTriangle gram, Progress progress) {
        int lastWhole = scaling.means().length / RidgePlan.BLOCK * RidgePlan.BLOCK;
        try (Progress.Task bar = progress.start("building the Gram matrix", window.end() - first)) {
            for (int from = first; from < window.end(); from += RidgePlan.BLOCK) {
                NativeMatrix channels = strip.rows(0, Math.min(RidgePlan.BLOCK, window.end() - from));
                window.load(problem.rows(), from, scaling, channels);
                gram.addSquare(channels.transposed());
                if (from + channels.rows() == lastWhole) {
                    problem.readings()
                            .partialGram()
                            .ifPresent(partial -> partial.keep(
                                    problem.rows(), scaling.means().length, problem.precision(), gram, lastWhole));
                }
                bar.advance(channels.rows());
            }
        }
    }
}

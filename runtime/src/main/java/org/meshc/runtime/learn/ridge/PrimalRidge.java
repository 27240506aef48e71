package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.ChannelWindow;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Progress;

/** The primal form, for more rows than channels: {@code (Xᵀ X + penalty · I) β = Xᵀ y}. It reads blocks of rows. */
final class PrimalRidge implements GramSystem {
    private final LargeProblem problem;
    private final int channels;
    private final ChannelScales scaling;
    private final ChannelWindow window;
    private final NativeMatrix rightHandSide;

    PrimalRidge(LargeProblem problem) {
        this.problem = problem;
        channels = problem.readings().channels();
        scaling = new ChannelScales(channels);
        // Each block needs every channel, so readings that cannot all be stored are computed again for each pass.
        ChannelWindow held = problem.hold(0);
        window = held.end() == channels ? held : new ChannelWindow(problem.readings(), 0);
        rightHandSide = problem.arena().matrix(channels, problem.targets().count());
    }

    @Override
    public ChannelScales accumulate(TiledTriangle gram, Progress progress) {
        int[] rows = problem.rows();
        window.measure(rows, scaling);
        try (Progress.Task bar = progress.start("building the Gram matrix", rows.length);
                NativeArena scratch = new NativeArena(problem.precision())) {
            NativeMatrix buffer = scratch.matrix(channels, RidgePlan.BLOCK);
            for (int from = 0; from < rows.length; from += RidgePlan.BLOCK) {
                int to = Math.min(rows.length, from + RidgePlan.BLOCK);
                NativeMatrix block = buffer.columns(0, to - from);
                window.load(Arrays.copyOfRange(rows, from, to), 0, scaling, block);
                gram.addSquare(block);
                try (NativeArena forBlock = new NativeArena(problem.precision())) {
                    rightHandSide.addProduct(1, block, problem.targetMatrix(forBlock, from, to));
                }
                bar.advance(to - from);
            }
        }
        return scaling;
    }

    @Override
    public NativeMatrix rightHandSide() {
        return rightHandSide;
    }

    /** A row's error is its residual over 1 − its leverage. */
    @Override
    public LeaveOneOut leaveOneOut(TiledTriangle factor, NativeMatrix solution, double penalty) {
        int count = problem.validationRows();
        try (NativeArena scratch = new NativeArena(problem.precision())) {
            NativeMatrix sample = scratch.matrix(channels, count);
            NativeMatrix residuals = problem.targetMatrix(scratch, 0, count);
            window.load(Arrays.copyOf(problem.rows(), count), 0, scaling, sample);
            residuals.addProduct(-1, sample.transposed(), solution);
            double[] leverages = factor.inverseForms(sample, column -> 0);
            double[][] errors = residuals.toColumns();
            for (double[] column : errors) {
                Arrays.setAll(column, i -> column[i] / (1 - 1.0 / problem.rows().length - leverages[i]));
            }
            return new LeaveOneOut(IntStream.range(0, count).toArray(), errors);
        }
    }

    @Override
    public double[][] weights(NativeMatrix solution) {
        return solution.toColumns();
    }
}

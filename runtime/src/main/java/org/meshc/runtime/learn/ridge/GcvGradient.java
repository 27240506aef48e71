package org.meshc.runtime.learn.ridge;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Vectors;

/**
 * The generalised cross-validation error of a ridge fit, and its derivatives by the entries of the {@link
 * NormalEquations}, in reverse mode. The readout is fitted anew for every change (variable projection).
 *
 * @param byGram symmetric
 */
public record GcvGradient(double error, DMatrixRMaj byGram, DMatrixRMaj byCross) {
    public static GcvGradient of(NormalEquations equations, double lambda) {
        NormalEquations.Solution solution = equations.solve(lambda);
        double slack = equations.slack(solution);
        double error = equations.generalisedError(solution);
        double bySquares = 1 / (slack * slack * equations.rows() * equations.cross().numCols);
        double byFreedom = 2 * error / (slack * equations.rows());
        double shift = solution.shift();
        DMatrixRMaj weights = solution.weights();
        DMatrixRMaj inverse = solution.inverse();
        double[] diagonal = new double[inverse.numRows];
        Arrays.setAll(diagonal, channel -> equations.gram().get(channel, channel));

        // The squared error is y'y − 2 β'C + β'G β, whose derivative by β is the penalty's, reversed.
        DMatrixRMaj byWeights = weights.copy();
        CommonOps_DDRM.multCols(byWeights, diagonal);
        CommonOps_DDRM.scale(-2 * shift * bySquares, byWeights);
        GcvGradient gradient = throughSolve(error, solution, byWeights);
        CommonOps_DDRM.multAddTransA(bySquares, weights, weights, gradient.byGram);
        CommonOps_DDRM.addEquals(gradient.byCross, -2 * bySquares, CommonOps_DDRM.transpose(weights, null));

        // The freedom is n − s tr(A⁻¹ D), where A = G + s D and D is the diagonal of G.
        DMatrixRMaj weighted = inverse.copy();
        CommonOps_DDRM.multCols(weighted, diagonal);
        DMatrixRMaj sandwich = CommonOps_DDRM.mult(weighted, inverse, null);
        CommonOps_DDRM.addEquals(gradient.byGram, shift * byFreedom, sandwich);
        for (int channel = 0; channel < diagonal.length; channel++) {
            gradient.byGram.add(
                    channel,
                    channel,
                    shift * byFreedom * (shift * sandwich.get(channel, channel) - inverse.get(channel, channel)));
        }
        return gradient;
    }

    /** For {@link NormalEquations#stacked}, by the entries of the equations below the stack. */
    public static GcvGradient ofStack(NormalEquations equations, int members, double lambda) {
        DMatrixRMaj weights = equations.memberWeights(members, lambda);
        GcvGradient above = of(equations.mixed(weights), lambda);
        DMatrixRMaj byWeights = above.byMixing(equations, weights);
        DMatrixRMaj byGram = CommonOps_DDRM.mult(CommonOps_DDRM.multTransA(weights, above.byGram, null), weights, null);
        DMatrixRMaj byCross = CommonOps_DDRM.multTransA(weights, above.byCross, null);
        int channels = byGram.numRows / members;
        int targets = byCross.numCols;
        for (int member = 0; member < members; member++) {
            int from = member * channels;
            GcvGradient own = throughSolve(
                    above.error,
                    equations.run(from, channels).solve(lambda),
                    CommonOps_DDRM.extract(byWeights, member * targets, (member + 1) * targets, from, from + channels));
            addBlock(byGram, own.byGram, from, from);
            addBlock(byCross, own.byCross, from, 0);
        }
        return new GcvGradient(above.error, byGram, byCross);
    }

    private static void addBlock(DMatrixRMaj sum, DMatrixRMaj block, int top, int left) {
        for (int at = 0; at < block.getNumElements(); at++) {
            sum.add(top + at / block.numCols, left + at % block.numCols, block.data[at]);
        }
    }

    /** From the gradient by the weights {@code β = A⁻¹ C} to that by the equations. */
    private static GcvGradient throughSolve(double error, NormalEquations.Solution solution, DMatrixRMaj byWeights) {
        DMatrixRMaj byCross = CommonOps_DDRM.multTransB(solution.inverse(), byWeights, null);
        DMatrixRMaj half = CommonOps_DDRM.mult(-0.5, byCross, solution.weights(), null);
        DMatrixRMaj byGram = CommonOps_DDRM.add(half, CommonOps_DDRM.transpose(half, null), null);
        for (int channel = 0; channel < byGram.numRows; channel++) {
            byGram.add(channel, channel, solution.shift() * byGram.get(channel, channel));
        }
        return new GcvGradient(error, byGram, byCross);
    }

    /** The gradient by the weights {@code [new, old]} with which the equations were {@linkplain NormalEquations#mixed mixed} from a basis. */
    public DMatrixRMaj byMixing(NormalEquations basis, DMatrixRMaj weights) {
        DMatrixRMaj gradient = CommonOps_DDRM.multTransB(byCross, basis.cross(), null);
        CommonOps_DDRM.multAdd(2, byGram, CommonOps_DDRM.mult(weights, basis.gram(), null), gradient);
        return gradient;
    }

    /** The gradient by the readings {@code [channel][row]} that the equations were made {@linkplain NormalEquations#of of}. */
    public double[][] byReadings(double[][] channels, Targets targets) {
        double[][] gradient = new double[channels.length][targets.rows()];
        for (int other = 0; other < channels.length; other++) {
            double[] readings = Vectors.centred(channels[other]);
            for (int channel = 0; channel < channels.length; channel++) {
                Vectors.addScaled(gradient[channel], 2 * byGram.get(channel, other), readings);
            }
        }
        for (int target = 0; target < targets.count(); target++) {
            double[] wanted = targets.centred(target);
            for (int channel = 0; channel < channels.length; channel++) {
                Vectors.addScaled(gradient[channel], byCross.get(channel, target), wanted);
            }
        }
        return gradient;
    }
}

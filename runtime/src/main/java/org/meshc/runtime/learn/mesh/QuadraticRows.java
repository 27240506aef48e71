package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.GcvGradient;
import org.meshc.runtime.learn.ridge.NormalEquations;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.mesh.Frame;

/**
 * Data rows summed up once, for circuits whose field is linear in the inputs. Each reading is then its noise plus a
 * quadratic in the inputs, so any state of the free cells is evaluated without touching the data again. A few probe rows
 * determine the quadratic, and stand for the data in a gradient.
 */
final class QuadraticRows {
    private final int features;
    private final int terms;

    /** {@code [feature][probe]}: each feature at 1, each at −1, each pair at 1, and last all at 0. */
    private final double[][] probes;

    /** Of the terms (each feature, each square, each pair's product) and then each channel's noise. */
    private final NormalEquations basis;

    /** The same, {@code [term][row]}. */
    private final double[][] values;

    /** Takes columns {@code [feature][row]} and {@code [channel][row]}. */
    QuadraticRows(double[][] inputs, double[][] noise, Targets targets) {
        features = inputs.length;
        terms = terms(features);
        probes = new double[features][terms + 1];
        List<double[]> columns = new ArrayList<>(Arrays.asList(inputs));
        for (int i = 0; i < features; i++) {
            probes[i][i] = 1;
            probes[i][features + i] = -1;
            columns.add(product(inputs[i], inputs[i]));
        }
        for (int i = 0; i < features; i++) {
            for (int j = 0; j < i; j++) {
                probes[i][columns.size()] = 1;
                probes[j][columns.size()] = 1;
                columns.add(product(inputs[i], inputs[j]));
            }
        }
        columns.addAll(Arrays.asList(noise));
        values = columns.toArray(double[][]::new);
        basis = NormalEquations.of(values, targets);
    }

    private static int terms(int features) {
        return features * (features + 3) / 2;
    }

    /** Whether mixing the terms is less work than going through the rows. */
    static boolean isCheaper(int features, int channels, int rows) {
        double width = (double) terms(features) + channels;
        return width * width < (double) rows * (features + channels);
    }

    private static double[] product(double[] left, double[] right) {
        return IntStream.range(0, left.length)
                .mapToDouble(row -> left[row] * right[row])
                .toArray();
    }

    /** The equations of the noisy readings that this response gives for the rows. */
    NormalEquations equations(Response response) {
        return basis.mixed(weights(response));
    }

    /** What a ridge readout of this response gives, {@code [row, target]}, less each target's mean. */
    DMatrixRMaj outputs(Response response, double lambda) {
        DMatrixRMaj weights = weights(response);
        DMatrixRMaj byTerm = CommonOps_DDRM.mult(basis.mixed(weights).weights(lambda), weights, null);
        double[][] outputs = new double[byTerm.numRows][basis.rows()];
        for (int target = 0; target < outputs.length; target++) {
            for (int term = 0; term < values.length; term++) {
                Vectors.addScaled(outputs[target], byTerm.get(target, term), values[term]);
            }
            outputs[target] = Vectors.centred(outputs[target]);
        }
        return CommonOps_DDRM.transpose(new DMatrixRMaj(outputs), null);
    }

    /** The rows whose watts stand for all the others'. */
    Frame.Fields probes() {
        return new Frame.Fields(probes, null);
    }

    /** From the gradient by the {@link #equations} to that by the watts {@code [channel][probe]}. */
    double[][] byProbes(Response response, GcvGradient gradient) {
        DMatrixRMaj byWeights = gradient.byMixing(basis, weights(response));
        double[][] byWatts = new double[byWeights.numRows][terms + 1];
        for (int channel = 0; channel < byWatts.length; channel++) {
            double[] probed = byWatts[channel];
            int pair = 2 * features;
            for (int i = 0; i < features; i++) {
                double linear = byWeights.get(channel, i);
                double square = byWeights.get(channel, features + i);
                probed[i] += (square + linear) / 2;
                probed[features + i] += (square - linear) / 2;
                probed[terms] -= square;
                for (int j = 0; j < i; j++, pair++) {
                    probed[pair] = byWeights.get(channel, pair);
                    probed[i] -= probed[pair];
                    probed[j] -= probed[pair];
                    probed[terms] += probed[pair];
                }
            }
        }
        return byWatts;
    }

    /** How much of each term and of each noise a channel holds. */
    private DMatrixRMaj weights(Response response) {
        int channels = response.channels();
        DMatrixRMaj weights = new DMatrixRMaj(channels, terms + channels);
        response.addCoefficients(weights.data, weights.numCols);
        for (int channel = 0; channel < channels; channel++) {
            weights.unsafe_set(channel, terms + channel, 1);
        }
        return weights;
    }
}

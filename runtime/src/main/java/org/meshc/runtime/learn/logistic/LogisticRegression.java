package org.meshc.runtime.learn.logistic;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.optimize.Objective;
import org.meshc.runtime.task.Parallel;

/**
 * Multinomial logistic regression on centred and scaled channels, by L-BFGS. It minimises the summed cross-entropy
 * plus {@code penalty / 2} times the squared weights, so the penalty is 1 / C of scikit-learn.
 */
public final class LogisticRegression {
    private static final int MAX_STEPS = 100;

    /** The search ends when a step cuts the loss by less than this share. */
    private static final double TOLERANCE = 1e-4;

    /** The exponential of a lead below this is lost in a sum with 1. */
    private static final double NEGLIGIBLE_LEAD = -37;

    private static final double MAX_PRODUCT = 1e100;
    private static final int BLOCK_ROWS = 256;
    private static final int BLOCKS_A_TASK = 8;

    /** From so many values on, the rows no longer fit the cache, and OpenBLAS takes them in single precision. */
    private static final long NATIVE_VALUES = 1 << 22;

    private final List<RowBlock> blocks;
    private final Targets targets;
    private final double[] weights;
    private final int width;

    /** Takes a function from some of the rows' numbers to those rows, whose last value is the constant of the intercept. */
    LogisticRegression(int[] rows, Function<int[], RowBlock> values, Targets targets) {
        blocks = Parallel.map(
                (rows.length + BLOCK_ROWS - 1) / BLOCK_ROWS,
                block -> values.apply(
                        Arrays.copyOfRange(rows, block * BLOCK_ROWS, Math.min(rows.length, (block + 1) * BLOCK_ROWS))));
        this.targets = targets;
        weights = targets.weights();
        width = blocks.get(0).width();
    }

    /** Fits classes that count along {@code rows}. Each step costs rows × channels × classes. */
    public static Readout fit(Readings readings, int[] rows, Targets targets, double penalty) {
        ChannelScales scaling = ChannelScales.of(readings, rows);
        double[] penalties = new double[readings.channels() + 1];
        Arrays.fill(penalties, 0, readings.channels(), penalty);
        Function<Function<double[][], RowBlock>, Readout> fitted = store -> {
            double[] found = new LogisticRegression(rows, some -> store.apply(scaled(readings, some, scaling)), targets)
                    .minimise(penalties, new double[targets.classes() * penalties.length]);
            return readout(DMatrixRMaj.wrap(targets.classes(), penalties.length, found), scaling, penalty);
        };
        if (readings.channels() < Eigen.NATIVE_SIDE || (long) rows.length * readings.channels() < NATIVE_VALUES) {
            return fitted.apply(RowBlock::onHeap);
        }
        try (NativeArena arena = new NativeArena(Precision.SINGLE)) {
            return fitted.apply(some -> RowBlock.offHeap(some, targets.classes() - 1, arena));
        }
    }

    /** The centred and scaled rows, each followed by a 1. */
    static double[][] scaled(Readings readings, int[] rows, ChannelScales scaling) {
        int channels = readings.channels();
        double[] block = readings.matrix(rows).data;
        double[][] scaled = new double[rows.length][];
        for (int i = 0; i < rows.length; i++) {
            double[] row = new double[channels + 1];
            for (int at = 0; at < channels; at++) {
                row[at] = (block[i * channels + at] - scaling.means()[at]) * scaling.scales()[at];
            }
            row[channels] = 1;
            scaled[i] = row;
        }
        return scaled;
    }

    /** From parameters {@code [class, channel]}, with the intercept as a last channel. */
    static Readout readout(DMatrixRMaj parameters, ChannelScales scaling, double lambda) {
        Readout readout = Readout.unscaled(
                scaling,
                parameters.get2DData(),
                CommonOps_DDRM.extractColumn(parameters, parameters.numCols - 1, null).data,
                lambda);
        return Readout.ofScores(readout.weights(), readout.intercepts(), lambda);
    }

    /** Takes a penalty for each channel. The parameters are {@code [class, channel]}. */
    double[] minimise(double[] penalties, double[] start) {
        return new Lbfgs(MAX_STEPS, 1.0 / targets.rows(), TOLERANCE)
                .minimise(parameters -> at(parameters, penalties), start)
                .parameters();
    }

    /** The summed cross-entropy, with no penalty. */
    double loss(double[] parameters) {
        return at(parameters, new double[width]).value();
    }

    /** Only the leads over the first class count, so that class takes no part in the products. */
    Objective.Evaluation at(double[] parameters, double[] penalties) {
        double[][] leads = new double[targets.classes() - 1][];
        double[] first = Arrays.copyOf(parameters, width);
        for (int label = 1; label <= leads.length; label++) {
            leads[label - 1] = Arrays.copyOfRange(parameters, label * width, (label + 1) * width);
            Vectors.addScaled(leads[label - 1], -1, first);
        }
        double[][][] parts = new double[(blocks.size() + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK][leads.length][width];
        double[] losses = new double[parts.length];
        Parallel.forEach(parts.length, task -> {
            for (int block = task * BLOCKS_A_TASK;
                    block < Math.min(blocks.size(), (task + 1) * BLOCKS_A_TASK);
                    block++) {
                double[][] scores = blocks.get(block).scores(leads);
                losses[task] += crossEntropy(scores, block * BLOCK_ROWS);
                blocks.get(block).addGradient(parts[task], scores);
            }
        });
        double[] gradient = new double[parameters.length];
        Arrays.setAll(gradient, at -> penalties[at % width] * parameters[at]);
        double loss =
                Vectors.dot(gradient, parameters) / 2 + Arrays.stream(losses).sum();
        for (double[][] part : parts) {
            for (int label = 1; label <= leads.length; label++) {
                for (int at = 0; at < width; at++) {
                    gradient[label * width + at] += part[label - 1][at];
                    gradient[at] -= part[label - 1][at];
                }
            }
        }
        return new Objective.Evaluation(parameters, loss, gradient);
    }

    /** The summed loss of the leads {@code [class − 1][i]}, which are overwritten with its gradient. */
    private double crossEntropy(double[][] leads, int firstRow) {
        // A logarithm costs more than the rest of a row, so it is taken of each class's product of sums.
        double[] products = new double[weights.length];
        Arrays.fill(products, 1);
        double loss = 0;
        for (int i = 0; i < leads[0].length; i++) {
            int label = targets.label(firstRow + i);
            double top = 0;
            for (double[] lead : leads) {
                top = lead[i] > top ? lead[i] : top;
            }
            double own = label == 0 ? 0 : leads[label - 1][i];
            double sum = odds(-top);
            for (double[] lead : leads) {
                lead[i] = odds(lead[i] - top);
                sum += lead[i];
            }
            loss += weights[label] * (top - own);
            products[label] *= sum;
            if (products[label] > MAX_PRODUCT) {
                loss += weights[label] * Math.log(products[label]);
                products[label] = 1;
            }
            double share = weights[label] / sum;
            for (double[] lead : leads) {
                lead[i] *= share;
            }
            if (label > 0) {
                leads[label - 1][i] -= weights[label];
            }
        }
        for (int label = 0; label < products.length; label++) {
            loss += weights[label] * Math.log(products[label]);
        }
        return loss;
    }

    private static double odds(double lead) {
        return lead == 0 ? 1 : lead < NEGLIGIBLE_LEAD ? 0 : Math.exp(lead);
    }
}

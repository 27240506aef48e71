package org.meshc.runtime.learn.logistic;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.ChannelWindow;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Vectors;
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

    private static final int BLOCK_ROWS = 256;
    private static final int BLOCKS_A_TASK = 8;

    /** The rows from {@code first} on, in both layouts, so that each of the two products of a step runs along whole arrays. */
    private record Block(int first, double[][] rows, double[][] columns) {}

    private final List<Block> blocks;
    private final Targets targets;
    private final double[] weights;
    private final int width;

    /** Takes rows whose last value is the constant of the intercept. */
    LogisticRegression(double[][] rows, Targets targets) {
        blocks = Parallel.map((rows.length + BLOCK_ROWS - 1) / BLOCK_ROWS, block -> {
            int first = block * BLOCK_ROWS;
            double[][] some = Arrays.copyOfRange(rows, first, Math.min(rows.length, first + BLOCK_ROWS));
            return new Block(first, some, Vectors.transposed(some));
        });
        this.targets = targets;
        weights = targets.weights();
        width = rows[0].length;
    }

    /** Fits classes that count along {@code rows}. Each step costs rows × channels × classes. */
    public static Readout fit(Readings readings, int[] rows, Targets targets, double penalty) {
        ChannelScales scaling = new ChannelScales(readings.channels());
        double[] penalties = new double[readings.channels() + 1];
        Arrays.fill(penalties, 0, readings.channels(), penalty);
        double[] found = new LogisticRegression(scaled(readings, rows, scaling), targets)
                .minimise(penalties, new double[targets.classes() * penalties.length]);
        return readout(DMatrixRMaj.wrap(targets.classes(), penalties.length, found), scaling, penalty);
    }

    /** The centred and scaled rows, each followed by a 1. Overwrites the scaling. */
    static double[][] scaled(Readings source, int[] rows, ChannelScales scaling) {
        Readings readings = source.held(rows, 0, Long.MAX_VALUE);
        int channels = readings.channels();
        new ChannelWindow(readings, 0).measure(rows, scaling);
        double[][] scaled = new double[rows.length][];
        ChannelWindow.scan(readings, rows, Parallel.threads(), (task, position, count, block) -> {
            for (int i = 0; i < count; i++) {
                double[] row = new double[channels + 1];
                for (int at = 0; at < channels; at++) {
                    row[at] = (block[i * channels + at] - scaling.means()[at]) * scaling.scales()[at];
                }
                row[channels] = 1;
                scaled[position + i] = row;
            }
        });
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
    private Objective.Evaluation at(double[] parameters, double[] penalties) {
        double[][] leads = new double[targets.classes() - 1][];
        double[] first = Arrays.copyOf(parameters, width);
        for (int label = 1; label <= leads.length; label++) {
            leads[label - 1] = Arrays.copyOfRange(parameters, label * width, (label + 1) * width);
            Vectors.addScaled(leads[label - 1], -1, first);
        }
        double[][][] parts = new double[(blocks.size() + BLOCKS_A_TASK - 1) / BLOCKS_A_TASK][leads.length][width];
        double[] losses = new double[parts.length];
        Parallel.forEach(parts.length, task -> {
            for (Block block :
                    blocks.subList(task * BLOCKS_A_TASK, Math.min(blocks.size(), (task + 1) * BLOCKS_A_TASK))) {
                double[][] scores = new double[leads.length][block.rows.length];
                Vectors.addProduct(scores, leads, block.columns);
                losses[task] += crossEntropy(scores, block.first);
                Vectors.addProduct(parts[task], scores, block.rows);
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
        double loss = 0;
        for (int i = 0; i < leads[0].length; i++) {
            int label = targets.label(firstRow + i);
            double top = 0;
            for (double[] lead : leads) {
                top = lead[i] > top ? lead[i] : top;
            }
            double own = label == 0 ? 0 : leads[label - 1][i];
            double sum = top == 0 ? 1 : Math.exp(-top);
            for (double[] lead : leads) {
                lead[i] = lead[i] == top ? 1 : Math.exp(lead[i] - top);
                sum += lead[i];
            }
            loss += weights[label] * (top - own + Math.log(sum));
            double share = weights[label] / sum;
            for (double[] lead : leads) {
                lead[i] *= share;
            }
            if (label > 0) {
                leads[label - 1][i] -= weights[label];
            }
        }
        return loss;
    }
}

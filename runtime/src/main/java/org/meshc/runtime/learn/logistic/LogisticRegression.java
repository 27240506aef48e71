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

    private static final int ROWS_A_TASK = 2048;

    private final double[][] rows;
    private final Targets targets;
    private final double[] weights;
    private final int width;

    /** Takes rows whose last value is the constant of the intercept. */
    LogisticRegression(double[][] rows, Targets targets) {
        this.rows = rows;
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
        double[][] scaled = new double[rows.length][channels + 1];
        ChannelWindow.scan(readings, rows, 1, (task, position, count, block) -> {
            for (int i = 0; i < count; i++) {
                int start = i * channels;
                Arrays.setAll(
                        scaled[position + i],
                        at -> at < channels ? (block[start + at] - scaling.means()[at]) * scaling.scales()[at] : 1);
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
        return new Lbfgs(MAX_STEPS, 1.0 / rows.length, TOLERANCE)
                .minimise(parameters -> at(parameters, penalties), start)
                .parameters();
    }

    /** The summed cross-entropy, with no penalty. */
    double loss(double[] parameters) {
        return at(parameters, new double[width]).value();
    }

    private Objective.Evaluation at(double[] parameters, double[] penalties) {
        double[] gradient = new double[parameters.length];
        Arrays.setAll(gradient, at -> penalties[at % width] * parameters[at]);
        double loss = Vectors.dot(gradient, parameters) / 2;
        int tasks = (rows.length + ROWS_A_TASK - 1) / ROWS_A_TASK;
        for (Objective.Evaluation part : tasks == 1
                ? List.of(crossEntropy(parameters, 0))
                : Parallel.map(tasks, task -> crossEntropy(parameters, task * ROWS_A_TASK))) {
            loss += part.value();
            Vectors.addScaled(gradient, 1, part.gradient());
        }
        return new Objective.Evaluation(parameters, loss, gradient);
    }

    private Objective.Evaluation crossEntropy(double[] parameters, int firstRow) {
        double[][] gradient = new double[targets.classes()][width];
        double[] odds = new double[gradient.length];
        double loss = 0;
        for (int row = firstRow; row < Math.min(rows.length, firstRow + ROWS_A_TASK); row++) {
            double top = Double.NEGATIVE_INFINITY;
            for (int label = 0; label < odds.length; label++) {
                odds[label] = Vectors.dot(rows[row], 0, parameters, label * width, width);
                top = Math.max(top, odds[label]);
            }
            double weight = weights[targets.label(row)];
            loss += weight * (top - odds[targets.label(row)]);
            double sum = 0;
            for (int label = 0; label < odds.length; label++) {
                odds[label] = odds[label] == top ? 1 : Math.exp(odds[label] - top);
                sum += odds[label];
            }
            loss += weight * Math.log(sum);
            for (int label = 0; label < odds.length; label++) {
                Vectors.addScaled(
                        gradient[label],
                        weight * (odds[label] / sum - (label == targets.label(row) ? 1 : 0)),
                        rows[row]);
            }
        }
        return new Objective.Evaluation(parameters, loss, new DMatrixRMaj(gradient).data);
    }
}

package org.meshc.runtime.learn.logistic;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Svd;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Memory;

/**
 * A logistic readout. Its penalty is the one with the least cross-entropy on held-out training rows, along a path of
 * warm starts. As in {@link Ridge}, λ is relative to the Gram matrix's mean diagonal.
 *
 * <p>The channels are strongly correlated, so the problem is ill-conditioned and L-BFGS would converge slowly. It works
 * on whitened principal components instead, with a penalty on each that leaves the problem as it was.
 */
public final class LogisticPath {
    /** The path runs down the decades from λ = 1, and on past either end while the loss falls. */
    private static final int LAST_EXPONENT = -9;

    private static final int MAX_EXPONENT = 16;
    private static final int FOLDS = 5;

    /** Folds are held out in turn until they have held this many rows. */
    private static final int ENOUGH_HELD_OUT = 800;

    /** A smaller penalty must cut the held-out loss by this much a row. */
    private static final double WORTHWHILE = 1e-4;

    private static final double RISE = 1.1;

    /** p (1 − p), for a row whose class is fairly sure. */
    private static final double TYPICAL_CURVATURE = 0.05;

    /** Beyond this size, finding the components costs more than it saves. */
    private static final int MAX_WHITENED = 600;

    private final ChannelScales scaling;
    private final Targets targets;
    private final double unit;

    /** Each row's coordinates, and then a 1. */
    private final double[][] rows;

    /** What a coordinate stands for in the scaled channels, or null where the two are the same. */
    private final double @Nullable [][] axes;

    private LogisticPath(Readings readings, int[] chosen, Targets targets) {
        this.targets = targets;
        scaling = ChannelScales.of(readings, chosen);
        double[][] scaled = LogisticRegression.scaled(readings, chosen, scaling);
        unit = scaling.meanDiagonal(chosen.length);
        if (Math.min(chosen.length, readings.channels()) > MAX_WHITENED) {
            rows = scaled;
            axes = null;
            return;
        }
        double[][] columns = Vectors.transposed(scaled);
        Svd svd = Svd.of(Arrays.copyOf(columns, readings.channels()), chosen.length);
        int rank = svd.eigenvalues().length;
        rows = new double[chosen.length][rank + 1];
        axes = new double[rank][readings.channels()];
        for (int mode = 0; mode < rank; mode++) {
            Vectors.addScaled(axes[mode], 1 / Math.sqrt(svd.eigenvalues()[mode]), svd.right()[mode]);
        }
        for (int row = 0; row < rows.length; row++) {
            int at = row;
            Arrays.setAll(rows[row], mode -> mode < rank ? svd.left()[mode][at] : 1);
        }
    }

    public static Readout fit(Readings readings, int[] rows, Targets targets, Penalty penalty) {
        long needed = 4L * Double.BYTES * rows.length * readings.channels();
        if (Memory.available(needed) < needed) {
            throw new InputException(
                    InputException.Kind.NOT_ENOUGH_MEMORY,
                    "a logistic readout holds all the training rows' readings, which takes " + Memory.describe(needed)
                            + " here; use ridge(), or fewer channels");
        }
        LogisticPath path = new LogisticPath(readings.held(rows, 0, Long.MAX_VALUE), rows, targets);
        return path.readout(penalty instanceof Penalty.Fixed fixed ? fixed.lambda() : path.crossValidated());
    }

    private double crossValidated() {
        int[] order = new Seed(rows.length).permutation(rows.length, rows.length);
        int held = Math.max(1, rows.length / FOLDS);
        List<Fold> folds = IntStream.range(
                        0, Math.min(Math.min(FOLDS, rows.length), (ENOUGH_HELD_OUT + held - 1) / held))
                .mapToObj(fold -> new Fold(
                        IntStream.range(0, order.length)
                                .filter(at -> at / held != fold)
                                .map(at -> order[at])
                                .toArray(),
                        Arrays.copyOfRange(order, fold * held, (fold + 1) * held)))
                .toList();
        IntToDoubleFunction lossAt = exponent -> {
            folds.forEach(fold -> fold.solve(Math.pow(10, exponent)));
            return folds.stream().mapToDouble(Fold::heldOutLoss).sum() / held / folds.size();
        };
        int best = 0;
        double bestError = Double.POSITIVE_INFINITY;
        // Faint directions come in only once the penalty is small, so a level stretch does not end the path; a rise
        // does.
        for (int exponent = 0; exponent >= Math.max(-MAX_EXPONENT, Math.min(LAST_EXPONENT, best - 1)); exponent--) {
            double loss = lossAt.applyAsDouble(exponent);
            if (loss < bestError - WORTHWHILE) {
                best = exponent;
                bestError = loss;
            } else if (exponent < best - 1 && (loss > RISE * bestError || bestError < WORTHWHILE)) {
                break;
            }
        }
        folds.forEach(fold -> Arrays.fill(fold.parameters, 0));
        for (int exponent = 1; best == exponent - 1 && exponent <= MAX_EXPONENT; exponent++) {
            double loss = lossAt.applyAsDouble(exponent);
            if (loss < bestError - WORTHWHILE) {
                best = exponent;
                bestError = loss;
            }
        }
        return Math.pow(10, best);
    }

    private Readout readout(double lambda) {
        Fold all = new Fold(IntStream.range(0, rows.length).toArray(), new int[0]);
        IntStream.rangeClosed(0, MAX_EXPONENT)
                .mapToDouble(exponent -> Math.pow(10, -exponent))
                .filter(larger -> larger > lambda)
                .forEach(all::solve);
        all.solve(lambda);
        int width = rows[0].length;
        double[][] parameters =
                DMatrixRMaj.wrap(targets.classes(), width, all.parameters).get2DData();
        for (int label = 0; label < parameters.length && axes != null; label++) {
            double[] weights = new double[scaling.scales().length];
            for (int mode = 0; mode < axes.length; mode++) {
                Vectors.addScaled(weights, parameters[label][mode], axes[mode]);
            }
            parameters[label] = DoubleStream.concat(
                            Arrays.stream(weights), DoubleStream.of(parameters[label][width - 1]))
                    .toArray();
        }
        return LogisticRegression.readout(new DMatrixRMaj(parameters), scaling, lambda);
    }

    /** Some of the rows, and the solution that they last gave. */
    private final class Fold {
        private final int[] fitted;
        private final int[] heldOut;
        private final double[] parameters = new double[targets.classes() * rows[0].length];

        Fold(int[] fitted, int[] heldOut) {
            this.fitted = fitted;
            this.heldOut = heldOut;
        }

        /** Each coordinate is first stretched so that the loss and the penalty together curve alike along all. */
        void solve(double lambda) {
            int width = rows[0].length;
            double[] penalties = new double[width];
            double[] stretch = new double[width];
            Arrays.fill(stretch, 1);
            for (int mode = 0; mode < width - 1; mode++) {
                penalties[mode] = lambda * unit;
                if (axes != null) {
                    penalties[mode] *= Vectors.dot(axes[mode], axes[mode]);
                    stretch[mode] = Math.sqrt(rows.length / (1 + penalties[mode] / TYPICAL_CURVATURE));
                    penalties[mode] *= stretch[mode] * stretch[mode];
                }
            }
            double[] start = new double[parameters.length];
            Arrays.setAll(start, at -> parameters[at] / stretch[at % width]);
            double[] found = over(
                            fitted,
                            axes == null
                                    ? UnaryOperator.identity()
                                    : row -> {
                                        double[] stretched = new double[width];
                                        Arrays.setAll(stretched, at -> row[at] * stretch[at]);
                                        return stretched;
                                    })
                    .minimise(penalties, start);
            Arrays.setAll(parameters, at -> found[at] * stretch[at % width]);
        }

        double heldOutLoss() {
            return over(heldOut, UnaryOperator.identity()).loss(parameters);
        }

        private LogisticRegression over(int[] positions, UnaryOperator<double[]> change) {
            return new LogisticRegression(
                    positions,
                    some -> RowBlock.onHeap(Arrays.stream(some)
                            .mapToObj(at -> change.apply(rows[at]))
                            .toArray(double[][]::new)),
                    targets.select(positions));
        }
    }
}

package org.meshc.runtime.learn.baseline;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.data.text.TfIdf;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.learn.ridge.RidgePlan;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/**
 * An extreme learning machine without optics. Its units are multiquadrics, {@code √(1 + s² (w · x + b)²)}, where x is centred and
 * has a mean squared length of 1, and w and b have unit variance. The input scale s has the least leave-one-out error in a
 * pilot fit of the first units to some of the training rows.
 *
 * @param members how many equal runs of the units have a readout each, under one more that stacks them; 1 for no stack
 * @param shrinkable whether it may have fewer units where it would be slow
 */
public record DigitalElm(int units, Regression readout, int members, boolean shrinkable) implements Baseline {
    public static final String NAME = "elm";

    private static final int PILOT_UNITS = 200;
    private static final int PILOT_ROWS = 1500;
    private static final double MAX_SCALE = 32;

    /** The search for the scale continues while a step cuts the error by this share. */
    private static final double WORTHWHILE = 0.01;

    /** Plain Java takes this many times as long for a product as a matrix library does for an operation. */
    private static final double OPERATIONS_A_PRODUCT = 25;

    /** What the activation and the storing of a unit cost, as a number of products. */
    private static final double PRODUCTS_A_UNIT = 10;

    /** Rows as the layer takes them, with as many zeros as a shift of the origin can give, and the training rows' mean. */
    private record Inputs(IntFunction<SparseRow> rows, int width, double gain, SparseRow centre) {
        /** Tf-idf has unit length, and is close to centred. */
        static Inputs of(Problem problem, int[] sample) {
            if (problem.preparation().first() instanceof TfIdf tfIdf) {
                return new Inputs(problem.weights(tfIdf)::get, tfIdf.words().size(), 1, SparseRow.of(new double[0]));
            }
            Features features = problem.inputs();
            double[][] columns = CommonOps_DDRM.transpose(Readings.of(features).matrix(sample), null)
                    .get2DData();
            double[] lows = Arrays.stream(columns)
                    .mapToDouble(column -> Arrays.stream(column).min().orElseThrow())
                    .toArray();
            double variance = Arrays.stream(columns)
                    .mapToDouble(column -> Math.pow(new Spread(column).deviation(), 2))
                    .sum();
            double gain = variance > 0 ? 1 / Math.sqrt(variance) : 1;
            double[] centre = new double[lows.length];
            Arrays.setAll(centre, feature -> gain * (new Spread(columns[feature]).mean() - lows[feature]));
            IntFunction<SparseRow> rows = row -> {
                double[] values = features.row(row);
                Vectors.addScaled(values, -1, lows);
                return SparseRow.of(values);
            };
            return new Inputs(rows, lows.length, gain, SparseRow.of(centre));
        }
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Baseline within(double operations, Problem problem) {
        int[] training = problem.split().training();
        double rows = training.length + problem.split().test().length;
        DoubleBinaryOperator cost = (size, entries) -> rows * size * (entries + PRODUCTS_A_UNIT) * OPERATIONS_A_PRODUCT
                + new RidgePlan(training.length, (int) size, readout.penalty()).operations();
        if (!shrinkable || cost.applyAsDouble(units, problem.inputs().width()) <= operations) {
            return this;
        }
        int[] sample = sample(problem, training);
        Inputs inputs = Inputs.of(problem, sample);
        double entries = Arrays.stream(sample)
                .map(row -> inputs.rows.apply(row).indices().length)
                .average()
                .orElseThrow();
        int size = units;
        while (size > 1 && cost.applyAsDouble(size, entries) > operations) {
            size = size * 3 / 4;
        }
        return new DigitalElm(size, readout, size == units ? members : 1, true);
    }

    @Override
    public Predictions predict(Problem problem, int[] training, Workspace workspace) {
        int[] sample = sample(problem, training);
        Inputs inputs = Inputs.of(problem, sample);
        RandomLayer layer = new RandomLayer(
                inputs.width, units, inputs.centre, problem.repeat().split("elm"));
        DMatrixRMaj sums = StoredReadings.streaming(
                        layer.outputs(inputs.rows, inputs.gain, PILOT_UNITS, unchanged -> {}),
                        problem.inputs().rows(),
                        Progress.SILENT)
                .matrix(sample);
        float squared = (float) squared(scale(sums, problem.targets(sample)));
        RowSource outputs = layer.outputs(inputs.rows, inputs.gain, units, values -> {
            for (int unit = 0; unit < values.length; unit++) {
                values[unit] = (float) Math.sqrt(1 + squared * values[unit] * values[unit]);
            }
        });
        return RandomLayer.predict(outputs, readout, members, problem, training, workspace.progress());
    }

    private static int[] sample(Problem problem, int[] training) {
        return Arrays.copyOf(Polynomial.shuffled(problem, training), Math.min(training.length, PILOT_ROWS));
    }

    /** The layer's weights have a variance of ⅓. */
    private static double squared(double scale) {
        return 3 * scale * scale;
    }

    /** Doubles the scale from 1, or else halves it, while the error falls. */
    private static double scale(DMatrixRMaj sums, Targets targets) {
        DoubleUnaryOperator error = scale -> {
            DMatrixRMaj outputs = sums.copy();
            Arrays.setAll(outputs.data, at -> (float) Math.sqrt(1 + squared(scale) * sums.data[at] * sums.data[at]));
            return Ridge.crossValidatedError(
                    Readings.of(outputs), IntStream.range(0, sums.numRows).toArray(), targets);
        };
        double best = 1;
        double bestError = error.applyAsDouble(best);
        for (double step : new double[] {2, 0.5}) {
            for (double scale = step; best == scale / step && Math.max(scale, 1 / scale) <= MAX_SCALE; scale *= step) {
                double found = error.applyAsDouble(scale);
                if (found < (1 - WORTHWHILE) * bestError) {
                    best = scale;
                    bestError = found;
                }
            }
        }
        return best;
    }
}

package org.meshc.runtime.data.prepare;

import static org.meshc.runtime.io.InputException.cannotTrain;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.Svd;
import org.meshc.runtime.math.Vectors;

/**
 * Keeps the leading principal components. Features in different units are first given unit variance, so that the
 * result does not depend on the units.
 */
public record Pca(int components) implements Recipe {
    public static final int MAX_FEATURES = 4096;

    /** A direction with less than this share of the leading one's variance holds only rounding. */
    private static final double NEGLIGIBLE = 1e-12;

    /** Works on the smaller side: O(rows × features × the smaller of them). */
    @Override
    public Projection fit(Samples samples, int[] training) {
        Features features = checked(samples, training.length);
        int width = features.width();
        double[] means = means(features, training);
        double[] weights = weights(features, training, means);
        Features scaled = Features.computed(training.length, width, (row, into) -> {
            features.fill(training[row], into);
            Arrays.setAll(into, feature -> (into[feature] - means[feature]) * weights[feature]);
        });
        Eigen eigen = training.length < width ? ofRows(scaled) : Eigen.of(scatter(scaled));
        double[] axes = new double[components * width];
        double[] variances = eigen.values();
        int kept = Math.min(components, variances.length);
        for (int axis = 0; axis < kept && variances[axis] > NEGLIGIBLE * variances[0]; axis++) {
            double[] vector = eigen.vectors()[axis];
            // An eigenvector's sign is arbitrary; this choice does not depend on the order of the columns.
            double sign = Arrays.stream(vector).map(x -> x * x * x).sum() < 0 ? -1 : 1;
            for (int feature = 0; feature < width; feature++) {
                axes[axis * width + feature] = sign * vector[feature] * weights[feature];
            }
        }
        return new Projection(means, axes);
    }

    private Features checked(Samples samples, int rows) {
        if (!(samples instanceof Features features)) {
            throw cannotTrain("`pca` needs numbers, and these data are not numbers");
        }
        if (components > features.width()) {
            throw cannotTrain("`pca(" + components + ")` asks for more components than the data's " + features.width()
                    + " features; ask for fewer, or remove `encode`");
        }
        if (Math.min(rows, features.width()) > MAX_FEATURES) {
            throw cannotTrain("`pca` takes at most " + MAX_FEATURES
                    + " features or as many training rows, and these data have " + features.width() + " and " + rows);
        }
        return features;
    }

    /** Summed about the first row, so that a constant feature has its own value as its mean, exactly. */
    private static double[] means(Features features, int[] rows) {
        double[] first = features.row(rows[0]);
        double[] sums = new double[first.length];
        double[] values = new double[first.length];
        for (int row : rows) {
            features.fill(row, values);
            for (int feature = 0; feature < sums.length; feature++) {
                sums[feature] += values[feature] - first[feature];
            }
        }
        Arrays.setAll(sums, feature -> first[feature] + sums[feature] / rows.length);
        return sums;
    }

    private static double[] weights(Features features, int[] rows, double[] means) {
        double[] squares = new double[means.length];
        double[] values = new double[means.length];
        for (int row : rows) {
            features.fill(row, values);
            Vectors.addScaled(values, -1, means);
            Vectors.addScaledSquares(squares, 1, values);
        }
        if (!Arrays.stream(squares).allMatch(Double::isFinite)) {
            throw cannotTrain("the features' values are too large for `pca`");
        }
        return Arrays.stream(squares)
                .map(sum -> sum == 0 ? 0 : features.sharesOneScale() ? 1 : 1 / Math.sqrt(sum))
                .toArray();
    }

    /** With the rows as its columns, a matrix has the axes on its left. */
    private static Eigen ofRows(Features scaled) {
        Svd svd = Svd.of(
                IntStream.range(0, scaled.rows()).mapToObj(scaled::row).toArray(double[][]::new), scaled.width());
        return new Eigen(svd.eigenvalues(), svd.left());
    }

    private static DMatrixRMaj scatter(Features scaled) {
        double[][] sums = new double[scaled.width()][scaled.width()];
        double[] values = new double[sums.length];
        for (int row = 0; row < scaled.rows(); row++) {
            scaled.fill(row, values);
            for (int i = 0; i < sums.length; i++) {
                Vectors.addScaled(sums[i], values[i], values);
            }
        }
        return new DMatrixRMaj(sums);
    }
}

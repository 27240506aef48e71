package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.text.Wording;

/**
 * How many of the readings are linearly independent over the training rows, before noise and rounding. More channels
 * than that only average the noise.
 *
 * @param atLeast whether the sample that was measured may have missed some
 */
public record Independence(int independent, int channels, boolean atLeast) {
    private static final int MAX_CHANNELS = 400;
    private static final int MAX_ROWS = 1200;
    private static final int MAX_VALUES = 1 << 23;

    /** Where a row is slow to compute, this many rows are measured. */
    private static final int HEAVY_ROWS = 64;

    /** As a share of the largest eigenvalue of the Gram matrix. It is well above single precision's rounding. */
    private static final double NEGLIGIBLE = 1e-12;

    /** The numerical rank of an even sample of the rows and the channels. Empty if that is merely the sample's size. */
    static Optional<Independence> of(Optics optics, Problem problem) {
        int[] training = problem.split().training();
        int count = IntStream.of(
                        training.length,
                        optics.heavy() ? HEAVY_ROWS : MAX_ROWS,
                        Math.max(1, MAX_VALUES / optics.channels()))
                .min()
                .orElseThrow();
        int[] positions = new Seed(0).permutation(training.length, count);
        Features sample = Features.computed(
                count, problem.inputs().width(), (row, into) -> problem.inputs().fill(training[positions[row]], into));
        Readings readings = optics.analogue().read(sample, problem.noise(), Workspace.quiet());
        int kept = Math.min(readings.channels(), MAX_CHANNELS);
        DMatrixRMaj matrix = readings.matrix(IntStream.range(0, count).toArray());
        double brightest = CommonOps_DDRM.elementMaxAbs(matrix);
        double[][] columns = Arrays.stream(new Seed(0).permutation(readings.channels(), kept))
                .mapToObj(channel -> CommonOps_DDRM.extractColumn(matrix, channel, null).data)
                .map(column -> {
                    double length = Math.sqrt(Vectors.dot(column, column));
                    return Arrays.stream(column)
                            .map(value -> length > NEGLIGIBLE * brightest ? value / length : 0)
                            .toArray();
                })
                .toArray(double[][]::new);
        int rank = Eigen.ofGram(count < kept ? Vectors.transposed(columns) : columns)
                .rank(NEGLIGIBLE);
        if (rank == Math.min(count, kept) && rank < readings.channels()) {
            return Optional.empty();
        }
        // A sample that is more than half used up may have missed some.
        boolean limited =
                (count < training.length && 2 * rank > count) || (kept < readings.channels() && 2 * rank > kept);
        return Optional.of(new Independence(rank, readings.channels(), limited && rank < readings.channels()));
    }

    /** Whether most of the channels add nothing. */
    public boolean isWasteful() {
        return !atLeast && 2 * independent < channels;
    }

    /** As a phrase. */
    @Override
    public String toString() {
        return (atLeast ? "at least " : "") + independent + " of the " + Wording.count(channels, "reading")
                + (independent == 1 ? " is" : " are") + " independent";
    }
}

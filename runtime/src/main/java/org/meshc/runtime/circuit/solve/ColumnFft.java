package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import org.meshc.runtime.circuit.model.Phases;

/** The unscaled Fourier transform of every column of some rows at once, by radix 2 and in double precision. Immutable. */
public final class ColumnFft {
    private final double[] cosines;
    private final double[] sines;

    /** For a power of two of rows, with the factors {@code exp(sign 2πi jk / rows)}. */
    public ColumnFft(int rows, int sign) {
        cosines = new double[rows / 2];
        sines = new double[rows / 2];
        Arrays.setAll(cosines, turn -> Math.cos(Phases.FULL_TURN * turn / rows));
        Arrays.setAll(sines, turn -> sign * Math.sin(Phases.FULL_TURN * turn / rows));
    }

    /** In place. Rows change places within the array. */
    public void transform(Lanes[] rows) {
        for (int row = 0; row < rows.length; row++) {
            int reversed = Integer.reverse(row) >>> Integer.numberOfLeadingZeros(rows.length - 1);
            if (row < reversed) {
                Lanes moved = rows[row];
                rows[row] = rows[reversed];
                rows[reversed] = moved;
            }
        }
        // Each run of rows is finished before the next is begun, so that it stays in the cache.
        for (int end = 2; end <= rows.length; end += 2) {
            for (int half = 1; end % (2 * half) == 0; half *= 2) {
                for (int at = 0, turn = 0; at < half; at++, turn += cosines.length / half) {
                    Lanes first = rows[end - 2 * half + at];
                    Lanes second = rows[end - half + at];
                    butterfly(first.real, first.imaginary, second.real, second.imaginary, cosines[turn], sines[turn]);
                }
            }
        }
    }

    private static void butterfly(
            double[] firstReal, double[] firstImaginary, double[] real, double[] imaginary, double cos, double sin) {
        // Java 17 does not vectorise a sum of two products.
        double minusSin = -sin;
        for (int at = 0; at < real.length; at++) {
            double keptReal = firstReal[at];
            double keptImaginary = firstImaginary[at];
            double turnedReal = real[at] * cos - imaginary[at] * sin;
            double turnedImaginary = imaginary[at] * cos - real[at] * minusSin;
            firstReal[at] = keptReal + turnedReal;
            real[at] = keptReal - turnedReal;
            firstImaginary[at] = keptImaginary + turnedImaginary;
            imaginary[at] = keptImaginary - turnedImaginary;
        }
    }
}

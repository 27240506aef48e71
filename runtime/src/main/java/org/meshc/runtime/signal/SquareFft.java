package org.meshc.runtime.signal;

import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.ColumnFft;
import org.meshc.runtime.circuit.solve.Lanes;

/**
 * The unscaled Fourier transform of one long sequence, which lies row after row in a square, by the four-step method. Every
 * loop then runs along a row, which the JIT vectorises. Immutable.
 */
final class SquareFft {
    private static final int TILE = 8;

    final int side;
    private final ColumnFft columns;
    private final Lanes[] twiddles;

    /** The side is a power of two, and the factors are {@code exp(sign 2πi jk / side²)}. */
    SquareFft(int side, int sign) {
        this.side = side;
        columns = new ColumnFft(side, sign);
        twiddles = square();
        for (int row = 0; row < side; row++) {
            for (int column = 0; column <= row; column++) {
                double angle = sign * Phases.FULL_TURN * row * column / side / side;
                twiddles[row].set(column, Math.cos(angle), Math.sin(angle));
                twiddles[column].set(row, twiddles[row].real[column], twiddles[row].imaginary[column]);
            }
        }
    }

    /** The side of the least square that holds so many values. */
    static int sideFor(double values) {
        return 2 * Integer.highestOneBit((int) Math.min(1 << 20, Math.max(TILE, Math.ceil(Math.sqrt(values)) - 1)));
    }

    Lanes[] square() {
        return Lanes.array(side, side);
    }

    /** In place. */
    void transform(Lanes[] rows) {
        columns.transform(rows);
        double[][] real = new double[side][];
        double[][] imaginary = new double[side][];
        for (int row = 0; row < side; row++) {
            rows[row].setProduct(rows[row], twiddles[row]);
            real[row] = rows[row].real;
            imaginary[row] = rows[row].imaginary;
        }
        transpose(real);
        transpose(imaginary);
        columns.transform(rows);
    }

    /** Four rows at once share the cost of finding each other row. */
    private static void transpose(double[][] rows) {
        for (int top = 0; top < rows.length; top += 4) {
            double[] first = rows[top];
            double[] second = rows[top + 1];
            double[] third = rows[top + 2];
            double[] fourth = rows[top + 3];
            for (int row = top; row < top + 4; row++) {
                for (int column = top; column < row; column++) {
                    swap(rows[row], column, rows[column], row);
                }
            }
            for (int column = top + 4; column < rows.length; column++) {
                double[] other = rows[column];
                swap(fourth, column, other, top + 3);
                swap(first, column, other, top);
                swap(second, column, other, top + 1);
                swap(third, column, other, top + 2);
            }
        }
    }

    private static void swap(double[] one, int at, double[] other, int otherAt) {
        double moved = one[at];
        one[at] = other[otherAt];
        other[otherAt] = moved;
    }
}

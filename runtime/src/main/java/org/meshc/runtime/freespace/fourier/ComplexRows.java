package org.meshc.runtime.freespace.fourier;

import java.util.Arrays;

/**
 * A complex matrix, as separate rows of real and imaginary parts. A loop that uses one index into whole rows is the
 * form that the JIT compiler turns into vector instructions.
 */
public record ComplexRows(float[][] real, float[][] imaginary) {
    public ComplexRows(int rows, int columns) {
        this(new float[rows][columns], new float[rows][columns]);
    }

    /** A view of one row. */
    public ComplexRows row(int row) {
        return new ComplexRows(new float[][] {real[row]}, new float[][] {imaginary[row]});
    }

    /** Zeroes rows {@code from..to}. */
    public void clear(int from, int to) {
        for (int row = from; row < to; row++) {
            Arrays.fill(real[row], 0);
            Arrays.fill(imaginary[row], 0);
        }
    }

    /** The same arrays with the two parts exchanged, which is i times the conjugate. */
    public ComplexRows exchanged() {
        return new ComplexRows(/* real= */ imaginary, /* imaginary= */ real);
    }

    /** Overwrites a row with a row of the source times {@code cos + i sin}. */
    public void setScaled(int row, ComplexRows source, int from, float cos, float sin) {
        if (cos == 1 && sin == 0) {
            System.arraycopy(source.real[from], 0, real[row], 0, real[row].length);
            System.arraycopy(source.imaginary[from], 0, imaginary[row], 0, real[row].length);
        } else {
            Butterflies.scale(real[row], imaginary[row], source.real[from], source.imaginary[from], cos, sin);
        }
    }

    /** Adds a row of the source times {@code cos + i sin} to a row. */
    public void addScaled(int row, ComplexRows source, int from, float cos, float sin) {
        Butterflies.accumulate(real[row], source.real[from], source.imaginary[from], cos, sin);
        Butterflies.accumulate(imaginary[row], source.imaginary[from], source.real[from], cos, -sin);
    }

    /** Overwrites the first rows with the elementwise product of two fields, over all rows of {@code right}. */
    public void setProduct(ComplexRows left, ComplexRows right) {
        for (int row = 0; row < right.real.length; row++) {
            Butterflies.multiply(
                    real[row],
                    imaginary[row],
                    left.real[row],
                    left.imaginary[row],
                    right.real[row],
                    right.imaginary[row]);
        }
    }

    /**
     * Both fields hold so many frames side by side. Overwrites the first {@code width} rows with the transposes of the frames in
     * {@code source}, each of which is {@code height × width}.
     */
    public void setTransposes(ComplexRows source, int frames, int height, int width) {
        transpose(source.real, real, frames, height, width);
        transpose(source.imaginary, imaginary, frames, height, width);
    }

    private static void transpose(float[][] source, float[][] target, int frames, int height, int width) {
        for (int frame = 0; frame < frames; frame++) {
            int row = 0;
            for (; row + 8 <= height; row += 8) {
                transposeEight(source, row, frame * width, target, frame * height + row, width);
            }
            for (; row < height; row++) {
                for (int column = 0; column < width; column++) {
                    target[column][frame * height + row] = source[row][frame * width + column];
                }
            }
        }
    }

    /** Eight rows at once share the cost of finding each target row. */
    private static void transposeEight(float[][] source, int row, int from, float[][] target, int to, int width) {
        float[] row0 = source[row];
        float[] row1 = source[row + 1];
        float[] row2 = source[row + 2];
        float[] row3 = source[row + 3];
        float[] row4 = source[row + 4];
        float[] row5 = source[row + 5];
        float[] row6 = source[row + 6];
        float[] row7 = source[row + 7];
        for (int column = 0; column < width; column++) {
            float[] into = target[column];
            into[to + 7] = row7[from + column];
            into[to] = row0[from + column];
            into[to + 1] = row1[from + column];
            into[to + 2] = row2[from + column];
            into[to + 3] = row3[from + column];
            into[to + 4] = row4[from + column];
            into[to + 5] = row5[from + column];
            into[to + 6] = row6[from + column];
        }
    }
}

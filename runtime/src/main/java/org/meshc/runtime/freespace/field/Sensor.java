package org.meshc.runtime.freespace.field;

import java.util.Arrays;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.layer.Layer;

/**
 * The square law: the power on each pixel of a camera, {@code [field][x · pixels down + y]}. It sums the samples in square bins, of which the last may be partly filled.
 *
 * @param height in samples, as the width is
 */
public record Sensor(int height, int width, int bin) implements Layer<FieldBatch, float[][]> {
    public int pixelsDown() {
        return (height + bin - 1) / bin;
    }

    public int pixelsAcross() {
        return (width + bin - 1) / bin;
    }

    @Override
    public Pass<FieldBatch, float[][]> forward(FieldBatch batch) {
        float[][] pictures = batch.pool().take(batch.count(), pixelsDown() * pixelsAcross());
        float[] power = batch.pool().take(1, batch.length())[0];
        for (int first = 0; first < batch.rows(); first += bin) {
            Arrays.fill(power, 0);
            for (int row = first; row < Math.min(batch.rows(), first + bin); row++) {
                addSquares(batch.samples().real()[row], batch.samples().imaginary()[row], power);
            }
            for (int field = 0; field < pictures.length; field++) {
                collect(batch, first, power, field * batch.columns(), pictures[field]);
            }
        }
        return new Pass<>(pictures, (gradient, byParameter) -> pullBack(batch, gradient));
    }

    private int pixel(FieldBatch batch, int row, int column) {
        return batch.transposed() ? row / bin * pixelsDown() + column / bin : column / bin * pixelsDown() + row / bin;
    }

    private static void addSquares(float[] real, float[] imaginary, float[] power) {
        for (int i = 0; i < power.length; i++) {
            power[i] += real[i] * real[i] + imaginary[i] * imaginary[i];
        }
    }

    private void collect(FieldBatch batch, int row, float[] power, int from, float[] picture) {
        int pixel = pixel(batch, row, 0);
        if (bin == 1 && batch.transposed()) {
            System.arraycopy(power, from, picture, pixel, height);
            return;
        }
        int stride = batch.transposed() ? 1 : pixelsDown();
        for (int first = 0; first < batch.columns(); first += bin, pixel += stride) {
            float sum = 0;
            for (int column = first; column < Math.min(batch.columns(), first + bin); column++) {
                sum += power[from + column];
            }
            picture[pixel] = sum;
        }
    }

    private FieldBatch pullBack(FieldBatch batch, float[][] byPixel) {
        FieldBatch gradient = batch.blank();
        int columns = batch.columns();
        ComplexRows factors = batch.pool().takeComplex(1, batch.length());
        factors.clear(0, 1);
        for (int row = 0; row < batch.rows(); row++) {
            for (int column = 0; column < columns && row % bin == 0; column++) {
                int pixel = pixel(batch, row, column);
                for (int field = 0; field < byPixel.length; field++) {
                    factors.real()[0][field * columns + column] = 2 * byPixel[field][pixel];
                }
            }
            gradient.samples().row(row).setProduct(batch.samples().row(row), factors);
        }
        return gradient;
    }
}

package org.meshc.runtime.freespace.field;

import java.util.Arrays;
import org.meshc.runtime.layer.Layer;

/**
 * The square law: the power on each pixel of a camera, {@code [field][x · pixels down + y]}. It sees the samples at the start
 * of the grid, and sums them in square bins, of which the last may be partly filled.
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
    public Pass<FieldBatch, float[][]> forward(FieldBatch input) {
        FieldBatch batch = input.transposed() ? input : input.transpose();
        float[][] pictures = batch.pool().take(batch.count(), pixelsDown() * pixelsAcross());
        float[] power = batch.pool().take(1, batch.count() * batch.columns())[0];
        for (int field = 0; field < pictures.length && bin > 1; field++) {
            Arrays.fill(pictures[field], 0);
        }
        for (int x = 0; x < width; x++) {
            square(batch.samples().real()[x], batch.samples().imaginary()[x], power);
            for (int field = 0; field < pictures.length; field++) {
                collect(power, field * batch.columns(), pictures[field], x / bin * pixelsDown());
            }
        }
        return new Pass<>(pictures, (gradient, byParameter) -> {
            FieldBatch byField = pullBack(batch, gradient);
            return input.transposed() ? byField : byField.transpose();
        });
    }

    private static void square(float[] real, float[] imaginary, float[] power) {
        for (int i = 0; i < power.length; i++) {
            power[i] = real[i] * real[i] + imaginary[i] * imaginary[i];
        }
    }

    private void collect(float[] power, int from, float[] picture, int to) {
        if (bin == 1) {
            System.arraycopy(power, from, picture, to, height);
            return;
        }
        for (int y = 0; y < height; y++) {
            picture[to + y / bin] += power[from + y];
        }
    }

    private FieldBatch pullBack(FieldBatch batch, float[][] byPixel) {
        FieldBatch gradient = batch.copy(batch.pool());
        for (int x = 0; x < batch.rows(); x++) {
            for (int at = 0; at < batch.count() * batch.columns(); at++) {
                int y = at % batch.columns();
                float factor = x < width && y < height
                        ? 2 * byPixel[at / batch.columns()][x / bin * pixelsDown() + y / bin]
                        : 0;
                gradient.samples().real()[x][at] *= factor;
                gradient.samples().imaginary()[x][at] *= factor;
            }
        }
        return gradient;
    }
}

package org.meshc.runtime.learn.readings;

import java.util.Arrays;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.task.Parallel;

/** Readings that are cheap to read, and the place of their first channel among all the channels. */
public record ChannelWindow(Readings readings, int first) {
    private static final int BLOCK_VALUES = 1 << 15;

    /** A bench computes several rows side by side. */
    private static final int MIN_BLOCK_ROWS = 16;

    private static final int MAX_BLOCK_VALUES = 1 << 21;
    private static final int MAX_TASKS = 16;
    private static final int STRIP = 2048;

    /** Takes a block {@code [row, channel]}, whose first row is at {@code position} in the list of rows. */
    @FunctionalInterface
    public interface Visitor {
        void visit(int task, int position, int rows, double[] block);
    }

    public int end() {
        return first + readings.channels();
    }

    /** Measures this window's channels over these rows, into their place in {@code scaling}. */
    public void measure(int[] rows, ChannelScales scaling) {
        double[] origin = readings.matrix(new int[] {rows[0]}).data;
        Moments[] parts = new Moments[MAX_TASKS];
        Arrays.setAll(parts, task -> new Moments(origin));
        scan(readings, rows, MAX_TASKS, (task, position, count, block) -> parts[task].add(block, count));
        scaling.set(first, end(), Arrays.stream(parts).reduce(Moments::add).orElseThrow(), readings.roundoff());
    }

    /** Overwrites {@code target[channel, row]} with centred and scaled readings, starting at channel {@code from}. */
    public void load(int[] rows, int from, ChannelScales scaling, NativeMatrix target) {
        int width = target.rows();
        double[] means = Arrays.copyOfRange(scaling.means(), from, from + width);
        double[] scales = Arrays.copyOfRange(scaling.scales(), from, from + width);
        scan(
                readings.slice(from - first, from - first + width),
                rows,
                Parallel.threads(),
                (task, position, count, block) -> {
                    double[] values = new double[width];
                    float[] scratch = new float[width];
                    for (int row = 0; row < count; row++) {
                        System.arraycopy(block, row * width, values, 0, width);
                        for (int channel = 0; channel < width; channel++) {
                            values[channel] = (values[channel] - means[channel]) * scales[channel];
                        }
                        target.setColumn(position + row, values, scratch);
                    }
                });
    }

    /** Overwrites this window's part of {@code products[k]} with the scaled channels' products with {@code vectors[k]}. */
    public void correlate(int[] rows, double[][] vectors, ChannelScales scaling, double[][] products) {
        Parallel.forEach((readings.channels() + STRIP - 1) / STRIP, strip -> {
            int from = first + strip * STRIP;
            int width = Math.min(STRIP, end() - from);
            double[] means = Arrays.copyOfRange(scaling.means(), from, from + width);
            double[] values = new double[width];
            double[][] sums = new double[vectors.length][width];
            for (int position = 0; position < rows.length; position++) {
                readings.read(new int[] {rows[position]}, from - first, from - first + width, values);
                Vectors.addScaled(values, -1, means);
                for (int k = 0; k < vectors.length; k++) {
                    Vectors.addScaled(sums[k], vectors[k][position], values);
                }
            }
            for (int k = 0; k < vectors.length; k++) {
                for (int channel = 0; channel < width; channel++) {
                    products[k][from + channel] = sums[k][channel] * scaling.scales()[from + channel];
                }
            }
        });
    }

    private static int blockRows(int channels) {
        return Math.max(1, Math.min(MAX_BLOCK_VALUES / channels, Math.max(MIN_BLOCK_ROWS, BLOCK_VALUES / channels)));
    }

    /** Reads all channels of the rows, a block at a time. Each task's blocks come in order, on one thread. */
    public static void scan(Readings readings, int[] rows, int tasks, Visitor visitor) {
        int channels = readings.channels();
        int step = blockRows(Math.max(1, channels));
        Parallel.forEach(Math.min(tasks, (rows.length + step - 1) / step), task -> {
            double[] block = new double[Math.min(step, rows.length) * channels];
            for (int position = task * step; position < rows.length; position += tasks * step) {
                int[] some = Arrays.copyOfRange(rows, position, Math.min(rows.length, position + step));
                readings.read(some, 0, channels, block);
                visitor.visit(task, position, some.length, block);
            }
        });
    }
}

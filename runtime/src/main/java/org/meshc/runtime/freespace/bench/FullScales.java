package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/** Sets each camera's full scale, from a sample of the noise-free light for some rows. */
public final class FullScales {
    private static final int ROWS = 128;
    private static final int PIXELS = 512;
    private static final int ROWS_A_TASK = 16;

    /** A full scale below this share of a pixel's mean power would measure only the rounding in a dark picture. */
    private static final double DARK = 1e-6;

    private FullScales() {}

    /** For each plane, the watts on a pixel that give the largest count. */
    public static double[] of(Bench bench, Display display, Features inputs, int[] rows) {
        Imager imager = new Imager(bench, display);
        Seed seed = new Seed(rows.length).split("camera range");
        int[] chosen = Arrays.stream(seed.permutation(rows.length, Math.min(rows.length, ROWS)))
                .map(position -> rows[position])
                .toArray();
        int planes = bench.planes().size();
        float[][] samples = new float[planes][chosen.length * PIXELS];
        float[][] peaks = new float[planes][chosen.length];
        Parallel.inBlocks(
                chosen,
                ROWS_A_TASK,
                (some, first) -> imager.image(inputs, some, (position, pictures) -> {
                    for (int plane = 0; plane < planes; plane++) {
                        peaks[plane][first + position] =
                                sample(pictures[plane], seed, samples[plane], (first + position) * PIXELS);
                    }
                }));
        return IntStream.range(0, planes)
                .mapToDouble(plane -> fullScale(bench, bench.planes().get(plane), samples[plane], peaks[plane]))
                .toArray();
    }

    /** Copies random pixels into the samples, and returns the picture's brightest. */
    private static float sample(float[] picture, Seed seed, float[] samples, int start) {
        for (int i = start; i < start + PIXELS; i++) {
            samples[i] = picture[(int) (seed.uniform(i) * picture.length)];
        }
        float peak = 0;
        for (float watts : picture) {
            peak = Math.max(peak, watts);
        }
        return peak;
    }

    private static double fullScale(Bench bench, Plane plane, float[] samples, float[] peaks) {
        Arrays.sort(samples);
        Arrays.sort(peaks);
        double level = samples[(int) Math.round((1 - plane.saturation()) * (samples.length - 1))];
        boolean usable = plane.saturation() > 0 && level > DARK * bench.share() / bench.pixels(plane);
        return Math.max(Float.MIN_NORMAL * 0x1p16, usable ? level : peaks[peaks.length - 1]);
    }
}

package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/** Sets each camera's full scale, from a sample of the noise-free light for some rows. */
public final class FullScales {
    private static final int ROWS = 128;
    /** Where nothing may saturate, the brightest reading is sought in this many rows. */
    private static final int PEAK_ROWS = 2048;

    private static final int PIXELS = 512;
    private static final int ROWS_A_TASK = 16;

    /** A full scale below this share of a pixel's mean power would measure only the rounding in a dark picture. */
    private static final double DARK = 1e-6;

    private FullScales() {}

    /** For each plane, the watts on a pixel that give the largest count. */
    public static double[] of(BenchState state, Features inputs, int[] rows) {
        Bench bench = state.bench();
        Imager imager = new Imager(state);
        int wanted = bench.planes().stream().anyMatch(plane -> plane.saturation() == 0) ? PEAK_ROWS : ROWS;
        Seed seed = new Seed(rows.length).split("camera range");
        int[] chosen = Arrays.stream(seed.permutation(rows.length, Math.min(rows.length, wanted)))
                .map(position -> rows[position])
                .toArray();
        int planes = bench.planes().size();
        float[][] samples = bench.planes().stream()
                .map(plane -> samples(plane, chosen.length))
                .toArray(float[][]::new);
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

    /** The same for one plane, from pictures that are at hand. */
    public static double of(Bench bench, Plane plane, List<float[]> pictures, Seed seed) {
        float[] samples = samples(plane, pictures.size());
        float[] peaks = new float[pictures.size()];
        IntStream.range(0, peaks.length)
                .forEach(row -> peaks[row] = sample(pictures.get(row), seed, samples, row * PIXELS));
        return fullScale(bench, plane, samples, peaks);
    }

    private static float[] samples(Plane plane, int rows) {
        return new float[plane.saturation() > 0 ? rows * PIXELS : 1];
    }

    /** Copies random pixels into the samples, and returns the picture's brightest. */
    private static float sample(float[] picture, Seed seed, float[] samples, int start) {
        for (int i = start; i < Math.min(samples.length, start + PIXELS); i++) {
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

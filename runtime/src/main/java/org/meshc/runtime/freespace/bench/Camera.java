package org.meshc.runtime.freespace.bench;

import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;

/**
 * What a plane's sensor does to the light on it.
 *
 * @param fullScale the watts on a pixel that give the largest count
 * @param exposure the seconds for which it counts photons; infinite for a camera without shot noise
 * @param readNoise the rms of each pixel's Gaussian noise, in watts
 */
public record Camera(Plane plane, double wavelength, double fullScale, double exposure, double readNoise) {
    /** Under a read noise of this many electrons, a Poisson count cannot be told from a Gaussian. */
    private static final double SMOOTHING_ELECTRONS = 3;

    /** From this many photons on, a Poisson count is drawn as a rounded Gaussian. */
    private static final double MANY_PHOTONS = 100;

    private static final int NORMAL_BITS = 13;

    /** Drawing each pixel's noise afresh would take longer than the optics do. */
    private static final float[] NORMALS = normals();

    /** Noise is added to this many pixels at a time, which stay in the fastest cache. */
    private static final int NOISE_RUN = 512;

    /** Unless it is given, the exposure fills the well at full scale, but lasts at most one frame of the modulator. */
    public static Camera of(Bench bench, int index, double fullScale) {
        Plane plane = bench.planes().get(index);
        double photon = Laser.photonEnergy(bench.wavelength());
        double exposure = plane.exposure()
                .orElse(
                        plane.fullWell() > 0
                                ? Math.min(
                                        plane.fullWell() * photon / fullScale,
                                        1 / bench.modulator().frameRate())
                                : Double.POSITIVE_INFINITY);
        boolean usualReadNoise =
                plane.readNoise() == 0 && plane.fullWell() > 0 && plane.bits().isPresent();
        return new Camera(
                plane,
                bench.wavelength(),
                fullScale,
                exposure,
                usualReadNoise ? Plane.USUAL_READ_NOISE * photon / exposure : plane.readNoise());
    }

    /** The watts that one unit of a reading stands for. */
    public double wattsACount() {
        return plane.bits().isPresent() ? fullScale / largestCount() : 1;
    }

    /** Turns a picture's watts into readings, in place: counts if the camera has bits, and otherwise watts. */
    public void read(float[] picture, Seed noise) {
        double wattsAPhoton = Laser.photonEnergy(wavelength) / exposure;
        if (wattsAPhoton > 0 || readNoise > 0) {
            addNoise(picture, wattsAPhoton, noise);
        }
        if (plane.bits().isPresent()) {
            quantise(picture, (float) (1 / wattsACount()), largestCount());
        }
    }

    /** Shot and read noise are one Gaussian with the variance of both, unless single photons can be told apart. */
    private void addNoise(float[] picture, double wattsAPhoton, Seed seed) {
        boolean counts = readNoise < SMOOTHING_ELECTRONS * wattsAPhoton;
        double unit = Math.max(wattsAPhoton, readNoise);
        float shot = counts ? 0 : (float) (wattsAPhoton / unit / unit);
        float[] normals = new float[NOISE_RUN];
        float[] watts = new float[NOISE_RUN];
        for (int first = 0; first < picture.length; first += NOISE_RUN) {
            int count = Math.min(NOISE_RUN, picture.length - first);
            System.arraycopy(picture, first, watts, 0, count);
            if (counts) {
                Seed photons = seed.split("shot").split(first);
                drawNormals(photons.split("many"), 0, normals);
                for (int pixel = 0; pixel < count; pixel++) {
                    watts[pixel] = (float)
                            (wattsAPhoton * poisson(watts[pixel] / wattsAPhoton, normals[pixel], photons, pixel));
                }
            }
            if (readNoise > 0) {
                drawNormals(seed.split("sensor"), first, normals);
                addNoise(watts, normals, (float) unit, shot, (float) Math.pow(readNoise / unit, 2));
            }
            System.arraycopy(watts, 0, picture, first, count);
        }
    }

    /** Those of the pixels from {@code first} on. One random number serves four. */
    private static void drawNormals(Seed seed, int first, float[] normals) {
        int mask = NORMALS.length - 1;
        for (int at = 0; at < normals.length; at += 4) {
            long bits = seed.split(first + at).key();
            normals[at] = NORMALS[(int) bits & mask];
            normals[at + 1] = NORMALS[(int) (bits >>> NORMAL_BITS) & mask];
            normals[at + 2] = NORMALS[(int) (bits >>> (2 * NORMAL_BITS)) & mask];
            normals[at + 3] = NORMALS[(int) (bits >>> (3 * NORMAL_BITS)) & mask];
        }
    }

    private static void addNoise(float[] watts, float[] normals, float unit, float shot, float read) {
        for (int pixel = 0; pixel < watts.length; pixel++) {
            watts[pixel] += unit * normals[pixel] * (float) Math.sqrt(shot * watts[pixel] + read);
        }
    }

    /** A sample of the normal distribution whose mean is exactly 0 and whose variance is exactly 1. */
    private static float[] normals() {
        double[] half = IntStream.range(0, 1 << (NORMAL_BITS - 1))
                .mapToDouble(new Seed(0)::gaussian)
                .toArray();
        double rms = Math.sqrt(Vectors.dot(half, half) / half.length);
        float[] normals = new float[2 * half.length];
        for (int index = 0; index < normals.length; index++) {
            normals[index] = (float) ((index % 2 == 0 ? 1 : -1) * half[index / 2] / rms);
        }
        return normals;
    }

    private int largestCount() {
        return (1 << plane.bits().orElseThrow()) - 1;
    }

    /** Adding and subtracting 2²³ rounds to the nearest integer, in a form that the JIT compiler vectorises. */
    private static void quantise(float[] picture, float gain, float largest) {
        for (int pixel = 0; pixel < picture.length; pixel++) {
            picture[pixel] = (Math.min(Math.max(picture[pixel] * gain, 0), largest) + 0x1p23f) - 0x1p23f;
        }
    }

    private static double poisson(double mean, double normal, Seed seed, int index) {
        if (mean >= MANY_PHOTONS) {
            return Math.max(0, Math.rint(mean + Math.sqrt(mean) * normal));
        }
        double chance = Math.exp(-mean);
        int count = 0;
        for (double left = seed.uniform(index) - chance; left > 0 && chance > 0; left -= chance) {
            chance *= mean / ++count;
        }
        return count;
    }
}

package org.meshc.runtime.freespace.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.meshc.runtime.freespace.bench.Benches.LENS;
import static org.meshc.runtime.freespace.bench.Benches.PITCH;
import static org.meshc.runtime.freespace.bench.Benches.POWER;
import static org.meshc.runtime.freespace.bench.Benches.WAVELENGTH;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.learn.bench.BenchOptics;

class PropagationTest {
    @Test
    void speckleAgreesWithAnIndependentSolver() throws IOException {
        Bench bench = Benches.bench(32, 32, LENS, Benches.ideal(0, 1), Benches.ideal(12e-3, 1));
        double[] expected = resource("speckle.npy");
        double median = Arrays.stream(expected).sorted().toArray()[expected.length / 2];

        double[][] pictures = Benches.pictures(bench, Features.stored(1, 1024, resource("speckle_phase.npy")), 0);

        for (int pixel = 0; pixel < expected.length; pixel++) {
            assertThat(pictures[pixel / 1024][pixel % 1024])
                    .isCloseTo(expected[pixel], within(1e-4 * (expected[pixel] + median)));
        }
    }

    @ParameterizedTest
    @CsvSource({"5, 7, 1", "7, 4, 3", "1, 11, 2", "23, 6, 1"})
    void aRectangularModulatorGivesThePlainSum(int rows, int columns, int oversample) {
        double defocus = -20e-3;
        Features inputs = Benches.randomPhases(1, rows * columns);
        double[] phases = inputs.row(0);
        int height = rows * oversample;
        int width = columns * oversample;

        double[] picture =
                Benches.pictures(Benches.bench(rows, columns, LENS, Benches.ideal(defocus, oversample)), inputs, 0)[0];

        for (int pixel = 0; pixel < picture.length; pixel++) {
            int v = pixel / width - height / 2;
            int u = pixel % width - width / 2;
            double real = 0;
            double imaginary = 0;
            for (int mode = 0; mode < phases.length; mode++) {
                int row = mode / columns;
                double y = row - (rows - 1) / 2.0;
                double x = mode % columns - (columns - 1) / 2.0;
                double phase = phases[mode]
                        - Math.PI * defocus * (x * x + y * y) * PITCH * PITCH / (WAVELENGTH * 0.15 * 0.15)
                        - 2 * Math.PI * (v * y / height + u * x / width);
                real += Math.cos(phase);
                imaginary += Math.sin(phase);
            }
            double watts = POWER * (real * real + imaginary * imaginary) / phases.length / picture.length;
            assertThat(picture[pixel]).isCloseTo(watts, within(1e-6 * POWER));
        }
    }

    @Property(tries = 40, seed = "5")
    void eachPlaneGetsAnEqualShareOfThePower(
            @ForAll @IntRange(min = 1, max = 40) int rows,
            @ForAll @IntRange(min = 1, max = 40) int columns,
            @ForAll @IntRange(min = 1, max = 3) int oversample,
            @ForAll @IntRange(min = 1, max = 5) int bin,
            @ForAll boolean lens) {
        Plane binned = new Plane(
                5e-3, OptionalInt.empty(), oversample, bin, 0, OptionalDouble.empty(), 0, 0, OptionalInt.empty());
        Bench bench = Benches.bench(
                rows, columns, lens ? LENS : new FreeSpace(0.02, FreeSpace.PERIODIC), Benches.ideal(0, 2), binned);

        for (double[] picture : Benches.pictures(bench, Benches.randomPhases(1, rows * columns), 0)) {
            assertThat(Arrays.stream(picture).sum()).isCloseTo(POWER / 2, withinPercentage(1e-3));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5, 1, 3})
    void aGaussianBeamSpreadsAsItsClosedFormSays(double rayleighRanges) {
        double waist = 5 * PITCH;
        double distance = rayleighRanges * Math.PI * waist * waist / WAVELENGTH;

        double measured = PITCH * beamRadius(waist, new FreeSpace(distance), 0);

        assertThat(measured).isCloseTo(waist * Math.hypot(1, rayleighRanges), withinPercentage(0.01));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 10e-3, -25e-3})
    void aFocusedBeamSpreadsAsItsClosedFormSays(double defocus) {
        double waist = 5 * PITCH;
        double focus = WAVELENGTH * LENS.focalLength() / (Math.PI * waist);
        double sample = WAVELENGTH * LENS.focalLength() / (3 * 45 * PITCH);

        double measured = sample * beamRadius(waist, LENS, defocus);

        assertThat(measured)
                .isCloseTo(
                        focus * Math.hypot(1, defocus * WAVELENGTH / (Math.PI * focus * focus)),
                        withinPercentage(0.01));
    }

    @Test
    void aTiltSteersTheBeamTheWayThatItRises() {
        double radiansAMode = 0.5;
        double distance = 10 * PITCH / (radiansAMode * WAVELENGTH / (2 * Math.PI * PITCH));
        Features tilt =
                Features.computed(1, 41 * 45, (row, into) -> Arrays.setAll(into, mode -> radiansAMode * (mode % 45)));

        double[] picture = Benches.pictures(gaussian(5 * PITCH, new FreeSpace(distance), 0), tilt, 0)[0];

        int brightest = IntStream.range(0, picture.length)
                .reduce((best, pixel) -> picture[pixel] > picture[best] ? pixel : best)
                .orElseThrow();
        assertThat(List.of(brightest / 135, brightest % 135)).containsExactly(61, 67 + 10);
    }

    /** The reference sums every plane wave of a grid so fine that nothing wraps around. */
    @ParameterizedTest
    @CsvSource({"16, 16, 0.24, 2", "9, 14, 0.04, 2", "8, 6, 0.4, 5"})
    void noLightWrapsAroundAPictureWithoutALens(int rows, int columns, double distance, int oversample) {
        Features inputs = Features.computed(
                2,
                rows * columns,
                (row, into) -> Arrays.setAll(
                        into, mode -> 2 * Math.PI * Benches.SEED.split(row).uniform(mode)));
        int wide = 64 + oversample % 2;
        double[] reference = Benches.pictures(
                Benches.bench(rows, columns, new FreeSpace(distance, FreeSpace.PERIODIC), Benches.ideal(0, wide)),
                inputs,
                1)[0];
        double peak = Arrays.stream(reference).max().orElseThrow();

        Bench bench = Benches.bench(rows, columns, new FreeSpace(distance), Benches.ideal(0, oversample));
        double[] picture = Benches.pictures(BenchOptics.of(bench, 1, Benches.SEED), inputs, 0, 1)[1][0];

        for (int pixel = 0; pixel < picture.length; pixel++) {
            int y = pixel / (columns * oversample) + (wide - oversample) / 2 * rows;
            int x = pixel % (columns * oversample) + (wide - oversample) / 2 * columns;
            assertThat(picture[pixel]).isCloseTo(reference[y * columns * wide + x], within(0.002 * peak));
        }
    }

    /** Twice the rms distance along x from the middle of the picture, in samples. */
    private static double beamRadius(double waist, Element path, double defocus) {
        double[] picture = Benches.pictures(gaussian(waist, path, defocus), Features.stored(1, 1, new double[1]), 0)[0];
        return 2
                * Math.sqrt(IntStream.range(0, picture.length)
                                .mapToDouble(pixel -> picture[pixel] * Math.pow(pixel % 135 - 67, 2))
                                .sum()
                        / POWER);
    }

    private static Bench gaussian(double waist, Element path, double defocus) {
        Modulator modulator = Benches.modulator(41, 45, OptionalInt.empty(), OptionalDouble.of(waist));
        return new Bench(WAVELENGTH, POWER, modulator, List.of(path), List.of(Benches.ideal(defocus, 3)));
    }

    private static double[] resource(String name) throws IOException {
        try (InputStream bytes = PropagationTest.class.getResourceAsStream(name)) {
            return NpyReader.read(bytes).real();
        }
    }
}

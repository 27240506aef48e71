package org.meshc.runtime.freespace.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.runtime.freespace.bench.Benches.LENS;
import static org.meshc.runtime.freespace.bench.Benches.PITCH;
import static org.meshc.runtime.freespace.bench.Benches.SEED;
import static org.meshc.runtime.freespace.bench.Benches.WAVELENGTH;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Modulator.Modulates;
import org.meshc.runtime.freespace.bench.Modulator.Shape;
import org.meshc.runtime.freespace.element.Aperture;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.freespace.element.Lens;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.freespace.element.RayMatrix;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.freespace.element.Scatterer;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.math.Vectors;

class ChainTest {

    private static Modulator slm(int rows, int columns, double pitch, Modulates modulates, Shape shape) {
        return new Modulator(
                rows,
                columns,
                pitch,
                OptionalInt.empty(),
                0,
                OptionalDouble.empty(),
                new Modulator.Panel(1280, 1024),
                0,
                60,
                modulates,
                shape,
                1);
    }

    private static Plane plane(double defocus, int oversample, int bin, int size) {
        return new Plane(
                defocus,
                OptionalInt.empty(),
                oversample,
                bin,
                0,
                OptionalDouble.empty(),
                0,
                0,
                size > 0 ? OptionalInt.of(size) : OptionalInt.empty());
    }

    private static Bench bench(Modulator modulator, Plane plane, Element... elements) {
        return new Bench(WAVELENGTH, 1, modulator, List.of(elements), List.of(plane));
    }

    private static FreeSpace gap(double metres) {
        return new FreeSpace(metres);
    }

    private static PhaseMask mask(int rows, int columns, PhaseMask.Source source) {
        return PhaseMask.of(rows, columns, OptionalInt.empty(), source);
    }

    private static double[] picture(Bench bench, double[] row) {
        return Benches.pictures(bench, Features.stored(1, row.length, row), 0)[0];
    }

    private static double[] uniform(int count, double top) {
        return IntStream.range(0, count)
                .mapToDouble(mode -> top * SEED.uniform(mode))
                .toArray();
    }

    private static double rmsError(double[] found, double[] expected) {
        double[] difference = found.clone();
        Vectors.addScaled(difference, -1, expected);
        return Math.sqrt(Vectors.dot(difference, difference) / Vectors.dot(expected, expected));
    }

    private static double errorOverPeak(double[] found, double[] expected) {
        assertThat(found).hasSameSizeAs(expected);
        return IntStream.range(0, found.length)
                        .mapToDouble(at -> Math.abs(found[at] - expected[at]))
                        .max()
                        .orElseThrow()
                / Arrays.stream(expected).max().orElseThrow();
    }

    private static void assertBelow(String what, double error, double limit) {
        assertThat(error).as(what).isLessThan(limit);
    }

    @Test
    void anApertureBeforeALensGivesTheAiryPattern() {
        double radius = 24 * PITCH;
        double[] picture = picture(
                bench(
                        slm(64, 64, PITCH, Modulates.PHASE, Shape.SQUARE),
                        plane(0, 4, 1, 41),
                        new Aperture(radius),
                        LENS),
                new double[1]);
        double area = Math.PI * 24 * 24;
        double[] airy = IntStream.range(0, 41 * 41)
                .mapToDouble(pixel -> {
                    double argument = 2
                            * Math.PI
                            * Math.hypot(Math.floorDiv(pixel, 41) - 20, pixel % 41 - 20)
                            * radius
                            / (256 * PITCH);
                    double besselOne = IntStream.range(0, 200)
                            .mapToDouble(step -> Math.PI * (step + 0.5) / 200)
                            .map(angle -> Math.cos(angle - argument * Math.sin(angle)))
                            .average()
                            .orElseThrow();
                    return Math.pow((argument == 0 ? 1 : 2 * besselOne / argument) * area / 64 / 256, 2);
                })
                .toArray();
        assertBelow("Airy", errorOverPeak(picture, airy), 0.002);
    }

    /** The waist follows from the beam parameter and the chain's ray matrix. A flat mask makes the light be sampled on the way. */
    @ParameterizedTest
    @CsvSource({"0.3, 0.02, 0.2, false", "0.1, 0.0, 0.0, true", "0.5, 0.4, 0.0, false", "0.2, 0.005, 0.1, true"})
    void aGaussianBeamFollowsItsRayMatrix(double before, double after, double secondLens, boolean masked) {
        double waist = 5 * PITCH;
        Modulator modulator = Benches.modulator(41, 45, OptionalInt.empty(), OptionalDouble.of(waist));
        List<Element> elements = new ArrayList<>(List.of(gap(before), LENS, gap(after)));
        if (masked) {
            elements.add(mask(128, 128, PhaseMask.Source.FREE));
        }
        if (secondLens > 0) {
            elements.add(new Lens(secondLens));
        }
        Bench bench = new Bench(WAVELENGTH, 1, modulator, elements, List.of(plane(0, 3, 1, 0)));
        RayMatrix rays =
                elements.stream().map(Element::rays).reduce(RayMatrix::then).orElseThrow();
        double radius = waist * Math.hypot(rays.a(), rays.b() * WAVELENGTH / (Math.PI * waist * waist));
        SampleGrid grid = bench.target(bench.planes().get(0)).kept();
        int width = grid.x().count();
        double[] expected = IntStream.range(0, bench.pixels())
                .mapToDouble(pixel -> 2
                        * grid.y().pitch()
                        * grid.x().pitch()
                        / (Math.PI * radius * radius)
                        * Math.exp(-2 * grid.radiusSquared(pixel / width, pixel % width) / (radius * radius)))
                .toArray();
        assertBelow("Gaussian", errorOverPeak(picture(bench, new double[1]), expected), 1e-3);
    }

    @ParameterizedTest
    @CsvSource({"POINT, 1, 0", "POINT, 0.5, 4", "SQUARE, 1, 0"})
    void aGratingGivesItsTalbotImage(Shape shape, double talbotLengths, int shift) {
        int side = 384;
        double pitch = 40e-6;
        IntToDoubleFunction grating = x -> 0.5 + 0.3 * Math.cos(Math.PI * x / 4) + 0.2 * Math.sin(Math.PI * x / 2);
        double distance = talbotLengths * 2 * Math.pow(8 * pitch, 2) / WAVELENGTH;
        double[] row = IntStream.range(0, side * side)
                .mapToDouble(mode -> grating.applyAsDouble(mode % side))
                .toArray();
        double[] picture = picture(
                bench(slm(side, side, pitch, Modulates.AMPLITUDE, shape), plane(0, 1, 1, 16), gap(distance)), row);
        double[] expected = IntStream.range(0, 256)
                .mapToDouble(pixel -> Math.pow(grating.applyAsDouble(pixel % 16 + (side - 16) / 2 + shift) / side, 2))
                .toArray();
        // The grating is finite, so the highest orders of squares miss the middle.
        assertBelow("Talbot " + shape, errorOverPeak(picture, expected), shape == Shape.POINT ? 1e-4 : 0.02);
    }

    @ParameterizedTest
    @CsvSource({"SQUARE, false", "POINT, false", "POINT, true"})
    void twoLensesGiveTheInvertedImage(Shape shape, boolean filtered) {
        double[] row = uniform(6 * 9, 1);
        Modulator modulator = slm(6, 9, PITCH, Modulates.AMPLITUDE, shape);
        Bench bench = filtered
                ? bench(modulator, plane(0, 1, 1, 0), LENS, mask(6, 9, PhaseMask.Source.FREE), new Lens(0.3))
                : bench(modulator, plane(0, 1, 1, 0), LENS, new Lens(0.3));
        assertBelow(
                "4f",
                errorOverPeak(
                        picture(bench, row),
                        IntStream.range(0, 54)
                                .mapToDouble(pixel -> Math.pow(row[53 - pixel], 2) / 54)
                                .toArray()),
                1e-5);
        assertThat(bench.target(bench.planes().get(0)).kept().x().pitch()).isCloseTo(2 * PITCH, within(1e-12));
    }

    /** The reference makes each mode of 16 × 16 point modes, and reads the same places. */
    @ParameterizedTest
    @CsvSource({"true, 0", "true, 0.03", "true, -0.095", "false, 0.05", "false, 0.1"})
    void squareModesAgreeWithAFinerSum(boolean lens, double distance) {
        int side = 12;
        int fine = 16;
        double[] row = uniform(side * side, 2 * Math.PI);
        Bench bench = bench(
                slm(side, side, PITCH, Modulates.PHASE, Shape.SQUARE), plane(distance, 2, 1, 0), lens ? LENS : gap(0));
        SampleGrid grid = bench.target(bench.planes().get(0)).kept();
        int width = grid.x().count();
        double scale = WAVELENGTH * (lens ? LENS.focalLength() : distance);
        // The sum over a mode's points is a product of one along y and one along x.
        double[][][] sums = new double[width][side][2];
        for (int at = 0; at < width * side * fine; at++) {
            double u = grid.x().position(at / (side * fine));
            double x = ((at % (side * fine) + 0.5) / fine - side / 2.0) * PITCH;
            double phase =
                    Math.PI / scale * (lens ? -distance / LENS.focalLength() * x * x - 2 * u * x : (u - x) * (u - x));
            sums[at / (side * fine)][at / fine % side][0] += Math.cos(phase) / fine;
            sums[at / (side * fine)][at / fine % side][1] += Math.sin(phase) / fine;
        }
        double[] expected = IntStream.range(0, width * width)
                .mapToDouble(pixel -> {
                    double real = 0;
                    double imaginary = 0;
                    for (int mode = 0; mode < row.length; mode++) {
                        Polar down = Polar.of(sums[pixel / width][mode / side][0], sums[pixel / width][mode / side][1]);
                        Polar across =
                                Polar.of(sums[pixel % width][mode % side][0], sums[pixel % width][mode % side][1]);
                        Polar wave = new Polar(
                                down.magnitude() * across.magnitude(), down.phase() + across.phase() + row[mode]);
                        real += wave.real();
                        imaginary += wave.imaginary();
                    }
                    return (real * real + imaginary * imaginary)
                            * Math.pow(PITCH * grid.x().pitch() / scale / side, 2);
                })
                .toArray();
        assertBelow("square " + lens + distance, rmsError(picture(bench, row), expected), 0.02);
    }

    @Test
    void aScattererKeepsThePowerAndGivesFullSpeckle() {
        double[] picture = picture(
                bench(slm(5, 4, PITCH, Modulates.PHASE, Shape.SQUARE), plane(0, 1, 1, 0), new Scatterer(80, 70)),
                uniform(20, 3));
        assertThat(Arrays.stream(picture).sum()).isCloseTo(1, within(0.05));
        assertThat(Vectors.dot(picture, picture)
                        * picture.length
                        / Math.pow(Arrays.stream(picture).sum(), 2))
                .isCloseTo(2, within(0.1));
    }

    @Test
    void aSecondModulatorInAnImageShowsTheRowAgain() {
        double[] row = uniform(4 * 6, 1);
        Modulator modulator = slm(4, 6, PITCH, Modulates.AMPLITUDE, Shape.SQUARE);
        Bench bench = bench(modulator, plane(0, 1, 1, 0), LENS, LENS, modulator);
        double[] expected = IntStream.range(0, 24)
                .mapToDouble(mode -> Math.pow(row[mode] * row[23 - mode], 2) / 24)
                .toArray();
        assertThat(errorOverPeak(picture(bench, row), expected)).isLessThan(1e-5);
        BenchProbe.Budget budget = new BenchProbe(BenchState.drawn(bench, SEED)).budget(row);
        assertThat(budget.elements()[2]).isCloseTo(Vectors.dot(row, row) / 24, within(1e-6));
        assertThat(budget.planes()[0]).isCloseTo(Arrays.stream(expected).sum(), within(1e-6));
    }

    @Test
    void aShiftMovesTheBeamAndADriftScalesIt() {
        Bench bench = new Bench(
                WAVELENGTH,
                1,
                Benches.modulator(41, 41, OptionalInt.empty(), OptionalDouble.of(4 * PITCH)),
                List.of(gap(0.05)),
                List.of(plane(0, 1, 1, 41)));
        BenchErrors errors = new BenchErrors(1.5 * PITCH, 0, 0.2, SEED);
        BenchOptics optics = BenchOptics.of(bench, 1, SEED);
        double[] picture = Benches.pictures(
                optics.with(optics.state().with(errors)), Features.stored(1, 1, new double[1]), 0)[0][0];
        double watts = Arrays.stream(picture).sum();
        assertThat(watts).isCloseTo(errors.powerFactor(), within(1e-4)).isNotCloseTo(1, within(0.01));
        assertThat(IntStream.range(0, picture.length)
                                .mapToDouble(pixel -> picture[pixel] * (pixel % 41 - 20))
                                .sum()
                        / watts)
                .isCloseTo((errors.shiftOf(0)[1] - errors.shiftOf(2)[1]) / PITCH, within(1e-3));
    }

    static Stream<List<Element>> chains() {
        PhaseMask free = mask(6, 7, PhaseMask.Source.FREE);
        return Stream.of(
                List.of(gap(0.03), free, gap(0.02), free, free, gap(0.04)),
                List.of(free, LENS, free, new Aperture(3e-4), LENS),
                List.of(free, LENS, gap(0.01), LENS, slm(4, 5, PITCH, Modulates.PHASE, Shape.SQUARE), LENS),
                List.of(gap(0.02), free, new Scatterer(5, 3), gap(0.01), mask(4, 4, PhaseMask.Source.FREE), LENS),
                List.of(LENS, mask(64, 64, PhaseMask.Source.FREE), gap(4e-3)));
    }

    @ParameterizedTest
    @MethodSource("chains")
    void theAdjointGivesTheDerivativeByEveryFreePhase(List<Element> elements) {
        Bench bench = new Bench(
                WAVELENGTH,
                1,
                slm(4, 5, PITCH, Modulates.PHASE, Shape.SQUARE),
                elements,
                List.of(plane(2e-3, 2, 3, 0), plane(0, 1, 1, 4)));
        BenchState state = BenchState.drawn(bench, SEED);
        bench.freeMasks()
                .forEach(index -> Arrays.setAll(
                        state.values().get(index), at -> SEED.split(index).gaussian(at)));
        Chain chain = new Chain(state, 3);
        double[][] rows = {
            Benches.randomPhases(2, 20).row(0), Benches.randomPhases(2, 20).row(1)
        };
        List<float[][]> weights = bench.planes().stream()
                .map(plane -> new float[3][bench.pixels(plane)])
                .toList();
        weights.forEach(plane -> IntStream.range(0, 2 * plane[0].length)
                .forEach(at -> plane[at % 2][at / 2] = (float) SEED.gaussian(at)));
        DoubleSupplier cost = () -> {
            chain.refresh();
            List<float[][]> watts = chain.forward(rows, new RowPool()).watts();
            return IntStream.range(0, 2)
                    .mapToDouble(plane -> IntStream.range(0, 2 * watts.get(plane)[0].length)
                            .mapToDouble(at ->
                                    (double) weights.get(plane)[at % 2][at / 2] * watts.get(plane)[at % 2][at / 2])
                            .sum())
                    .sum();
        };
        List<double[]> gradients = chain.forward(rows, new RowPool()).adjoint().apply(weights);
        assertThat(gradients).hasSameSizeAs(bench.freeMasks());
        for (int mask = 0; mask < gradients.size(); mask++) {
            double[] phases = state.values().get(bench.freeMasks().get(mask));
            double[] gradient = gradients.get(mask);
            int[] tried = SEED.permutation(phases.length, 16);
            double[] differences = Arrays.stream(tried)
                    .mapToDouble(at -> {
                        phases[at] += 0.03;
                        double above = cost.getAsDouble();
                        phases[at] -= 0.06;
                        double below = cost.getAsDouble();
                        phases[at] += 0.03;
                        return (above - below) / 0.06;
                    })
                    .toArray();
            assertBelow(
                    "gradient",
                    rmsError(
                            Arrays.stream(tried).mapToDouble(at -> gradient[at]).toArray(), differences),
                    3e-3);
        }
    }
}

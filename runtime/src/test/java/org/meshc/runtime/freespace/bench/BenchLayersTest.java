package org.meshc.runtime.freespace.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Vectors;

class BenchLayersTest {
    private static final int ROWS = 4;
    private static final int COLUMNS = 5;

    /** A new element needs nothing but its layers. */
    private record Aperture(double radius) implements Element {
        @Override
        public String kind() {
            return "aperture";
        }

        @Override
        public double[] values() {
            return new double[] {radius};
        }

        @Override
        public List<Layer<FieldBatch, FieldBatch>> layers(Bench bench, Plane plane) {
            return List.of(new Mask((y, x) ->
                    new Mask.Polar(bench.modulator().radiusSquared(y, x) <= radius * radius ? 1 : 0, 0)));
        }
    }

    @Test
    void anApertureBeforeALensGivesTheAiryPattern() {
        int side = 64;
        int oversample = 4;
        double radius = 24 * Benches.PITCH;
        Modulator modulator = Benches.modulator(side, side, OptionalInt.empty(), OptionalDouble.empty());
        Bench bench = new Bench(
                Benches.WAVELENGTH,
                1,
                modulator,
                List.of(new Aperture(radius), Benches.LENS),
                List.of(Plane.ideal(0, oversample)));

        double[] picture = Benches.pictures(bench, Features.stored(1, 1, new double[1]), 0)[0];

        int width = side * oversample;
        int middle = width / 2 * width + width / 2;
        for (int offset = 1; offset < 20; offset++) {
            double argument = 2 * Math.PI * offset * radius / (width * Benches.PITCH);
            double besselOne = IntStream.range(0, 200)
                    .mapToDouble(step -> Math.PI * (step + 0.5) / 200)
                    .map(angle -> Math.cos(angle - argument * Math.sin(angle)))
                    .average()
                    .orElseThrow();
            assertThat(picture[middle + offset] / picture[middle])
                    .isCloseTo(Math.pow(2 * besselOne / argument, 2), within(0.002));
        }
        assertThat(Arrays.stream(picture).sum()).isCloseTo(Math.PI * 24 * 24 / side / side, within(0.003));
    }

    static Stream<Arguments> benches() {
        return Stream.of(
                Arguments.of(Benches.LENS, 1, 1, 0.0, ROWS * COLUMNS),
                Arguments.of(Benches.LENS, 3, 2, 0.0, 3),
                Arguments.of(new FreeSpace(0.02, false), 2, 1, 2.0, 3),
                Arguments.of(new FreeSpace(0.03, true), 3, 2, 1.0, 7));
    }

    @ParameterizedTest
    @MethodSource("benches")
    void theAdjointGivesTheDerivativesByTheRowsAndByEveryParameter(
            Element element, int oversample, int bin, double span, int width) {
        Modulator modulator = new Modulator(
                ROWS,
                COLUMNS,
                Benches.PITCH,
                OptionalInt.empty(),
                Math.PI,
                OptionalDouble.of(3 * Benches.PITCH),
                new Modulator.Panel(100, 100),
                span,
                60);
        Plane plane = new Plane(5e-3, OptionalInt.empty(), oversample, bin, 0, OptionalDouble.empty(), 0, 0);
        Bench bench = new Bench(Benches.WAVELENGTH, 1, modulator, List.of(element), List.of(plane));
        Layer<double[][], float[][]> chain =
                Display.drawn(modulator, Benches.SEED).layer(2).then(bench.layers(plane));
        double[][] rows = {
            Benches.randomPhases(2, width).row(0),
            Benches.randomPhases(2, width).row(1)
        };
        float[][] weights = new float[2][bench.pixels()];
        IntStream.range(0, 2 * bench.pixels())
                .forEach(at -> weights[at % 2][at / 2] = (float) Benches.SEED.gaussian(at));
        DoubleSupplier cost = () -> {
            float[][] watts = chain.forward(rows).output();
            return IntStream.range(0, 2 * bench.pixels())
                    .mapToDouble(at -> (double) weights[at % 2][at / 2] * watts[at % 2][at / 2])
                    .sum();
        };
        Map<String, double[]> byParameter = new HashMap<>();

        double[][] byRow = chain.forward(rows).adjoint().pullBack(weights, byParameter::put);

        assertThat(byParameter).containsOnlyKeys(Display.EMBEDDING, Display.GAINS);
        assertThat(Vectors.dot(byRow[1], byRow[1])).isGreaterThan(1e-4);
        assertDerivatives(cost, rows[0], byRow[0]);
        assertDerivatives(cost, rows[1], byRow[1]);
        chain.parameters().forEach((name, values) -> assertDerivatives(cost, values, byParameter.get(name)));
    }

    private static void assertDerivatives(DoubleSupplier cost, double[] values, double[] gradient) {
        double step = 3e-3;
        assertThat(gradient).hasSameSizeAs(values);
        for (int index = 0; index < values.length; index++) {
            values[index] += step;
            double above = cost.getAsDouble();
            values[index] -= 2 * step;
            assertThat(gradient[index]).isCloseTo((above - cost.getAsDouble()) / (2 * step), within(2e-4));
            values[index] += step;
        }
    }
}

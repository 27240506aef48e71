package org.meshc.runtime.freespace.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.meshc.runtime.freespace.bench.Benches.LENS;
import static org.meshc.runtime.freespace.bench.Benches.SEED;
import static org.meshc.runtime.freespace.bench.Benches.WAVELENGTH;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.bench.BenchOptics;

class CameraTest {
    private final Workspace workspace = Workspace.quiet();

    @Test
    void countsAreRoundedAndSaturateOnOnePixelInAHundred() {
        Features inputs = Benches.randomPhases(40, 32 * 32);
        int[] rows = IntStream.range(0, 40).toArray();
        BenchOptics optics = BenchOptics.of(Benches.bench(32, 32, LENS, Benches.camera(0, 4)), 1024, SEED)
                .ranged(inputs, rows);
        double fullScale = optics.fullScales()[0];

        double[] exact = Benches.pictures(Benches.bench(32, 32, LENS, Benches.ideal(0, 1)), inputs, 3)[0];
        double[] counts =
                optics.read(inputs, RowNoise.byPosition(SEED), workspace).matrix(new int[] {3}).data;

        for (int channel = 0; channel < counts.length; channel++) {
            double watts = exact[
                    32
                                    * optics.bench()
                                            .locator()
                                            .apply(optics.pixels()[channel])
                                            .y()
                            + optics.bench()
                                    .locator()
                                    .apply(optics.pixels()[channel])
                                    .x()];
            assertThat(counts[channel]).isEqualTo(Math.min(15, Math.rint(15 * watts / fullScale)));
        }
        assertThat(Arrays.stream(exact).filter(watts -> watts > fullScale).count())
                .isBetween(4L, 20L);
    }

    @Test
    void theModulatorQuantisesAndWrapsTheSumOfDataAndEmbedding() {
        Modulator twoBits = Benches.modulator(1, 4, OptionalInt.of(2), OptionalDouble.empty());
        Features data = Features.stored(1, 4, new double[] {0.5, 3, -1.4, 6.2});

        double[] phases = new Display(twoBits, new double[] {0.5, 0, 0, 0}, new double[0]).settings(data.row(0));

        assertThat(phases).containsExactly(new double[] {Math.PI / 2, Math.PI, 3 * Math.PI / 2, 0}, within(1e-12));
    }

    @Test
    void fewFeaturesLeaveAReferenceSoThatACommonPhaseCanBeSeen() {
        Modulator six = Benches.modulator(2, 3, OptionalInt.empty(), OptionalDouble.empty());

        double[] phases = new Display(six, new double[6], new double[0]).settings(new double[] {1, 2});

        assertThat(phases).containsExactly(new double[] {1, 1, 2, 2, 0, 0}, within(1e-12));
    }

    @Test
    void thePhasesShownGiveTheSameLightOnAnIdealModulator() {
        Bench bench = Benches.quantised(12);
        Bench ideal =
                new Bench(WAVELENGTH, bench.power(), bench.modulator(), List.of(LENS), List.of(Benches.ideal(0.01, 1)));
        Features inputs = Benches.randomPhases(1, 5);
        Features shown = Features.stored(
                1, 144, BenchOptics.of(ideal, 1, SEED).state().displays().get(0).settings(inputs.row(0)));

        assertThat(Benches.pictures(Benches.bench(12, 12, LENS, Benches.ideal(0.01, 1)), shown, 0)[0])
                .containsExactly(Benches.pictures(ideal, inputs, 0)[0], within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0", "20, 0", "4000, 0", "20, 1", "20, 5"})
    void noiseHasTheVarianceOfItsPhotonsAndItsElectronics(double photons, double readPhotons) {
        double exposure = 1e-6;
        double wattsAPhoton = 6.62607015e-34 * 299_792_458 / WAVELENGTH / exposure;
        Plane plane = new Plane(
                0,
                OptionalInt.empty(),
                1,
                1,
                0,
                OptionalDouble.of(exposure),
                readPhotons * wattsAPhoton,
                0,
                OptionalInt.empty());
        float[] picture = new float[50_000];
        Arrays.fill(picture, (float) (photons * wattsAPhoton));

        Camera.of(Benches.bench(4, 4, LENS, plane), 0, 1).read(picture, SEED);

        double[] misses = IntStream.range(0, picture.length)
                .mapToDouble(pixel -> picture[pixel] / wattsAPhoton - photons)
                .toArray();
        assertThat(Arrays.stream(misses).average().orElseThrow()).isCloseTo(0, within(0.02 * Math.sqrt(photons)));
        assertThat(Arrays.stream(misses).map(miss -> miss * miss).average().orElseThrow())
                .isCloseTo(photons + readPhotons * readPhotons, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"1e-9, 30000", "1e-14, 446.36"})
    void aCameraWithoutBitsFillsItsWellUnlessTheFrameEndsFirst(double watts, double photons) {
        Plane plane = new Plane(
                0, OptionalInt.empty(), 1, 1, 0, OptionalDouble.empty(), 0, Plane.USUAL_FULL_WELL, OptionalInt.empty());
        float[] picture = new float[50_000];
        Arrays.fill(picture, (float) watts);
        Camera camera = Camera.of(Benches.bench(4, 4, LENS, plane), 0, watts);

        camera.read(picture, SEED);

        Spread read = new Spread(IntStream.range(0, picture.length)
                .mapToDouble(pixel -> picture[pixel])
                .toArray());
        assertThat(camera.exposure() * watts * WAVELENGTH / 1.98644586e-25).isCloseTo(photons, withinPercentage(0.01));
        assertThat(Math.pow(read.mean() / read.deviation(), 2)).isCloseTo(photons, withinPercentage(3));
    }

    @ParameterizedTest
    @CsvSource({"100", "5000"})
    void aFullWellGivesShotAndReadNoise(double electrons) {
        Plane plane = new Plane(
                0, OptionalInt.of(16), 1, 1, 0, OptionalDouble.empty(), 0, Plane.USUAL_FULL_WELL, OptionalInt.empty());
        float[] picture = new float[100_000];
        Arrays.fill(picture, (float) (1e-6 * electrons / Plane.USUAL_FULL_WELL));

        Camera.of(Benches.bench(4, 4, LENS, plane), 0, 1e-6).read(picture, SEED);

        Spread read = new Spread(IntStream.range(0, picture.length)
                .mapToDouble(pixel -> picture[pixel] * Plane.USUAL_FULL_WELL / 65_535)
                .toArray());
        assertThat(read.mean()).isCloseTo(electrons, withinPercentage(0.1));
        assertThat(Math.pow(read.deviation(), 2)).isCloseTo(electrons + 7 * 7, withinPercentage(1.5));
    }

    @Test
    void aRowReadsTheSameWhateverIsReadWithIt() {
        Plane noisy =
                new Plane(0, OptionalInt.empty(), 1, 1, 0, OptionalDouble.of(1e-12), 1e-5, 0, OptionalInt.empty());
        Bench bench = Benches.bench(9, 7, LENS, noisy, noisy);
        Features inputs = Benches.randomPhases(30, 63);

        double[] all = BenchOptics.of(bench, 126, SEED)
                .read(inputs, RowNoise.byPosition(SEED), workspace)
                .matrix(IntStream.range(0, 30).toArray())
                .data;
        double[] few = BenchOptics.of(bench, 10, SEED)
                .read(inputs, RowNoise.byPosition(SEED), workspace)
                .matrix(new int[] {21})
                .data;

        assertThat(few).containsExactly(Arrays.copyOfRange(all, 21 * 126, 21 * 126 + 10));
    }
}

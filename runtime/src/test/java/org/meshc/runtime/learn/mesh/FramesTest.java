package org.meshc.runtime.learn.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Machines;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.mesh.DirectSolve;
import org.meshc.runtime.mesh.FeatureAssignment;

class FramesTest {
    private static final Seed SEED = new Seed(3);
    private static final Workspace QUIET = Workspace.quiet();

    private static Circuit phased(double... wavelengths) {
        Circuit plain = Machines.circuit(4, 1e-2, 0, wavelengths);
        Modulation phase = new Modulation(Modulation.NEXT_FEATURE, 5);
        return GradientDescentTest.with(plain, Map.of(1, phase, 3, phase));
    }

    private static DMatrixRMaj read(Optics optics, Features rows) {
        return optics.read(rows, RowNoise.byPosition(SEED), QUIET)
                .matrix(IntStream.range(0, rows.rows()).toArray());
    }

    @ParameterizedTest
    @CsvSource({"1, 5", "2, 8", "3, 7", "7, 4", "64, 81"})
    void everyFeatureIsShownAboutEquallyOftenAndNoneTwiceInAFrame(int width, int frames) {
        int[][] deals = new FeatureAssignment(phased(1550e-9).layout(), width).features(frames, SEED);
        int[] counts = new int[width];
        for (int[] deal : deals) {
            assertThat(Arrays.stream(deal).distinct().count()).isEqualTo(Math.min(2, width));
            Arrays.stream(deal).forEach(feature -> counts[feature]++);
        }
        assertThat(deals[0]).containsExactly(0, 1 % width);
        IntSummaryStatistics shown = Arrays.stream(counts).summaryStatistics();
        assertThat(shown.getMax() - shown.getMin()).isLessThanOrEqualTo(1);
    }

    /** The imperfect chip sets every heater and solves the whole circuit for each row. */
    @Test
    void theReducedReadingsAreThoseOfTheWholeCircuitInEveryFrame() {
        MeshOptics optics =
                MeshOptics.of(phased(1550e-9, 1553e-9), 3).drawn(SEED, 3).noiseless();
        Features rows = Features.computed(9, 3, (row, into) -> Arrays.setAll(into, at -> 1.3 * Math.sin(row + 2 * at)));
        double[][] whole = DirectSolve.watts(optics.frames(), optics.circuit()::with, rows);
        assertThat(whole.length).isEqualTo(2 * 3 * 4);
        assertThat(CommonOps_DDRM.transpose(read(optics, rows), null).data)
                .containsExactly(new DMatrixRMaj(whole).data, within(1e-14));
    }

    @Test
    void eachFrameHasItsOwnGainsWithinTheSpan() {
        double[] gains = MeshOptics.of(phased(1550e-9), 200).drawn(SEED, 2).frames().stream()
                .flatMapToDouble(frame -> Arrays.stream(frame.gains()))
                .toArray();
        assertThat(gains).doesNotHaveDuplicates();
        assertThat(Arrays.stream(gains).map(Math::abs).max().orElseThrow()).isBetween(4.9, 5.0);
        assertThat(new Spread(gains).deviation()).isCloseTo(5 / Math.sqrt(3), withinPercentage(8));
    }

    private static MeshOptics noisy(double rin, double bandwidth) {
        Circuit plain = Machines.circuit(2, 1e-2, 0, 1550e-9);
        Layout layout = plain.layout();
        return MeshOptics.of(
                        new Circuit(
                                new Layout(
                                        layout.chip(),
                                        layout.roles(),
                                        layout.encoders(),
                                        Map.of(),
                                        layout.references(),
                                        List.of(new Laser(0, 1550e-9, 1e-2, rin)),
                                        IntStream.of(2, 3)
                                                .mapToObj(port ->
                                                        new Detector(port, 1e-12, true, 0, false, bandwidth, 0.8))
                                                .toList()),
                                plain.settings()),
                        2)
                .drawn(SEED, 2);
    }

    private static final Features STEADY = Features.computed(20_000, 2, (row, into) -> Arrays.fill(into, 0.5));

    private static Spread channel(DMatrixRMaj readings, int channel) {
        return new Spread(CommonOps_DDRM.extractColumn(readings, channel, null).data);
    }

    /** Schottky's formula and Johnson's 17.9 pA/√Hz, for a responsivity of 1 A/W. */
    @Test
    void aBandwidthBringsShotAndThermalNoise() {
        Spread watts = channel(read(noisy(0, 1e9), STEADY), 0);
        assertThat(watts.deviation())
                .isCloseTo(Math.sqrt((2 * 1.602e-19 * watts.mean() + 17.9e-12 * 17.9e-12) * 1e9), withinPercentage(2));
    }

    @Test
    void intensityNoiseIsCommonToTheDetectorsOfOneFrame() {
        DMatrixRMaj readings = read(noisy(1e-10, 1e6), STEADY);
        Spread first = channel(readings, 0);
        assertThat(first.deviation() / first.mean()).isCloseTo(0.01, withinPercentage(2));
        IntToDoubleFunction correlation = other -> Vectors.dot(
                        Vectors.centred(first.values()),
                        Vectors.centred(channel(readings, other).values()))
                / readings.numRows
                / first.deviation()
                / channel(readings, other).deviation();
        assertThat(correlation.applyAsDouble(1)).isGreaterThan(0.99);
        assertThat(correlation.applyAsDouble(2)).isCloseTo(0, within(0.03));
    }
}

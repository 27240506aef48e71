package org.meshc.runtime.lab.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.math.Vectors;

class CalibrationFitTest {
    private static final double[] OFFSETS = {0.4, 2.2, 5.1, 1.3, 0.9, 4.4, 3.7};
    private static final double[] GAINS = {1.05, 0.97, 1, 0.92, 1.02, 0.95, 1.08};

    private final ThreeRails chip = new ThreeRails(new int[] {0, 1, 0}, OFFSETS);
    private final Rig rig = chip.rig;
    private final Calibration table = chip.table;
    private final SweepPlan plan = chip.plan;

    @Test
    void onAPurposeBuiltChipOnlyTheLasersPortsAreLit() {
        assertThat(rig.inputs()).containsExactly(0, 1, 2);
        assertThat(rig.outputsFrom(1)).containsExactly(3, 4, 5);
        assertThat(rig.routes()).isEqualTo(9);
    }

    @Test
    void aPlanStepsEachHeaterEvenlyThroughATurnAndLightsEachPortInOneRun() {
        assertThat(plan.inputs()).isSorted().containsOnly(0, 1, 2);
        for (int heater : table.actuators().keySet()) {
            DoubleStream phases = Arrays.stream(plan.volts()).mapToDouble(volts -> table.ownPhases(volts)[heater]);
            double[] even = IntStream.range(0, ThreeRails.FRAMES)
                    .mapToDouble(step -> Phases.FULL_TURN * step / ThreeRails.FRAMES)
                    .toArray();
            assertThat(phases.sorted().toArray()).containsExactly(even, within(1e-5));
        }
    }

    @Test
    void theFittedTablePredictsStatesThatWereNeverMeasured() {
        CalibrationFit fit = chip.fit(chip.measure(GAINS, 1));
        assertThat(fit.explainsReadings()).isTrue();
        assertThat(fit.contradictions()).isEmpty();
        assertThat(fit.dead()).isEmpty();
        assertThat(fit.clipped()).isEmpty();
        // Powers show only the difference between the common phases of the second cell and the shifter.
        assertThat(fit.undetermined()).hasSize(OFFSETS.length);
        assertThat(fit.unseen()).isEmpty();
        Random random = new Random(4);
        for (int trial = 0; trial < 20; trial++) {
            double[] volts = random.doubles(OFFSETS.length, 0, 4).toArray();
            double[] real = table.ownPhases(volts);
            double[] fitted = fit.table().crosstalk().apply(fit.table().ownPhases(volts));
            Arrays.setAll(real, heater -> OFFSETS[heater] + GAINS[heater] * real[heater]);
            Arrays.setAll(
                    fitted, heater -> fit.table().actuator(heater).offset().orElseThrow() + fitted[heater]);
            assertThat(chip.shares(fitted, trial % 3)).containsExactly(chip.shares(real, trial % 3), within(2e-3));
        }
    }

    @Test
    void aHeaterThatDoesNothingIsCalledDeadAndItsCellGetsNoOffset() {
        CalibrationFit fit = chip.fit(chip.measure(new double[] {1, 1, 1, 0, 1, 1, 1}, 1));

        assertThat(fit.dead()).containsExactly(3);
        assertThat(fit.table().actuator(2).offset()).isEmpty();
        assertThat(fit.table().actuator(1).offset()).isPresent();
    }

    @Test
    void exchangedFibresContradictTheWiringAndEachResemblesTheOther() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, chip.measure(GAINS, 1));
        double[][] predicted = Arrays.stream(sweep.watts()).map(double[]::clone).toArray(double[][]::new);
        for (int frame = 0; plan.inputs()[frame] == 0; frame++) {
            predicted[3][frame] = sweep.watts()[5][frame];
            predicted[5][frame] = sweep.watts()[3][frame];
        }
        assertThat(PathResidual.all(sweep, new Residuals(sweep, predicted)))
                .filteredOn(PathResidual::contradicts)
                .map(route ->
                        List.of(route.input(), route.output(), route.resembles().orElseThrow()))
                .containsExactly(List.of(0, 3, 5), List.of(0, 5, 3));
    }

    @Test
    void aPlanIsReadBackAsItWasWritten(@TempDir Path folder) {
        assertThat(SweepPlan.read(folder.resolve(plan.write(folder, rig)), rig).hashes())
                .isEqualTo(plan.hashes())
                .doesNotHaveDuplicates();
    }

    @Test
    void aClippedReadingIsOnlyALowerBound() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, chip.measure(GAINS, 0.4));
        assertThat(sweep.clipLevels()[3]).isCloseTo(0.396 * ThreeRails.LAUNCHED_WATTS, within(1e-6));
        int frame = IntStream.range(0, ThreeRails.FRAMES)
                .filter(each -> sweep.mayBeClipped(each, 3))
                .findFirst()
                .orElseThrow();
        assertThat(sweep.residual(frame, 3, ThreeRails.LAUNCHED_WATTS)).isZero();
        assertThat(sweep.residual(frame, 3, 0)).isEqualTo(sweep.watts()[3][frame]);
        assertThat(MeasuredSweep.of(rig, table, plan, chip.measure(GAINS, 1)).clipLevels()[3])
                .isInfinite();
    }

    @Test
    void theGradientOfEveryReadingAgreesWithCentralDifferences() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, chip.measure(GAINS, 1));
        Estimate estimate = Estimate.nominal(rig);
        int size = estimate.values().length;
        Vectors.addScaled(
                estimate.values(), 1, new Random(5).doubles(size, -0.1, 0.1).toArray());
        double[][] gradients = new CoherentModel(sweep, estimate)
                .sumOverGradients(
                        ThreeRails.FRAMES,
                        size,
                        (frame, output, gradient, sums) ->
                                Vectors.addScaled(sums[frame], output == 3 ? 1 : 0, gradient));
        for (int value = 0; value < size; value++) {
            double[][] sides = new double[2][];
            for (int side = 0; side < 2; side++) {
                Estimate moved = estimate.copy();
                moved.values()[value] += side == 0 ? -1e-6 : 1e-6;
                sides[side] = new CoherentModel(sweep, moved).watts()[3];
            }
            for (int frame = 0; frame < ThreeRails.FRAMES; frame++) {
                assertThat(gradients[frame][value])
                        .as("value %d", value)
                        .isCloseTo((sides[1][frame] - sides[0][frame]) / 2e-6, within(1e-7));
            }
        }
    }

    @Test
    void theScanFindsTheShifterThatIsHalfATurnOut() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, chip.measure(new double[] {1, 1, 1, 1, 1, 1, 1}, 1));
        Estimate estimate = Estimate.nominal(rig);
        IntStream.range(0, OFFSETS.length)
                .forEach(heater ->
                        estimate.values()[estimate.phase(heater)] = OFFSETS[heater] + sweep.meanDrives()[heater]);
        IntStream.of(0, 1, 2)
                .forEach(port -> estimate.values()[estimate.input(port)] = Math.log(ThreeRails.LAUNCHED_WATTS));
        estimate.values()[estimate.phase(6)] += Math.PI;
        Residuals wrong = new Residuals(sweep, new CoherentModel(sweep, estimate).watts());
        OffsetScan.Jump jump = new OffsetScan(sweep, estimate, wrong).jumps().get(0);
        assertThat(wrong.meanShare()).isGreaterThan(0.1);
        assertThat(new Residuals(sweep, new CoherentModel(sweep, jump.from(estimate)).watts()).meanShare())
                .isLessThan(1e-3);
    }

    /** The shifter changes under half of the readings. In a cascade, the mean powers show neither cell. */
    @ParameterizedTest
    @CsvSource({"0 1 0, 7, 6", "0 0, 4, 0", "0 0, 4, 1", "0 0, 4, 2"})
    void aDeadHeaterIsFoundWhateverTheOffsets(String rails, int heaters, int dead) {
        double[] gains = Arrays.copyOf(GAINS, heaters);
        gains[dead] = 0;
        for (int seed = 0; seed < 4; seed++) {
            ThreeRails other = new ThreeRails(
                    Stream.of(rails.split(" ")).mapToInt(Integer::parseInt).toArray(),
                    new Random(seed).doubles(heaters, 0, Phases.FULL_TURN).toArray());
            CalibrationFit fit = other.fit(other.measure(gains, 1));
            assertThat(fit.dead()).containsExactly(dead);
            assertThat(fit.misfit()).isLessThan(5e-4);
        }
    }
}

package org.meshc.runtime.lab.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.lab.drive.Actuator;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Output;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/** Three cells and a shifter on three rails, whose powers the test works out by itself. */
class CalibrationFitTest {
    private static final double LAUNCHED_WATTS = 1e-3;
    private static final double PI_WATTS = 0.02;
    private static final int FRAMES = 150;

    /** The upper rail of each cell. The shifter lies on rail 0, beside the second cell. */
    private static final int[] RAILS = {0, 1, 0};

    /** Those of each cell's two arms, and then of the shifter. */
    private static final double[] OFFSETS = {0.4, 2.2, 5.1, 1.3, 0.9, 4.4, 3.7};

    private static final double[] GAINS = {1.05, 0.97, 1, 0.92, 1.02, 0.95, 1.08};

    private final Rig rig = rig();
    private final Calibration table = table();
    private final SweepPlan plan = SweepPlan.draw(rig, table, FRAMES, new Seed(1));

    /** Ports 0 to 2 are lit, and ports 3 to 5 are read. */
    private static Rig rig() {
        WiringBuilder builder = new WiringBuilder();
        Terminal[] ends = new Terminal[3];
        Arrays.setAll(ends, rail -> Terminal.in(builder.add(Part.port("in")), 0));
        for (int top : RAILS) {
            int cell = builder.add(Part.cell("cell", new Guide(0.5, 0, Index.of(1, 1))));
            for (int side = 0; side < 2; side++) {
                builder.link(ends[top + side], Terminal.in(cell, side));
                ends[top + side] = Terminal.out(cell, side);
            }
            if (top == 1) {
                int shifter = builder.add(new Part("shifter", Guide.IDEAL, new Shifter()));
                builder.link(ends[0], Terminal.in(shifter, 0));
                ends[0] = Terminal.out(shifter, 0);
            }
        }
        Arrays.stream(ends).forEach(end -> builder.link(end, Terminal.in(builder.add(Part.port("out")), 0)));
        List<Laser> lasers = Stream.of(0, 1, 2)
                .map(port -> new Laser(port, 1550e-9, LAUNCHED_WATTS, 0))
                .toList();
        List<Detector> detectors = Stream.of(3, 4, 5)
                .map(port -> new Detector(port, 1e-7, true, 0, false, 0, 0.8))
                .toList();
        List<Role> roles = Collections.nCopies(RAILS.length, Role.FIXED);
        return new Rig(
                new Layout(Chip.of("three", builder.build()), roles, List.of(), Map.of(), List.of(), lasers, detectors),
                true);
    }

    private Calibration table() {
        Map<Integer, Actuator> actuators = new HashMap<>();
        for (int heater = 0; heater < OFFSETS.length; heater++) {
            Output output = new Output(heater, 500, 12, 1, 12, 24);
            actuators.put(heater, new Actuator(output, OptionalDouble.empty(), PI_WATTS, ThermalCoupling.NONE));
        }
        return new Calibration(Path.of("table"), rig.heaters(), actuators, Map.of());
    }

    private static Complex_F64 polar(double size, double angle) {
        return new Complex_F64(size * Math.cos(angle), size * Math.sin(angle));
    }

    /** The share of the power on each rail. A cell is i exp(i (θ1 + θ2) / 2) [[sin d, cos d], [cos d, −sin d]]. */
    private static double[] shares(double[] phases, int input) {
        Complex_F64[] fields = new Complex_F64[3];
        Arrays.setAll(fields, rail -> new Complex_F64(rail == input ? 1 : 0, 0));
        for (int cell = 0; cell < RAILS.length; cell++) {
            double half = (phases[2 * cell] - phases[2 * cell + 1]) / 2;
            double common = (Math.PI + phases[2 * cell] + phases[2 * cell + 1]) / 2;
            Complex_F64 bar = polar(Decibels.amplitudeAfter(0.5) * Math.sin(half), common);
            Complex_F64 cross = polar(Decibels.amplitudeAfter(0.5) * Math.cos(half), common);
            int top = RAILS[cell];
            Complex_F64 upper = fields[top];
            fields[top] = bar.times(upper).plus(cross.times(fields[top + 1]));
            fields[top + 1] = cross.times(upper).minus(bar.times(fields[top + 1]));
            fields[0] = fields[0].times(polar(1, top == 1 ? phases[6] : 0));
        }
        return Arrays.stream(fields).mapToDouble(Complex_F64::getMagnitude2).toArray();
    }

    private double[][] measure(double[] gains, double fullScale) {
        Random noise = new Random(3);
        double[][] watts = new double[6][FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            double[] phases = table.ownPhases(plan.volts()[frame]);
            Arrays.setAll(phases, heater -> OFFSETS[heater] + gains[heater] * phases[heater]);
            double[] shares = shares(phases, plan.inputs()[frame]);
            for (int rail = 0; rail < 3; rail++) {
                watts[3 + rail][frame] =
                        LAUNCHED_WATTS * Math.min(fullScale, shares[rail]) + 1e-7 * noise.nextGaussian();
            }
        }
        return watts;
    }

    private CalibrationFit fit(double[][] watts) {
        return CalibrationFit.fit(rig, table, plan, watts, Progress.SILENT);
    }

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
            double[] even = IntStream.range(0, FRAMES)
                    .mapToDouble(step -> Phases.FULL_TURN * step / FRAMES)
                    .toArray();
            assertThat(phases.sorted().toArray()).containsExactly(even, within(1e-5));
        }
    }

    @Test
    void theFittedTablePredictsStatesThatWereNeverMeasured() {
        CalibrationFit fit = fit(measure(GAINS, 1));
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
            assertThat(shares(fitted, trial % 3)).containsExactly(shares(real, trial % 3), within(2e-3));
        }
    }

    @Test
    void aHeaterThatDoesNothingIsCalledDeadAndItsCellGetsNoOffset() {
        CalibrationFit fit = fit(measure(new double[] {1, 1, 1, 0, 1, 1, 1}, 1));

        assertThat(fit.dead()).containsExactly(3);
        assertThat(fit.table().actuator(2).offset()).isEmpty();
        assertThat(fit.table().actuator(1).offset()).isPresent();
    }

    @Test
    void exchangedFibresContradictTheWiringAndEachResemblesTheOther() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, measure(GAINS, 1));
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
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, measure(GAINS, 0.4));
        assertThat(sweep.clipLevels()[3]).isCloseTo(0.396 * LAUNCHED_WATTS, within(1e-6));
        int frame = IntStream.range(0, FRAMES)
                .filter(each -> sweep.mayBeClipped(each, 3))
                .findFirst()
                .orElseThrow();
        assertThat(sweep.residual(frame, 3, LAUNCHED_WATTS)).isZero();
        assertThat(sweep.residual(frame, 3, 0)).isEqualTo(sweep.watts()[3][frame]);
        assertThat(MeasuredSweep.of(rig, table, plan, measure(GAINS, 1)).clipLevels()[3])
                .isInfinite();
    }

    @Test
    void theGradientOfEveryReadingAgreesWithCentralDifferences() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, measure(GAINS, 1));
        Estimate estimate = Estimate.nominal(rig);
        int size = estimate.values().length;
        Vectors.addScaled(
                estimate.values(), 1, new Random(5).doubles(size, -0.1, 0.1).toArray());
        double[][] gradients = new CoherentModel(sweep, estimate)
                .sumOverGradients(
                        FRAMES,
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
            for (int frame = 0; frame < FRAMES; frame++) {
                assertThat(gradients[frame][value])
                        .as("value %d", value)
                        .isCloseTo((sides[1][frame] - sides[0][frame]) / 2e-6, within(1e-7));
            }
        }
    }

    @Test
    void theScanFindsTheShifterThatIsHalfATurnOut() {
        MeasuredSweep sweep = MeasuredSweep.of(rig, table, plan, measure(new double[] {1, 1, 1, 1, 1, 1, 1}, 1));
        Estimate estimate = Estimate.nominal(rig);
        IntStream.range(0, OFFSETS.length)
                .forEach(heater ->
                        estimate.values()[estimate.phase(heater)] = OFFSETS[heater] + sweep.meanDrives()[heater]);
        IntStream.of(0, 1, 2).forEach(port -> estimate.values()[estimate.input(port)] = Math.log(LAUNCHED_WATTS));
        estimate.values()[estimate.phase(6)] += Math.PI;
        Residuals wrong = new Residuals(sweep, new CoherentModel(sweep, estimate).watts());
        OffsetScan.Jump jump = new OffsetScan(sweep, estimate, wrong).jumps().get(0);
        assertThat(wrong.meanShare()).isGreaterThan(0.1);
        assertThat(new Residuals(sweep, new CoherentModel(sweep, jump.from(estimate)).watts()).meanShare())
                .isLessThan(1e-3);
    }
}

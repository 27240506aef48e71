package org.meshc.runtime.lab.calibrate;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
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
import org.meshc.runtime.task.Progress;

/** Cells on three rails, whose powers are worked out here. A shifter lies on rail 0 beside a cell on rails 1 and 2. */
final class ThreeRails {
    static final int FRAMES = 150;
    static final double LAUNCHED_WATTS = 1e-3;
    private static final double PI_WATTS = 0.02;

    final Rig rig;
    final Calibration table;
    final SweepPlan plan;
    private final int[] rails;
    private final double[] offsets;

    /** Takes the upper rail of each cell, and the offsets of each cell's two arms and then of the shifter. */
    ThreeRails(int[] rails, double[] offsets) {
        this.rails = rails;
        this.offsets = offsets;
        rig = rig();
        table = table();
        plan = SweepPlan.draw(rig, table, FRAMES, new Seed(1));
    }

    /** Ports 0 to 2 are lit, and ports 3 to 5 are read. */
    private Rig rig() {
        WiringBuilder builder = new WiringBuilder();
        Terminal[] ends = new Terminal[3];
        Arrays.setAll(ends, rail -> Terminal.in(builder.add(Part.port("in")), 0));
        for (int top : rails) {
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
        List<Role> roles = Collections.nCopies(rails.length, Role.FIXED);
        return new Rig(
                new Layout(Chip.of("three", builder.build()), roles, List.of(), Map.of(), List.of(), lasers, detectors),
                true);
    }

    private Calibration table() {
        Map<Integer, Actuator> actuators = new HashMap<>();
        for (int heater = 0; heater < offsets.length; heater++) {
            Output output = new Output(heater, 500, 12, 1, 12, 24);
            actuators.put(heater, new Actuator(output, OptionalDouble.empty(), PI_WATTS, ThermalCoupling.NONE));
        }
        return new Calibration(Path.of("table"), rig.heaters(), actuators, Map.of());
    }

    private static Complex_F64 polar(double size, double angle) {
        return new Complex_F64(size * Math.cos(angle), size * Math.sin(angle));
    }

    /** The share of the power on each rail. A cell is i exp(i (θ1 + θ2) / 2) [[sin d, cos d], [cos d, −sin d]]. */
    double[] shares(double[] phases, int input) {
        Complex_F64[] fields = new Complex_F64[3];
        Arrays.setAll(fields, rail -> new Complex_F64(rail == input ? 1 : 0, 0));
        for (int cell = 0; cell < rails.length; cell++) {
            double half = (phases[2 * cell] - phases[2 * cell + 1]) / 2;
            double common = (Math.PI + phases[2 * cell] + phases[2 * cell + 1]) / 2;
            Complex_F64 bar = polar(Decibels.amplitudeAfter(0.5) * Math.sin(half), common);
            Complex_F64 cross = polar(Decibels.amplitudeAfter(0.5) * Math.cos(half), common);
            int top = rails[cell];
            Complex_F64 upper = fields[top];
            fields[top] = bar.times(upper).plus(cross.times(fields[top + 1]));
            fields[top + 1] = cross.times(upper).minus(bar.times(fields[top + 1]));
            fields[0] = fields[0].times(polar(1, top == 1 ? phases[2 * rails.length] : 0));
        }
        return Arrays.stream(fields).mapToDouble(Complex_F64::getMagnitude2).toArray();
    }

    double[][] measure(double[] gains, double fullScale) {
        Random noise = new Random(3);
        double[][] watts = new double[6][FRAMES];
        for (int frame = 0; frame < FRAMES; frame++) {
            double[] phases = table.ownPhases(plan.volts()[frame]);
            Arrays.setAll(phases, heater -> offsets[heater] + gains[heater] * phases[heater]);
            double[] shares = shares(phases, plan.inputs()[frame]);
            for (int rail = 0; rail < 3; rail++) {
                watts[3 + rail][frame] =
                        LAUNCHED_WATTS * Math.min(fullScale, shares[rail]) + 1e-7 * noise.nextGaussian();
            }
        }
        return watts;
    }

    CalibrationFit fit(double[][] watts) {
        return CalibrationFit.fit(rig, table, plan, watts, Progress.SILENT);
    }
}

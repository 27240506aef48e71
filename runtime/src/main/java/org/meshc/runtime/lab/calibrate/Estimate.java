package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.math.Decibels;

/** All that the fit solves for, in one array, so that the stages of the fit can hand it on. */
record Estimate(double[] values, int heaters, int ports) {
    /** A heater with less of the table's strength does not work. */
    static final double DEAD_GAIN = 0.25;

    /** Every phase is 0, every heater as strong as the table says, and every coupler as it was designed. */
    static Estimate nominal(Rig rig) {
        int heaters = rig.heaters().count();
        int ports = rig.wiring().ports();
        double[] values = new double[2 * heaters + 2 * ports + rig.couplers().count() + 3];
        Arrays.fill(values, heaters, 2 * heaters, 1);
        return new Estimate(values, heaters, ports);
    }

    Estimate with(double[] others) {
        return new Estimate(others, heaters, ports);
    }

    Estimate copy() {
        return with(values.clone());
    }

    /** The index of an arm's phase with every heater at its mean power. */
    int phase(int heater) {
        return heater;
    }

    /** The index of a heater's strength, relative to the table's. */
    int gain(int heater) {
        return heaters + heater;
    }

    /** The index of the logarithm of the watts that enter at a port. */
    int input(int port) {
        return 2 * heaters + port;
    }

    /** The index of the logarithm of the share that is read at a port. */
    int output(int port) {
        return 2 * heaters + ports + port;
    }

    /** The index of the share of the power that crosses a coupler, beyond the program's. */
    int imbalance(int coupler) {
        return 2 * heaters + 2 * ports + coupler;
    }

    IntStream imbalances() {
        return IntStream.range(imbalance(0), twin());
    }

    /** The index of the crosstalk between a cell's arms, beyond the table's. */
    int twin() {
        return values.length - 3;
    }

    /** The index of the crosstalk between linked parts, beyond the table's. */
    int neighbour() {
        return values.length - 2;
    }

    /** The index of the logarithm of the power that a cell passes, relative to the program's. */
    int transmission() {
        return values.length - 1;
    }

    double gainOf(int heater) {
        return values[gain(heater)];
    }

    /** The loss of a cell beyond what the program declares. */
    double cellLossDb() {
        return -Decibels.ofRatio(Math.exp(values[transmission()]));
    }

    /** The watts read for a transfer of 1. */
    double scale(int input, int output) {
        return Math.exp(values[input(input)] + values[output(output)]);
    }

    /** Whether neither of a cell's heaters works. */
    boolean isStuck(int cell) {
        return Math.abs(gainOf(2 * cell)) < DEAD_GAIN && Math.abs(gainOf(2 * cell + 1)) < DEAD_GAIN;
    }

    /** Whether the heaters mostly seem to cool. Powers alone cannot tell a chip from its complex conjugate. */
    boolean isConjugated() {
        return IntStream.range(0, heaters).mapToDouble(this::gainOf).sum() < -DEAD_GAIN;
    }

    /** With every phase and gain negated. */
    Estimate conjugate() {
        double[] negated = values.clone();
        Arrays.setAll(negated, index -> index < gain(heaters) ? -values[index] : values[index]);
        return with(negated);
    }

    /** Whether a cell sends most of its light across, with its heaters at their mean power. */
    boolean isMostlyCross(int cell) {
        return Math.cos(values[phase(2 * cell)] - values[phase(2 * cell + 1)]) > 0;
    }

    /** Each heater's own phase in a frame, less its mean. */
    double[] ownPhases(double[] drives) {
        double[] own = new double[heaters];
        Arrays.setAll(own, heater -> gainOf(heater) * drives[heater]);
        return own;
    }

    /** The phase on every arm. */
    double[] phases(double[] drives, Crosstalk crosstalk) {
        double[] phases = crosstalk.apply(ownPhases(drives));
        Arrays.setAll(phases, heater -> phases[heater] + values[phase(heater)]);
        return phases;
    }

    ThermalCoupling thermalCoupling(Calibration table, int heater) {
        if (!table.drives(heater)) {
            return ThermalCoupling.NONE;
        }
        ThermalCoupling given = table.actuator(heater).thermalCoupling();
        return new ThermalCoupling(
                given.twin() + values[twin()], given.neighbour() + values[neighbour()], given.others());
    }

    Crosstalk crosstalk(Calibration table) {
        return new Crosstalk(table.heaters(), heater -> thermalCoupling(table, heater));
    }
}

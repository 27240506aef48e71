package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.lab.drive.ThermalCoupling;
import org.meshc.runtime.math.Seed;

/** All that the fit solves for, in one array, so that the stages of the fit can hand it on. */
final class Estimate {
    final double[] values;
    private final int heaters;
    private final int ports;
    private final int couplers;

    /** Every phase is 0, every heater as strong as the table says, and every coupler as it was designed. */
    Estimate(Rig rig) {
        heaters = rig.heaters().count();
        ports = rig.wiring().ports();
        couplers = rig.couplers().count();
        values = new double[2 * heaters + 2 * ports + couplers + 3];
        Arrays.fill(values, heaters, 2 * heaters, 1);
    }

    private Estimate(Estimate other, double[] values) {
        heaters = other.heaters;
        ports = other.ports;
        couplers = other.couplers;
        this.values = values;
    }

    Estimate with(double[] others) {
        return new Estimate(this, others);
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
        return IntStream.range(0, couplers).map(this::imbalance);
    }

    Estimate balanced() {
        Estimate balanced = with(values.clone());
        imbalances().forEach(index -> balanced.values[index] = 0);
        return balanced;
    }

    /** Gives each coupler a small imbalance. Some change the powers by their square alone, and would never leave zero. */
    void unbalance(Seed seed) {
        imbalances().forEach(index -> values[index] = 0.005 * seed.gaussian(index));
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

    /** The watts read for a transfer of 1. */
    double scale(int input, int output) {
        return Math.exp(values[input(input)] + values[output(output)]);
    }

    /** Each heater's own phase in a frame, less its mean. */
    double[] ownPhases(double[] drives) {
        double[] own = new double[heaters];
        Arrays.setAll(own, heater -> values[gain(heater)] * drives[heater]);
        return own;
    }

    /** The phase on every arm. */
    double[] phases(double[] drives, Crosstalk crosstalk) {
        double[] phases = crosstalk.warm(ownPhases(drives));
        Arrays.setAll(phases, heater -> phases[heater] + values[phase(heater)]);
        return phases;
    }

    ThermalCoupling spill(Calibration table, int heater) {
        if (!table.drives(heater)) {
            return ThermalCoupling.NONE;
        }
        ThermalCoupling given = table.actuator(heater).spill();
        return new ThermalCoupling(
                given.twin() + values[twin()], given.neighbour() + values[neighbour()], given.others());
    }

    Crosstalk crosstalk(Calibration table) {
        return new Crosstalk(table.heaters(), heater -> spill(table, heater));
    }
}

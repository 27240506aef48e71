package org.meshc.runtime.lab.drive;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.text.Wording;

/**
 * Turns wanted phases into voltages. An arm's phase is its offset, plus its own heater's, plus the crosstalk of the
 * others. A heater can only add phase, so each takes the fewest whole turns that leave its power at or above zero. Immutable.
 */
public final class Driver {
    private static final double TOLERANCE = 1e-9;

    /** Up to this sum of shares on one arm, the inversion converges. */
    private static final double MAX_LOAD = 0.9;

    private static final int MAX_ROUNDS = 1000;

    private final Calibration calibration;
    private final Heaters heaters;
    private final Crosstalk crosstalk;
    private final int[] driven;

    public Driver(Calibration calibration) {
        this.calibration = calibration;
        heaters = calibration.heaters();
        crosstalk = calibration.crosstalk();
        driven = calibration.actuators().keySet().stream()
                .mapToInt(Integer::intValue)
                .toArray();
        List<String> blank = Arrays.stream(driven)
                .filter(heater -> calibration.actuator(heater).offset().isEmpty())
                .mapToObj(heaters::name)
                .toList();
        if (!blank.isEmpty()) {
            throw calibration.fault(
                    "there is no offset for " + Wording.listed(blank)
                            + "; `meshc calibrate` finds offsets, and a cell that does not respond belongs in the chip's `dead`");
        }
        for (int heater : driven) {
            if (crosstalk.load(heater) > MAX_LOAD) {
                throw calibration.fault(String.format(
                        Locale.ROOT,
                        "the crosstalk onto %s sums to %.2f, and above %s it cannot be undone; give shares, not percentages",
                        heaters.name(heater),
                        crosstalk.load(heater),
                        MAX_LOAD));
            }
        }
    }

    public Calibration calibration() {
        return calibration;
    }

    /** The quantised voltage of every heater; 0 for those of dead cells. */
    public double[] volts(Settings wanted) {
        double[] own = ownPhases(heaters.phases(wanted));
        double[] volts = new double[own.length];
        for (int heater : driven) {
            Actuator actuator = calibration.actuator(heater);
            double exact = actuator.volts(Math.max(0, own[heater]));
            if (exact > actuator.output().maxVolts() + TOLERANCE) {
                throw calibration.fault(String.format(
                        Locale.ROOT,
                        "%s needs %.3f V for its phase, which is above %s",
                        heaters.name(heater),
                        exact,
                        actuator.output().tightestLimit()));
            }
            volts[heater] = actuator.output().quantised(exact);
        }
        return volts;
    }

    /** The phases that these voltages give, by the table. Dead cells are at rest, as the model holds them. */
    public Settings settings(double[] volts) {
        double[] actual = crosstalk.apply(calibration.ownPhases(volts));
        double[] phases = new double[volts.length];
        for (int heater : driven) {
            phases[heater] = offset(heater) + actual[heater];
        }
        return heaters.settings(phases);
    }

    private double offset(int heater) {
        return calibration.actuator(heater).offset().orElseThrow();
    }

    private double[] ownPhases(double[] wanted) {
        double[] targets = new double[wanted.length];
        for (int heater : driven) {
            targets[heater] = Phases.wrap(wanted[heater] - offset(heater) + TOLERANCE) - TOLERANCE;
        }
        double[] own = solve(targets);
        for (int round = 0; isNegative(own); round++) {
            if (round == MAX_ROUNDS) {
                throw calibration.fault("the crosstalk is so strong that no heater powers give these phases");
            }
            for (int heater : driven) {
                targets[heater] += own[heater] < -2 * TOLERANCE ? Phases.FULL_TURN : 0;
            }
            own = solve(targets);
        }
        return withoutSpareTurns(targets, own);
    }

    /** A turn that seemed needed may no longer be, once the heaters around have had theirs. */
    private double[] withoutSpareTurns(double[] targets, double[] start) {
        double[] own = start;
        for (int heater : driven) {
            if (own[heater] >= Phases.FULL_TURN) {
                targets[heater] -= Phases.FULL_TURN;
                double[] lower = solve(targets);
                if (isNegative(lower)) {
                    targets[heater] += Phases.FULL_TURN;
                } else {
                    own = lower;
                }
            }
        }
        return own;
    }

    private static boolean isNegative(double[] own) {
        return Arrays.stream(own).anyMatch(phase -> phase < -2 * TOLERANCE);
    }

    /** Gauss–Seidel sweeps, which converge since each arm's own heater outweighs the rest. */
    private double[] solve(double[] targets) {
        double[] own = targets.clone();
        for (double change = 1; change > TOLERANCE / 100; ) {
            change = 0;
            for (int heater : driven) {
                double next = targets[heater] - crosstalk.onto(heater, own);
                change = Math.max(change, Math.abs(next - own[heater]));
                own[heater] = next;
            }
        }
        return own;
    }
}

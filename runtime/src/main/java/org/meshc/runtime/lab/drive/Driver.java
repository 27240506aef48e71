package org.meshc.runtime.lab.drive;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.SignalFlow;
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

    /** For any state of this circuit's free cells and encoders. The cells that it leaves {@linkplain #idle idle} get no power. */
    public Driver(Calibration calibration, Circuit circuit) {
        this.calibration = calibration;
        heaters = calibration.heaters();
        crosstalk = calibration.crosstalk();
        BitSet idle = idle(circuit);
        driven = calibration.actuators().keySet().stream()
                .mapToInt(Integer::intValue)
                .filter(heater -> !idle.get(heaters.partOf(heater)))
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
                        "the crosstalk onto %s sums to %.2f, and above %s it cannot be compensated; give fractions, not percentages",
                        heaters.name(heater),
                        crosstalk.load(heater),
                        MAX_LOAD));
            }
        }
    }

    /** The ports of the lasers, or where there are none, every port that leads straight into a cell in use. */
    static int[] litPorts(Circuit circuit) {
        Layout layout = circuit.layout();
        Wiring wiring = circuit.wiring();
        if (!layout.lasers().isEmpty()) {
            return layout.laserPorts().toArray();
        }
        SignalFlow inUse = SignalFlow.possible(circuit)
                .without(IntStream.range(0, wiring.cells())
                        .filter(cell -> layout.roles().get(cell).isSpare())
                        .boxed()
                        .toList());
        return IntStream.range(0, wiring.ports())
                .filter(port -> wiring.cells() == 0
                        || inUse.downstream(SignalFlow.launchedBy(wiring, port)).stream()
                                .anyMatch(wave -> wiring.partOf(wave) < wiring.cells()))
                .toArray();
    }

    /** The cells that nothing sets, and that no light from the {@linkplain #litPorts lit ports} reaches. */
    public static BitSet idle(Circuit circuit) {
        return idle(circuit, IntStream.of(litPorts(circuit)));
    }

    /** The same, with light at these ports. */
    public static BitSet idle(Circuit circuit, IntStream ports) {
        BitSet idle = new BitSet();
        IntStream.of(circuit.layout().cellsWith(Role.UNUSED)).forEach(idle::set);
        SignalFlow.possible(circuit).downstream(SignalFlow.launchedBy(circuit.wiring(), ports)).stream()
                .forEach(wave -> idle.clear(circuit.wiring().partOf(wave)));
        return idle;
    }

    public Calibration calibration() {
        return calibration;
    }

    /** The quantised voltage of every heater; 0 for those of dead and idle cells. */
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

    /** The phases that these voltages give, by the table. A heater that is not driven keeps the phase that the model gives it. */
    public Settings settings(double[] volts, Settings model) {
        double[] actual = crosstalk.apply(calibration.ownPhases(volts));
        double[] phases = heaters.phases(model);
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

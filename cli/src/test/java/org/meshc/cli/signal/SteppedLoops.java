package org.meshc.cli.signal;

import static org.meshc.cli.signal.Links.TURN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.math.Seed;

/**
 * Couplers that random delay lines join into loops, and their light computed step by step in time. Input 0 of the first coupler
 * has the modulator. Each output leads through a line to another input, or to one of two detectors.
 */
final class SteppedLoops {
    static final double STEP = 0.125e-12;
    static final int DETECTORS = 2;

    private static final int COUPLERS = 5;
    private static final int LINES = 2 * COUPLERS;
    /** The light is steady after so many steps. */
    private static final int SETTLING = 40_000;

    private static final double LOSS_DB = 1;

    private final double[] couplings;
    private final double[] phases;
    private final int[] steps;
    /** The input that each line feeds; the lines for 0 and 1 end at the detectors. */
    private final int[] targets;

    SteppedLoops(Seed seed) {
        SplittableRandom random = seed.stream();
        couplings = random.doubles(COUPLERS, 0.2, 0.8).toArray();
        phases = random.doubles(LINES, 0, TURN).toArray();
        steps = random.ints(LINES, 40, 300).toArray();
        // A chain through all the couplers, whose other outputs go anywhere.
        int[] others = seed.split("wiring").permutation(COUPLERS, COUPLERS);
        targets = IntStream.range(0, LINES)
                .map(line -> line % 2 == 0 ? (line + 2) % LINES : 2 * others[line / 2] + 1)
                .toArray();
    }

    String program(String kind, double bandwidth) {
        List<String> lines = new ArrayList<>();
        for (int coupler = 0; coupler < COUPLERS; coupler++) {
            lines.add("c" + coupler + " = coupler(" + couplings[coupler] + ")");
        }
        lines.add(Links.LASER + " -> modulator(" + kind + ") -> c0.in[0]");
        for (int target = 0; target < LINES; target++) {
            int line = feeding(target);
            lines.add("c" + line / 2 + ".out[" + line % 2 + "] -> "
                    + Links.delay(steps[line] * STEP).replace(")", ", loss = " + LOSS_DB + " dB)") + " -> shifter("
                    + phases[line] + ") -> "
                    + (target >= DETECTORS
                            ? "c" + target / 2 + ".in[" + target % 2 + "]"
                            : bandwidth > 0 ? "detector(bandwidth = " + bandwidth + " Hz)" : "detector()"));
        }
        return Links.circuit(lines.toArray(String[]::new));
    }

    private int feeding(int target) {
        return IntStream.range(0, LINES)
                .filter(line -> targets[line] == target)
                .findFirst()
                .orElseThrow();
    }

    /** Gives {@code [detector][step]} from time 0 on, for a drive that was steady before. */
    double[][] watts(String kind, DoubleUnaryOperator volts, int count) {
        Complex_F64[][] sent = new Complex_F64[LINES][SETTLING + count];
        Complex_F64[] factors = new Complex_F64[LINES];
        Arrays.setAll(
                factors,
                line -> turned(Math.pow(10, -LOSS_DB / 20), phases[line] + TURN * Links.CARRIER * steps[line] * STEP));
        double[][] watts = new double[DETECTORS][count];
        Complex_F64[] inputs = new Complex_F64[LINES];
        for (int now = 0; now < SETTLING + count; now++) {
            for (int line = 0; line < LINES; line++) {
                inputs[targets[line]] =
                        now < steps[line] ? new Complex_F64() : sent[line][now - steps[line]].times(factors[line]);
            }
            for (int detector = 0; detector < DETECTORS && now >= SETTLING; detector++) {
                watts[detector][now - SETTLING] = Links.WATTS * inputs[detector].getMagnitude2();
            }
            double angle = Math.PI * volts.applyAsDouble(Math.max(0, now - SETTLING) * STEP) / 4;
            inputs[0] = kind.equals("phase") ? turned(1, angle) : new Complex_F64(Math.sin(Math.PI / 4 + angle / 2), 0);
            inputs[1] = new Complex_F64();
            for (int line = 0; line < LINES; line++) {
                double coupling = couplings[line / 2];
                sent[line][now] = inputs[line]
                        .times(new Complex_F64(Math.sqrt(1 - coupling), 0))
                        .plus(inputs[line ^ 1].times(new Complex_F64(0, Math.sqrt(coupling))));
            }
        }
        return watts;
    }

    private static Complex_F64 turned(double size, double angle) {
        return new Complex_F64(size * Math.cos(angle), size * Math.sin(angle));
    }

    /** Integrates the differential equation of a Bessel filter of order four, by many of Euler's steps. */
    static double[] filtered(double[] watts, double bandwidth) {
        int parts = 100;
        double h = STEP / parts * TURN * bandwidth / 2.1139176749;
        double[] state = {watts[0], 0, 0, 0};
        double[] result = watts.clone();
        for (int at = 1; at < watts.length; at++) {
            for (int part = 0; part < parts; part++) {
                double input = watts[at - 1] + (watts[at] - watts[at - 1]) * (part + 0.5) / parts;
                double fourth = 105 * (input - state[0] - state[1]) - 45 * state[2] - 10 * state[3];
                for (int order = 0; order < 4; order++) {
                    state[order] += h * (order < 3 ? state[order + 1] : fourth);
                }
            }
            result[at] = state[0];
        }
        return result;
    }
}

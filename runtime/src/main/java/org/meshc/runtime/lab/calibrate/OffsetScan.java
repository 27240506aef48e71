package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.math.Vectors;

/**
 * Looks beyond a minimum, one part at a time. The light that passes an arm is {@code −i ∂E/∂θ}, so one adjoint solve gives
 * every reading for any other phases of that part (the Born approximation, exact where light passes it once). Each part is
 * tried on a grid of offsets, with its heaters as strong as the table says, or with one of them dead.
 */
record OffsetScan(MeasuredSweep sweep, Estimate estimate, Residuals residuals) {
    private static final int POINTS = 8;
    private static final double STEP = Phases.FULL_TURN / POINTS;
    private static final double STEP_COSINE = Math.cos(STEP);
    private static final double STEP_SINE = Math.sin(STEP);
    private static final int MAX_READINGS = 12_000;

    /** A heater whose strength is further from the table's has died, or has been fitted wrongly. */
    private static final double LIKELY_GAIN = 0.3;

    /** One part's heaters, and the gains with which they are tried. */
    private record Candidate(int[] heaters, double[] gains) {}

    /**
     * Other offsets and gains for one part.
     *
     * @param improvement by how much it should lower the sum of the relative residuals
     */
    record Jump(int[] heaters, double[] gains, double[] turns, double improvement) {
        static final Comparator<Jump> BEST_FIRST =
                Comparator.comparingDouble(Jump::improvement).reversed();

        Estimate from(Estimate estimate) {
            double[] values = estimate.values().clone();
            for (int arm = 0; arm < heaters.length; arm++) {
                values[estimate.phase(heaters[arm])] += turns[arm];
                values[estimate.gain(heaters[arm])] = gains[arm];
            }
            return estimate.with(values);
        }

        boolean resetsGain(Estimate estimate) {
            return Arrays.stream(heaters).mapToDouble(estimate::gainOf).anyMatch(gain -> likelyGain(gain) != gain);
        }
    }

    private static double likelyGain(double gain) {
        return Math.abs(gain - 1) < LIKELY_GAIN ? gain : 1;
    }

    /** Each part's best jump, with the most promising first. */
    List<Jump> jumps() {
        return scan(drivenParts().map(heaters -> candidate(heaters, -1)).toList());
    }

    /** The best jump for each heater, if that heater is dead. */
    List<Jump> jumpsToDeadHeaters() {
        return scan(drivenParts()
                .flatMap(heaters -> Arrays.stream(heaters).mapToObj(dead -> candidate(heaters, dead)))
                .toList());
    }

    private Stream<int[]> drivenParts() {
        return IntStream.range(0, sweep.rig().wiring().tunableParts())
                .mapToObj(sweep.rig().heaters()::on)
                .filter(heaters -> sweep.table().drives(heaters[0]));
    }

    private Candidate candidate(int[] heaters, int dead) {
        IntToDoubleFunction gain = heater -> heater == dead ? 0 : likelyGain(estimate.gainOf(heater));
        return new Candidate(heaters, Arrays.stream(heaters).mapToDouble(gain).toArray());
    }

    private List<Jump> scan(List<Candidate> parts) {
        int stride = 1 + sweep.readings() / MAX_READINGS;
        CoherentModel model = new CoherentModel(sweep, estimate);
        double[][] grids =
                model.sumOverFields(stride, new int[0], parts.size(), POINTS * POINTS, (frame, output, pairs, sums) -> {
                    for (int part = 0; part < parts.size(); part++) {
                        add(frame, output, pairs, parts.get(part), sums[part]);
                    }
                });
        List<Jump> jumps = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            double[] grid = grids[part];
            int best = Vectors.argMax(grid);
            double[] turns = {STEP * Math.floorDiv(best, POINTS), STEP * (best % POINTS)};
            jumps.add(new Jump(parts.get(part).heaters, parts.get(part).gains, turns, grid[best]));
        }

        jumps.sort(Jump.BEST_FIRST);
        return jumps;
    }

    /** Adds by how much one reading's relative residual would fall, at each point of one part's grid. */
    private void add(int frame, int output, double[] pairs, Candidate part, double[] grid) {
        double weight = 1 / residuals.level(frame, output);
        double now = Math.abs(residuals.residual(frame, output));
        double restReal = pairs[pairs.length - 2];
        double restImaginary = pairs[pairs.length - 1];
        double[][] turned = new double[2][2 * POINTS];
        for (int arm = 0; arm < part.heaters.length; arm++) {
            int heater = part.heaters[arm];
            restReal -= pairs[2 * heater + 1];
            restImaginary += pairs[2 * heater];
            double reset = (part.gains[arm] - estimate.gainOf(heater)) * sweep.drives()[frame][heater];
            turn(pairs[2 * heater + 1], -pairs[2 * heater], reset, turned[arm]);
        }
        for (int point = 0; point < grid.length; point++) {
            int first = 2 * (point / POINTS);
            int second = 2 * (point % POINTS);
            double real = restReal + turned[0][first] + turned[1][second];
            double imaginary = restImaginary + turned[0][first + 1] + turned[1][second + 1];
            grid[point] +=
                    weight * (now - Math.abs(sweep.residual(frame, output, real * real + imaginary * imaginary)));
        }
    }

    /** Overwrites the pairs with a field that is turned by this phase, and then by each step of the grid. */
    private static void turn(double real, double imaginary, double phase, double[] pairs) {
        pairs[0] = phase == 0 ? real : real * Math.cos(phase) - imaginary * Math.sin(phase);
        pairs[1] = phase == 0 ? imaginary : real * Math.sin(phase) + imaginary * Math.cos(phase);
        for (int at = 2; at < pairs.length; at += 2) {
            pairs[at] = pairs[at - 2] * STEP_COSINE - pairs[at - 1] * STEP_SINE;
            pairs[at + 1] = pairs[at - 2] * STEP_SINE + pairs[at - 1] * STEP_COSINE;
        }
    }
}

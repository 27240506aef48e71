package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/**
 * Looks beyond a minimum, one part at a time. The light that passes an arm is {@code −i ∂E/∂θ}, so one adjoint solve
 * gives every reading for any other phases of that part (the Born approximation, exact where light passes it once).
 * Each part is tried on a grid of offsets, with its heaters as strong as the table says.
 */
final class PartScan {
    private static final int STOPS = 8;
    private static final int MAX_READINGS = 12_000;

    /** A heater whose strength is further from the table's has died, or has been fitted wrongly. */
    private static final double LIKELY_GAIN = 0.3;

    /**
     * Other offsets for one part.
     *
     * @param relief by how much it should lower the sum of the relative residuals
     */
    record Jump(int[] heaters, double[] turns, double relief) {
        Estimate from(Estimate estimate) {
            Estimate moved = estimate.with(estimate.values.clone());
            for (int arm = 0; arm < heaters.length; arm++) {
                moved.values[estimate.phase(heaters[arm])] += turns[arm];
                moved.values[estimate.gain(heaters[arm])] = likelyGain(estimate, heaters[arm]);
            }
            return moved;
        }

        boolean revives(Estimate estimate) {
            return Arrays.stream(heaters)
                    .anyMatch(heater -> likelyGain(estimate, heater) != estimate.values[estimate.gain(heater)]);
        }
    }

    private final MeasuredSweep sweep;
    private final Estimate estimate;
    private final Residuals residuals;
    private final int[][] parts;
    private final double[] cosines = new double[STOPS];
    private final double[] sines = new double[STOPS];

    PartScan(MeasuredSweep sweep, Estimate estimate, Residuals residuals) {
        this.sweep = sweep;
        this.estimate = estimate;
        this.residuals = residuals;
        parts = IntStream.range(0, sweep.rig().wiring().tunableParts())
                .mapToObj(sweep.rig().heaters()::on)
                .filter(heaters -> sweep.table().drives(heaters[0]))
                .toArray(int[][]::new);
        Arrays.setAll(cosines, stop -> Math.cos(angle(stop)));
        Arrays.setAll(sines, stop -> Math.sin(angle(stop)));
    }

    private static double angle(int stop) {
        return Phases.FULL_TURN * stop / STOPS;
    }

    private static double likelyGain(Estimate estimate, int heater) {
        double gain = estimate.values[estimate.gain(heater)];
        return Math.abs(gain - 1) < LIKELY_GAIN ? gain : 1;
    }

    /** Each part's best jump, with the most promising first. */
    List<Jump> jumps() {
        int stride = 1 + sweep.readings() / MAX_READINGS;
        List<int[]> blocks = CoherentModel.blocks(IntStream.range(0, sweep.frames())
                .filter(frame -> frame % stride == 0)
                .toArray());
        CoherentModel coherent = new CoherentModel(sweep, estimate);
        double[][] reliefs = new double[parts.length][STOPS * STOPS];
        Parallel.stream(
                blocks.size(),
                () -> new double[parts.length][STOPS * STOPS],
                (sums, block) -> {
                    Arrays.stream(sums).forEach(row -> Arrays.fill(row, 0));
                    coherent.trace(
                            blocks.get(block), (frame, output, field, arms) -> add(frame, output, field, arms, sums));
                    return sums;
                },
                sums -> IntStream.range(0, parts.length)
                        .forEach(part -> Vectors.addScaled(reliefs[part], 1, sums[part])));
        return IntStream.range(0, parts.length)
                .mapToObj(part -> best(parts[part], reliefs[part]))
                .sorted(Comparator.comparingDouble(Jump::relief).reversed())
                .toList();
    }

    private static Jump best(int[] heaters, double[] reliefs) {
        int best = IntStream.range(0, reliefs.length)
                .reduce((leader, other) -> reliefs[other] > reliefs[leader] ? other : leader)
                .orElseThrow();
        return new Jump(heaters, new double[] {angle(best / STOPS), angle(best % STOPS)}, reliefs[best]);
    }

    private void add(int frame, int output, double[] field, double[] arms, double[][] sums) {
        double weight = 1 / residuals.level(frame, output);
        double now = Math.abs(residuals.residual(frame, output));
        for (int part = 0; part < parts.length; part++) {
            double restReal = field[0];
            double restImaginary = field[1];
            double[][] turned = new double[2][2 * STOPS];
            for (int arm = 0; arm < parts[part].length; arm++) {
                int heater = parts[part][arm];
                restReal -= arms[2 * heater];
                restImaginary -= arms[2 * heater + 1];
                turn(arms, heater, frame, turned[arm]);
            }
            for (int first = 0; first < STOPS; first++) {
                for (int second = 0; second < STOPS; second++) {
                    double real = restReal + turned[0][2 * first] + turned[1][2 * second];
                    double imaginary = restImaginary + turned[0][2 * first + 1] + turned[1][2 * second + 1];
                    sums[part][STOPS * first + second] += weight
                            * (now - Math.abs(sweep.residual(frame, output, real * real + imaginary * imaginary)));
                }
            }
        }
    }

    /** Overwrites the pairs with the light by way of one arm, at each stop. */
    private void turn(double[] arms, int heater, int frame, double[] pairs) {
        double revival =
                (likelyGain(estimate, heater) - estimate.values[estimate.gain(heater)]) * sweep.drives()[frame][heater];
        double cosine = revival == 0 ? 1 : Math.cos(revival);
        double sine = revival == 0 ? 0 : Math.sin(revival);
        double real = arms[2 * heater] * cosine - arms[2 * heater + 1] * sine;
        double imaginary = arms[2 * heater] * sine + arms[2 * heater + 1] * cosine;
        for (int stop = 0; stop < STOPS; stop++) {
            pairs[2 * stop] = real * cosines[stop] - imaginary * sines[stop];
            pairs[2 * stop + 1] = real * sines[stop] + imaginary * cosines[stop];
        }
    }
}

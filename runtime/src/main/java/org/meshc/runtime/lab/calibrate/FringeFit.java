package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.task.Parallel;

/**
 * The second stage: each part's common phase. What the mean powers leave unexplained is interference, and correlating
 * it with one diamond's fringe gives the sum of the common phases round that diamond. The other fringes average out.
 */
final class FringeFit {

    /** A heater with less of the table's strength does not work. */
    static final double DEAD_GAIN = 0.25;

    private final MeasuredSweep sweep;
    private final IncoherentModel incoherent;
    private final Estimate estimate;
    private final Wiring wiring;
    private final List<Scattering> states;

    FringeFit(MeasuredSweep sweep, IncoherentModel incoherent, Estimate estimate) {
        this.sweep = sweep;
        this.incoherent = incoherent;
        this.estimate = estimate;
        Rig rig = sweep.rig();
        wiring = rig.wiring();
        Crosstalk crosstalk = estimate.crosstalk(sweep.table());
        states = Arrays.stream(sweep.drives())
                .map(drives ->
                        new Scattering(rig.open().with(rig.heaters().settings(estimate.phases(drives, crosstalk)))))
                .toList();
    }

    /** Adds the common phases to the estimate. */
    void run() {
        Map<Map<Integer, Integer>, List<Interferometer>> groups = IntStream.range(0, wiring.terminals())
                .boxed()
                .flatMap(wave -> Interferometer.from(sweep.rig().flow(), wave).stream())
                .filter(interferometer -> isKnown(interferometer.one()) && isKnown(interferometer.other()))
                .map(interferometer -> interferometer.upright(wiring))
                .collect(Collectors.groupingBy(
                        interferometer -> interferometer.windings(wiring), LinkedHashMap::new, Collectors.toList()));
        List<List<Interferometer>> alike = List.copyOf(groups.values());

        double[] angles = AngleSystem.solve(
                wiring.tunableParts(), Parallel.map(alike.size(), index -> measure(alike.get(index))));
        Heaters heaters = sweep.rig().heaters();
        for (int heater = 0; heater < heaters.count(); heater++) {
            estimate.values[estimate.phase(heater)] += angles[heaters.partOf(heater)];
        }
    }

    static boolean isStuck(Estimate estimate, int cell) {
        return Math.abs(estimate.values[estimate.gain(2 * cell)]) < DEAD_GAIN
                && Math.abs(estimate.values[estimate.gain(2 * cell + 1)]) < DEAD_GAIN;
    }

    /** Whether a cell sends most of its light across, with its heaters at their mean power. */
    static boolean isMostlyCross(Estimate estimate, int cell) {
        return Math.cos(estimate.values[estimate.phase(2 * cell)] - estimate.values[estimate.phase(2 * cell + 1)]) > 0;
    }

    /** Mean powers do not give the sign between the two ways through a stuck cell, so only its stronger way is used. */
    private boolean isKnown(List<Integer> path) {
        return IntStream.range(1, path.size()).allMatch(step -> {
            int part = wiring.partOf(path.get(step));
            boolean crosses = incoherent.crosses(passage(path, step));
            return part >= wiring.cells() || !isStuck(estimate, part) || crosses == isMostlyCross(estimate, part);
        });
    }

    private int passage(List<Integer> path, int step) {
        return wiring.passages().between(wiring.mate(path.get(step - 1)), path.get(step));
    }

    /** Correlates with diamonds that all have the same windings. */
    private Fringe measure(List<Interferometer> diamonds) {
        double[] real = new double[sweep.frames()];
        double[] imaginary = new double[sweep.frames()];
        for (Interferometer interferometer : diamonds) {
            double[][] one = field(interferometer.one());
            double[][] other = field(interferometer.other());
            double[] powers = incoherent.powers[interferometer.one().get(0)];
            double[] slopes = incoherent
                    .slopes[interferometer.one().get(interferometer.one().size() - 1)];
            for (int frame = 0; frame < real.length; frame++) {
                double weight = -powers[frame] * slopes[frame];
                real[frame] += weight * (one[0][frame] * other[0][frame] + one[1][frame] * other[1][frame]);
                imaginary[frame] += weight * (one[0][frame] * other[1][frame] - one[1][frame] * other[0][frame]);
            }
        }
        double sumReal = Arrays.stream(real).sum();
        double sumImaginary = Arrays.stream(imaginary).sum();
        double noise = Math.sqrt(IntStream.range(0, real.length)
                        .mapToDouble(frame -> real[frame] * real[frame] + imaginary[frame] * imaginary[frame])
                        .sum()
                / 2);
        return new Fringe(
                diamonds.get(0).windings(wiring),
                Math.atan2(sumImaginary, sumReal),
                noise > 0 ? Math.hypot(sumReal, sumImaginary) / noise : 0);
    }

    /** The real and the imaginary part of a path's factor in each frame. */
    private double[][] field(List<Integer> path) {
        double amplitude = 1;
        double phase = 0;
        for (int wave : path.subList(1, path.size())) {
            amplitude *= Math.sqrt(incoherent.passed(wiring.partOf(wave), estimate));
            phase += wiring.part(wiring.partOf(wave)).guide().phase(sweep.rig().wavelength());
        }
        double[][] field = new double[2][sweep.frames()];
        Arrays.fill(field[0], amplitude * Math.cos(phase));
        Arrays.fill(field[1], amplitude * Math.sin(phase));
        for (int step = 1; step < path.size(); step++) {
            int passage = passage(path, step);
            for (int frame = 0; frame < sweep.frames(); frame++) {
                Scattering state = states.get(frame);
                double real = field[0][frame] * state.real(passage) - field[1][frame] * state.imaginary(passage);
                field[1][frame] = field[0][frame] * state.imaginary(passage) + field[1][frame] * state.real(passage);
                field[0][frame] = real;
            }
        }
        return field;
    }
}

package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/**
 * The second stage: each part's common phase. What the mean powers leave unexplained is interference, and correlating it
 * with one interferometer's fringe gives the sum of the common phases round that interferometer. The other fringes average
 * out.
 */
final class FringeFit {
    private final MeasuredSweep sweep;
    private final IncoherentModel incoherent;
    private final Estimate estimate;
    private final Wiring wiring;
    private final List<Scattering> states;

    FringeFit(MeasuredSweep sweep, IncoherentModel incoherent, Estimate estimate) {
        this.sweep = sweep;
        this.incoherent = incoherent;
        this.estimate = estimate;
        wiring = sweep.rig().wiring();
        CoherentModel model = new CoherentModel(sweep, estimate);
        states = IntStream.range(0, sweep.frames()).mapToObj(model::scattering).toList();
    }

    /** Adds the common phases to the estimate. */
    void run() {
        Map<Map<Integer, Integer>, List<Interferometer>> byWindings = new LinkedHashMap<>();
        for (int wave = 0; wave < wiring.terminals(); wave++) {
            for (Interferometer found : Interferometer.from(sweep.rig(), wave)) {
                if (isKnown(found.one()) && isKnown(found.other())) {
                    byWindings
                            .computeIfAbsent(found.windings(), key -> new ArrayList<>())
                            .add(found);
                }
            }
        }
        List<List<Interferometer>> groups = List.copyOf(byWindings.values());
        double[] angles =
                Fringe.solve(wiring.tunableParts(), Parallel.map(groups.size(), at -> measure(groups.get(at))));
        for (int heater = 0; heater < estimate.heaters(); heater++) {
            estimate.values()[estimate.phase(heater)] +=
                    angles[sweep.rig().heaters().partOf(heater)];
        }
    }

    /** Mean powers do not give the sign between the two ways through a stuck cell, so only its stronger way is used. */
    private boolean isKnown(List<Integer> path) {
        return IntStream.range(1, path.size()).allMatch(step -> {
            int part = wiring.partOf(path.get(step));
            boolean crosses = incoherent.crosses(passage(path, step));
            return part >= wiring.cells() || !estimate.isStuck(part) || crosses == estimate.isMostlyCross(part);
        });
    }

    private int passage(List<Integer> path, int step) {
        return wiring.passages().between(wiring.mate(path.get(step - 1)), path.get(step));
    }

    /** Correlates with interferometers that all have the same windings. */
    private Fringe measure(List<Interferometer> group) {
        double[] real = new double[sweep.frames()];
        double[] imaginary = new double[sweep.frames()];
        for (Interferometer each : group) {
            double[][] one = field(each.one());
            double[][] other = field(each.other());
            double[] powers = incoherent.powers[each.one().get(0)];
            double[] adjoints = incoherent.adjoints[each.one().get(each.one().size() - 1)];
            for (int frame = 0; frame < real.length; frame++) {
                double weight = -powers[frame] * adjoints[frame];
                real[frame] += weight * (one[0][frame] * other[0][frame] + one[1][frame] * other[1][frame]);
                imaginary[frame] += weight * (one[0][frame] * other[1][frame] - one[1][frame] * other[0][frame]);
            }
        }
        double sumReal = Arrays.stream(real).sum();
        double sumImaginary = Arrays.stream(imaginary).sum();
        double noise = Math.sqrt((Vectors.dot(real, real) + Vectors.dot(imaginary, imaginary)) / 2);
        double significance = noise > 0 ? Math.hypot(sumReal, sumImaginary) / noise : 0;
        return new Fringe(group.get(0).windings(), Math.atan2(sumImaginary, sumReal), significance);
    }

    /** The real and the imaginary part of a path's factor in each frame. */
    private double[][] field(List<Integer> path) {
        double amplitude = 1;
        double phase = 0;
        for (int wave : path.subList(1, path.size())) {
            amplitude *= Math.sqrt(incoherent.passed(wiring.partOf(wave), estimate));
            phase += wiring.guideAt(wave).phase(sweep.rig().wavelength());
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

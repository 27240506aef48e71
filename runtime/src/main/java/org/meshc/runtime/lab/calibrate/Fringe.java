package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.math.PhaseSystem;
import org.meshc.runtime.math.Vectors;

/**
 * What interference says about the common phases round an interferometer.
 *
 * @param windings how many times each part's common phase counts
 * @param phase their sum, up to whole turns
 * @param significance the fringe's strength, over its noise
 */
record Fringe(Map<Integer, Integer> windings, double phase, double significance) {
    /** How many values round the circle are tried for the error of a fringe. */
    private static final int GRID_POINTS = 16;

    /**
     * The common phases of the parts that suit these fringes best. Each fringe is an equation with an unknown error of
     * its own. The first solution leaves the errors to the least significant fringes. Then each other fringe is tried as
     * the wrong one, by coordinate ascent on the likelihood, in which many faint fringes can outweigh a clearer one.
     */
    static double[] solve(int parts, List<Fringe> fringes) {
        List<Fringe> clearestFirst = new ArrayList<>(fringes);
        clearestFirst.removeIf(fringe -> !(fringe.significance > 0));
        clearestFirst.sort(Comparator.comparingDouble(Fringe::significance).reversed());
        // The parts' phases come first, and the error of the clearest fringe last.
        int unknowns = parts + clearestFirst.size();
        PhaseSystem system = new PhaseSystem(unknowns);
        for (int rank = 0; rank < clearestFirst.size(); rank++) {
            PhaseSystem.Equation equation = new PhaseSystem.Equation(clearestFirst.get(rank).phase);
            clearestFirst.get(rank).windings.forEach((part, winding) -> equation.plus(winding, part));
            system.add(equation.plus(1, unknowns - 1 - rank));
        }
        List<double[]> moves = new ArrayList<>();
        for (int error = unknowns - 1; error >= parts; error--) {
            moves.addAll(moves(system, error, parts));
        }
        double[] best = Arrays.copyOf(system.solve(), parts);
        double likelihood = logLikelihood(best, fringes);
        for (double before = Double.NEGATIVE_INFINITY; likelihood > before + 1; ) {
            before = likelihood;
            for (double[] move : moves) {
                double[] trial = best.clone();
                Vectors.addScaled(trial, 1, move);
                double other = logLikelihood(trial, fringes);
                if (other > likelihood + 1e-6) {
                    best = trial;
                    likelihood = other;
                }
            }
        }
        return best;
    }

    /** The changes to the parts' phases that give one fringe's error each of its other values. */
    private static List<double[]> moves(PhaseSystem system, int error, int parts) {
        long count = system.choices(error) == 0 ? GRID_POINTS : system.choices(error);
        double[] direction = count == 1 ? new double[0] : Arrays.copyOf(system.direction(error), parts);
        DoubleStream turns = LongStream.range(1, count).mapToDouble(point -> Phases.FULL_TURN * point / count);
        return turns.mapToObj(turn ->
                        Arrays.stream(direction).map(rate -> rate * turn).toArray())
                .toList();
    }

    /** That of a von Mises distribution for each fringe, up to a constant. */
    private static double logLikelihood(double[] angles, List<Fringe> fringes) {
        double total = 0;
        for (Fringe fringe : fringes) {
            double miss = fringe.phase;
            for (Map.Entry<Integer, Integer> winding : fringe.windings.entrySet()) {
                miss -= winding.getValue() * angles[winding.getKey()];
            }
            total += fringe.significance * fringe.significance * Math.cos(miss);
        }
        return total;
    }
}

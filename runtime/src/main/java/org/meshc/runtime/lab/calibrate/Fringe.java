package org.meshc.runtime.lab.calibrate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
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
        int error = parts + clearestFirst.size();
        PhaseSystem system = new PhaseSystem(error);
        for (Fringe fringe : clearestFirst) {
            PhaseSystem.Equation equation = new PhaseSystem.Equation(fringe.phase).plus(1, --error);
            fringe.windings.forEach((part, winding) -> equation.plus(winding, part));
            system.add(equation);
        }
        List<double[]> moves = new ArrayList<>();
        for (error = parts + clearestFirst.size() - 1; error >= parts; error--) {
            long count = system.choices(error) == 0 ? GRID_POINTS : system.choices(error);
            double[] direction = count == 1 ? new double[0] : system.direction(error);
            for (int point = 1; point < count; point++) {
                double[] move = new double[parts];
                Vectors.addScaled(move, Phases.FULL_TURN * point / count, direction);
                moves.add(move);
            }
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

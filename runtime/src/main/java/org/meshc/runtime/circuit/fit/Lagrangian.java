package org.meshc.runtime.circuit.fit;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.optimize.Objective;

/**
 * A specification as one smooth cost: its goal, and an augmented Lagrangian term for each bound. Each smooth figure is shifted
 * by its last difference from the exact one, so that the exact figures converge on their bounds. One thread uses it.
 */
public final class Lagrangian implements Objective {
    /** How far inside its bound a figure is aimed, in units of its scale. */
    public static final double FIRST_MARGIN = 2e-3;

    /** The weight of a missed bound in the merit. */
    private static final double MERIT_PENALTY = 10;

    private final Tunable tunable;
    private final List<Requirement.Bound> bounds;
    private final SampledFields fields;
    /** Those of the bounds, and last that of the goal. */
    private final List<FigureOfMerit> exact;

    private final List<SmoothFigure> figures;
    private final double[] multipliers;
    private final double[] shifts;
    /** 0 where there is no goal. */
    private final double goalWeight;

    private double margin = FIRST_MARGIN;
    private double sharpness = 1;
    private double penalty = 1;
    private long evaluations;

    /** Takes the analysis of the circuit as it stands. */
    public Lagrangian(Tunable tunable, Analysis analysis, Specification specification) {
        this.tunable = tunable;
        bounds = specification.bounds();
        fields = new SampledFields(tunable.circuit(), tunable.variables());
        exact = specification.figures();
        figures = exact.stream().map(figure -> figure.smooth(analysis, fields)).toList();
        multipliers = new double[bounds.size()];
        shifts = new double[figures.size()];
        goalWeight = specification.goal().isEmpty()
                ? 0
                : specification.direction() / figures.get(bounds.size()).scale();
    }

    /** Sets how sharply extremes are taken, for each decibel, and the penalty on a missed bound. */
    public void tighten(double newSharpness, double newPenalty) {
        sharpness = newSharpness;
        penalty = newPenalty;
    }

    void widenMargin(double by) {
        margin += by;
    }

    long evaluations() {
        return evaluations;
    }

    @Override
    public Evaluation at(double[] point) {
        double[] values = values(point);
        double cost = 0;
        for (int index = 0; index < bounds.size(); index++) {
            Requirement.Bound bound = bounds.get(index);
            double force = nextMultiplier(index, values[index]);
            cost += force * force / (2 * penalty);
            figures.get(index)
                    .addWeights(
                            force * (bound.isUpper() ? 1 : -1) / bound.figure().scale(bound.limit()));
        }
        if (goalWeight != 0) {
            // A goal counts from its maximum if it has one, so that the relative tolerance is one on what it lacks.
            double maximum = exact.get(bounds.size()).maximum();
            cost += goalWeight * (values[bounds.size()] - (Double.isFinite(maximum) ? maximum : 0));
            figures.get(bounds.size()).addWeights(goalWeight);
        }
        double[] byVariable = new double[tunable.variables().size()];
        fields.addGradient(byVariable);
        return new Evaluation(point, cost, tunable.pullBack(point, byVariable));
    }

    private double[] values(double[] point) {
        evaluations++;
        fields.solve(tunable.at(point));
        double[] values = new double[figures.size()];
        Arrays.setAll(values, index -> figures.get(index).value(sharpness) + shifts[index]);
        return values;
    }

    private double nextMultiplier(int bound, double value) {
        return Math.max(0, multipliers[bound] + penalty * (bounds.get(bound).shortfall(value) + margin));
    }

    /** Also gives a merit by which starts can be compared, whatever their multipliers: the goal, plus an L1 penalty. */
    double updateMultipliers(double[] point) {
        double[] values = values(point);
        double missed = 0;
        for (int bound = 0; bound < multipliers.length; bound++) {
            multipliers[bound] = nextMultiplier(bound, values[bound]);
            missed += Math.max(0, bounds.get(bound).shortfall(values[bound]));
        }
        return (goalWeight != 0 ? goalWeight * values[bounds.size()] : 0) + MERIT_PENALTY * missed;
    }

    /** Shifts each figure to what it would be on its samples with no smoothing of the extremes. */
    void alignWithSamples(double[] point) {
        values(point);
        Arrays.setAll(
                shifts,
                index -> figures.get(index).value(1e9) - figures.get(index).value(sharpness));
    }

    /** Adds samples where the exact figures are decided, and shifts each to its exact value. */
    void alignWith(Analysis analysis, double[] point) {
        figures.forEach(figure -> figure.refine(analysis));
        Arrays.fill(shifts, 0);
        double[] values = values(point);
        for (int index = 0; index < shifts.length; index++) {
            double value = exact.get(index).of(analysis).orElseThrow();
            shifts[index] = Double.isFinite(value) ? value - values[index] : 0;
        }
    }

    /** Where the bands are sampled. */
    public double[] wavelengths() {
        return fields.wavelengths();
    }
}

package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Mismatch;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.optimize.Objective;

/**
 * A specification as one smooth cost: its goal, and an augmented Lagrangian term for each bound. Each smooth figure is
 * shifted by what it last differed from the true one, so that it is the true figures that come to meet their bounds. One
 * thread uses it.
 */
public final class Lagrangian implements Objective {
    /** How far inside its bound a figure is aimed, in units of its scale. */
    public static final double FIRST_MARGIN = 2e-3;

    private static final double PRICE = 10;

    private final Tunable tunable;
    private final Specification specification;
    private final List<Requirement.Bound> bounds;
    private final List<SampledFields> groups = new ArrayList<>();
    private final List<SmoothFigure> figures;
    private final double[] multipliers;
    private final double[] shifts;
    private final double goalScale;

    private double margin = FIRST_MARGIN;
    private double sharpness = 1;
    private double penalty = 1;
    private long evaluations;

    /** Takes the analysis of the circuit as it stands. */
    public Lagrangian(Tunable tunable, Analysis analysis, Specification specification) {
        this.tunable = tunable;
        this.specification = specification;
        this.bounds = specification.bounds();
        groups.add(new SampledFields(tunable.circuit(), tunable.variables()));
        this.figures = specification.figures().stream()
                .map(figure -> smooth(figure, analysis))
                .toList();
        this.multipliers = new double[bounds.size()];
        this.shifts = new double[figures.size()];
        this.goalScale = specification
                .goal()
                .map(goal -> (goal.maximise() ? -1 : 1)
                        / Specification.scale(
                                goal.figure(),
                                figures.get(bounds.size()) instanceof SmoothBandFigure band ? band.scale() : 0.99))
                .orElse(0.0);
    }

    private SmoothFigure smooth(FigureOfMerit figure, Analysis analysis) {
        Circuit circuit = tunable.circuit();
        if (figure instanceof BandFigure band) {
            return new SmoothBandFigure(band, circuit, groups.get(0));
        }
        if (figure instanceof Mismatch mismatch) {
            return new SmoothMismatch(mismatch, circuit, groups.get(0));
        }
        if (figure != Requirement.Figure.FIDELITY) {
            return new SmoothBudget((Requirement.Figure) figure, circuit, groups.get(0));
        }
        List<SmoothFidelity.Block> blocks = new ArrayList<>();
        for (UnitaryTarget.Realised unitary : analysis.unitaries()) {
            groups.add(new SampledFields(unitary.target().cutFrom(circuit), tunable.variables()));
            blocks.add(SmoothFidelity.Block.of(unitary.target(), groups.get(groups.size() - 1)));
        }
        return new SmoothFidelity(blocks);
    }

    /** Sets how sharply extremes are taken, for each decibel, and how hard a missed bound is punished. */
    public void tighten(double newSharpness, double newPenalty) {
        sharpness = newSharpness;
        penalty = newPenalty;
    }

    void aimFurtherInside(double by) {
        margin += by;
    }

    long evaluations() {
        return evaluations;
    }

    @Override
    public Evaluation at(double[] angles) {
        double[] values = values(angles);
        double cost = 0;
        for (int index = 0; index < bounds.size(); index++) {
            Requirement.Bound bound = bounds.get(index);
            double pressure = pressure(index, values[index]);
            cost += pressure * pressure / (2 * penalty);
            figures.get(index)
                    .addWeights(
                            pressure * (bound.isUpper() ? 1 : -1) / Specification.scale(bound.figure(), bound.limit()));
        }
        if (specification.goal().isPresent()) {
            // A fidelity counts from 1, so that the search's relative tolerance is one on what it lacks.
            boolean share = specification.goal().get().figure().measure() == FigureOfMerit.Measure.SHARE;
            cost += goalScale * (values[bounds.size()] - (share ? 1 : 0));
            figures.get(bounds.size()).addWeights(goalScale);
        }
        double[] byVariable = new double[tunable.variables().size()];
        groups.forEach(group -> group.addGradient(byVariable));
        return new Evaluation(angles, cost, tunable.pullBack(angles, byVariable));
    }

    private double[] values(double[] angles) {
        evaluations++;
        // Parts keep their numbers and passages when a circuit is cut, and its ports have none, so one state serves
        // all.
        Circuit state = tunable.at(angles);
        groups.forEach(group -> group.solve(state));
        double[] values = new double[figures.size()];
        Arrays.setAll(values, index -> figures.get(index).value(sharpness) + shifts[index]);
        return values;
    }

    private double pressure(int bound, double value) {
        return Math.max(0, multipliers[bound] + penalty * (Specification.shortfall(bounds.get(bound), value) + margin));
    }

    /**
     * Moves the multipliers by what each bound is missed at these values. Gives a merit by which starts can be compared,
     * whatever their multipliers: the goal, and a fixed price for each unit that is missed.
     */
    double updateMultipliers(double[] angles) {
        double[] values = values(angles);
        Arrays.setAll(multipliers, bound -> pressure(bound, values[bound]));
        return (values.length > bounds.size() ? goalScale * values[bounds.size()] : 0)
                + PRICE
                        * IntStream.range(0, bounds.size())
                                .mapToDouble(
                                        bound -> Math.max(0, Specification.shortfall(bounds.get(bound), values[bound])))
                                .sum();
    }

    /** Shifts each figure to what it would be on its samples with no rounding of the extremes. */
    void alignWithSamples(double[] angles) {
        values(angles);
        Arrays.setAll(
                shifts,
                index -> figures.get(index).value(1e9) - figures.get(index).value(sharpness));
    }

    /** Samples where the true figures are decided, and shifts each to its true value. */
    void alignWith(Analysis analysis, double[] angles) {
        figures.forEach(figure -> figure.refine(analysis));
        Arrays.fill(shifts, 0);
        double[] values = values(angles);
        Arrays.setAll(shifts, index -> {
            double exact = specification.figures().get(index).of(analysis).orElseThrow();
            return Double.isFinite(exact) ? exact - values[index] : 0;
        });
    }

    /** Where the bands are sampled. */
    public double[] wavelengths() {
        return groups.get(0).wavelengths();
    }
}

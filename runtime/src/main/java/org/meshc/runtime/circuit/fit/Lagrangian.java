package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.optimize.Objective;

/**
 * The specifications of a device's states as one smooth cost: the goal of its worst state, and an augmented Lagrangian
 * term for each bound. Each smooth figure is shifted by its last difference from the exact one, so that the exact
 * figures converge on their bounds. One thread uses it.
 */
public final class Lagrangian implements Objective {
    /** How far inside its bound a figure is aimed, in units of its scale. */
    public static final double FIRST_MARGIN = 2e-3;

    /** The weight of a missed bound in the merit. */
    private static final double MERIT_PENALTY = 10;

    /** A figure of one state, with its bound unless it is the goal. It costs {@code weight × (value − origin)}. */
    private static final class Item {
        final int state;
        final FigureOfMerit exact;
        final SmoothFigure smooth;
        double weight;
        double origin;
        double shift;
        double multiplier;

        Item(int state, FigureOfMerit exact, SmoothState source) {
            this.state = state;
            this.exact = exact;
            this.smooth = exact.smooth(source);
        }

        double cost(double sharpness) {
            return weight * (smooth.value(sharpness) + shift - origin);
        }
    }

    final List<SmoothState> states = new ArrayList<>();
    private final List<Item> bounds = new ArrayList<>();
    private final List<Item> goals = new ArrayList<>();
    private final Lazy<SmoothYield> chips;
    private double margin = FIRST_MARGIN;
    private double sharpness = 1;
    private double penalty = 1;
    private long evaluations;

    public Lagrangian(List<FitState> fitted) {
        chips = new Lazy<>(() -> new SmoothYield(fitted));
        for (FitState state : fitted) {
            SmoothState source = new SmoothState(state, chips::get);
            for (Requirement.Bound bound : state.specification().bounds()) {
                Item item = new Item(states.size(), bound.figure(), source);
                // A limit of zero says nothing about the figure's scale.
                item.weight = bound.limit() == 0 ? Math.signum(bound.slope()) / item.smooth.scale() : bound.slope();
                item.origin = bound.limit();
                bounds.add(item);
            }
            state.specification().goal().ifPresent(goal -> {
                Item item = new Item(states.size(), goal.figure(), source);
                item.weight =
                        goals.isEmpty() ? state.specification().direction() / item.smooth.scale() : goals.get(0).weight;
                // A goal counts from its maximum if it has one, so that the relative tolerance applies to the gap.
                item.origin =
                        Double.isFinite(goal.figure().maximum()) ? goal.figure().maximum() : 0;
                goals.add(item);
            });
            states.add(source);
        }
    }

    /** Sets how sharply extremes are taken, for each decibel, and the penalty on a missed bound. */
    public void tighten(double newSharpness, double newPenalty) {
        sharpness = newSharpness;
        penalty = newPenalty;
    }

    SmoothYield chips() {
        return chips.get();
    }

    void widenMargin(double by) {
        margin += by;
    }

    long evaluations() {
        return evaluations;
    }

    @Override
    public Evaluation at(double[] point) {
        double cost = cost(point);
        double[] gradient = new double[point.length];
        states.forEach(state -> state.addGradient(state.tunable.pullBack(point), gradient));
        return new Evaluation(point, cost, gradient);
    }

    /** Leaves the weights for the gradient. Where a formula has no value, the cost is infinite. */
    double cost(double[] point) {
        solve(point);
        double cost = 0;
        for (Item bound : bounds) {
            double force = nextMultiplier(bound);
            cost += force * force / (2 * penalty);
            bound.smooth.addWeights(force * bound.weight);
        }
        double[] shares =
                goals.stream().mapToDouble(goal -> goal.cost(sharpness)).toArray();
        cost += goals.isEmpty() ? 0 : SmoothFigure.softMax(shares, sharpness);
        for (int index = 0; index < shares.length; index++) {
            goals.get(index).smooth.addWeights(shares[index] * goals.get(index).weight);
        }
        return Double.isNaN(cost) ? Double.POSITIVE_INFINITY : cost;
    }

    private void solve(double[] point) {
        evaluations++;
        states.forEach(state -> state.solve(point, state.tunable.at(point), UnaryOperator.identity()));
    }

    private double nextMultiplier(Item bound) {
        return Math.max(0, bound.multiplier + penalty * (bound.cost(sharpness) + margin));
    }

    /** Also gives a merit by which starts can be compared, whatever their multipliers: the goal, plus an L1 penalty. */
    double updateMultipliers(double[] point) {
        solve(point);
        double missed = 0;
        for (Item bound : bounds) {
            bound.multiplier = nextMultiplier(bound);
            missed += Math.max(0, bound.cost(sharpness));
        }
        return goals.stream().mapToDouble(goal -> goal.cost(sharpness)).max().orElse(0) + MERIT_PENALTY * missed;
    }

    private Stream<Item> items() {
        return Stream.concat(bounds.stream(), goals.stream());
    }

    /** Shifts each figure to what it would be on its samples with no smoothing of the extremes. */
    void alignWithSamples(double[] point) {
        solve(point);
        items().forEach(item -> item.shift = item.smooth.value(1e9) - item.smooth.value(sharpness));
    }

    /** Adds samples where the exact figures are decided, and shifts each to its exact value. Takes each state's analysis. */
    void alignWith(List<Analysis> analyses, double[] point) {
        items().forEach(item -> item.smooth.refine(analyses.get(item.state)));
        solve(point);
        items().forEach(item -> {
            double value = item.exact.of(analyses.get(item.state)).orElseThrow();
            item.shift = Double.isFinite(value) ? value - item.smooth.value(sharpness) : 0;
        });
    }

    /** Where the bands are sampled. */
    public double[] wavelengths() {
        return states.stream()
                .flatMapToDouble(state -> Arrays.stream(state.fields().wavelengths()))
                .toArray();
    }
}

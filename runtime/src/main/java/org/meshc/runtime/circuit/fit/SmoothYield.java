package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.optimize.Objective;

/**
 * The yield over fixed draws of imperfect chips, with each pass or fail smoothed to a logistic function of the chip's
 * margin (a sample average approximation). A margin counts in units of its spread over the chips. A parameter's error
 * does not depend on the parameter, so the gradient is that at each chip's own values. One thread uses it.
 */
final class SmoothYield implements Objective {
    /** The logistic's width is this share of its margin's spread, divided by the fifth root of the number of chips. */
    private static final double WIDTH = 0.5;

    /** Sharp enough that an extreme is that of its samples. */
    private static final double SHARPNESS = 200;

    /** A chip whose logistic has a smaller slope adds nothing to the gradient. */
    private static final double NEGLIGIBLE = 1e-4;

    private record Condition(Requirement.Bound bound, SmoothFigure figure) {}

    private final List<SmoothState> states = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final double[] widths;
    private List<UnaryOperator<Circuit>> chips = List.of();
    private @Nullable Evaluation last;
    private double share;

    SmoothYield(List<FitState> fitted) {
        for (FitState state : fitted) {
            SmoothState smooth = new SmoothState(state, () -> this);
            states.add(smooth);
            state.specification()
                    .onOneChip()
                    .bounds()
                    .forEach(bound ->
                            conditions.add(new Condition(bound, bound.figure().smooth(smooth))));
        }
        widths = new double[conditions.size()];
    }

    /** Judges these chips from now on, and measures the spreads of their margins at a point. */
    void use(List<UnaryOperator<Circuit>> drawn, double[] point) {
        chips = drawn;
        last = null;
        List<Circuit> asked = asked(point);
        List<double[]> shortfalls =
                chips.stream().map(chip -> shortfalls(point, asked, chip)).toList();
        for (int index = 0; index < widths.length; index++) {
            int condition = index;
            double[] sorted = shortfalls.stream()
                    .mapToDouble(each -> each[condition])
                    .sorted()
                    .toArray();
            double spread = sorted.length == 0 ? 0 : (sorted[sorted.length * 5 / 6] - sorted[sorted.length / 6]) / 2;
            widths[index] = Math.max(1e-6, WIDTH * spread / Math.pow(Math.max(1, chips.size()), 0.2));
        }
    }

    private List<Circuit> asked(double[] point) {
        return states.stream().map(state -> state.tunable.at(point)).toList();
    }

    private double[] shortfalls(double[] point, List<Circuit> asked, UnaryOperator<Circuit> chip) {
        for (int index = 0; index < states.size(); index++) {
            states.get(index).solve(point, asked.get(index), chip);
        }
        double[] shortfalls = new double[conditions.size()];
        Arrays.setAll(
                shortfalls,
                index -> conditions
                        .get(index)
                        .bound
                        .shortfall(conditions.get(index).figure.value(SHARPNESS)));
        return shortfalls;
    }

    /** The share of the chips whose samples meet every bound at a point. */
    double share(double[] point) {
        at(point);
        return share;
    }

    /** Remembers the last point, since each state asks for it. With no chips, the yield is 0. */
    @Override
    public Evaluation at(double[] point) {
        if (last != null && Arrays.equals(last.parameters(), point)) {
            return last;
        }
        List<Circuit> asked = asked(point);
        List<UnaryOperator<double[]>> pullBacks =
                states.stream().map(state -> state.tunable.pullBack(point)).toList();
        double[] gradient = new double[point.length];
        double sum = 0;
        int met = 0;
        for (UnaryOperator<Circuit> chip : chips) {
            double[] passes = shortfalls(point, asked, chip);
            met += Arrays.stream(passes).allMatch(shortfall -> shortfall <= 0) ? 1 : 0;
            Arrays.setAll(passes, index -> 1 / (1 + Math.exp(passes[index] / widths[index])));
            double pass = Arrays.stream(passes).reduce(1, (product, each) -> product * each);
            sum += pass;
            if (pass * (1 - pass) > NEGLIGIBLE) {
                for (int index = 0; index < passes.length; index++) {
                    Condition condition = conditions.get(index);
                    condition.figure.addWeights(
                            -pass * (1 - passes[index]) / widths[index] * condition.bound.slope() / chips.size());
                }
                for (int index = 0; index < states.size(); index++) {
                    states.get(index).addGradient(pullBacks.get(index), gradient);
                }
            }
        }
        share = (double) met / Math.max(1, chips.size());
        last = new Evaluation(point.clone(), sum / Math.max(1, chips.size()), gradient);
        return last;
    }
}

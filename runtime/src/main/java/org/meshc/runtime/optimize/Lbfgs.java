package org.meshc.runtime.optimize;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.Objective.Evaluation;

/**
 * The limited-memory BFGS method, with a backtracking line search.
 *
 * @param firstScale what the first step multiplies the gradient by
 * @param tolerance the search ends when a step cuts the value by less than this share
 */
public record Lbfgs(int maxSteps, double firstScale, double tolerance) {
    private static final int HISTORY = 10;
    private static final double SUFFICIENT_DECREASE = 1e-4;
    private static final double MAX_GROWTH = 1e6;

    private record Curvature(double[] step, double[] change, double product) {}

    public Evaluation minimise(Objective objective, double[] start) {
        return minimise(objective, start, Bounds.open(start.length, Double.POSITIVE_INFINITY));
    }

    /** Within bounds, by the two-metric projection: a parameter at an active bound is left out of the step. */
    public Evaluation minimise(Objective objective, double[] start, Bounds bounds) {
        Run run = begin(objective, start, bounds);
        while (!run.isOver()) {
            run.step();
        }
        return run.point();
    }

    /** The same search, for a caller that takes it step by step. */
    public Run begin(Objective objective, double[] start, Bounds bounds) {
        return new Run(objective, objective.at(start), bounds);
    }

    /** The state of one search. */
    public final class Run {
        private final Objective objective;
        private final Bounds bounds;
        private final Deque<Curvature> history = new ArrayDeque<>();
        private Evaluation point;
        private int left = maxSteps;
        private double gradientScale = firstScale;

        private Run(Objective objective, Evaluation point, Bounds bounds) {
            this.objective = objective;
            this.point = point;
            this.bounds = bounds;
        }

        public Evaluation point() {
            return point;
        }

        public boolean isOver() {
            return left <= 0;
        }

        public void step() {
            left--;
            double[] direction =
                    direction(bounds.projected(point, point.gradient()), List.copyOf(history), gradientScale);
            Evaluation next = lineSearch(objective, point, bounds.projected(point, direction), bounds);
            if (point.value() - next.value() > tolerance * Math.abs(next.value())) {
                remember(next);
                // With no curvature to size them, steps grow, or the search would creep away from a maximum.
                gradientScale = history.isEmpty() ? Math.min(MAX_GROWTH * firstScale, 4 * gradientScale) : firstScale;
                point = next;
            } else if (next.value() < point.value() || history.isEmpty()) {
                point = next;
                left = 0;
            } else {
                history.clear();
            }
        }

        private void remember(Evaluation next) {
            double[] step = plus(next.parameters(), -1, point.parameters());
            double[] change = bounds.projected(next, plus(next.gradient(), -1, point.gradient()));
            // Where the function curves downwards, the pair would make the next direction climb.
            if (Vectors.dot(step, change) > 0) {
                history.addFirst(new Curvature(step, change, Vectors.dot(step, change)));
            }
            if (history.size() > HISTORY) {
                history.removeLast();
            }
        }
    }

    /** The gradient times the inverse Hessian, as the two-loop recursion estimates it. The newest pair is first. */
    private static double[] direction(double[] gradient, List<Curvature> pairs, double gradientScale) {
        double[] rest = gradient.clone();
        double[] shares = new double[pairs.size()];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = Vectors.dot(pairs.get(i).step, rest) / pairs.get(i).product;
            Vectors.addScaled(rest, -shares[i], pairs.get(i).change);
        }
        double scale = pairs.isEmpty()
                ? gradientScale
                : pairs.get(0).product / Vectors.dot(pairs.get(0).change, pairs.get(0).change);
        double[] direction = plus(new double[rest.length], scale, rest);
        for (int i = shares.length - 1; i >= 0; i--) {
            Curvature pair = pairs.get(i);
            Vectors.addScaled(direction, shares[i] - Vectors.dot(pair.change, direction) / pair.product, pair.step);
        }
        return direction;
    }

    /** Backtracks against the direction until Armijo's condition holds, or stays where it is. */
    private static Evaluation lineSearch(Objective objective, Evaluation from, double[] direction, Bounds bounds) {
        double derivative = Vectors.dot(from.gradient(), direction);
        double longest = Math.min(
                1,
                bounds.longestStep()
                        / Arrays.stream(direction).map(Math::abs).max().orElse(0));
        for (double length = longest; length > 1e-9 * longest && derivative > 0; length /= 4) {
            Evaluation next = objective.at(bounds.clamp(plus(from.parameters(), -length, direction)));
            double expected = Vectors.dot(from.gradient(), plus(from.parameters(), -1, next.parameters()));
            if (next.value() <= from.value() - SUFFICIENT_DECREASE * Math.max(0, expected)) {
                return next;
            }
        }
        return from;
    }

    private static double[] plus(double[] start, double factor, double[] step) {
        double[] sum = start.clone();
        Vectors.addScaled(sum, factor, step);
        return sum;
    }
}

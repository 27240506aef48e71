package org.meshc.compiler.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.compiler.figure.Mismatch;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.CombinedFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FitState;
import org.meshc.runtime.circuit.fit.Fitter;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.fit.Uncertainty;
import org.meshc.runtime.math.Eigen;
import org.meshc.runtime.math.PhaseSystem;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.LevenbergMarquardt;

/**
 * Finishes a fit to tables as the least-squares problem that it is: Gauss–Newton steps on all rows, and then the
 * covariance of the values. The Jacobian is by central differences, which are exact enough for both.
 */
final class Extraction {
    private static final int MAX_STEPS = 12;

    /** Other starts are tried as rivals while their goal is within this share of the best, up to so many. */
    private static final double RIVAL_SHARE = 0.05;

    private static final int MAX_RIVALS = 3;

    /** In standard deviations: a rival fits as well within this many, and is another solution beyond them. */
    private static final double SIGNIFICANT = 3;

    /** The change of the residuals that a difference aims at, in decibels. */
    private static final double PROBE_DB = 1e-4;

    /** A direction whose eigenvalue has a smaller share of the largest changes nothing that the differences can show. */
    private static final double SINGULAR = 1e-10;

    /** A table that one state's goal compares it with. */
    private record Table(FitState state, Mismatch mismatch, Function<BandScan, List<double[]>> residuals) {}

    /**
     * The goal near a point, to second order.
     *
     * @param noise the covariance of the gradient, if each column's residuals are independent noise
     */
    private record QuadraticModel(
            LevenbergMarquardt.Linearisation equations, DMatrixRMaj noise, double inflation, int rows) {}

    record Result(double[] point, Uncertainty uncertainty) {}

    private final List<FitState> states;
    private final Tunable tunable;
    private final List<Table> tables = new ArrayList<>();

    private Extraction(List<FitState> states) {
        this.states = states;
        tunable = states.get(0).tunable();
        for (FitState state : states) {
            for (FigureOfMerit operand : goal(state).operands()) {
                if (operand instanceof Mismatch mismatch) {
                    tables.add(new Table(
                            state,
                            mismatch,
                            mismatch.residuals(mismatch.path(state.tunable().circuit()))));
                }
            }
        }
    }

    /** Empty unless the goal is to minimise mismatches, and nothing else. */
    static Optional<Extraction> of(List<FitState> states) {
        Predicate<Specification.Goal> comparesTables =
                goal -> !goal.maximise() && goal.figure().operands().stream().allMatch(Mismatch.class::isInstance);
        return states.stream()
                        .allMatch(state -> state.specification()
                                        .goal()
                                        .filter(comparesTables)
                                        .isPresent()
                                && !state.specification().namesYield())
                ? Optional.of(new Extraction(states))
                : Optional.empty();
    }

    private static FigureOfMerit goal(FitState state) {
        return state.specification().goal().orElseThrow().figure();
    }

    /** The goal summed over the states, or infinity where a requirement is missed. */
    private double cost(double[] point) {
        return states.stream()
                .mapToDouble(state -> {
                    Analysis analysis = state.at(point);
                    return state.specification().shortfall(analysis) > 0
                            ? Double.POSITIVE_INFINITY
                            : goal(state).of(analysis).orElseThrow();
                })
                .sum();
    }

    /** Polishes the best start and those that come near it. */
    Result finish(Fitter.Outcome outcome) {
        double[] best = polished(outcome.point());
        Result result = at(best);
        double bestCost = cost(best);
        double limit = (1 + RIVAL_SHARE)
                        * outcome.starts().stream()
                                .mapToDouble(FitResult.StartResult::goal)
                                .filter(Double::isFinite)
                                .min()
                                .orElse(0)
                + PROBE_DB;
        List<double[]> tried = new ArrayList<>(List.of(outcome.point()));
        List<double[]> others = new ArrayList<>();
        for (FitResult.StartResult start : outcome.starts()) {
            Uncertainty known = result.uncertainty;
            if (others.size() < MAX_RIVALS
                    && start.goal() < limit
                    && tried.stream().allMatch(point -> differ(point, start.point(), known, 0.02))) {
                tried.add(start.point());
                double[] other = polished(start.point());
                double otherCost = cost(other);
                others.add(otherCost < bestCost ? best : other);
                if (otherCost < bestCost) {
                    best = other;
                    bestCost = otherCost;
                    result = at(best);
                }
            }
        }
        // The sum of squares rises by the noise's variance for each squared standard deviation.
        int rows = tables.stream()
                .mapToInt(table -> table.mismatch.wavelengths().size())
                .sum();
        double asGood = bestCost * (1 + SIGNIFICANT * SIGNIFICANT / (2 * rows)) + PROBE_DB / 100;
        Result found = result;
        Optional<double[]> rival = others.stream()
                .filter(other -> cost(other) <= asGood && differ(found.point, other, found.uncertainty, 1e-4))
                .findFirst();
        return new Result(best, new Uncertainty(found.uncertainty.covariance(), found.uncertainty.inflation(), rival));
    }

    /** Whether a value differs by more than its error allows, and by more than this share of its range. */
    private boolean differ(double[] one, double[] other, Uncertainty uncertainty, double share) {
        return IntStream.range(0, one.length).anyMatch(index -> {
            FreeValue value = tunable.values().get(index);
            double gap = value.kind() == FreeValue.Kind.PHASE
                    ? PhaseSystem.principalValue(one[index] - other[index])
                    : one[index] - other[index];
            return Math.abs(gap) > Math.max(share * value.range(), 2 * SIGNIFICANT * uncertainty.error(index));
        });
    }

    private double[] polished(double[] start) {
        LevenbergMarquardt method = new LevenbergMarquardt(Double.MIN_NORMAL);
        double[] point = start.clone();
        double[] cost = {cost(point)};
        for (int step = 0; step < MAX_STEPS && Double.isFinite(cost[0]); step++) {
            QuadraticModel local = linearise(point);
            holdAtBounds(local.equations, point);
            double gain = method.step(local.equations, point.clone(), trial -> {
                double[] within = tunable.clamp(trial);
                double fall = cost[0] - cost(within);
                if (fall > 0) {
                    System.arraycopy(within, 0, point, 0, point.length);
                    cost[0] -= fall;
                }
                return fall > 0 ? fall : 0;
            });
            if (gain <= 1e-3 * cost[0] / local.rows) {
                break;
            }
        }
        return point;
    }

    /** Takes out of the equations each value that they press against its bound. */
    private void holdAtBounds(LevenbergMarquardt.Linearisation equations, double[] point) {
        for (int index = 0; index < point.length; index++) {
            FreeValue value = tunable.values().get(index);
            if (equations.gradient().get(index) < 0 ? point[index] <= value.low() : point[index] >= value.high()) {
                equations.gradient().set(index, 0);
                equations.matrix().times(index * (point.length + 1), 1e12);
            }
        }
    }

    private List<double[]> residuals(Table table, double[] point) {
        return table.residuals.apply(new BandScan(table.state.tunable().at(point)));
    }

    /** For each column, its residuals' derivatives by one value. They are zero if its whole range changes nothing. */
    private List<double[]> derivatives(Table table, double[] point, int index) {
        double range = tunable.values().get(index).range();
        List<double[]> first = differences(table, point, index, 1e-6 * range);
        double size = Math.sqrt(Mismatch.sumOfSquares(first));
        if (size * range < PROBE_DB / 10) {
            return first.stream().map(each -> new double[each.length]).toList();
        }
        return size * 1e-6 * range > 10 * PROBE_DB ? differences(table, point, index, PROBE_DB / size) : first;
    }

    private List<double[]> differences(Table table, double[] point, int index, double step) {
        double[] below = point.clone();
        double[] above = point.clone();
        below[index] = Math.max(tunable.values().get(index).low(), point[index] - step);
        above[index] = Math.min(tunable.values().get(index).high(), point[index] + step);
        List<double[]> low = residuals(table, below);
        List<double[]> high = residuals(table, above);
        for (int column = 0; column < low.size(); column++) {
            double[] from = low.get(column);
            double[] change = high.get(column);
            Arrays.setAll(change, row -> (change[row] - from[row]) / (above[index] - below[index]));
        }
        return high;
    }

    private QuadraticModel linearise(double[] point) {
        int size = point.length;
        DMatrixRMaj matrix = new DMatrixRMaj(size, size);
        DMatrixRMaj noise = new DMatrixRMaj(size, size);
        DMatrixRMaj downhill = new DMatrixRMaj(size, 1);
        double inflation = 1;
        int rows = 0;
        for (Table table : tables) {
            List<double[]> residuals = residuals(table, point);
            List<List<double[]>> derivatives = IntStream.range(0, size)
                    .mapToObj(index -> derivatives(table, point, index))
                    .toList();
            double rms = Math.max(1e-12, Math.sqrt(Mismatch.sumOfSquares(residuals)));
            double weight = share(table, point) / rms;
            for (int column = 0; column < residuals.size(); column++) {
                int own = column;
                double[] residual = residuals.get(column);
                double[][] jacobian =
                        derivatives.stream().map(each -> each.get(own)).toArray(double[][]::new);
                double squares = Vectors.dot(residual, residual);
                int freedom = Math.max(
                        1,
                        residual.length
                                - size
                                - table.mismatch.targets().get(column).degree()
                                - 1);
                DMatrixRMaj gram = Vectors.gram(jacobian);
                CommonOps_DDRM.addEquals(matrix, weight, gram);
                CommonOps_DDRM.addEquals(noise, weight * weight * squares / freedom, gram);
                IntStream.range(0, size)
                        .forEach(index -> downhill.add(index, 0, -weight * Vectors.dot(jacobian[index], residual)));
                double correlation =
                        squares > 0 ? Vectors.dot(residual, 0, residual, 1, residual.length - 1) / squares : 0;
                inflation = Math.max(
                        inflation,
                        rms > PROBE_DB
                                ? Math.sqrt(Math.min(residual.length, (1 + correlation) / (1 - correlation)))
                                : 1);
                rows += residual.length;
            }
        }
        return new QuadraticModel(new LevenbergMarquardt.Linearisation(matrix, downhill), noise, inflation, rows);
    }

    /** The derivative of its state's goal by a table's mismatch. In a maximum, all tables count alike. */
    private static double share(Table table, double[] point) {
        if (goal(table.state) instanceof CombinedFigure combined && !combined.isExtreme()) {
            Analysis analysis = table.state.at(point);
            return Math.abs(combined.formula()
                    .trace(operand -> operand.of(analysis).orElseThrow())
                    .derivative(table.mismatch));
        }
        return 1;
    }

    /**
     * The sandwich covariance {@code A⁺ B A⁺}, of the goal's curvature A and the noise B of its gradient. Along a
     * direction that changes no residual, the values are spread evenly as far as their bounds allow.
     */
    Result at(double[] point) {
        QuadraticModel local = linearise(point);
        DMatrixRMaj curvature = local.equations.matrix();
        int size = point.length;
        double[] scales = IntStream.range(0, size)
                .mapToDouble(index -> curvature.get(index, index) > 0 ? 1 / Math.sqrt(curvature.get(index, index)) : 1)
                .toArray();
        CommonOps_DDRM.multRows(scales, curvature);
        CommonOps_DDRM.multCols(curvature, scales);
        // The shift keeps every direction among the eigenvectors.
        IntStream.range(0, size).forEach(index -> curvature.add(index, index, 1));
        Eigen eigen = Eigen.of(curvature);
        DMatrixRMaj inverse = new DMatrixRMaj(size, size);
        DMatrixRMaj covariance = new DMatrixRMaj(size, size);
        for (int mode = 0; mode < size; mode++) {
            double[] vector = eigen.vectors()[mode];
            double eigenvalue = eigen.values()[mode] - 1;
            boolean isSeen = eigenvalue > SINGULAR * size;
            DMatrixRMaj direction = new DMatrixRMaj(IntStream.range(0, size)
                    .mapToDouble(index -> !isSeen && Math.abs(vector[index]) < 1e-4 ? 0 : vector[index] * scales[index])
                    .toArray());
            double reach = isSeen ? 0 : reach(direction.data);
            CommonOps_DDRM.multAddTransB(
                    isSeen ? 1 / eigenvalue : reach * reach / 12, direction, direction, isSeen ? inverse : covariance);
        }
        CommonOps_DDRM.multAdd(CommonOps_DDRM.mult(inverse, local.noise, null), inverse, covariance);
        return new Result(point, new Uncertainty(covariance.get2DData(), local.inflation, Optional.empty()));
    }

    /** How far a direction can be followed within the bounds. Phases have none, and end it only if nothing else does. */
    private double reach(double[] direction) {
        Map<Boolean, Double> byKind = new HashMap<>();
        for (int index = 0; index < direction.length; index++) {
            FreeValue value = tunable.values().get(index);
            if (direction[index] != 0) {
                byKind.merge(
                        value.kind() == FreeValue.Kind.PHASE, value.range() / Math.abs(direction[index]), Math::min);
            }
        }
        return byKind.getOrDefault(false, byKind.getOrDefault(true, 0.0));
    }
}

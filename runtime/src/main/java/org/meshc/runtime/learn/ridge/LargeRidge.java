package org.meshc.runtime.learn.ridge;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Progress;

/** A ridge problem streamed into a Gram matrix off the heap, with one Cholesky factorisation for each λ that is tried. */
final class LargeRidge {
    /** Up to this size, trying every λ takes under a second. */
    private static final int QUICK_SIDE = 1200;

    private static final int HALVED_SIDE = 2 * RidgePlan.VALIDATION_ROWS;

    /** An error that still falls by this share over the last decade that single precision reaches calls for double. */
    private static final double STILL_FALLING = 0.02;

    private record Setting(int size, double lambda) {}

    private double unit;
    private final LargeProblem problem;
    private final int size;
    private final GramSystem system;
    private final TiledTriangle gram;
    private final TiledTriangle factor;
    private final Map<Setting, NativeMatrix> solutions = new HashMap<>();
    private final Map<Setting, LeaveOneOut> leftOut = new HashMap<>();
    private final NavigableMap<Double, Double> errors = new TreeMap<>();

    LargeRidge(LargeProblem problem) {
        this.problem = problem;
        size = Math.min(problem.rows().length, problem.readings().channels());
        system = size == problem.rows().length ? new DualRidge(problem) : new PrimalRidge(problem);
        gram = new TiledTriangle(problem.arena(), size);
        factor = new TiledTriangle(problem.arena(), size);
    }

    /** @param leavesOut whether to fold in a discriminant of the leave-one-out outputs */
    static Ridge.Fit fit(
            Readings readings, int[] rows, Targets targets, RidgePlan plan, boolean leavesOut, Progress progress) {
        boolean roomForDouble = Memory.available(0) > plan.bytes(Precision.DOUBLE);
        for (Precision precision = plan.precision(); ; precision = Precision.DOUBLE) {
            long needed = plan.bytes(precision);
            plan.requireMemory(needed);
            long spare = Memory.available(needed + (long) rows.length * plan.channels() * Float.BYTES)
                    - needed
                    + plan.windowBytes();
            try (NativeArena arena = new NativeArena(precision)) {
                LargeRidge ridge = new LargeRidge(LargeProblem.of(readings, rows, targets, arena, spare));
                Optional<Ridge.Fit> fit = ridge.fit(plan.penalty(), roomForDouble, progress);
                if (fit.isPresent() || precision == Precision.DOUBLE) {
                    return leavesOut ? ridge.discriminated(fit.orElseThrow()) : fit.orElseThrow();
                }
            }
        }
    }

    /** The readout, unless it needs more precision than this problem has, or would gain by it and may be repeated with more. */
    Optional<Ridge.Fit> fit(Penalty penalty, boolean mayRetry, Progress progress) {
        ChannelScales scaling = system.accumulate(gram, progress);
        unit = scaling.meanDiagonal(problem.rows().length);
        LambdaSearch.Result wanted = penalty instanceof Penalty.Fixed fixed
                ? new LambdaSearch.Result(fixed.lambda(), Double.NaN, false)
                : search(progress);
        if (mayRetry && needsMorePrecision(wanted.lambda())) {
            return Optional.empty();
        }
        double lambda = solveNear(wanted.lambda());
        return Optional.ofNullable(solutions.get(new Setting(size, lambda)))
                .map(solution -> new Ridge.Fit(
                        Readout.unscaled(
                                scaling,
                                system.weights(solution),
                                problem.targets().means(),
                                lambda),
                        wanted));
    }

    private Ridge.Fit discriminated(Ridge.Fit fit) {
        LeaveOneOut misses = leaveOneOut(factor, fit.readout().lambda());
        return new Ridge.Fit(Discriminant.ofLeftOut(fit.readout(), misses, problem.targets()), fit.search());
    }

    /** For a λ that was asked about before, or else the one that was solved last. */
    private LeaveOneOut leaveOneOut(TiledTriangle part, double lambda) {
        return leftOut.computeIfAbsent(
                new Setting(part.size(), lambda),
                trial -> system.leaveOneOut(part, Objects.requireNonNull(solutions.get(trial)), lambda * unit));
    }

    /** The leave-one-out error of each λ that cross-validation tried. */
    NavigableMap<Double, Double> errors() {
        return errors;
    }

    /** Solves with the wanted λ or, where that is lost in rounding, with the smallest that is not. */
    private double solveNear(double wanted) {
        double lambda = Math.max(wanted, problem.precision().minLambda);
        while (!solutions.containsKey(new Setting(size, lambda))
                && solve(factor, lambda).isEmpty()
                && problem.precision() == Precision.DOUBLE
                && lambda < 1) {
            lambda *= 10;
        }
        return lambda;
    }

    /**
     * With far more channels than rows, the best penalty depends little on how many rows there are. Half of a large
     * problem's rows then choose it, at an eighth of the cost.
     */
    private LambdaSearch.Result search(Progress progress) {
        boolean halved = size > HALVED_SIDE && 2L * size <= problem.readings().channels();
        TiledTriangle part = halved ? factor.firstHalf() : factor;
        try (Progress.Task bar = progress.start("choosing λ", RidgePlan.USUAL_TRIALS)) {
            DoubleUnaryOperator trial = lambda -> {
                double error = solve(part, lambda)
                        .map(solution -> leaveOneOut(part, lambda)
                                .error(problem.targets().classes()))
                        .orElse(Double.POSITIVE_INFINITY);
                errors.put(lambda, error);
                bar.advance(errors.size() <= RidgePlan.USUAL_TRIALS ? 1 : 0);
                return error;
            };
            boolean exhaustive = size <= QUICK_SIDE && problem.precision() == Precision.DOUBLE;
            double minLambda = problem.precision().minLambda;
            return exhaustive ? LambdaSearch.overAll(trial, minLambda) : LambdaSearch.downhill(trial, minLambda);
        }
    }

    /** Overwrites the factor, or a first part of it. There is no solution if rounding made the matrix indefinite. */
    private Optional<NativeMatrix> solve(TiledTriangle part, double lambda) {
        if (!part.factorise(gram, lambda * unit)) {
            return Optional.empty();
        }
        return Optional.of(solutions.computeIfAbsent(new Setting(part.size(), lambda), unseen -> {
            NativeMatrix solution =
                    problem.arena().matrix(size, problem.targets().count());
            solution.copy(system.rightHandSide());
            part.solve(solution);
            return solution;
        }));
    }

    private boolean needsMorePrecision(double lambda) {
        if (problem.precision() == Precision.DOUBLE || errors.isEmpty() || errors.firstKey() < lambda) {
            return false;
        }
        return errors.firstEntry().getValue()
                < (1 - STILL_FALLING) * errors.higherEntry(lambda).getValue();
    }
}

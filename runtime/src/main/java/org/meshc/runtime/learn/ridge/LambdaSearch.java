package org.meshc.runtime.learn.ridge;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Looks for the λ with the least cross-validated error. A search that is best at an end of its range continues while the error falls. */
final class LambdaSearch {
    private static final int FIRST_EXPONENT = 3;
    private static final int LAST_EXPONENT = -9;

    /** The weights have vanished long before this. */
    private static final double MAX_LAMBDA = 1e9;

    private static final double HALF_DECADE = Math.sqrt(10);

    /** A trial is worth making if it promises to cut the error by this share. */
    private static final double WORTHWHILE = 2e-3;

    /** @param truncated whether the error was still falling at the least λ that the precision allows */
    record Result(double lambda, double error, boolean truncated) {
        /** The better of two trials; this one on a tie. */
        Result or(Result other) {
            return other.error < error ? other : this;
        }
    }

    private LambdaSearch() {}

    /** Tries every decade, and then half a decade to each side of the best. For when a trial is cheap. */
    static Result overAll(DoubleUnaryOperator error, double minLambda) {
        List<Result> grid = IntStream.rangeClosed(-FIRST_EXPONENT, -LAST_EXPONENT)
                .mapToObj(exponent -> trial(error, Math.pow(10, -exponent)))
                .toList();
        Result best = grid.stream().reduce(Result::or).orElseThrow();
        int at = grid.indexOf(best);
        if (at == 0 || at == grid.size() - 1) {
            return walk(error, grid.get(at == 0 ? 1 : at - 1), best, minLambda);
        }
        return best.or(trial(error, best.lambda * HALF_DECADE)).or(trial(error, best.lambda / HALF_DECADE));
    }

    /** Walks downhill from λ = 1, no lower than {@code minLambda}. For when each trial is a large factorisation. */
    static Result downhill(DoubleUnaryOperator error, double minLambda) {
        Result one = trial(error, 1);
        Result tenth = trial(error, 0.1);
        return tenth.error < one.error ? walk(error, one, tenth, minLambda) : walk(error, tenth, one, minLambda);
    }

    /** Continues a decade at a time, and then tries the bottom of the parabola through the last three errors. */
    private static Result walk(DoubleUnaryOperator error, Result behind, Result best, double minLambda) {
        double step = best.lambda / behind.lambda;
        double next = best.lambda * step;
        boolean falling = best.error < (1 - WORTHWHILE) * behind.error;
        boolean beyondGrid = Math.abs(Math.log10(next) - (FIRST_EXPONENT + LAST_EXPONENT) / 2.0)
                > (FIRST_EXPONENT - LAST_EXPONENT + 1) / 2.0;
        if (next * HALF_DECADE < minLambda || next > MAX_LAMBDA || (beyondGrid && !falling)) {
            return new Result(best.lambda, best.error, falling && step < 1);
        }
        Result ahead = trial(error, next);
        if (ahead.error < best.error) {
            return walk(error, best, ahead, minLambda);
        }
        double curvature = behind.error - 2 * best.error + ahead.error;
        double offset = (behind.error - ahead.error) / (2 * curvature);
        boolean worthwhile = curvature * offset * offset / 2 > WORTHWHILE * best.error;
        return worthwhile ? best.or(trial(error, best.lambda * Math.pow(step, offset))) : best;
    }

    private static Result trial(DoubleUnaryOperator error, double lambda) {
        return new Result(lambda, error.applyAsDouble(lambda), false);
    }
}

package org.meshc.runtime.math;

/** A step of a {@link Formula}, with its partial derivatives. One of a single operand ignores the second. */
public enum Operation {
    CONSTANT(0),
    VARIABLE(0),
    PLUS(2),
    MINUS(2),
    TIMES(2),
    DIVIDE(2),
    POWER(2),
    MAX(2),
    MIN(2),
    ABS(1),
    SQRT(1),
    EXP(1),
    LOG(1),
    LOG2(1),
    LOG10(1),
    SIN(1),
    COS(1),
    TAN(1),
    ASIN(1),
    ACOS(1),
    ATAN(1),
    /** To the nearest whole number. Its derivative is zero. */
    ROUND(1),
    /** The coupling {@code cos² d} of an angle d. */
    COUPLING(1),
    /** The inverse of {@link #COUPLING}, from 0 to π/2. */
    COUPLING_ANGLE(1);

    final int operands;

    Operation(int operands) {
        this.operands = operands;
    }

    /** The corner of a maximum, a minimum or a magnitude is rounded off over the width, which may be 0. */
    double apply(double a, double b, double width) {
        return switch (this) {
            case CONSTANT, VARIABLE -> a;
            case PLUS -> a + b;
            case MINUS -> a - b;
            case TIMES -> a * b;
            case DIVIDE -> a / b;
            case POWER -> Math.pow(a, b);
            case MAX -> Math.max(a, b) + rounding(a - b, width);
            case MIN -> Math.min(a, b) - rounding(a - b, width);
            case ABS -> Math.hypot(a, width);
            case SQRT -> Math.sqrt(a);
            case EXP -> Math.exp(a);
            case LOG -> Math.log(a);
            // Exact at the powers of two, where a ratio of logarithms is not.
            case LOG2 -> Math.getExponent(a) + Math.log(Math.scalb(a, -Math.getExponent(a))) / Math.log(2);
            case LOG10 -> Math.log10(a);
            case SIN -> Math.sin(a);
            case COS -> Math.cos(a);
            case TAN -> Math.tan(a);
            case ASIN -> Math.asin(a);
            case ACOS -> Math.acos(a);
            case ATAN -> Math.atan(a);
            case ROUND -> Math.rint(a);
            case COUPLING -> Math.pow(Math.cos(a), 2);
            case COUPLING_ANGLE -> Math.acos(Math.sqrt(a));
        };
    }

    /** What a log-sum-exp of two values adds to the larger. */
    private static double rounding(double gap, double width) {
        return width == 0 ? 0 : width * Math.log1p(Math.exp(-Math.abs(gap) / width));
    }

    /** The share of the first of two values in their log-sum-exp. */
    private static double share(double gap, double width) {
        return gap == 0 ? 0.5 : 1 / (1 + Math.exp(-gap / width));
    }

    double byFirst(double a, double b, double width, double result) {
        return switch (this) {
            case CONSTANT, VARIABLE, ROUND -> 0;
            case PLUS, MINUS -> 1;
            case TIMES -> b;
            case DIVIDE -> 1 / b;
            case POWER -> b * Math.pow(a, b - 1);
            case MAX -> share(a - b, width);
            case MIN -> share(b - a, width);
            case ABS -> a == 0 ? 0 : a / result;
            case SQRT -> 0.5 / result;
            case EXP -> result;
            case LOG -> 1 / a;
            case LOG2 -> 1 / (a * Math.log(2));
            case LOG10 -> 1 / (a * Math.log(10));
            case SIN -> Math.cos(a);
            case COS -> -Math.sin(a);
            case TAN -> 1 + result * result;
            case ASIN -> 1 / Math.sqrt(1 - a * a);
            case ACOS -> -1 / Math.sqrt(1 - a * a);
            case ATAN -> 1 / (1 + a * a);
            case COUPLING -> -Math.sin(2 * a);
            case COUPLING_ANGLE -> -0.5 / Math.sqrt(a * (1 - a));
        };
    }

    double bySecond(double a, double b, double width, double result) {
        return switch (this) {
            case PLUS -> 1;
            case MINUS -> -1;
            case TIMES -> a;
            case DIVIDE -> -result / b;
            case POWER -> a > 0 ? result * Math.log(a) : 0;
            case MAX, MIN -> 1 - byFirst(a, b, width, result);
            default -> 0;
        };
    }
}

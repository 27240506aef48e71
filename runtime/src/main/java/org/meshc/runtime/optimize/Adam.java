package org.meshc.runtime.optimize;

/** Gradient descent by the Adam rule (Kingma and Ba, 2015), with a step that shrinks to nothing. */
public final class Adam {
    private static final double BETA1 = 0.8;
    private static final double BETA2 = 0.98;

    private final double[] values;
    private final double[] means;
    private final double[] squares;
    private final int steps;
    private int taken;

    /** Will change these values in place, in this many steps. */
    public Adam(double[] values, int steps) {
        this.values = values;
        this.steps = steps;
        means = new double[values.length];
        squares = new double[values.length];
    }

    /** Moves each value by up to about {@code rate}. */
    public void step(double[] gradient, double rate) {
        double length = rate
                * Math.min(1, 2.0 * (steps - taken++) / steps)
                * Math.sqrt(1 - Math.pow(BETA2, taken))
                / (1 - Math.pow(BETA1, taken));
        for (int index = 0; index < values.length; index++) {
            means[index] = BETA1 * means[index] + (1 - BETA1) * gradient[index];
            squares[index] = BETA2 * squares[index] + (1 - BETA2) * gradient[index] * gradient[index];
            values[index] -= length * means[index] / (Math.sqrt(squares[index]) + 1e-9);
        }
    }
}

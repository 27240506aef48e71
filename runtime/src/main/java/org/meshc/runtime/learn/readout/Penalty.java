package org.meshc.runtime.learn.readout;

/**
 * The L2 penalty on a readout's weights. λ is relative to the mean diagonal of the Gram matrix of the centred
 * and scaled channels, taken on the problem's smaller side, so it does not depend on the unit of the readings.
 */
public sealed interface Penalty {
    /** The λ with the least leave-one-out error on the training rows. */
    Penalty CROSS_VALIDATED = new CrossValidated();

    /** The least-squares weights of least norm: the limit of a vanishing λ. */
    Penalty PSEUDOINVERSE = new Fixed(0);

    record CrossValidated() implements Penalty {}

    record Fixed(double lambda) implements Penalty {
        public Fixed {
            if (!(lambda >= 0) || Double.isInfinite(lambda)) {
                throw new IllegalArgumentException("λ must be finite and not negative: " + lambda);
            }
        }
    }
}

package org.meshc.runtime.math.blas;

/** The floating-point format of a large problem. Single precision takes half the time and half the memory. */
public enum Precision {
    SINGLE(Float.BYTES, 1e-3),
    DOUBLE(Double.BYTES, 1e-10);

    public final int bytes;

    /** The least relative λ that is well above the rounding in a Gram matrix. */
    public final double minLambda;

    Precision(int bytes, double minLambda) {
        this.bytes = bytes;
        this.minLambda = minLambda;
    }
}

package org.meshc.runtime.learn.ridge;

/** The floating-point format of a large problem. Single precision takes half the time and half the memory. */
enum Precision {
    SINGLE(Float.BYTES, 1e-3),
    DOUBLE(Double.BYTES, 1e-10);

    final int bytes;

    /** The least relative λ that stands well clear of the rounding in a Gram matrix. */
    final double minLambda;

    Precision(int bytes, double minLambda) {
        this.bytes = bytes;
        this.minLambda = minLambda;
    }
}

package org.meshc.runtime.circuit.solve;

/** A complex response at some wavelengths, one in each lane, which takes the derivatives of a function of it. */
public interface SampledResponse {
    double real(int lane);

    double imaginary(int lane);

    /** Adds to the function's derivatives by the real and the imaginary part. */
    void addWeight(int lane, double byReal, double byImaginary);

    /** Never quite zero, which keeps the level of a dark path finite. */
    default double power(int lane) {
        return real(lane) * real(lane) + imaginary(lane) * imaginary(lane) + SampledFields.MIN_POWER;
    }

    /** Adds to its derivatives by the logarithm of the magnitude, and by the phase. */
    default void addPolarWeight(int lane, double byLevel, double byPhase) {
        double real = real(lane);
        double imaginary = imaginary(lane);
        double power = power(lane);
        addWeight(lane, (byLevel * real - byPhase * imaginary) / power, (byLevel * imaginary + byPhase * real) / power);
    }
}

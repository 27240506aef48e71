package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.math.Decibels;

/**
 * One complex number for each wavelength of a block. The parts lie in separate arrays that share one index, which is
 * the form of loop that the JIT vectorises. No arithmetic allocates.
 */
final class Lanes {
    /** A smaller squared pivot is a lossless loop on resonance. Passivity then leaves it no coupling to the rest. */
    private static final double SINGULAR = 1e-30;

    private static final int MAX_LANES = 256;
    private static final long MAX_NUMBERS = 1 << 23;

    final double[] real;
    final double[] imaginary;

    Lanes(int count) {
        real = new double[count];
        imaginary = new double[count];
    }

    /** How many of these wavelengths to solve at once, in equal blocks, when each needs so many complex numbers. */
    static int perBlock(int wavelengths, long numbers) {
        long most = Math.max(1, Math.min(MAX_LANES, MAX_NUMBERS / (1 + numbers)));
        long blocks = (wavelengths + most - 1) / most;
        return (int) ((wavelengths + blocks - 1) / blocks);
    }

    Lanes copy() {
        Lanes copy = new Lanes(real.length);
        copy.setScaled(this, 1, 0);
        return copy;
    }

    /** Sets this to a guide's factor at the wavelengths from {@code first} on. Lanes past their end repeat the last. */
    void setPropagation(Guide guide, double[] wavelengths, int first) {
        double amplitude = Decibels.amplitudeAfter(guide.lossDb());
        for (int lane = 0; lane < real.length; lane++) {
            double phase = guide.phase(wavelengths[Math.min(first + lane, wavelengths.length - 1)]);
            real[lane] = amplitude * Math.cos(phase);
            imaginary[lane] = amplitude * Math.sin(phase);
        }
    }

    /** Multiplies this by i times a guide's delay at the wavelengths from {@code first} on. */
    void delay(Guide guide, double[] wavelengths, int first) {
        if (guide.index().dispersion() == 0) {
            setScaled(this, 0, guide.delay());
            return;
        }
        for (int lane = 0; lane < real.length; lane++) {
            double delay = guide.delay(wavelengths[Math.min(first + lane, wavelengths.length - 1)]);
            double before = real[lane];
            real[lane] = -delay * imaginary[lane];
            imaginary[lane] = delay * before;
        }
    }

    void fill(double value) {
        Arrays.fill(real, value);
        Arrays.fill(imaginary, 0);
    }

    /** Sets this to {@code source × (factorReal + i factorImaginary)}. The source may be this. */
    void setScaled(Lanes source, double factorReal, double factorImaginary) {
        for (int lane = 0; lane < real.length; lane++) {
            double sourceReal = source.real[lane];
            double sourceImaginary = source.imaginary[lane];
            real[lane] = sourceReal * factorReal - sourceImaginary * factorImaginary;
            imaginary[lane] = sourceReal * factorImaginary + sourceImaginary * factorReal;
        }
    }

    /** Sets this to {@code left × right}. Either may be this. */
    void setProduct(Lanes left, Lanes right) {
        for (int lane = 0; lane < real.length; lane++) {
            double productReal = left.real[lane] * right.real[lane] - left.imaginary[lane] * right.imaginary[lane];
            double productImaginary = left.real[lane] * right.imaginary[lane] + left.imaginary[lane] * right.real[lane];
            real[lane] = productReal;
            imaginary[lane] = productImaginary;
        }
    }

    /** Overwrites a real, imaginary pair with the sum over the lanes of this times another. */
    void dot(Lanes other, double[] sums, int at) {
        double sumReal = 0;
        double sumImaginary = 0;
        for (int lane = 0; lane < real.length; lane++) {
            sumReal += real[lane] * other.real[lane] - imaginary[lane] * other.imaginary[lane];
            sumImaginary += real[lane] * other.imaginary[lane] + imaginary[lane] * other.real[lane];
        }
        sums[at] = sumReal;
        sums[at + 1] = sumImaginary;
    }

    void add(Lanes other) {
        for (int lane = 0; lane < real.length; lane++) {
            real[lane] += other.real[lane];
            imaginary[lane] += other.imaginary[lane];
        }
    }

    /** Adds {@code left × right} to this. All loads come before the stores, or the JIT would not vectorise it. */
    void addProduct(Lanes left, Lanes right) {
        for (int lane = 0; lane < real.length; lane++) {
            double leftReal = left.real[lane];
            double leftImaginary = left.imaginary[lane];
            double rightReal = right.real[lane];
            double rightImaginary = right.imaginary[lane];
            double sumReal = real[lane] + (leftReal * rightReal - leftImaginary * rightImaginary);
            double sumImaginary = imaginary[lane] + (leftReal * rightImaginary + leftImaginary * rightReal);
            real[lane] = sumReal;
            imaginary[lane] = sumImaginary;
        }
    }

    /** Sets this to {@code this × factor + (termReal + i termImaginary)}. */
    void multiplyAndAdd(Lanes factor, double termReal, double termImaginary) {
        for (int lane = 0; lane < real.length; lane++) {
            double sumReal = real[lane] * factor.real[lane] - imaginary[lane] * factor.imaginary[lane] + termReal;
            double sumImaginary =
                    real[lane] * factor.imaginary[lane] + imaginary[lane] * factor.real[lane] + termImaginary;
            real[lane] = sumReal;
            imaginary[lane] = sumImaginary;
        }
    }

    /** Replaces the factor {@code a} of one round trip by that of any number of them, {@code 1 / (1 − a)}. */
    void sumRoundTrips() {
        for (int lane = 0; lane < real.length; lane++) {
            double pivotReal = 1 - real[lane];
            double squared = pivotReal * pivotReal + imaginary[lane] * imaginary[lane];
            double scale = squared < SINGULAR ? 0 : 1 / squared;
            real[lane] = pivotReal * scale;
            imaginary[lane] *= scale;
        }
    }
}

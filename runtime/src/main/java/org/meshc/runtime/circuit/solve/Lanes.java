package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.math.Decibels;

/**
 * A row of complex numbers, such as one for each wavelength of a block. The parts lie in separate arrays that share one index, which is
 * the form of loop that the JIT vectorises. No arithmetic allocates.
 */
public final class Lanes {
    /** A smaller squared pivot is a lossless loop on resonance. Passivity then leaves it no coupling to the rest. */
    private static final double SINGULAR = 1e-30;

    private static final int MAX_LANES = 256;
    private static final long MAX_NUMBERS = 1 << 23;

    /** A block is narrowed to so many numbers, which stay in the cache, but not until its loops are too short to vectorise. */
    private static final long CACHED_NUMBERS = 1 << 17;

    private static final int MIN_CACHED_LANES = 64;

    public final double[] real;
    public final double[] imaginary;

    public Lanes(int count) {
        real = new double[count];
        imaginary = new double[count];
    }

    public static Lanes[] array(int size, int lanes) {
        Lanes[] array = new Lanes[size];
        Arrays.setAll(array, index -> new Lanes(lanes));
        return array;
    }

    /** How many of these wavelengths to solve at once, in equal blocks, when each needs so many complex numbers. */
    static int perBlock(int wavelengths, long numbers) {
        long cached = Math.max(MIN_CACHED_LANES, Math.min(MAX_LANES, CACHED_NUMBERS / (1 + numbers)));
        long max = Math.max(1, Math.min(cached, MAX_NUMBERS / (1 + numbers)));
        long blocks = (wavelengths + max - 1) / max;
        return (int) ((wavelengths + blocks - 1) / blocks);
    }

    /** The wavelengths from {@code first} on, one for each lane. Lanes past their end repeat the last. */
    static double[] block(double[] wavelengths, int first, int lanes) {
        double[] block = new double[lanes];
        Arrays.setAll(block, lane -> wavelengths[Math.min(first + lane, wavelengths.length - 1)]);
        return block;
    }

    public void set(int lane, double realPart, double imaginaryPart) {
        real[lane] = realPart;
        imaginary[lane] = imaginaryPart;
    }

    public double power(int lane) {
        return real[lane] * real[lane] + imaginary[lane] * imaginary[lane];
    }

    Lanes copy() {
        Lanes copy = new Lanes(real.length);
        copy.setScaled(this, 1, 0);
        return copy;
    }

    /** Sets each lane to its guide's factor at its wavelength. Lanes past the end of the guides repeat the last. */
    Lanes setPropagation(List<Guide> guides, double[] wavelengths) {
        double amplitude = 0;
        for (int lane = 0; lane < real.length; lane++) {
            Guide guide = guides.get(Math.min(lane, guides.size() - 1));
            amplitude = lane < guides.size() ? Decibels.amplitudeAfter(guide.lossDb()) : amplitude;
            double phase = guide.phase(wavelengths[lane]);
            set(lane, amplitude * Math.cos(phase), amplitude * Math.sin(phase));
        }
        return this;
    }

    /** Multiplies each lane by i times a guide's delay at its wavelength. */
    void delay(Guide guide, double[] wavelengths) {
        if (guide.index().dispersion() == 0) {
            setScaled(this, 0, guide.delay());
            return;
        }
        for (int lane = 0; lane < real.length; lane++) {
            double delay = guide.delay(wavelengths[lane]);
            set(lane, -delay * imaginary[lane], delay * real[lane]);
        }
    }

    public void fill(double value) {
        Arrays.fill(real, value);
        Arrays.fill(imaginary, 0);
    }

    /** Sets this to {@code source × (factorReal + i factorImaginary)}. The source may be this. */
    public void setScaled(Lanes source, double factorReal, double factorImaginary) {
        for (int lane = 0; lane < real.length; lane++) {
            double sourceReal = source.real[lane];
            double sourceImaginary = source.imaginary[lane];
            real[lane] = sourceReal * factorReal - sourceImaginary * factorImaginary;
            imaginary[lane] = sourceReal * factorImaginary + sourceImaginary * factorReal;
        }
    }

    /** Sets this to {@code left × right}. Either may be this. */
    public void setProduct(Lanes left, Lanes right) {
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
    public void addProduct(Lanes left, Lanes right) {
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

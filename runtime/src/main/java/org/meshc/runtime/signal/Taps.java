package org.meshc.runtime.signal;

import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.solve.Lanes;
import org.meshc.runtime.math.Vectors;

/**
 * An impulse response at even steps.
 *
 * @param first the step of its first value
 */
record Taps(long first, Lanes values) {
    int length() {
        return values.real.length;
    }

    long end() {
        return first + length();
    }

    double magnitude(int at) {
        return Math.sqrt(values.power(at));
    }

    DoubleStream magnitudes() {
        return IntStream.range(0, length()).mapToDouble(this::magnitude);
    }

    /** Without the values before a step, nor those at either end whose magnitudes sum to no more than this. One is always left. */
    Taps trimmed(long earliest, double negligible) {
        int from = (int) Math.max(0, Math.min(length() - 1, earliest - first));
        int to = length();
        for (double sum = magnitude(to - 1); to > from + 1 && sum <= negligible; sum += magnitude(to - 1)) {
            to--;
        }
        for (double sum = magnitude(from); to > from + 1 && sum <= negligible; sum += magnitude(from)) {
            from++;
        }
        Lanes kept = new Lanes(to - from);
        System.arraycopy(values.real, from, kept.real, 0, to - from);
        System.arraycopy(values.imaginary, from, kept.imaginary, 0, to - from);
        return new Taps(first + from, kept);
    }

    /** The step at which the response to a rectangular pulse of so many steps is strongest, counted from the pulse's start. */
    long peak(int width) {
        double[] sum = new double[2];
        double strongest = 0;
        int peak = 0;
        for (int at = 0; at < length() + width; at++) {
            sum[0] += (at < length() ? values.real[at] : 0) - (at >= width ? values.real[at - width] : 0);
            sum[1] += (at < length() ? values.imaginary[at] : 0) - (at >= width ? values.imaginary[at - width] : 0);
            peak = Vectors.dot(sum, sum) > strongest ? at : peak;
            strongest = Math.max(strongest, Vectors.dot(sum, sum));
        }
        return first + peak;
    }

    /** The transform of these taps, counted from a step, and scaled so that a product's inverse transform is a convolution. */
    Lanes[] spectrum(SquareFft forward, long origin) {
        Lanes[] square = forward.square();
        double scale = 1.0 / forward.side / forward.side;
        for (int at = 0; at < length(); at++) {
            int place = (int) (first - origin) + at;
            square[place / forward.side].set(
                    place % forward.side, scale * values.real[at], scale * values.imaginary[at]);
        }
        forward.transform(square);
        return square;
    }
}

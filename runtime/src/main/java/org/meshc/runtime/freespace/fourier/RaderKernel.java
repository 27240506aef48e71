package org.meshc.runtime.freespace.fourier;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The convolution that equals a transform of prime size p. Its size is p − 1 if that has only small factors, and
 * otherwise it is padded to the next size that has, and is long enough for nothing to wrap around.
 *
 * @param powers the powers of a generator of the integers modulo p
 * @param real the spectrum of the roots of unity in that order, divided by its size
 */
record RaderKernel(int[] powers, double[] real, double[] imaginary) {
    static RaderKernel of(int prime) {
        int cycle = prime - 1;
        int length = isSmooth(cycle) ? cycle : smoothFrom(2 * cycle - 1);
        int[] powers = powersOfGenerator(prime);
        double[] cos = new double[length];
        double[] sin = new double[length];
        Arrays.setAll(cos, j -> Math.cos(2 * Math.PI * j / length));
        Arrays.setAll(sin, j -> -Math.sin(2 * Math.PI * j / length));
        double[] real = new double[length];
        double[] imaginary = new double[length];
        for (int lag = length == cycle ? 0 : 1 - cycle; lag < cycle; lag++) {
            double angle = -2 * Math.PI * powers[Math.floorMod(lag, cycle)] / prime;
            double rootReal = Math.cos(angle) / length;
            double rootImaginary = Math.sin(angle) / length;
            int position = Math.floorMod(lag, length);
            for (int k = 0; k < length; k++) {
                int turn = position * k % length;
                real[k] += rootReal * cos[turn] - rootImaginary * sin[turn];
                imaginary[k] += rootReal * sin[turn] + rootImaginary * cos[turn];
            }
        }
        return new RaderKernel(powers, real, imaginary);
    }

    private static int[] powersOfGenerator(int prime) {
        for (int candidate = 2; ; candidate++) {
            int generator = candidate;
            int[] powers = IntStream.iterate(1, power -> power * generator % prime)
                    .limit(prime - 1L)
                    .toArray();
            if (IntStream.of(powers).skip(1).noneMatch(power -> power == 1)) {
                return powers;
            }
        }
    }

    static int smoothFrom(int size) {
        return IntStream.iterate(size, next -> next + 1)
                .filter(RaderKernel::isSmooth)
                .findFirst()
                .orElseThrow();
    }

    private static boolean isSmooth(int size) {
        int rest = size;
        for (int factor : new int[] {2, 3, 5}) {
            while (rest % factor == 0) {
                rest /= factor;
            }
        }
        return rest == 1;
    }
}

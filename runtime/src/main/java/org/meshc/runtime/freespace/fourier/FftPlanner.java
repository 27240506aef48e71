package org.meshc.runtime.freespace.fourier;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Records the steps of a transform. Each method takes the rows that hold its inputs, in order, and returns the rows in
 * which the outputs end up, so reordering costs nothing. The recursion goes depth first, which keeps rows in the cache.
 */
final class FftPlanner {
    /** Operations on the numbered rows of a field, to be applied in order. */
    final List<Consumer<ComplexRows>> steps = new ArrayList<>();

    /** How many rows the steps touch. Those past the transform's size are scratch. */
    int rowsUsed;

    private final Deque<Integer> spareRows = new ArrayDeque<>();
    private final Map<Integer, RaderKernel> kernels = new HashMap<>();

    FftPlanner(int size) {
        rowsUsed = size;
    }

    int[] transform(int[] rows) {
        int size = rows.length;
        if (size == 1) {
            return rows;
        }
        if (size == 4) {
            onBothParts(part -> Butterflies.mixFour(part[rows[0]], part[rows[1]], part[rows[2]], part[rows[3]]));
            butterfly(rows[1], rows[3], 0, -1);
            return rows;
        }
        int prime = smallestFactor(size);
        if (prime == size) {
            return ofPrime(rows);
        }
        int power = prime;
        while (size / power % prime == 0) {
            power *= prime;
        }
        return power == size ? cooleyTukey(rows, prime) : goodThomas(rows, power, size / power);
    }

    private int[] cooleyTukey(int[] rows, int radix) {
        int size = rows.length;
        int part = size / radix;
        int[][] parts = new int[radix][];
        Arrays.setAll(parts, r -> transform(strided(rows, r, radix)));
        int[] outputs = new int[size];
        for (int k = 0; k < part; k++) {
            int[] combined = twiddled(column(parts, k), -2 * Math.PI * k / size);
            for (int r = 0; r < radix; r++) {
                outputs[k + part * r] = combined[r];
            }
        }
        return outputs;
    }

    /** Turns row r by {@code r · angle}, and transforms. */
    private int[] twiddled(int[] rows, double angle) {
        if (rows.length == 2) {
            butterfly(rows[0], rows[1], Math.cos(angle), Math.sin(angle));
            return rows;
        }
        for (int r = 1; r < rows.length && angle != 0; r++) {
            scale(rows[r], Math.cos(r * angle), Math.sin(r * angle));
        }
        return ofPrime(rows);
    }

    /** Factors that share no prime need no twiddles, only an order of their own. */
    private int[] goodThomas(int[] rows, int outer, int inner) {
        int size = rows.length;
        int[][] parts = new int[outer][];
        Arrays.setAll(parts, i -> transform(strided(rows, i * inner, outer)));
        int[][] combined = new int[inner][];
        Arrays.setAll(combined, k -> transform(column(parts, k)));
        return IntStream.range(0, size).map(k -> combined[k % inner][k % outer]).toArray();
    }

    private int[] ofPrime(int[] rows) {
        switch (rows.length) {
            case 2 -> butterfly(rows[0], rows[1], 1, 0);
            case 3 -> {
                onBothParts(part -> Butterflies.mixThree(part[rows[0]], part[rows[1]], part[rows[2]]));
                butterfly(rows[1], rows[2], 0, -Math.sqrt(0.75));
            }
            case 5 -> {
                double angle = 2 * Math.PI / 5;
                float near = (float) Math.sin(angle);
                float far = (float) Math.sin(2 * angle);
                butterfly(rows[1], rows[4], 1, 0);
                butterfly(rows[2], rows[3], 1, 0);
                float c1 = (float) Math.cos(angle);
                float c2 = (float) Math.cos(2 * angle);
                onBothParts(part -> Butterflies.mixFive(part[rows[0]], part[rows[1]], part[rows[2]], c1, c2));
                mix(rows[4], rows[3], near, far, far, -near);
                butterfly(rows[1], rows[4], 0, -1);
                butterfly(rows[2], rows[3], 0, -1);
            }
            default -> {
                return rader(rows);
            }
        }
        return rows;
    }

    /** Ordered by the powers of a generator, a transform of prime size p is a cyclic convolution of size p − 1. */
    private int[] rader(int[] rows) {
        int prime = rows.length;
        int cycle = prime - 1;
        RaderKernel kernel = kernels.computeIfAbsent(prime, RaderKernel::of);
        int length = kernel.real().length;
        int[] powers = kernel.powers();
        int[] inputs = new int[length];
        Arrays.setAll(inputs, j -> j < cycle ? rows[powers[(cycle - j) % cycle]] : scratchRow());
        int[] spectrum = transform(inputs);
        // Output 0 is the sum of all inputs, and input 0 reaches every other output through the spectrum's first row.
        mix(rows[0], spectrum[0], 1, 1, 0, 1);
        scale(spectrum[0], kernel.real()[0] - 1, kernel.imaginary()[0]);
        mix(rows[0], spectrum[0], 1, 0, 1, 1);
        for (int k = 1; k < length; k++) {
            scale(spectrum[k], kernel.real()[k], kernel.imaginary()[k]);
        }
        // A second forward transform, read backwards, is the inverse.
        int[] convolved = transform(spectrum);
        int[] outputs = new int[prime];
        outputs[0] = rows[0];
        for (int j = 0; j < cycle; j++) {
            outputs[powers[j]] = convolved[(length - j) % length];
        }
        for (int j = cycle; j < length; j++) {
            spareRows.push(convolved[length - j]);
        }
        return outputs;
    }

    private int scratchRow() {
        int row = spareRows.isEmpty() ? rowsUsed++ : spareRows.pop();
        steps.add(field -> field.clear(row, row + 1));
        return row;
    }

    /** {@code a, b = a + w b, a − w b} with {@code w = cos + i sin}. */
    private void butterfly(int a, int b, double cos, double sin) {
        if (cos == 1 && sin == 0) {
            steps.add(field ->
                    Butterflies.plain(field.real()[a], field.imaginary()[a], field.real()[b], field.imaginary()[b]));
            return;
        }
        steps.add(field -> {
            float[][] real = field.real();
            float[][] imaginary = field.imaginary();
            Butterflies.twiddled(real[a], imaginary[a], real[b], imaginary[b], (float) cos, (float) sin);
        });
    }

    /** Multiplies a row by {@code cos + i sin}. */
    private void scale(int row, double cos, double sin) {
        float c = (float) cos;
        float s = (float) sin;
        steps.add(field -> Butterflies.mix(field.real()[row], field.imaginary()[row], c, -s, s, c));
    }

    /** {@code a, b = p a + q b, r a + s b}. */
    private void mix(int a, int b, float p, float q, float r, float s) {
        onBothParts(part -> Butterflies.mix(part[a], part[b], p, q, r, s));
    }

    private void onBothParts(Consumer<float[][]> step) {
        steps.add(field -> step.accept(field.real()));
        steps.add(field -> step.accept(field.imaginary()));
    }

    private static int[] column(int[][] table, int index) {
        return Arrays.stream(table).mapToInt(row -> row[index]).toArray();
    }

    /** Every so many rows, from an offset and cyclically. */
    private static int[] strided(int[] rows, int offset, int stride) {
        int[] picked = new int[rows.length / stride];
        Arrays.setAll(picked, j -> rows[(offset + j * stride) % rows.length]);
        return picked;
    }

    private static int smallestFactor(int number) {
        int factor = 2;
        while (number % factor != 0) {
            factor++;
        }
        return factor;
    }
}

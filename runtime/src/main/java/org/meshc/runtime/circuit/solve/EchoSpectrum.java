package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.task.Parallel;

/**
 * Sums many series {@code Σ hₙ exp(i n φ)} at any φ, by a non-uniform FFT: they are transformed once onto a fine grid, and
 * read from it through a Kaiser–Bessel window (Potts, Steidl and Tasche, 2001). The error is at the rounding of each series'
 * largest term. Immutable.
 */
final class EchoSpectrum {
    /** The points of the grid that one sum takes. */
    static final int TAPS = 16;

    private static final int REACH = TAPS / 2;

    /** The window's shape for a grid that is at least twice as fine as it must be. */
    private static final double SHAPE = 1.5 * Math.PI;

    /** The terms are counted from this one, so that their frequencies lie around zero. */
    private final int middle;

    /** For each point, real, imaginary pairs: {@code [sink, source]}. */
    private final double[][] grid;

    /** Takes the terms by source and step, each a real, imaginary pair for every sink. */
    EchoSpectrum(List<List<double[]>> arrivals, int sinks) {
        int steps = arrivals.stream().mapToInt(List::size).max().orElse(0);
        int points = 4 * Integer.highestOneBit(Math.max(TAPS, steps - 1));
        middle = steps / 2;
        double[] weights = new double[steps];
        for (int step = 0; step < steps; step++) {
            double frequency = Phases.FULL_TURN * (step - middle) / points;
            weights[step] = 1 / besselI0(REACH * Math.sqrt(SHAPE * SHAPE - frequency * frequency));
        }
        ColumnFft fft = new ColumnFft(points, 1);
        List<Lanes[]> bySource = Parallel.map(arrivals.size(), source -> {
            Lanes[] rows = weighted(arrivals.get(source), weights, points, sinks);
            fft.transform(rows);
            return rows;
        });
        grid = Parallel.map(points, point -> {
                    double[] row = new double[2 * sinks * bySource.size()];
                    for (int source = 0; source < bySource.size(); source++) {
                        Lanes sums = bySource.get(source)[point];
                        for (int sink = 0; sink < sinks; sink++) {
                            row[2 * (sink * bySource.size() + source)] = sums.real[sink];
                            row[2 * (sink * bySource.size() + source) + 1] = sums.imaginary[sink];
                        }
                    }
                    return row;
                })
                .toArray(double[][]::new);
    }

    /** The terms times their weights, each in the row of its frequency. */
    private Lanes[] weighted(List<double[]> terms, double[] weights, int points, int sinks) {
        Lanes[] rows = Lanes.array(points, sinks);
        for (int step = 0; step < terms.size(); step++) {
            double[] term = terms.get(step);
            for (int sink = 0; sink < sinks; sink++) {
                rows[(step - middle) & (points - 1)].set(
                        sink, weights[step] * term[2 * sink], weights[step] * term[2 * sink + 1]);
            }
        }
        return rows;
    }

    /** Overwrites the array with every sum, laid out like a point of the grid. */
    void at(double phase, double[] sums) {
        double angle = Math.atan2(Math.sin(phase), Math.cos(phase));
        double place = angle / Phases.FULL_TURN * grid.length;
        int lowest = (int) Math.floor(place) - REACH + 1;
        Arrays.fill(sums, 0);
        for (int point = lowest; point < lowest + TAPS; point += 2) {
            double[] next = grid[(point + 1) & (grid.length - 1)];
            addTwo(sums, window(place - point), grid[point & (grid.length - 1)], window(place - point - 1), next);
        }
        double cos = Math.cos(middle * angle);
        double sin = Math.sin(middle * angle);
        for (int at = 0; at < sums.length; at += 2) {
            double real = sums[at];
            sums[at] = real * cos - sums[at + 1] * sin;
            sums[at + 1] = real * sin + sums[at + 1] * cos;
        }
    }

    private static void addTwo(double[] sum, double factor, double[] values, double otherFactor, double[] others) {
        // Java 17 does not vectorise a sum of two products.
        double minusOther = -otherFactor;
        for (int at = 0; at < sum.length; at++) {
            sum[at] = sum[at] + (factor * values[at] - minusOther * others[at]);
        }
    }

    private static double window(double distance) {
        double root = Math.sqrt(REACH * REACH - distance * distance);
        return (root > 0 ? Math.sinh(SHAPE * root) / root : SHAPE) / Math.PI;
    }

    private static double besselI0(double x) {
        double sum = 1;
        double term = 1;
        for (int k = 1; term > Math.ulp(sum); k++) {
            term *= x * x / (4.0 * k * k);
            sum += term;
        }
        return sum;
    }
}

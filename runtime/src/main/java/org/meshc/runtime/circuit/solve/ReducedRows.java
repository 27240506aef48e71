package org.meshc.runtime.circuit.solve;

import org.jspecify.annotations.Nullable;
import org.meshc.runtime.math.Vectors;

/**
 * One line of a cut circuit, solved for a block of data rows, one in each lane. The light that leaves the arms obeys
 * {@code b = T (s + R b)}, with T the passages' own factors. Entries of R that are zero cost nothing, so layers in
 * series take O(n²) a row, and only light that goes round takes O(n³).
 */
final class ReducedRows {
    private final ReducedLine line;
    private final Lanes[] factors;
    private final int lanes;

    /** The triangular factors of {@code I − T R}, in the form that {@link Solver} gives them. Null stands for zero. */
    private final @Nullable Lanes[][] entries;

    /** By passage, and lastly the laser's field of 1. */
    final Lanes[] leaving;

    ReducedRows(ReducedLine line, Lanes[] factors, int lanes) {
        int count = factors.length;
        this.line = line;
        this.factors = factors;
        this.lanes = lanes;
        entries = new Lanes[count][count];
        leaving = Lanes.array(count + 1, lanes);
        leaving[count].fill(1);
        for (int row = 0; row < count; row++) {
            load(row);
            eliminate(row);
        }
        for (int row = count - 1; row >= 0; row--) {
            for (int column = row + 1; column < count; column++) {
                addProduct(leaving[row], entries[row][column], leaving[column]);
            }
            timesRoundTrips(leaving[row], row);
        }
    }

    private void load(int row) {
        int at = 2 * (line.detectors + row);
        for (int source = 0; source <= factors.length; source++) {
            double[] response = line.responses[source];
            if (response[at] != 0 || response[at + 1] != 0) {
                (source == factors.length ? leaving[row] : entry(row, source))
                        .setScaled(factors[row], response[at], response[at + 1]);
            }
        }
    }

    private Lanes entry(int row, int column) {
        Lanes entry = entries[row][column];
        if (entry == null) {
            entry = new Lanes(lanes);
            entries[row][column] = entry;
        }
        return entry;
    }

    private void eliminate(int row) {
        for (int pivot = 0; pivot < row; pivot++) {
            Lanes multiplier = entries[row][pivot];
            if (multiplier != null) {
                timesRoundTrips(multiplier, pivot);
                leaving[row].addProduct(multiplier, leaving[pivot]);
                for (int column = pivot + 1; column < factors.length; column++) {
                    if (entries[pivot][column] != null) {
                        addProduct(entry(row, column), entries[pivot][column], multiplier);
                    }
                }
            }
        }
        if (entries[row][row] != null) {
            entry(row, row).sumRoundTrips();
        }
    }

    /** Multiplies by the sum over a passage's round trips. */
    private void timesRoundTrips(Lanes values, int row) {
        Lanes trips = entries[row][row];
        if (trips != null) {
            values.setProduct(values, trips);
        }
    }

    private static void addProduct(Lanes sum, @Nullable Lanes entry, Lanes values) {
        if (entry != null) {
            sum.addProduct(entry, values);
        }
    }

    /** Adds {@code values × (pairs[at] + i pairs[at + 1])}. */
    private static void addScaled(Lanes sum, Lanes values, double[] pairs, int at) {
        if (pairs[at] != 0 || pairs[at + 1] != 0) {
            Vectors.addScaled(sum.real, pairs[at], values.real);
            Vectors.addScaled(sum.real, -pairs[at + 1], values.imaginary);
            Vectors.addScaled(sum.imaginary, pairs[at + 1], values.real);
            Vectors.addScaled(sum.imaginary, pairs[at], values.imaginary);
        }
    }

    /** At a detector, or past those at the entrance of a passage. */
    Lanes field(int sink) {
        Lanes field = new Lanes(lanes);
        for (int source = 0; source < leaving.length; source++) {
            addScaled(field, leaving[source], line.responses[source], 2 * sink);
        }
        return field;
    }

    /**
     * The adjoint solve, for an output that is the sum of the detectors' fields with these weights. Adds its derivatives
     * by the line's responses to {@code byResponse}, and gives those by each passage's factor.
     */
    Lanes[] pullBack(Lanes[] byField, double[][] byResponse) {
        int count = factors.length;
        Lanes[] adjoints = Lanes.array(count, lanes);
        for (int row = 0; row < count; row++) {

            for (int detector = 0; detector < byField.length; detector++) {
                addScaled(adjoints[row], byField[detector], line.responses[row], 2 * detector);
            }
            for (int earlier = 0; earlier < row; earlier++) {
                addProduct(adjoints[row], entries[earlier][row], adjoints[earlier]);
            }
            timesRoundTrips(adjoints[row], row);
        }
        for (int row = count - 1; row >= 0; row--) {
            for (int column = 0; column < row; column++) {
                addProduct(adjoints[column], entries[row][column], adjoints[row]);
            }
        }
        for (int detector = 0; detector < byField.length; detector++) {
            addOverlaps(byField[detector], detector, byResponse);
        }
        Lanes byEntering = new Lanes(lanes);
        for (int row = 0; row < count; row++) {
            byEntering.setProduct(adjoints[row], factors[row]);
            addOverlaps(byEntering, byField.length + row, byResponse);
            adjoints[row].setProduct(adjoints[row], field(line.detectors + row));
        }
        return adjoints;
    }

    private void addOverlaps(Lanes weights, int sink, double[][] byResponse) {
        double[] sum = new double[2];
        int first = sink < line.detectors || line.returning ? 0 : factors.length;
        for (int source = first; source < leaving.length; source++) {
            leaving[source].dot(weights, sum, 0);
            byResponse[source][2 * sink] += sum[0];
            byResponse[source][2 * sink + 1] += sum[1];
        }
    }
}

package org.meshc.runtime.learn.logistic;

import org.jspecify.annotations.Nullable;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;

/** Some training rows, with the two products that a step of logistic regression takes. One thread uses a block at a time. */
sealed interface RowBlock {
    int width();

    /** {@code [class][row]}, from weights {@code [class][channel]}. */
    double[][] scores(double[][] weights);

    /** Adds the sum over the rows of each class's factor times the row. */
    void addGradient(double[][] sums, double[][] factors);

    static RowBlock onHeap(double[][] rows) {
        return new OnHeap(rows[0].length < OnHeap.MIN_VECTOR ? null : rows, Vectors.transposed(rows));
    }

    static RowBlock offHeap(double[][] rows, int classes, NativeArena arena) {
        return new OffHeap(
                arena.matrix(rows), arena.matrix(rows[0].length, classes), arena.matrix(rows.length, classes));
    }

    /** Long rows are kept in both layouts, so that both products run along whole arrays. */
    record OnHeap(double @Nullable [][] rows, double[][] columns) implements RowBlock {
        /** Shorter rows gain nothing from a vector loop. */
        private static final int MIN_VECTOR = 24;

        @Override
        public int width() {
            return columns.length;
        }

        @Override
        public double[][] scores(double[][] weights) {
            double[][] scores = new double[weights.length][columns[0].length];
            Vectors.addProduct(scores, weights, columns);
            return scores;
        }

        @Override
        public void addGradient(double[][] sums, double[][] factors) {
            if (rows != null) {
                Vectors.addProduct(sums, factors, rows);
                return;
            }
            for (int label = 0; label < sums.length; label++) {
                for (int at = 0; at < columns.length; at++) {
                    sums[label][at] += Vectors.dot(factors[label], columns[at]);
                }
            }
        }
    }

    /** Each row is a column of its matrix. The other two are workspace, with a column for each class. */
    record OffHeap(NativeMatrix rows, NativeMatrix byChannel, NativeMatrix byRow) implements RowBlock {
        @Override
        public int width() {
            return rows.rows();
        }

        @Override
        public double[][] scores(double[][] weights) {
            byChannel.setColumns(weights);
            byRow.setColumns(new double[weights.length][byRow.rows()]);
            byRow.addProduct(1, rows.transposed(), byChannel);
            return byRow.toColumns();
        }

        @Override
        public void addGradient(double[][] sums, double[][] factors) {
            byRow.setColumns(factors);
            byChannel.setColumns(new double[sums.length][width()]);
            byChannel.addProduct(1, rows, byRow);
            double[][] products = byChannel.toColumns();
            for (int label = 0; label < sums.length; label++) {
                Vectors.addScaled(sums[label], 1, products[label]);
            }
        }
    }
}

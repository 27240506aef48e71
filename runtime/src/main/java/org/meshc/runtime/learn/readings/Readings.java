package org.meshc.runtime.learn.readings;

import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.data.Features;

/**
 * What the detectors saw for each data row. A mesh, a bench and a file measured in a lab all look like this to the
 * learner. Reading twice gives the same values, noise included, and any thread may read at any time.
 */
public interface Readings {
    int channels();

    /**
     * Overwrites the start of {@code block} with channels {@code from..to} of these data rows, one row after another.
     */
    void read(int[] rows, int from, int to, double[] block);

    /**
     * Readings whose channel 0 is channel {@code from} of these, and which are cheap to read again and again, in any
     * order, for these rows. A source that computes a whole row at a time stores the values here. If {@code bytes} of
     * memory cannot hold them all it returns fewer channels, and the caller comes back for the rest.
     */
    default Readings held(int[] rows, int from, long bytes) {
        return slice(from, channels());
    }

    default Roundoff roundoff() {
        return Roundoff.DOUBLE;
    }

    /** Where fits on ever more of these channels hand their work on, if the readings are shared by such fits. */
    default Optional<PartialGram> partialGram() {
        return Optional.empty();
    }

    /** A view of channels {@code from..to}. */
    default Readings slice(int from, int to) {
        Readings whole = this;
        if (from == 0 && to == channels()) {
            return whole;
        }
        return new Readings() {
            @Override
            public int channels() {
                return to - from;
            }

            @Override
            public void read(int[] rows, int first, int last, double[] block) {
                whole.read(rows, from + first, from + last, block);
            }

            @Override
            public Readings held(int[] rows, int first, long bytes) {
                Readings held = whole.held(rows, from + first, bytes);
                return held.slice(0, Math.min(held.channels(), channels() - first));
            }

            @Override
            public Roundoff roundoff() {
                return whole.roundoff();
            }

            @Override
            public Optional<PartialGram> partialGram() {
                return from == 0 ? whole.partialGram() : Optional.empty();
            }
        };
    }

    /** Every channel of these rows, for jobs small enough to hold at once. */
    default DMatrixRMaj matrix(int[] rows) {
        DMatrixRMaj matrix = new DMatrixRMaj(rows.length, channels());
        read(rows, 0, channels(), matrix.data);
        return matrix;
    }

    /** The work of {@link #read}. */
    @FunctionalInterface
    interface Reader {
        void read(int[] rows, int from, int to, double[] block);
    }

    /** Readings that a function computes. */
    record Computed(int channels, Roundoff roundoff, Reader reader) implements Readings {
        @Override
        public void read(int[] rows, int from, int to, double[] block) {
            reader.read(rows, from, to, block);
        }
    }

    /** A view of rows of features. */
    static Readings of(Features features) {
        return new Computed(features.width(), Roundoff.DOUBLE, (rows, from, to, block) -> {
            double[] values = new double[features.width()];
            for (int i = 0; i < rows.length; i++) {
                features.fill(rows[i], values);
                System.arraycopy(values, from, block, i * (to - from), to - from);
            }
        });
    }

    /** A view of a matrix with one row for each data row. */
    static Readings of(DMatrixRMaj matrix) {
        return of(matrix, Roundoff.DOUBLE);
    }

    static Readings of(DMatrixRMaj matrix, Roundoff roundoff) {
        return new Computed(matrix.numCols, roundoff, (rows, from, to, block) -> {
            for (int i = 0; i < rows.length; i++) {
                System.arraycopy(matrix.data, rows[i] * matrix.numCols + from, block, i * (to - from), to - from);
            }
        });
    }
}

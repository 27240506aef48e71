package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Seed;

/**
 * What a modulator shows for each row of data. Safe to share.
 *
 * @param embedding the fixed phase of each mode
 * @param gains what each mode multiplies its value by; none if the modulator has no span
 */
public record Display(Modulator modulator, double[] embedding, double[] gains) {
    public static final String EMBEDDING = "embedding";
    public static final String GAINS = "gains";

    /** With the random embedding and gains of one repeat. */
    public static Display drawn(Modulator modulator, Seed repeat) {
        return new Display(modulator, modulator.drawEmbedding(repeat), modulator.drawGains(repeat));
    }

    /** The phase of each mode for one row: data plus embedding, quantised, in [0, 2π). */
    public double[] phases(double[] row) {
        double[] phases = new double[modulator.modes()];
        exactPhases(row, phases);
        int levels = levels();
        Arrays.setAll(
                phases,
                mode -> levels > 0
                        ? Phases.FULL_TURN * level(phases[mode], levels / Phases.FULL_TURN, levels) / levels
                        : Phases.wrap(phases[mode]));
        return phases;
    }

    /** The layer from up to this many rows to their fields, of magnitude 1. It reuses its output, so one thread uses it. */
    public Layer<double[][], FieldBatch> layer(int batchSize) {
        return new Modulation(FieldBatch.of(batchSize, modulator.rows(), modulator.columns(), new RowPool()));
    }

    private int levels() {
        return modulator.bits().isPresent() ? 1 << modulator.bits().getAsInt() : 0;
    }

    /** Adding 1.5 · 2⁵² rounds to the nearest integer and leaves it in the low bits, negative or not. */
    private static int level(double phase, double perRadian, int levels) {
        return (int) Double.doubleToRawLongBits(phase * perRadian + 0x1.8p52) & (levels - 1);
    }

    /**
     * The index of the value that a mode shows. Fewer values than modes are each shown on a run of modes. One more run, with the
     * index {@code width}, stays at zero as a reference, since a camera cannot see a phase that is added to every mode. Modes
     * with gains need no reference, and take the values in turn.
     */
    private int shown(int mode, int width) {
        return gains.length > 0
                ? mode % width
                : width == embedding.length ? mode : (int) (mode * (width + 1L) / embedding.length);
    }

    private double gain(int mode) {
        return gains.length > 0 ? gains[mode] : 1;
    }

    private void exactPhases(double[] row, double[] phases) {
        if (gains.length == 0 && row.length == phases.length) {
            for (int mode = 0; mode < phases.length; mode++) {
                phases[mode] = row[mode] + embedding[mode];
            }
            return;
        }
        for (int mode = 0; mode < phases.length; mode++) {
            int index = shown(mode, row.length);
            phases[mode] = (index < row.length ? gain(mode) * row[index] : 0) + embedding[mode];
        }
    }

    /** Its adjoint passes the gradient straight through the quantisation. */
    private final class Modulation implements Layer<double[][], FieldBatch> {
        private final FieldBatch batch;
        private final double[] phases = new double[modulator.modes()];
        private final float[] cos = new float[levels()];
        private final float[] sin = new float[levels()];

        Modulation(FieldBatch batch) {
            this.batch = batch;
            for (int level = 0; level < cos.length; level++) {
                cos[level] = (float) Math.cos(Phases.FULL_TURN * level / cos.length);
                sin[level] = (float) Math.sin(Phases.FULL_TURN * level / cos.length);
            }
        }

        @Override
        public Map<String, double[]> parameters() {
            return Map.of(EMBEDDING, embedding, GAINS, gains);
        }

        @Override
        public Pass<double[][], FieldBatch> forward(double[][] rows) {
            int columns = batch.columns();
            for (int field = 0; field < rows.length; field++) {
                exactPhases(rows[field], phases);
                for (int y = 0; y < batch.rows(); y++) {
                    show(y * columns, batch.samples().real()[y], batch.samples().imaginary()[y], field * columns);
                }
            }
            return new Pass<>(batch, (gradient, byParameter) -> pullBack(rows, gradient, byParameter));
        }

        private void show(int from, float[] real, float[] imaginary, int to) {
            int columns = batch.columns();
            if (cos.length > 0) {
                double perRadian = cos.length / Phases.FULL_TURN;
                for (int x = 0; x < columns; x++) {
                    int level = level(phases[from + x], perRadian, cos.length);
                    real[to + x] = cos[level];
                    imaginary[to + x] = sin[level];
                }
            } else {
                for (int x = 0; x < columns; x++) {
                    real[to + x] = (float) Math.cos(phases[from + x]);
                    imaginary[to + x] = (float) Math.sin(phases[from + x]);
                }
            }
        }

        private double[][] pullBack(double[][] rows, FieldBatch gradient, BiConsumer<String, double[]> byParameter) {
            double[][] byRow = new double[rows.length][rows[0].length];
            double[] byEmbedding = new double[embedding.length];
            double[] byGain = new double[gains.length];
            for (int field = 0; field < rows.length; field++) {
                double[] shownPhases = phases(rows[field]);
                for (int mode = 0; mode < shownPhases.length; mode++) {
                    int y = mode / batch.columns();
                    int at = field * batch.columns() + mode % batch.columns();
                    double byPhase = Math.cos(shownPhases[mode])
                                    * gradient.samples().imaginary()[y][at]
                            - Math.sin(shownPhases[mode]) * gradient.samples().real()[y][at];
                    byEmbedding[mode] += byPhase;
                    int index = shown(mode, rows[field].length);
                    if (index < rows[field].length) {
                        byRow[field][index] += gain(mode) * byPhase;
                    }
                    if (gains.length > 0) {
                        byGain[mode] += rows[field][index] * byPhase;
                    }
                }
            }
            byParameter.accept(EMBEDDING, byEmbedding);
            byParameter.accept(GAINS, byGain);
            return byRow;
        }
    }
}

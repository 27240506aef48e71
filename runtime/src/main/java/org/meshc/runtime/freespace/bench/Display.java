package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.freespace.field.AxisTransform;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.layer.Layer;

/**
 * What a modulator shows for each row of data. Safe to share.
 *
 * @param embedding the fixed phase of each mode
 * @param gains what each mode multiplies its value by; none if the modulator has no span
 */
public record Display(Modulator modulator, double[] embedding, double[] gains) {
    /** From the numbers that the modulator {@linkplain Modulator#draw draws}. */
    static Display of(Modulator modulator, double[] drawn) {
        return new Display(
                modulator,
                Arrays.copyOf(drawn, modulator.modes()),
                Arrays.copyOfRange(drawn, modulator.modes(), drawn.length));
    }

    /** What each mode is set to for one row, quantised: a magnitude, or the data plus the embedding as a phase in [0, 2π). */
    public double[] settings(double[] row) {
        double[] settings = new double[modulator.modes()];
        exactSettings(row, settings);
        int levels = levels();
        Arrays.setAll(
                settings,
                mode -> modulator.setsMagnitudes()
                        ? magnitude(settings[mode], levels)
                        : levels > 0
                                ? Phases.FULL_TURN * level(settings[mode], levels / Phases.FULL_TURN, levels) / levels
                                : Phases.wrap(settings[mode]));
        return settings;
    }

    /** Multiplies each field by what is shown for its row of data. A sample takes the mode that it lies in. */
    Layer<FieldBatch, FieldBatch> layer(SampleGrid arriving) {
        return new Modulation(arriving);
    }

    private static double magnitude(double value, int levels) {
        double passed = value < 0 ? 0 : value > 1 ? 1 : value;
        return levels > 0 ? Math.rint(passed * (levels - 1)) / (levels - 1) : passed;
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
     * index {@code width}, stays as a reference at a phase of zero or a magnitude of one, since a camera cannot see a phase that is added to every mode. Modes
     * with gains need no reference, and take the values in turn.
     */
    private int shown(int mode, int width) {
        return gains.length > 0
                ? mode % width
                : width == embedding.length ? mode : (int) (mode * (width + 1L) / embedding.length);
    }

    private void exactSettings(double[] row, double[] settings) {
        double scale = modulator.scale();
        double offset = modulator.setsMagnitudes() ? 0 : 1;
        if (gains.length == 0 && row.length == settings.length) {
            for (int mode = 0; mode < settings.length; mode++) {
                settings[mode] = scale * row[mode] + offset * embedding[mode];
            }
            return;
        }
        for (int mode = 0; mode < settings.length; mode++) {
            int index = shown(mode, row.length);
            settings[mode] = (index < row.length ? (gains.length > 0 ? gains[mode] : scale) * row[index] : 1 - offset)
                    + offset * embedding[mode];
        }
    }

    private final class Modulation implements Layer<FieldBatch, FieldBatch> {
        /** The phase factor of each level, or for magnitudes that of each mode's embedding. */
        private final AxisTransform.Diagonal factors = modulator.setsMagnitudes()
                ? AxisTransform.Diagonal.of(embedding.length, mode -> new Polar(1, embedding[mode]))
                : AxisTransform.Diagonal.of(levels(), level -> new Polar(1, Phases.FULL_TURN * level / levels()));

        /** {@code [axis][sample]}: the row or column of modes that it lies in, or −1. */
        private final int[][] modes = new int[2][];

        private final boolean ownGrid;
        private final Queue<double[]> idle = new ConcurrentLinkedQueue<>();

        Modulation(SampleGrid arriving) {
            SampleGrid own = modulator.grid();
            Arrays.setAll(
                    modes,
                    axis -> IntStream.range(0, arriving.axis(axis).count())
                            .map(sample -> (int) Math.floor(arriving.axis(axis).position(sample) / modulator.pitch()
                                    + own.axis(axis).count() / 2.0
                                    + 1e-6))
                            .map(mode -> mode >= 0 && mode < own.axis(axis).count() ? mode : -1)
                            .toArray());
            ownGrid = arriving.y().equals(own.y()) && arriving.x().equals(own.x());
        }

        @Override
        public Pass<FieldBatch, FieldBatch> forward(FieldBatch input) {
            double[] settings = Objects.requireNonNullElseGet(idle.poll(), () -> new double[modulator.modes()]);
            FieldBatch shown = input.blank();
            for (int field = 0; field < input.count(); field++) {
                if (field < input.data().length) {
                    exactSettings(input.data()[field], settings);
                }
                for (int row = 0; row < input.rows(); row++) {
                    float[] real = shown.samples().real()[row];
                    float[] imaginary = shown.samples().imaginary()[row];
                    int columns = input.columns();
                    if (ownGrid && !input.transposed()) {
                        show(settings, row * columns, columns, real, imaginary, field * columns);
                        continue;
                    }
                    for (int column = 0; column < columns; column++) {
                        int y = modes[0][input.transposed() ? column : row];
                        int x = modes[1][input.transposed() ? row : column];
                        int at = field * columns + column;
                        real[at] = 0;
                        imaginary[at] = 0;
                        show(settings, y * modulator.columns() + x, y < 0 || x < 0 ? 0 : 1, real, imaginary, at);
                    }
                }
            }
            idle.add(settings);
            return input.times(shown.samples());
        }

        /** Writes the factors of a run of modes. */
        private void show(double[] settings, int from, int count, float[] real, float[] imaginary, int to) {
            float[] cos = factors.real();
            float[] sin = factors.imaginary();
            int levels = levels();
            if (modulator.setsMagnitudes()) {
                for (int x = 0; x < count; x++) {
                    float magnitude = (float) magnitude(settings[from + x], levels);
                    real[to + x] = magnitude * cos[from + x];
                    imaginary[to + x] = magnitude * sin[from + x];
                }
            } else if (levels > 0) {
                double perRadian = levels / Phases.FULL_TURN;
                for (int x = 0; x < count; x++) {
                    int level = level(settings[from + x], perRadian, levels);
                    real[to + x] = cos[level];
                    imaginary[to + x] = sin[level];
                }
            } else {
                for (int x = 0; x < count; x++) {
                    real[to + x] = (float) Math.cos(settings[from + x]);
                    imaginary[to + x] = (float) Math.sin(settings[from + x]);
                }
            }
        }
    }
}

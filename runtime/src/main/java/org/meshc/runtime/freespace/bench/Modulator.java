package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;

/**
 * A phase-only spatial light modulator. Mode j of N is a point at {@code (j − (N − 1)/2) · pitch}, and modes are
 * numbered row by row.
 *
 * @param bits how finely it quantises phases over [0, 2π)
 * @param embedding the fixed random phases are drawn from 0 to this angle
 * @param waist the radius at which a Gaussian beam's power falls to 1/e²; without one the light is even
 * @param span each mode multiplies its value by a gain drawn from ± this angle; at 0, values are shown as they are
 * @param frameRate the rows that it shows in a second
 */
public record Modulator(
        int rows,
        int columns,
        double pitch,
        OptionalInt bits,
        double embedding,
        OptionalDouble waist,
        Panel panel,
        double span,
        double frameRate) {
    public static final int MAX_BITS = 16;

    /** That of a liquid-crystal modulator on a video signal. */
    public static final double USUAL_FRAME_RATE = 60;

    /** The device's own pixels. A mode is a square block of them. */
    public record Panel(int width, int height) {
        public static final int MAX_SIDE = 1 << 14;
    }

    /** With exact phases. */
    Modulator analogue() {
        return new Modulator(rows, columns, pitch, OptionalInt.empty(), embedding, waist, panel, span, frameRate);
    }

    public int modes() {
        return rows * columns;
    }

    /** The modes along the longer side. */
    public int side() {
        return Math.max(rows, columns);
    }

    /** The pixels along one side of a mode, when the modes are as large as the panel allows. 0 if they do not fit. */
    public int block() {
        return Math.min(panel.width() / columns, panel.height() / rows);
    }

    /** The fixed random phase of each mode in one repeat. */
    public double[] drawEmbedding(Seed repeat) {
        Seed seed = repeat.split("embedding");
        double[] phases = new double[modes()];
        Arrays.setAll(phases, mode -> embedding * seed.uniform(mode));
        return phases;
    }

    /** The gain of each mode in one repeat, or none if it has no span. */
    public double[] drawGains(Seed repeat) {
        Seed seed = repeat.split("gains");
        return IntStream.range(0, span > 0 ? modes() : 0)
                .mapToDouble(mode -> span * (2 * seed.uniform(mode) - 1))
                .toArray();
    }

    /** The squared distance of a mode from the axis. */
    public double radiusSquared(int row, int column) {
        double y = (row - (rows - 1) / 2.0) * pitch;
        double x = (column - (columns - 1) / 2.0) * pitch;
        return x * x + y * y;
    }

    /** The field's magnitude at each mode. The squares sum to 1. */
    double[] illumination() {
        double spread = waist.isPresent() ? 1 / Math.pow(waist.getAsDouble(), 2) : 0;
        double nearest = radiusSquared(rows / 2, columns / 2);
        double[] field = new double[modes()];
        Arrays.setAll(field, mode -> Math.exp(spread * (nearest - radiusSquared(mode / columns, mode % columns))));
        double norm = Math.sqrt(Arrays.stream(field).map(value -> value * value).sum());
        return Arrays.stream(field).map(value -> value / norm).toArray();
    }
}

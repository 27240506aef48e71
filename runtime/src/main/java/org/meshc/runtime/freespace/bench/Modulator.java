package org.meshc.runtime.freespace.bench;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.Lengths;
import org.meshc.runtime.freespace.element.SampleAxis;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.freespace.element.SamplingFault;
import org.meshc.runtime.freespace.element.Screen;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Seed;

/**
 * A spatial light modulator. Mode j of N lies at {@code (j − (N − 1)/2) · pitch}, and modes are
 * numbered row by row.
 *
 * @param bits how finely it quantises phases over [0, 2π), or magnitudes over [0, 1]
 * @param embedding the fixed random phases are drawn from 0 to this angle
 * @param waist the radius at which a Gaussian beam's power falls to 1/e²; without one the light is even
 * @param span each mode multiplies its value by a gain drawn from ± this angle; at 0, values are shown as they are
 * @param frameRate the rows that it shows in a second
 * @param scale what it multiplies a row's values by, where they are scaled for a first modulator of the other kind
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
        double frameRate,
        Modulates modulates,
        Shape shape,
        double scale)
        implements Screen {
    public static final String KIND = "slm";

    /** What the data set, and the range that they are usually scaled to. */
    public enum Modulates {
        /** Data and embedding take half of the range each. */
        PHASE(Math.PI),
        AMPLITUDE(1);

        public final double range;

        Modulates(double range) {
            this.range = range;
        }
    }

    /** That of a mode. */
    public enum Shape {
        SQUARE,
        POINT
    }

    public static final int MAX_BITS = 16;

    /** That of a liquid-crystal modulator on a video signal. */
    public static final double USUAL_FRAME_RATE = 60;

    /** The device's own pixels. A mode is a square block of them. */
    public record Panel(int width, int height) {
        public static final int MAX_SIDE = 1 << 14;

        /** The pixels along one side of each of so many squares, when they are as large as fits. */
        public int block(int rows, int columns) {
            return Math.min(width / columns, height / rows);
        }
    }

    /** The modulators of a chain, by their places in it. */
    public static NavigableMap<Integer, Modulator> among(List<Element> elements) {
        return Element.among(elements, Modulator.class);
    }

    /** With no quantisation. */
    Modulator analogue() {
        return new Modulator(
                rows,
                columns,
                pitch,
                OptionalInt.empty(),
                embedding,
                waist,
                panel,
                span,
                frameRate,
                modulates,
                shape,
                scale);
    }

    public boolean setsMagnitudes() {
        return modulates == Modulates.AMPLITUDE;
    }

    SampleGrid grid() {
        return new SampleGrid(
                SampleAxis.centred(rows, pitch), SampleAxis.centred(columns, pitch), shape == Shape.SQUARE, 0);
    }

    public int modes() {
        return rows * columns;
    }

    /** The pixels along one side of a mode, when the modes are as large as the panel allows. 0 if they do not fit. */
    public int block() {
        return panel.block(rows, columns);
    }

    /** The fixed random phase of each mode in one repeat. */
    public double[] drawEmbedding(Seed repeat) {
        Seed seed = repeat.split("embedding");
        double[] phases = new double[modes()];
        Arrays.setAll(phases, mode -> embedding * seed.uniform(mode));
        return phases;
    }

    /** The embedding, and then each mode's gain if it has a span. */
    @Override
    public double[] draw(Seed repeat) {
        Seed seed = repeat.split("gains");
        return DoubleStream.concat(
                        Arrays.stream(drawEmbedding(repeat)),
                        IntStream.range(0, span > 0 ? modes() : 0)
                                .mapToDouble(mode -> span * (2 * seed.uniform(mode) - 1)))
                .toArray();
    }

    /** The field's magnitude at each mode. The squares sum to 1. */
    double[] illumination() {
        double spread = waist.isPresent() ? 1 / Math.pow(waist.getAsDouble(), 2) : 0;
        SampleGrid grid = grid();
        double nearest = grid.radiusSquared(rows / 2, columns / 2);
        double[] field = new double[modes()];
        Arrays.setAll(field, mode -> Math.exp(spread * (nearest - grid.radiusSquared(mode / columns, mode % columns))));
        double norm = Math.sqrt(Arrays.stream(field).map(value -> value * value).sum());
        return Arrays.stream(field).map(value -> value / norm).toArray();
    }

    @Override
    public String kind() {
        return KIND;
    }

    /** None: a saved model keeps its settings by name. */
    @Override
    public double[] values() {
        return new double[0];
    }

    @Override
    public int samples(int axis, double samplePitch, int lit) {
        return SampleAxis.atLeast(grid().axis(axis).width() / samplePitch);
    }

    @Override
    public int resolution(int axis, int count, double width) {
        return Math.max(count, SampleAxis.atLeast(width / pitch));
    }

    @Override
    public Optional<SamplingFault> check(SampleGrid arriving) {
        double least = Math.max(arriving.y().pitch(), arriving.x().pitch());
        return pitch >= least * (1 - 1e-6)
                ? Optional.empty()
                : Optional.of(new SamplingFault(
                        SamplingFault.Cause.ALIASING,
                        "pitch",
                        "these modes are finer than the sampling grid of the light that reaches them",
                        "make the pitch at least " + Lengths.micrometres(least, RoundingMode.UP)));
    }

    @Override
    public SampleGrid leaving(SampleGrid arriving) {
        return new SampleGrid(arriving.y(), arriving.x(), shape == Shape.SQUARE, arriving.curvature());
    }

    @Override
    public boolean setsPhases() {
        return true;
    }

    @Override
    public Layer<FieldBatch, FieldBatch> layer(SampleGrid arriving, double[] drawn) {
        return Display.of(this, drawn).layer(arriving);
    }
}

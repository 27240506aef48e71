package org.meshc.runtime.freespace.element;

import java.nio.DoubleBuffer;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Seed;

/**
 * A phase plate on the middle samples of the light that reaches it. Its numbers are its phases, row by row.
 *
 * @param bits how finely it quantises them over [0, 2π)
 * @param given the phases, if the source is {@link Source#GIVEN}
 */
public record PhaseMask(int rows, int columns, OptionalInt bits, Source source, DoubleBuffer given) implements Screen {
    public static final String KIND = "mask";

    /** Where the phases come from. Free ones start flat, and are trained. */
    public enum Source {
        GIVEN,
        RANDOM,
        FREE
    }

    public static PhaseMask of(int rows, int columns, OptionalInt bits, Source source) {
        return new PhaseMask(rows, columns, bits, source, DoubleBuffer.allocate(0));
    }

    /** The masks of a chain, by their places in it. */
    public static NavigableMap<Integer, PhaseMask> among(List<? extends Element> elements) {
        return Element.among(elements, PhaseMask.class);
    }

    public boolean isFree() {
        return source == Source.FREE;
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public double[] values() {
        return new double[] {rows, columns, bits.orElse(0)};
    }

    @Override
    public double[] draw(Seed seed) {
        return IntStream.range(0, rows * columns)
                .mapToDouble(index -> switch (source) {
                    case GIVEN -> given.get(index);
                    case RANDOM -> Phases.FULL_TURN * seed.uniform(index);
                    case FREE -> 0;
                })
                .toArray();
    }

    /** What the plate really has where this phase is asked for, in [0, 2π). */
    public double shown(double phase) {
        double step = Phases.FULL_TURN / (1 << bits.orElse(0));
        return bits.isPresent() ? step * (Math.round(phase / step) & ((1 << bits.getAsInt()) - 1)) : Phases.wrap(phase);
    }

    @Override
    public int samples(int axis, double pitch, int lit) {
        return axis == 0 ? rows : columns;
    }

    @Override
    public int resolution(int axis, int count, double width) {
        return Math.max(count, axis == 0 ? rows : columns);
    }

    @Override
    public boolean setsPhases() {
        return true;
    }

    /** The adjoint of a free mask needs its output to stay as it is, and passes the gradient straight through the quantisation. */
    @Override
    public Layer<FieldBatch, FieldBatch> layer(SampleGrid arriving, double[] drawn) {
        int top = arriving.y().start(rows);
        int left = arriving.x().start(columns);
        Mask mask = new Mask((y, x) ->
                covers(y - top, x - left) ? new Polar(1, shown(drawn[(y - top) * columns + x - left])) : Polar.ZERO);
        return !isFree()
                ? mask
                : input -> {
                    Layer.Pass<FieldBatch, FieldBatch> pass = mask.forward(input);
                    return new Layer.Pass<>(pass.output(), (gradient, byParameter) -> {
                        byParameter.accept(KIND, byPhase(pass.output(), gradient, top, left));
                        return pass.adjoint().pullBack(gradient, byParameter);
                    });
                };
    }

    private boolean covers(int row, int column) {
        return row >= 0 && row < rows && column >= 0 && column < columns;
    }

    /** The imaginary part of the gradient times the conjugate of the output, summed over the fields. */
    private double[] byPhase(FieldBatch output, FieldBatch gradient, int top, int left) {
        double[] byPhase = new double[rows * columns];
        int width = output.columns();
        float[] products = new float[output.count() * width];
        for (int row = 0; row < output.rows(); row++) {
            cross(
                    output.samples().real()[row],
                    output.samples().imaginary()[row],
                    gradient.samples().real()[row],
                    gradient.samples().imaginary()[row],
                    products);
            for (int at = products.length - width - 1; at >= 0; at--) {
                products[at] += products[at + width];
            }
            for (int column = 0; column < width; column++) {
                int y = (output.transposed() ? column : row) - top;
                int x = (output.transposed() ? row : column) - left;
                if (covers(y, x)) {
                    byPhase[y * columns + x] = products[column];
                }
            }
        }
        return byPhase;
    }

    private static void cross(float[] aReal, float[] aImaginary, float[] bReal, float[] bImaginary, float[] products) {
        for (int i = 0; i < products.length; i++) {
            products[i] = aReal[i] * bImaginary[i] - aImaginary[i] * bReal[i];
        }
    }
}

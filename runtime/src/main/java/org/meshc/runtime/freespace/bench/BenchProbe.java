package org.meshc.runtime.freespace.bench;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.RayMatrix;
import org.meshc.runtime.freespace.element.SampleGrid;
import org.meshc.runtime.freespace.element.Transport;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.freespace.field.Polar;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.layer.Layer;

/** Follows one row of data through a bench, and gives the light behind each element. Safe to share. */
public final class BenchProbe {
    /** The samples a side on which the light is looked at between two screens. */
    private static final int MAX_VIEW = 512;

    /** A field in √W, row by row and up to a constant phase. */
    public record Light(SampleGrid grid, double[] real, double[] imaginary) {
        public double[] watts() {
            return IntStream.range(0, real.length)
                    .mapToDouble(at -> real[at] * real[at] + imaginary[at] * imaginary[at])
                    .toArray();
        }
    }

    /**
     * The watts that are left.
     *
     * @param elements behind each element of the chain. What misses a screen is lost at that screen
     * @param planes on all the pixels of each plane
     */
    public record Budget(double[] elements, double[] planes) {}

    private final Bench bench;
    private final Chain chain;

    public BenchProbe(BenchState state) {
        bench = state.bench();
        chain = new Chain(state, 1);
    }

    /** The row that opens every mode of an amplitude modulator, or that adds no phase to the embedding. */
    public static double[] plainRow(Modulator modulator) {
        double[] row = new double[modulator.modes()];
        Arrays.fill(row, modulator.setsMagnitudes() ? 1 : 0);
        return row;
    }

    public Budget budget(double[] row) {
        double[] elements = new double[bench.chain().size()];
        FieldBatch field = chain.source(new double[][] {row}, new RowPool());
        int behind = -1;
        for (Sampling.Placed placed : bench.sampling().screens()) {
            field = chain.advance(field, behind, placed.index());
            behind = placed.index();
            Arrays.fill(
                    elements,
                    behind,
                    elements.length,
                    bench.planes().size()
                            * (squares(field.samples().real())
                                    + squares(field.samples().imaginary())));
        }
        FieldBatch last = field;
        return new Budget(
                elements,
                IntStream.range(0, bench.planes().size())
                        .mapToDouble(plane -> {
                            float[] watts = chain.plane(plane)
                                    .forward(last.in(new RowPool()))
                                    .output()[0];
                            return IntStream.range(0, watts.length)
                                    .mapToDouble(pixel -> watts[pixel])
                                    .sum();
                        })
                        .toArray());
    }

    private static double squares(float[][] rows) {
        double sum = 0;
        for (float[] row : rows) {
            for (double value : row) {
                sum += value * value;
            }
        }
        return sum;
    }

    /** Gives the light behind the element at this place in the chain, for any row. */
    public Function<double[], Light> behind(int index) {
        Sampling.Placed screen = bench.sampling().screens().stream()
                .filter(placed -> placed.index() <= index)
                .reduce((earlier, later) -> later)
                .orElseThrow();
        Transport transport = Transport.of(
                bench.wavelength(),
                screen.leaving(),
                bench.chain().subList(screen.index(), index + 1).stream()
                        .map(Element::rays)
                        .reduce(RayMatrix::then)
                        .orElseThrow());
        Transport.Target target = transport.view(MAX_VIEW);
        Optional<Layer<FieldBatch, FieldBatch>> way = transport.layer(target, new double[2], new double[2], true);
        return row -> {
            FieldBatch field = chain.advance(chain.source(new double[][] {row}, new RowPool()), -1, index);
            return light(way.map(layer -> layer.forward(field).output()).orElse(field), target.kept());
        };
    }

    private Light light(FieldBatch stored, SampleGrid grid) {
        FieldBatch field = stored.transposed() ? stored.transpose() : stored;
        new Mask((y, x) -> new Polar(
                        Math.sqrt(bench.planes().size()),
                        Math.PI * grid.curvature() * grid.radiusSquared(y, x) / bench.wavelength()))
                .forward(field);
        Function<float[][], double[]> flat = part -> IntStream.range(0, field.rows() * field.columns())
                .mapToDouble(at -> part[at / field.columns()][at % field.columns()])
                .toArray();
        return new Light(
                grid,
                flat.apply(field.samples().real()),
                flat.apply(field.samples().imaginary()));
    }
}

package org.meshc.runtime.freespace.element;

import java.util.Optional;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.RandomMatrix;
import org.meshc.runtime.layer.Layer;
import org.meshc.runtime.math.Seed;

/** A thick scattering medium: a random matrix from the samples that reach it to speckles of the same pitch. */
public record Scatterer(int rows, int columns) implements Screen {
    public static final String KIND = "scatterer";
    public static final int MAX_ENTRIES = 1 << 27;

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public double[] values() {
        return new double[] {rows, columns};
    }

    /** One number, from which the matrix is drawn. */
    @Override
    public double[] draw(Seed seed) {
        return new double[] {seed.uniform(0)};
    }

    @Override
    public Optional<SamplingFault> check(SampleGrid arriving) {
        return arriving.samples() * rows * columns <= MAX_ENTRIES
                ? Optional.empty()
                : Optional.of(new SamplingFault(
                        SamplingFault.Cause.TOO_LARGE,
                        "rows",
                        "a matrix from " + arriving.y().count() + " × "
                                + arriving.x().count() + " samples to " + rows + " × " + columns
                                + " speckles is too large",
                        "the product must be at most " + MAX_ENTRIES
                                + ": use fewer speckles or modes, or put an aperture before it"));
    }

    @Override
    public SampleGrid leaving(SampleGrid arriving) {
        return SampleGrid.of(
                axis -> SampleAxis.centred(
                        axis == 0 ? rows : columns, arriving.axis(axis).pitch()),
                false,
                0);
    }

    @Override
    public Layer<FieldBatch, FieldBatch> layer(SampleGrid arriving, double[] drawn) {
        return new RandomMatrix(rows, columns, new Seed(0).split(drawn));
    }
}

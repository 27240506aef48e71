package org.meshc.runtime.freespace.element;

import java.math.RoundingMode;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Element;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.FourierTransform;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.layer.Layer;

/**
 * Propagation with no lens, by the angular spectrum. A plane's defocus adds to the distance. The grid is so much larger than
 * the picture that no light wraps around.
 *
 * @param periodic whether light that leaves a picture enters at its other edge instead, as in models of format 1
 */
public record FreeSpace(double distance, boolean periodic) implements Element {
    private static final List<ElementKind.Length> ARGUMENTS =
            List.of(new ElementKind.Length("distance", 0, Double.MAX_VALUE, "zero or more", "such as 100 mm"));

    static final ElementKind KIND = new ElementKind(
            "propagate",
            "free space",
            "Free space in place of a lens, by the angular spectrum.",
            ARGUMENTS,
            values -> new FreeSpace(values[0], false));
    static final ElementKind PERIODIC =
            new ElementKind("periodic", KIND.noun(), "", ARGUMENTS, values -> new FreeSpace(values[0], true));

    @Override
    public String kind() {
        return (periodic ? PERIODIC : KIND).name();
    }

    @Override
    public double[] values() {
        return new double[] {distance};
    }

    @Override
    public Optional<Element> followedBy(Element next) {
        return next instanceof FreeSpace more
                ? Optional.of(new FreeSpace(distance + more.distance, periodic))
                : Optional.empty();
    }

    @Override
    public List<Layer<FieldBatch, FieldBatch>> layers(Bench bench, Plane plane) {
        int padding = plane.oversample() + (periodic ? 0 : 1);
        int height = bench.modulator().rows() * padding;
        int width = bench.modulator().columns() * padding;
        double scale = 1 / Math.sqrt((double) height * width);
        AngularSpectrum spectrum = new AngularSpectrum(
                bench.wavelength(), bench.modulator(), plane.oversample(), distance + plane.defocus());
        FourierTransform transform = FourierTransform.of(height, width);
        return List.of(
                new Mask((y, x) -> new Mask.Polar(scale, 0)),
                transform,
                new Mask(periodic ? spectrum.periodic(width, height) : spectrum.truncated(width, height)),
                transform.inverse());
    }

    /** Enough to keep the steepest plane wave within the picture. */
    @Override
    public int minOversample(double wavelength, Modulator modulator, double defocus) {
        double sine = wavelength / (2 * modulator.pitch());
        double sideways =
                distance + defocus <= 0 ? 0 : (distance + defocus) * sine / Math.sqrt(Math.max(0, 1 - 2 * sine * sine));
        return (int)
                Math.ceil(1 + 2 * sideways / (Math.min(modulator.rows(), modulator.columns()) * modulator.pitch()));
    }

    @Override
    public List<Fault> check(Bench bench, Plane plane) {
        if (distance + plane.defocus() < 0) {
            return List.of(new Fault(
                    Cause.IMPOSSIBLE,
                    "defocus",
                    "this plane lies before the modulator",
                    "keep the defocus above " + Lengths.millimetres(-distance, RoundingMode.DOWN)));
        }
        int needed = minOversample(bench.wavelength(), bench.modulator(), plane.defocus());
        return plane.oversample() >= needed
                ? List.of()
                : List.of(new Fault(
                        Cause.ALIASING,
                        "oversample",
                        "the light spreads past the edge of this picture, and would wrap around",
                        needed > Bench.MAX_SAMPLES_A_SIDE
                                ? "use a shorter distance, a larger pitch or a lens"
                                : "use `oversample = " + needed + "`, or leave it out"));
    }

    @Override
    public double cone(Bench bench, Plane plane) {
        double width = bench.modulator().side() * bench.modulator().pitch();
        return Math.min(Element.super.cone(bench, plane), width / (distance + plane.defocus()));
    }
}

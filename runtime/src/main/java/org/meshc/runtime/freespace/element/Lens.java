package org.meshc.runtime.freespace.element;

import java.math.RoundingMode;
import java.util.List;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Element;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.freespace.field.FourierTransform;
import org.meshc.runtime.freespace.field.Mask;
import org.meshc.runtime.layer.Layer;

/**
 * A lens with the modulator in its front focal plane: a chirp for the defocus, and a Fourier transform. A plane's defocus
 * counts from the back focal plane.
 */
public record Lens(double focalLength) implements Element {
    static final ElementKind KIND = new ElementKind(
            "lens",
            "a lens",
            "A lens, with the modulator in its front focal plane.",
            List.of(new ElementKind.Length("focal_length", 1e-6, 1e3, "from 1 um to 1 km", "such as 150 mm")),
            values -> new Lens(values[0]));

    @Override
    public String kind() {
        return KIND.name();
    }

    @Override
    public double[] values() {
        return new double[] {focalLength};
    }

    @Override
    public List<Layer<FieldBatch, FieldBatch>> layers(Bench bench, Plane plane) {
        Modulator modulator = bench.modulator();
        int height = modulator.rows() * plane.oversample();
        int width = modulator.columns() * plane.oversample();
        double scale = 1 / Math.sqrt((double) height * width);
        double chirp = -Math.PI * plane.defocus() / (bench.wavelength() * Math.pow(focalLength, 2));
        // The tilt moves the zero order to the middle of the picture.
        Mask.Pattern pattern = (y, x) -> new Mask.Polar(
                scale,
                chirp * modulator.radiusSquared(y, x)
                        + FourierTransform.ramp(y, height / 2, height)
                        + FourierTransform.ramp(x, width / 2, width));
        return List.of(new Mask(pattern), FourierTransform.of(height, width));
    }

    @Override
    public List<Fault> check(Bench bench, Plane plane) {
        Modulator modulator = bench.modulator();
        // At this defocus the chirp steps by π between the outermost modes.
        double maxDefocus = bench.wavelength() * Math.pow(focalLength / modulator.pitch(), 2) / modulator.side();
        if (Math.abs(plane.defocus()) > maxDefocus * (1 + 1e-12)) {
            double pitch = modulator.pitch() * Math.sqrt(maxDefocus / Math.abs(plane.defocus()));
            return List.of(new Fault(
                    Cause.ALIASING,
                    "defocus",
                    "this plane is too far from the focus, and its picture would alias",
                    "keep the defocus within ±" + Lengths.millimetres(maxDefocus, RoundingMode.DOWN)
                            + ", or make the pitch at most " + Lengths.micrometres(pitch, RoundingMode.DOWN)));
        }
        // A picture is the transform of the field's autocorrelation. Twofold oversampling holds all its values, and
        // gets no warning for its one spare row and column.
        long independent = (2L * modulator.rows() - 1) * (2L * modulator.columns() - 1);
        return bench.pixels(plane) <= 4L * modulator.modes()
                ? List.of()
                : List.of(new Fault(
                        Cause.REDUNDANT_PIXELS,
                        "oversample",
                        "this plane has " + bench.pixels(plane) + " pixels, but only " + independent
                                + " can be independent",
                        "use `oversample = " + 2 * plane.bin() + "`, and add planes for more channels"));
    }

    @Override
    public double cone(Bench bench, Plane plane) {
        return bench.modulator().side() * bench.modulator().pitch() / focalLength;
    }
}

package org.meshc.runtime.freespace.bench;

/** The distances within which a modulator's grid of modes describes the light well, and over which speckle changes. */
public record Sampling(double wavelength, Modulator modulator) {
    /** The defocus at which the chirp steps by π between the outermost modes. */
    public double maxDefocus(Bench.Lens lens) {
        return wavelength * Math.pow(lens.focalLength(), 2) / (side() * Math.pow(modulator.pitch(), 2));
    }

    /** The least padding that keeps the steepest plane wave from wrapping around the picture. May be infinite. */
    public double minOversample(double distance) {
        double sine = wavelength / (2 * modulator.pitch());
        double sideways = distance == 0 ? 0 : distance * sine / Math.sqrt(Math.max(0, 1 - 2 * sine * sine));
        return Math.ceil(1 + 2 * sideways / (Math.min(modulator.rows(), modulator.columns()) * modulator.pitch()));
    }

    /** The length of a grain of speckle along the beam, at a plane. Planes much closer than this see the same picture. */
    public double speckleLength(Bench.Path path, Plane plane) {
        double width = side() * modulator.pitch();
        double cone = path instanceof Bench.Lens lens
                ? width / lens.focalLength()
                : Math.min(
                        wavelength / modulator.pitch(),
                        width / (((Bench.FreeSpace) path).distance() + plane.defocus()));
        return 8 * wavelength / (cone * cone);
    }

    /** Behind a lens, a picture is the transform of the field's autocorrelation, which has this many values. */
    public long independentReadings() {
        return (2L * modulator.rows() - 1) * (2L * modulator.columns() - 1);
    }

    private int side() {
        return Math.max(modulator.rows(), modulator.columns());
    }
}

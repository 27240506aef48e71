package org.meshc.runtime.freespace.element;

/**
 * Evenly spaced samples along y or x.
 *
 * @param centre the index at which the optical axis lies
 * @param evenImage whether the axis lies between two samples of its Fourier transform. It makes a second lens put its samples on the images of the modes
 */
public record SampleAxis(int count, double pitch, double centre, boolean evenImage) {
    /** Counts stop here, which is past every limit, so that they cannot overflow. */
    private static final int MAX_COUNT = 1 << 15;

    public static SampleAxis centred(int count, double pitch) {
        return new SampleAxis(count, pitch, (count - 1) / 2.0, false);
    }

    /** The whole number of samples that holds this many. */
    public static int atLeast(double samples) {
        return (int) Math.min(MAX_COUNT, Math.ceil(samples - 1e-9));
    }

    public double position(int index) {
        return (index - centre) * pitch;
    }

    public double width() {
        return count * pitch;
    }

    /** The index at which the middle {@code size} samples start. It is negative if they are more than all. */
    public int start(int size) {
        return -Math.floorDiv(size - count, 2);
    }

    SampleAxis middle(int size) {
        return new SampleAxis(size, pitch, centre - start(size), evenImage);
    }

    /** With every sample moved by this distance. */
    SampleAxis moved(double metres) {
        return new SampleAxis(count, pitch, centre - metres / pitch, evenImage);
    }

    /** Its image, which a negative factor turns round. */
    SampleAxis magnified(double factor) {
        return new SampleAxis(count, pitch * Math.abs(factor), factor < 0 ? count - 1 - centre : centre, evenImage);
    }

    /** The axis of a Fourier transform of this size, whose samples span this width. */
    SampleAxis transformed(int size, double width) {
        return new SampleAxis(
                size, width / size, Math.floor(size / 2.0) - (evenImage ? 0.5 : 0), centre != Math.rint(centre));
    }
}

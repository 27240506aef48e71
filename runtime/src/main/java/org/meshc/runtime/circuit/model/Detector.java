package org.meshc.runtime.circuit.model;

/**
 * A photodetector at a port.
 *
 * @param floorWatts the least power that it can tell from darkness, which is the rms of its noise at no bandwidth
 * @param bits the resolution of its converter, or 0 for no quantisation
 * @param external whether it sits behind a fibre, and so pays the coupling loss again
 * @param bandwidth the noise bandwidth in hertz, or 0 for a reading so long that only the floor is left
 * @param efficiency the share of the photons that it counts
 */
public record Detector(
        int port, double floorWatts, boolean noisy, int bits, boolean external, double bandwidth, double efficiency) {
    /** One ampere for each watt at 1550 nm, as germanium on silicon gives. */
    public static final double USUAL_EFFICIENCY = 0.8;

    public Detector at(int otherPort) {
        return new Detector(otherPort, floorWatts, noisy, bits, external, bandwidth, efficiency);
    }

    /** The time over which a reading must be averaged to have this noise bandwidth. */
    public double seconds() {
        return bandwidth > 0 ? 1 / (2 * bandwidth) : 0;
    }
}

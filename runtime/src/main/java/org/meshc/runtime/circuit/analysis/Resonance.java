package org.meshc.runtime.circuit.analysis;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.solve.Spectrum;

/**
 * How a group of loops resonates over some wavelengths. Lengths are in metres.
 *
 * @param centre the middle of those wavelengths
 * @param roundTripLossDb that of the line nearest the centre, with the light that is coupled out; NaN if it is unknown
 * @param lines by ascending wavelength
 * @param complete false if the bound on work left only the lines nearest the centre, or none
 */
public record Resonance(Loop loop, double centre, double roundTripLossDb, List<Line> lines, boolean complete) {
    /**
     * One pole of the solved circuit.
     *
     * @param width the full width at half its height; negative if the loop has net gain
     * @param depth empty if it shows on none of the paths
     */
    public record Line(double wavelength, double width, double roundTripLossDb, Optional<Depth> depth) {
        public double quality() {
            return wavelength / width;
        }
    }

    /**
     * How far a line's dip lies below the light around it, on the path where it shows most. A peak is negative.
     *
     * @param lines how many overlapping lines form that dip
     */
    public record Depth(Spectrum.PortPair path, double decibels, int lines) {}

    /** That of the shortest loop, at the centre; infinite for a loop with no delay. */
    public double freeSpectralRange() {
        return centre * centre / (Guide.SPEED_OF_LIGHT * loop.delay());
    }

    /** So many of the lines, those nearest the centre, by ascending wavelength. */
    public List<Line> nearest(int count) {
        return lines.stream()
                .sorted(Comparator.comparingDouble(line -> Math.abs(line.wavelength() - centre)))
                .limit(count)
                .sorted(Comparator.comparingDouble(Line::wavelength))
                .toList();
    }
}

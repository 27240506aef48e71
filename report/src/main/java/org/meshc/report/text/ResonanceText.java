package org.meshc.report.text;

import java.util.Optional;
import org.meshc.engine.result.Notation;
import org.meshc.report.drawing.PartNames;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Decimals;

/** A circuit's loops and their lines, for people. */
public final class ResonanceText {

    private ResonanceText() {}

    /** Says why lines are missing, if some are. */
    public static Optional<String> omission(Resonance resonance) {
        if (resonance.complete()) {
            return resonance.lines().isEmpty() && resonance.loop().delay() > 0
                    ? Optional.of("no line lies within these wavelengths")
                    : Optional.empty();
        }
        return Optional.of(
                resonance.lines().isEmpty()
                        ? "it has too many lines to list; --sweep shows the spectrum"
                        : "only the lines nearest " + Decimals.fixed(resonance.centre() * 1e9, 4)
                                + " nm are listed; --sweep selects other wavelengths");
    }

    /** Says that the sweep is too coarse, if it is. */
    public static Optional<String> coarseness(Resonances resonances) {
        return resonances
                .unresolved()
                .map(line -> "the sweep is too coarse for the line at " + Decimals.fixed(line.wavelength() * 1e9, 4)
                        + " nm: its step is " + Notation.SPAN.text(resonances.step()) + ", and the line needs "
                        + Notation.SPAN.text(Resonances.stepFor(line)) + " or less");
    }

    public static String freeSpectralRange(Resonance resonance) {
        return Notation.spanAt(resonance.centre()).text(resonance.freeSpectralRange());
    }

    public static String width(Resonance.Line line) {
        return Notation.spanAt(line.wavelength()).text(line.width());
    }

    public static String quality(Resonance.Line line) {
        return Double.isFinite(line.quality()) ? Decimals.significant(line.quality(), 3) : "unbounded";
    }

    public static String depth(Resonance.Depth depth, Wiring wiring) {
        return Decimals.fixed(Math.min(Math.abs(depth.decibels()), 300), 1)
                + (depth.decibels() > 0 ? " dB deep at " : " dB high at ")
                + PartNames.NONE.port(wiring, depth.path().out())
                + (depth.lines() > 1 ? ", as one of " + depth.lines() + " lines that overlap" : "");
    }
}

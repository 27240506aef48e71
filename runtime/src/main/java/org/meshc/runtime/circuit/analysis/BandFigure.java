package org.meshc.runtime.circuit.analysis;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntUnaryOperator;
import org.meshc.runtime.circuit.solve.Spectrum;

/**
 * A sum of extremes of one path's loss or group delay over bands, without the fibre coupling.
 *
 * @param measure decibels for the loss, and seconds for the delay
 */
public record BandFigure(String label, Measure measure, PathEnds ends, List<Term> terms) implements FigureOfMerit {
    /** The greatest or the least value within a union of bands, added or taken away. */
    public record Term(int sign, boolean greatest, List<Band> bands) {}

    public static BandFigure insertionLoss(PathEnds ends, List<Band> bands) {
        return new BandFigure("insertion_loss", Measure.DECIBELS, ends, List.of(new Term(1, true, bands)));
    }

    public static BandFigure attenuation(PathEnds ends, List<Band> bands) {
        return new BandFigure("attenuation", Measure.DECIBELS, ends, List.of(new Term(1, false, bands)));
    }

    public static BandFigure ripple(PathEnds ends, List<Band> bands) {
        return new BandFigure(
                "ripple", Measure.DECIBELS, ends, List.of(new Term(1, true, bands), new Term(-1, false, bands)));
    }

    public static BandFigure rejection(PathEnds ends, List<Band> pass, List<Band> stop) {
        return new BandFigure(
                "rejection", Measure.DECIBELS, ends, List.of(new Term(1, false, stop), new Term(-1, true, pass)));
    }

    public static BandFigure delayRipple(PathEnds ends, List<Band> bands) {
        return new BandFigure(
                "delay_ripple", Measure.SECONDS, ends, ripple(ends, bands).terms());
    }

    @Override
    public OptionalDouble of(Analysis analysis) {
        return ends.in(analysis.circuit().layout()).stream()
                .mapToDouble(path -> along(path, analysis.bands()))
                .findFirst();
    }

    /** Its value for this path, whichever its own ends are. */
    public double along(Spectrum.PortPair path, BandScan bands) {
        return terms.stream()
                .mapToDouble(
                        term -> term.sign() * bands.extreme(path, measure, term).value())
                .sum();
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new BandFigure(label, measure, ends.renumbered(ports), terms);
    }
}

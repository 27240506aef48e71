package org.meshc.compiler.design;

import java.util.Optional;
import java.util.Set;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;

/** The direction in which a bound or a goal may push a figure over a band. */
public final class Directions {
    private Directions() {}

    /**
     * The diagnostic, if one wavelength would satisfy the figure, whatever the rest of its band does. A ripple may go either way,
     * since a large one is an extinction ratio.
     */
    public static Optional<Diagnostic> check(FigureOfMerit figure, boolean upwards, CircuitCode code, Span span) {
        if (!(figure instanceof BandFigure band)) {
            return Optional.empty();
        }
        BandFigure.Term first = band.terms().get(0);
        boolean singleWavelengths = band.terms().stream()
                .allMatch(term -> Set.copyOf(term.bands()).size() == 1
                        && term.bands().get(0).width() == 0);
        boolean ripple = band.terms().size() > 1 && first.greatest();
        if (singleWavelengths || ripple || first.greatest() != upwards) {
            return Optional.empty();
        }
        String help = band.terms().size() > 1
                ? "to keep two bands at one level, use ripple([pass, stop])"
                : upwards
                        ? "to block the whole band, use attenuation, which is its least loss"
                        : "to pass the whole band, use insertion_loss, which is its greatest loss";
        return Optional.of(code.at(
                        span,
                        "one wavelength can make " + figure.label() + (upwards ? " large" : " small")
                                + ", so this says nothing about the rest of the band")
                .withHelp(help));
    }
}

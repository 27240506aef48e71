package org.meshc.runtime.circuit.analysis;

import java.util.Optional;
import java.util.OptionalDouble;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.Spectrum;

/** A figure that is read off the spectrum of one path. */
public interface PathFigure extends FigureOfMerit {
    PathEnds ends();

    /** Whether it judges the radio response at the path's detector. */
    default boolean isRadio() {
        return false;
    }

    private Optional<Spectrum.PortPair> pathIn(Layout layout) {
        return isRadio() ? ends().ofRadioIn(layout) : ends().in(layout);
    }

    /** Its value for this path, whichever its own ends are. */
    double along(Spectrum.PortPair path, BandScan bands);

    @Override
    default OptionalDouble of(Analysis analysis) {
        Optional<Spectrum.PortPair> path = pathIn(analysis.circuit().layout());
        return path.isEmpty()
                ? OptionalDouble.empty()
                : OptionalDouble.of(analysis.bands().value(this, path.get()));
    }

    /** Its own path, in a circuit that has the figure. */
    default Spectrum.PortPair path(Circuit circuit) {
        return pathIn(circuit.layout()).orElseThrow();
    }

    @Override
    default Prerequisite prerequisite() {
        if (isRadio()) {
            return new Prerequisite(
                    "single radio response for this figure",
                    "give it a laser, a modulator and one detector, or name a detector's port with to =");
        }
        String remedy = "give it one laser and one detector, or name two of its ports with from = and to =";
        return new Prerequisite("single path for this figure", remedy);
    }
}

package org.meshc.runtime.circuit.analysis;

import java.util.List;
import org.meshc.runtime.circuit.solve.Spectrum;

/**
 * What a figure asks of one path's spectrum.
 * @param bands where it is judged
 */
public record SpectralMask(Spectrum.PortPair path, Measure measure, List<Band> bands, List<Limit> limits) {
    public boolean isRadio() {
        return bands.get(0).isRadio();
    }

    /** A level that the spectrum must stay above or below within a band. */
    public record Limit(Band band, double powerDb) {}
}

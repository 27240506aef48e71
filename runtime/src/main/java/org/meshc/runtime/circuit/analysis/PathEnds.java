package org.meshc.runtime.circuit.analysis;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.Spectrum;

/** The ports between which a figure is read. One that is left out is the only laser's, or the only detector's. */
public record PathEnds(OptionalInt from, OptionalInt to) {
    public static final PathEnds USUAL = new PathEnds(OptionalInt.empty(), OptionalInt.empty());

    /** Empty if a port does not exist, or is left out and the circuit has not exactly one instrument for it. */
    public Optional<Spectrum.PortPair> in(Layout layout) {
        IntStream detectors = layout.detectors().stream().mapToInt(Detector::port);
        int[] inputs = (from.isPresent() ? from.stream() : layout.laserPorts()).toArray();
        int[] outputs = (to.isPresent() ? to.stream() : detectors).toArray();
        if (inputs.length != 1 || outputs.length != 1) {
            return Optional.empty();
        }
        boolean exist = Math.max(inputs[0], outputs[0]) < layout.wiring().ports();
        return exist ? Optional.of(new Spectrum.PortPair(inputs[0], outputs[0])) : Optional.empty();
    }

    /** The same for the radio response, which is that of all the lasers at one detector. */
    Optional<Spectrum.PortPair> ofRadioIn(Layout layout) {
        return layout.isDriven()
                ? new PathEnds(layout.laserPorts().findFirst(), to)
                        .in(layout)
                        .filter(path -> layout.detectors().stream().anyMatch(detector -> detector.port() == path.out()))
                : Optional.empty();
    }

    public PathEnds renumbered(IntUnaryOperator ports) {
        return new PathEnds(
                from.stream().map(ports).findFirst(), to.stream().map(ports).findFirst());
    }
}

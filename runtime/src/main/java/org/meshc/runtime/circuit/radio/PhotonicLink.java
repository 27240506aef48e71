package org.meshc.runtime.circuit.radio;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Transfer;

/**
 * A circuit between one drive and its detectors. Each modulator turns some of the carrier that enters it into sidebands, which
 * then pass the resting circuit. The lines of the lasers do not interfere, so their powers add.
 *
 * @param detectors those of the circuit that are read
 */
public record PhotonicLink(Circuit circuit, List<Detector> detectors) {
    /** A modulator, and the waves that enter and leave it. In a laser's fibre, both are the wave that the port launches. */
    public record Site(ElectroOpticModulator modulator, int entering, int leaving) {}

    /** One line's resting fields, for a field of 1 from its laser: entering each of its sites, and at each detector. */
    public record Carrier(Laser line, List<Site> sites, List<Complex_F64> entering, List<Complex_F64> detected) {}

    public static PhotonicLink of(Circuit circuit) {
        return new PhotonicLink(circuit, circuit.layout().detectors());
    }

    /** To the detector at a port alone. */
    public static PhotonicLink to(Circuit circuit, int port) {
        return new PhotonicLink(
                circuit,
                circuit.layout().detectors().stream()
                        .filter(detector -> detector.port() == port)
                        .limit(1)
                        .toList());
    }

    public List<Laser> lines() {
        return circuit.layout().lasers();
    }

    /** The name of each detector's port. */
    public List<String> detectorNames() {
        List<String> ports = circuit.wiring().portNames();
        return detectors.stream().map(detector -> ports.get(detector.port())).toList();
    }

    /** The modulators that a line may pass. */
    public List<Site> sites(Laser line) {
        Wiring wiring = circuit.wiring();
        List<Site> sites = new ArrayList<>();
        line.modulator().ifPresent(modulator -> sites.add(new Site(modulator, source(line), source(line))));
        for (int part = 0; part < wiring.parts().size(); part++) {
            if (wiring.part(part).model() instanceof ElectroOpticModulator modulator) {
                sites.add(new Site(
                        modulator, wiring.mate(wiring.id(Terminal.in(part, 0))), wiring.id(Terminal.out(part, 0))));
            }
        }
        return sites;
    }

    /** The wave that a line's port launches. */
    public int source(Laser line) {
        return SignalFlow.launchedBy(circuit.wiring(), line.port());
    }

    /** The wave that arrives at a detector. */
    public int sink(Detector detector) {
        return SignalFlow.arrivingAt(circuit.wiring(), detector.port());
    }

    /** The watts at a detector that a field of 1 stands for. */
    public double unitWatts(Laser line, Detector detector) {
        return line.watts() * circuit.layout().couplingEfficiency(detector);
    }

    /** The same as volts across its load. */
    double unitVolts(Laser line, Detector detector) {
        return unitWatts(line, detector) * DetectorNoise.voltsAWatt(detector, line.wavelength());
    }

    public Carrier carrier(Laser line) {
        List<Site> sites = sites(line);
        int[] sinks = IntStream.concat(
                        sites.stream().mapToInt(Site::entering),
                        detectors.stream().mapToInt(this::sink))
                .toArray();
        double[] pairs =
                Transfer.betweenWaves(circuit, new int[] {source(line)}, sinks).at(line.wavelength());
        List<Complex_F64> fields = IntStream.range(0, sinks.length)
                .mapToObj(at -> {
                    double factor = at < sites.size() ? 1 : line.restingFactor();
                    return new Complex_F64(factor * pairs[2 * at], factor * pairs[2 * at + 1]);
                })
                .toList();
        return new Carrier(line, sites, fields.subList(0, sites.size()), fields.subList(sites.size(), sinks.length));
    }

    /** The wavelength that lies this angular frequency above a line. */
    public static double sideband(Laser line, double frequency) {
        return Guide.angularFrequency(Guide.angularFrequency(line.wavelength()) + frequency);
    }

    /** A bound on the rounding of a path's phase, which is 10¹¹ radians in a long fibre. */
    public double phaseRounding() {
        double wavelength = circuit.layout().workingWavelength();
        return 4
                * Math.ulp(1.0)
                * circuit.wiring().parts().stream()
                        .mapToDouble(part -> 1 + Math.abs(part.guide().phase(wavelength)))
                        .sum();
    }
}

package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.WavePair;
import org.meshc.runtime.data.Interval;

/** The delays from a link's modulators to one of its detectors, over all its lines and their sidebands. */
public final class LinkDelays {
    private record Route(Laser line, PathDelays delays) {}

    private final PhotonicLink link;
    private final Detector detector;
    private final List<Route> routes = new ArrayList<>();

    /** Light may take the ways that are open in this flow of the circuit. */
    public LinkDelays(PhotonicLink link, SignalFlow flow, Detector detector) {
        this.link = link;
        this.detector = detector;
        Map<Integer, PathDelays> bySource = new HashMap<>();
        for (Laser line : link.lines()) {
            link.sites(line).stream()
                    .map(site -> bySource.computeIfAbsent(
                            site.leaving(),
                            wave -> new PathDelays(link.circuit(), flow, new WavePair(wave, link.sink(detector)))))
                    .filter(PathDelays::isOpen)
                    .forEach(delays -> routes.add(new Route(line, delays)));
        }
    }

    /** To the detector at this port. */
    static LinkDelays to(Circuit circuit, SignalFlow flow, int port) {
        PhotonicLink link = PhotonicLink.to(circuit, port);
        return new LinkDelays(link, flow, link.detectors().get(0));
    }

    /** What {@link PathDelays#arrivals} gives for light within this angular frequency of any line; empty if none arrives. */
    public Optional<Interval> arrivals(double reach) {
        return routes.stream()
                .flatMap(route -> edges(route, reach).mapToObj(route.delays::arrivals))
                .reduce(Interval::union);
    }

    /** The least delay of that light in waveguides alone. A part from a file may pass some light sooner than its group delay. */
    public OptionalDouble latency(double reach) {
        return routes.stream()
                .flatMapToDouble(route -> {
                    List<Guide> guides = IntStream.of(route.delays.quickest())
                            .mapToObj(part -> link.circuit().wiring().part(part).guide())
                            .toList();
                    return edges(route, reach)
                            .map(wavelength -> guides.stream()
                                    .mapToDouble(guide -> guide.delay(wavelength))
                                    .sum());
                })
                .min();
    }

    private static DoubleStream edges(Route route, double reach) {
        return DoubleStream.of(-reach, 0, reach).map(frequency -> PhotonicLink.sideband(route.line, frequency));
    }

    /** As {@link PathDelays#step}, for a radio band. The detector's own delay counts too. */
    double step(Band band) {
        double spread = arrivals(band.high()).map(Interval::length).orElse(0.0);
        return PathDelays.step(
                spread + detector.delay(band.low()), link.circuit().wiring());
    }

    /** As {@link PathDelays#quickest}, from the first modulator. */
    int[] quickest() {
        return routes.isEmpty() ? new int[0] : routes.get(0).delays.quickest();
    }
}

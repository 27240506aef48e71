package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.WavePair;
import org.meshc.runtime.data.Interval;

/** The delays from a link's modulators to its only detector, over all its lines and their sidebands. */
final class LinkDelays {
    private record Route(Laser line, PathDelays delays) {}

    private final Wiring wiring;
    private final Detector detector;
    private final List<Route> routes = new ArrayList<>();

    /** Light may take the ways that are open in this flow of the circuit. */
    LinkDelays(PhotonicLink link, SignalFlow flow) {
        wiring = flow.wiring();
        detector = link.detectors().get(0);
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

    /** As {@link PathDelays#step}, for a radio band. The detector's own delay counts too. */
    double step(Band band) {
        double spread = routes.stream()
                .flatMap(route -> DoubleStream.of(-band.high(), band.high())
                        .mapToObj(side -> route.delays.arrivals(PhotonicLink.sideband(route.line, side))))
                .reduce(Interval::union)
                .map(Interval::length)
                .orElse(0.0);
        return PathDelays.step(spread + detector.delay(band.low()), wiring);
    }

    /** As {@link PathDelays#quickest}, from the first modulator. */
    int[] quickest() {
        return routes.isEmpty() ? new int[0] : routes.get(0).delays.quickest();
    }
}

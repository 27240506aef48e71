package org.meshc.report.drawing;

import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.place.Placement;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * The names that a program gave to what a chip's cells and ports implement.
 *
 * @param cells in full, by cell
 * @param labels the short ones that are drawn: at each coupler, and halfway along each path
 * @param ports by the chip's port
 */
public record PartNames(Map<Integer, String> cells, Map<Integer, String> labels, Map<Integer, String> ports) {
    public static final PartNames NONE = new PartNames(Map.of(), Map.of(), Map.of());

    private static final int MAX_PORT_LENGTH = 20;
    private static final int MAX_LABEL_LENGTH = 12;

    public static PartNames of(Placement placement) {
        Map<Integer, String> labels = new HashMap<>();
        placement.parts().stream()
                .filter(part -> !part.cells().isEmpty())
                .sorted(Comparator.comparing(Placement.PlacedPart::kind))
                .forEach(part -> labels.putIfAbsent(
                        part.cells().get(part.cells().size() / 2),
                        Ellipsis.to(part.name().substring(part.name().lastIndexOf('.') + 1), MAX_LABEL_LENGTH)));
        Map<Integer, String> ports = new HashMap<>();
        placement.ports().forEach((name, port) -> ports.putIfAbsent(port, name));
        return new PartNames(placement.namesOfCells(), labels, ports);
    }

    /** The name that is drawn beside a port. Those of a chip's own bus go by their numbers alone. */
    Optional<String> beside(Wiring wiring, int port) {
        String name = ports.getOrDefault(
                port, wiring.part(wiring.portTerminal(port).part()).name());
        boolean named = ports.containsKey(port) || !name.endsWith("]");
        return named ? Optional.of(Ellipsis.to(name, MAX_PORT_LENGTH)) : Optional.empty();
    }

    /** What a port is called in a sentence or a legend. */
    public String port(Wiring wiring, int port) {
        return beside(wiring, port).orElse("port " + port);
    }

    /** A port's number, with its declared name if it has one. */
    public String numbered(int port) {
        return ports.containsKey(port) ? ports.get(port) + " (port " + port + ")" : "port " + port;
    }
}

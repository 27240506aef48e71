package org.meshc.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.DeviceResult;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;

/** What the states of a device have in common. */
public final class DeviceText {
    private static final int MAX_PORTS = 24;

    private DeviceText() {}

    public static List<String> lines(DeviceResult device) {
        CircuitResult first = device.states().get(0).result();
        Layout layout = first.circuit().layout();
        List<String> ports = new ArrayList<>();
        layout.laserPorts().forEach(port -> ports.add("laser at " + port));
        first.compiled().placement().ports().forEach((name, port) -> ports.add(name + " at " + port));
        layout.detectors().stream().map(Detector::port).distinct().forEach(port -> ports.add("detector at " + port));
        List<String> lines = new ArrayList<>();
        if (first.compiled().design().chipText().isPresent() && !ports.isEmpty()) {
            lines.add("ports in every state: " + ports.stream().limit(MAX_PORTS).collect(Collectors.joining(", "))
                    + (ports.size() > MAX_PORTS ? " and " + (ports.size() - MAX_PORTS) + " more" : ""));
        }
        lines.addAll(FieldText.lines(device.fields()));
        if (first.fields().stream().anyMatch(field -> field.column().equals("yield"))) {
            lines.add("the yield is the fraction of chips that meet the requirements of every state");
        }
        return lines;
    }
}

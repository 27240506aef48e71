package org.meshc.report.page;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.meshc.engine.option.Ports;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.DeviceResult;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.DeviceText;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.Spectrum.PortPair;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Wording;

/** The states of a device together: on one drawing, and in one chart for each path. */
final class DeviceSection {
    /** Without a loop or a sweep, spectra reach this far on either side of the laser, in metres. */
    private static final double REACH = 0.5e-9;

    private static final int FLAT_STEPS = 100;
    private static final int MAX_PATHS = 32;
    private static final int MAX_CHARTS = 8;

    private DeviceSection() {}

    /** @param maxParts what the page has room for, in all these drawings together */
    static Section of(DeviceResult device, List<String> ports, int maxParts) {
        List<PageBlock> blocks = new ArrayList<>(PageBlock.Note.paragraph(DeviceText.lines(device)));
        CircuitResult first = device.states().get(0).result();
        if (!first.isImperfect() && device.isSwitch()) {
            blocks.add(
                    new PageBlock.Note(
                            "Crosstalk comes from a chip's errors. Give the chip `imperfections = imperfect(…)` to see the worst."));
        }
        int room = maxParts / first.circuit().wiring().parts().size();
        blocks.add(drawings(room == 0 ? List.of() : EvenSample.chosen(device.states(), room), device));
        blocks.addAll(spectra(EvenSample.chosen(device.states(), Ink.SERIES), device, ports));
        return new Section(device.point().varied().isEmpty() ? "States" : "States, with " + device.point(), blocks);
    }

    private static String omission(List<DeviceResult.State> shown, DeviceResult device) {
        int all = device.states().size();
        return shown.size() == all ? "" : " Of the " + all + " states, " + shown.size() + " are shown.";
    }

    private static PageBlock drawings(List<DeviceResult.State> states, DeviceResult device) {
        Map<String, PageBlock.Figure> figures = new LinkedHashMap<>();
        for (DeviceResult.State state : states) {
            PageBlock.Figure drawing = ChipSection.drawing(state.result().compiled());
            String name = state.point().state().toString();
            boolean holds = state.result().circuit().layout().roles().contains(Role.HELD);
            String change = Wording.count(state.heatersMoved(), "heater") + " changed since the previous state. "
                    + (holds ? "Held cells carry no light, and keep their phases. " : "");
            figures.put(
                    name,
                    new PageBlock.Figure(
                            "state-" + (state.index() + 1),
                            "The state " + name,
                            change + drawing.caption() + omission(states, device),
                            drawing.art()));
        }
        return new PageBlock.Choice("State", figures);
    }

    private static List<PageBlock> spectra(List<DeviceResult.State> states, DeviceResult device, List<String> ports) {
        List<PortPair> paths = Ports.paths(states.get(0).result().compiled(), ports);
        List<SpectralWindow> own =
                states.stream().map(state -> window(state.result(), ports)).toList();
        SpectralWindow common = SpectralWindow.covering(own);
        List<PortPair> shown = paths.subList(0, Math.min(MAX_PATHS, paths.size()));
        List<Traces> byState = Parallel.map(
                states.size(),
                index -> new SpectrumSection(states.get(index).result())
                        .traces(shown, common.withLinesOf(own.get(index))));
        double dark = byState.stream().mapToDouble(Traces::floorDb).max().orElseThrow();
        String others = paths.size() > MAX_CHARTS ? " --ports chooses among the " + paths.size() + " paths." : "";
        String remark = " A state in which the path is dark is left out." + omission(states, device) + others;
        Map<String, PageBlock.Figure> powers = new LinkedHashMap<>();
        Map<String, PageBlock.Figure> delays = new LinkedHashMap<>();
        for (int path = 0; path < shown.size() && powers.size() < MAX_CHARTS; path++) {
            List<Traces.Trace> lines = new ArrayList<>();
            for (int index = 0; index < states.size(); index++) {
                Traces.Trace trace = byState.get(index).all().get(path);
                lines.add(new Traces.Trace(
                        index, states.get(index).point().state().toString(), trace.powerDb(), trace.other()));
            }
            Traces traces = new Traces(lines, dark).lit();
            String name = byState.get(0).all().get(path).name();
            if (!traces.all().isEmpty()) {
                powers.put(
                        name,
                        PageBlock.Figure.of(
                                PageBlock.Figure.nth("states-spectrum", powers.size()),
                                "Transmission of " + name,
                                traces.powerChart("Transmission (dB)", Chart.HEIGHT),
                                "One line per state, excluding fibre coupling loss." + remark + traces.remark()));
                delays.put(
                        name,
                        PageBlock.Figure.of(
                                PageBlock.Figure.nth("states-delay", delays.size()),
                                "Group delay of " + name,
                                traces.otherChart("Group delay (ps)"),
                                "One line per state." + remark));
            }
        }
        return List.of(new PageBlock.Choice("Path", powers), new PageBlock.Choice("Path", delays));
    }

    private static SpectralWindow window(CircuitResult state, List<String> ports) {
        double laser = state.circuit().layout().workingWavelength();
        WavelengthRange known = state.circuit().wiring().range();
        return SpectralWindow.of(state, state.resonances(ports).all())
                .orElseGet(() ->
                        SpectralWindow.between(known.clamp(laser - REACH), known.clamp(laser + REACH), FLAT_STEPS));
    }
}

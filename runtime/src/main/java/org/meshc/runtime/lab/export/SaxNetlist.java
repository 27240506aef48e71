package org.meshc.runtime.lab.export;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Mirror;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.sparams.SampledElement;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.io.Resource;
import org.meshc.runtime.lab.frames.PowerTable;

/** Writes a circuit as a SAX netlist, with the models of its parts. Ports are {@code port0}, {@code port1} and so on. */
public final class SaxNetlist {
    private static final String NETLIST = "netlist.json";
    private static final String MODELS = "models.py";
    public static final List<String> FILES = List.of(NETLIST, MODELS);
    private static final double MICROMETRES = 1e6;

    private SaxNetlist() {}

    public static List<String> write(Circuit circuit, Path folder) {
        Wiring wiring = circuit.wiring();
        ObjectNode netlist = Json.object();
        ObjectNode instances = netlist.putObject("instances");
        ObjectNode connections = netlist.putObject("connections");
        ObjectNode ports = netlist.putObject("ports");
        Map<SampledPart, String> sampled = new LinkedHashMap<>();
        for (int part = 0; part < wiring.parts().size() - wiring.ports(); part++) {
            ObjectNode instance = instance(circuit, part);
            if (wiring.part(part).model() instanceof SampledPart model) {
                instance.put("component", sampled.computeIfAbsent(model, unused -> "sampled" + sampled.size()));
            }
            instances.set(name(wiring, part), instance);
        }
        sampled.forEach((model, name) -> netlist.withObjectProperty("sampled").set(name, samples(model)));
        for (int id = 0; id < wiring.terminals(); id++) {
            if (wiring.mate(id) > id && (wiring.portAt(id) >= 0 || wiring.portAt(wiring.mate(id)) < 0)) {
                connections.put(
                        terminal(wiring, wiring.terminal(id)), terminal(wiring, wiring.terminal(wiring.mate(id))));
            }
        }
        for (int port = 0; port < wiring.ports(); port++) {
            Terminal inner = wiring.portTerminal(port);
            int mate = wiring.mate(wiring.id(inner));
            // A port of SAX must be some instance's terminal, so one that meets no part gets a waveguide of no length.
            boolean bare = mate == Wiring.OPEN || wiring.portAt(mate) >= 0;
            if (bare) {
                instances.set(name(wiring, inner.part()), instance(circuit, inner.part()));
            }
            ports.put(
                    PowerTable.channel(port),
                    terminal(wiring, bare ? Terminal.out(inner.part(), 0) : wiring.terminal(mate)));
        }
        Json.write(folder.resolve(NETLIST), netlist);
        OutputFile.writeString(folder.resolve(MODELS), Resource.text(SaxNetlist.class, MODELS));
        return FILES;
    }

    private static ObjectNode samples(SampledPart part) {
        ObjectNode samples = Json.object();
        Arrays.stream(part.hertz()).forEach(samples.putArray("hertz")::add);
        IntFunction<String> name = index -> index < part.inputs() ? "in" + index : "out" + (index - part.inputs());
        ArrayNode ports = samples.putArray("ports");
        IntStream.range(0, part.terminals()).mapToObj(name).forEach(ports::add);
        ArrayNode elements = samples.putArray("elements");
        for (SampledElement element : part.elements()) {
            ObjectNode entry = elements.addObject()
                    .put("from", name.apply(element.passage().from()))
                    .put("to", name.apply(element.passage().to()));
            Arrays.stream(element.magnitudes()).forEach(entry.putArray("magnitudes")::add);
            Arrays.stream(element.phases()).forEach(entry.putArray("phases")::add);
        }
        return samples;
    }

    private static String component(Part part) {
        if (part.model() instanceof Mirror mirror) {
            return mirror.isStep() ? "index_step" : "mirror";
        }
        if (part.model() instanceof ElectroOpticModulator) {
            return "modulator";
        }
        return (part.kind() == Part.Kind.PORT ? Part.Kind.WAVEGUIDE : part.kind())
                .name()
                .toLowerCase(Locale.ROOT);
    }

    private static String name(Wiring wiring, int part) {
        return component(wiring.part(part))
                + (wiring.part(part).kind() == Part.Kind.SHIFTER ? part - wiring.cells() : part);
    }

    private static String terminal(Wiring wiring, Terminal terminal) {
        return name(wiring, terminal.part()) + (terminal.isOut() ? ",out" : ",in") + terminal.side();
    }

    private static ObjectNode instance(Circuit circuit, int index) {
        Part part = circuit.wiring().part(index);
        Guide guide = part.guide();
        ObjectNode instance = Json.object().put("component", component(part));
        ObjectNode settings = instance.putObject("settings");
        switch (part.kind()) {
            case CELL ->
                settings.put("theta1", circuit.settings().theta1()[index])
                        .put("theta2", circuit.settings().theta2()[index]);
            case SHIFTER -> settings.put("phase", circuit.settings().theta1()[index]);
            case COUPLER -> settings.put("coupling", part.coupling());
            case WAVEGUIDE, MULTIPORT, PORT -> {}
        }
        if (part.model() instanceof Mirror mirror) {
            settings.put("reflection", mirror.reflection());
        } else if (part.model() instanceof ElectroOpticModulator modulator) {
            settings.put("factor", modulator.factor(0).real);
        }
        if (part.kind() == Part.Kind.MULTIPORT) {
            return instance;
        }
        if ((part.model() instanceof Cell cell ? cell.first() : part.model()) instanceof Coupler coupler
                && coupler.isDispersive()) {
            settings.put("slope", coupler.slope() / MICROMETRES).put("slope_at", MICROMETRES * coupler.wavelength());
        }
        if (guide.index().wavelength() != Guide.REFERENCE_WAVELENGTH
                || guide.index().dispersion() != 0) {
            settings.put("index_at", MICROMETRES * guide.index().wavelength())
                    .put("dispersion", Guide.SPEED_OF_LIGHT * guide.index().dispersion() / MICROMETRES);
        }
        settings.put("loss_db", guide.lossDb())
                .put("length", MICROMETRES * guide.length())
                .put("neff", guide.index().neff())
                .put("ng", guide.index().ng());
        return instance;
    }
}

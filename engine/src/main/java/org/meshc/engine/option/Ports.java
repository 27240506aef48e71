package org.meshc.engine.option;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.grammar.source.Spelling;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.solve.Spectrum.PortPair;

/** Reads paths such as {@code input:drop} or {@code 0:*}. */
public final class Ports {
    private Ports() {}

    /**
     * The paths asked for, or else from each laser to each detector. The first port and all others stand in for them: on a
     * chip, among those that the circuit declares, if it declares any.
     */
    public static List<PortPair> paths(CompiledCircuit compiled, List<String> asked) {
        Layout layout = compiled.circuit().layout();
        Map<String, Integer> declared = compiled.placement().ports();
        if (!asked.isEmpty()) {
            return asked.stream()
                    .flatMap(text -> paths(text, compiled))
                    .distinct()
                    .toList();
        }
        List<Integer> all = declared.isEmpty()
                ? IntStream.range(0, layout.wiring().ports()).boxed().toList()
                : List.copyOf(declared.values());
        List<Integer> inputs = layout.lasers().isEmpty()
                ? all.stream().limit(1).toList()
                : layout.laserPorts().boxed().toList();
        List<Integer> outputs = layout.detectors().isEmpty()
                ? all
                : layout.detectors().stream().map(Detector::port).toList();
        return inputs.stream()
                .flatMap(in -> outputs.stream()
                        .filter(out -> !out.equals(in) || all.size() == 1)
                        .map(out -> new PortPair(in, out)))
                .toList();
    }

    private static Stream<PortPair> paths(String text, CompiledCircuit compiled) {
        String[] ends = text.split(":", -1);
        if (ends.length != 2) {
            throw new UsageException("--ports takes IN:OUT, as in 0:14, input:drop or 0:*, not `" + text + "`");
        }
        int in = port(ends[0].strip(), compiled);
        IntStream outs = ends[1].strip().equals("*")
                ? IntStream.range(0, compiled.circuit().wiring().ports())
                : IntStream.of(port(ends[1].strip(), compiled));
        return outs.mapToObj(out -> new PortPair(in, out));
    }

    /** Each port's declared name, or else the chip's. Where a declaration has taken that, it begins with {@code chip.} */
    public static List<String> names(CompiledCircuit compiled) {
        Map<String, Integer> declared = compiled.placement().ports();
        List<String> names = new ArrayList<>(compiled.circuit().wiring().portNames());
        names.replaceAll(name -> declared.containsKey(name) ? "chip." + name : name);
        declared.forEach((name, port) -> names.set(port, name));
        return names;
    }

    /** A port by its number, its declared name or the chip's name for it. */
    public static int port(String text, CompiledCircuit compiled) {
        List<String> names = names(compiled);
        int port = text.matches("\\d{1,9}")
                ? Integer.parseInt(text)
                : (names.contains(text) ? names : compiled.circuit().wiring().portNames()).indexOf(text);
        if (port < 0 || port >= names.size()) {
            throw new UsageException("the circuit has no port `" + text + "`; "
                    + Spelling.hint(text, names, "it has " + names.size() + ", numbered from 0"));
        }
        return port;
    }
}

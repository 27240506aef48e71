package org.meshc.engine.option;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.Placement;
import org.meshc.grammar.source.Spelling;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.text.Wording;

/** Reads terminals such as {@code tap.out[1]}, {@code split.port[2]} or {@code chip.cell[31].in[0]}. */
public final class Terminals {
    private static final Pattern TERMINAL = Pattern.compile("(.+)\\.(in|out|port)(?:\\[(\\d{1,6})])?");
    private static final Pattern OF_A_CHIP = Pattern.compile("chip\\.(cell|shifter)\\[(\\d{1,9})]");

    private Terminals() {}

    public static Terminal named(String text, CompiledCircuit compiled) {
        Wiring wiring = compiled.circuit().wiring();
        Matcher words = TERMINAL.matcher(text.strip());
        if (!words.matches()) {
            throw new UsageException(
                    "--probe takes a part and its terminal, as in tap.out[1] or chip.cell[31].in[0], not `" + text
                            + "`");
        }
        Optional<Placement.PlacedPart> placed = compiled.placement().parts().stream()
                .filter(each -> each.name().equals(words.group(1)))
                .findFirst();
        if (placed.isPresent() && placed.get().terminals().isEmpty()) {
            throw new UsageException(
                    "`" + words.group(1) + "` has no terminals of its own on the chip; probe one of its cells "
                            + placed.get().cells() + ", as in chip.cell["
                            + placed.get().cells().get(0) + "].in[0]");
        }
        int part = placed.map(each -> each.cells().get(0)).orElseGet(() -> part(words.group(1), wiring));
        PartModel model = wiring.part(part).model();
        int index = words.group(3) == null ? 0 : Integer.parseInt(words.group(3));
        boolean sampled = model instanceof SampledPart;
        int width = sampled ? model.terminals() : words.group(2).equals("in") ? model.inputs() : model.outputs();
        if (index >= width || sampled != words.group(2).equals("port") || (words.group(3) == null && width > 1)) {
            throw new UsageException("`" + words.group(1) + "` has no such terminal as `" + text + "`; it has "
                    + (sampled
                            ? "port[0.." + width + "]"
                            : "in[0.." + model.inputs() + "] and out[0.." + model.outputs() + "]"));
        }
        if (placed.isPresent()) {
            return placed.get().terminals().get((words.group(2).equals("out") ? 2 : 0) + index);
        }
        return sampled
                ? wiring.terminal(wiring.id(Terminal.in(part, 0)) + index)
                : new Terminal(part, words.group(2).equals("out"), index);
    }

    /** The index of the part with this name, or of a numbered one of a chip. */
    public static int part(String name, Wiring wiring) {
        List<String> names = wiring.parts().stream()
                .limit(wiring.parts().size() - wiring.ports())
                .map(Part::name)
                .toList();
        Matcher numbered = OF_A_CHIP.matcher(name);
        if (numbered.matches()) {
            boolean cell = numbered.group(1).equals("cell");
            int number = Integer.parseInt(numbered.group(2));
            if (number < (cell ? wiring.cells() : wiring.shifters())) {
                return number + (cell ? 0 : wiring.cells());
            }
        }
        if (!names.contains(name)) {
            throw new UsageException("the circuit has no part `" + name + "`; "
                    + Spelling.hint(name, names, "it has " + Wording.listed(names)));
        }
        return names.indexOf(name);
    }
}

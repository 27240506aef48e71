package org.meshc.engine.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.fit.CircuitFitter;
import org.meshc.compiler.place.Placement;
import org.meshc.engine.option.Terminals;
import org.meshc.engine.option.UsageException;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Wording;

/**
 * The values of a circuit that a caller turns: those that the program leaves free, or those of the parts that it names.
 *
 * @param names each as its part's name, with {@code .angle} or {@code .phase}
 */
public record FreeValues(Tunable tunable, List<String> names) {
    private static final Set<Part.Kind> TUNABLE = Set.of(Part.Kind.CELL, Part.Kind.COUPLER, Part.Kind.SHIFTER);

    /** They stand where the fit, the seed or the program has put them. */
    public static FreeValues of(CompiledCircuit compiled, List<String> parts) {
        Circuit circuit = compiled.circuit();
        if (!parts.isEmpty()) {
            Map<FreeValue, String> chosen = new LinkedHashMap<>();
            for (String part : parts) {
                Optional<List<FreeValue>> placed = written(part, compiled);
                for (FreeValue value :
                        placed.orElseGet(() -> FreeValue.of(circuit, IntStream.of(part(part, compiled))))) {
                    chosen.putIfAbsent(value, placed.isPresent() ? name(part, value) : name(circuit, value));
                }
            }
            return new FreeValues(new Tunable(circuit, List.copyOf(chosen.keySet())), List.copyOf(chosen.values()));
        }
        Tunable tunable = compiled.fit()
                .map(FitResult::fitted)
                .orElseGet(() -> new Tunable(circuit, CircuitFitter.free(compiled)));
        if (tunable.values().isEmpty()) {
            List<String> names = circuit.wiring().parts().stream()
                    .filter(part -> TUNABLE.contains(part.kind()))
                    .map(Part::name)
                    .toList();
            String more =
                    names.isEmpty() ? ", and no part to tune" : "; name some of its parts: " + Wording.listed(names);
            throw new UsageException("this circuit has nothing `free`" + more);
        }
        return new FreeValues(
                tunable,
                tunable.values().stream().map(value -> name(circuit, value)).toList());
    }

    /** The values of the chip that stand for a placed coupler, cell or free shifter of this name. */
    private static Optional<List<FreeValue>> written(String name, CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        boolean isCell = writtenParts(name, compiled).anyMatch(part -> part.kind() == Part.Kind.CELL);
        Stream<List<FreeValue>> couplers = compiled.placement().parts().stream()
                .filter(part -> part.name().equals(name) && part.kind() == Placement.Played.Kind.COUPLER)
                .filter(part -> part.cells().size() == 1)
                .map(part -> part.cells().get(0))
                .map(cell -> isCell
                        ? FreeValue.of(circuit, IntStream.of(cell))
                        : List.of(FreeValue.ofCoupling(circuit, cell)));
        Stream<List<FreeValue>> shifters = compiled.placement().knobs().stream()
                .filter(knob -> knob.name().equals(name) && !knob.isCoupling())
                .map(knob -> List.of(FreeValue.ofPhase(circuit, knob.part())));
        return Stream.concat(couplers, shifters).findFirst();
    }

    private static Stream<Part> writtenParts(String name, CompiledCircuit compiled) {
        return compiled.design().schematic().nodes().stream()
                .flatMap(node -> node instanceof Schematic.Written written ? Stream.of(written.part()) : Stream.empty())
                .filter(part -> part.name().equals(name));
    }

    private static int part(String name, CompiledCircuit compiled) {
        if (writtenParts(name, compiled).findAny().isPresent()) {
            throw new UsageException(
                    "`" + name + "` has no heater of its own on the chip; a coupler, a cell or a `free`"
                            + " shifter has, and chip.cell[n] names any cell");
        }
        Wiring wiring = compiled.circuit().wiring();
        int part = Terminals.part(name, wiring);
        if (!TUNABLE.contains(wiring.part(part).kind())) {
            throw new UsageException("`" + name + "` cannot be tuned; a cell, a coupler or a shifter can");
        }
        return part;
    }

    private static String name(Circuit circuit, FreeValue value) {
        return name(circuit.wiring().part(value.part()).name(), value);
    }

    private static String name(String part, FreeValue value) {
        return part + (value.kind() == FreeValue.Kind.PHASE ? ".phase" : ".angle");
    }

    /** The same function, standing at these values. */
    public Tunable movedTo(double[] values) {
        if (values.length != tunable.values().size()) {
            throw new UsageException("there " + (tunable.values().size() == 1 ? "is " : "are ")
                    + Wording.count(tunable.values().size(), "value") + " to tune, and not " + values.length);
        }
        for (int index = 0; index < values.length; index++) {
            boolean mixes = tunable.values().get(index).kind() != FreeValue.Kind.PHASE;
            if (!Double.isFinite(values[index]) || (mixes && (values[index] < 0 || values[index] > Math.PI / 2))) {
                throw new UsageException(names.get(index) + " is " + values[index] + ", but must be "
                        + (mixes ? "from 0 to π/2" : "a finite number"));
            }
        }
        return tunable.movedTo(values);
    }
}

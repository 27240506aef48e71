package org.meshc.engine.live;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.DoubleStream;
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
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.text.Wording;

/**
 * The values of a circuit that a caller turns: those that the program leaves free, or those of the parts that it names.
 */
public record TunedValues(Tunable tunable) {
    private static final Set<Part.Kind> TUNABLE = Set.of(Part.Kind.CELL, Part.Kind.COUPLER, Part.Kind.SHIFTER);

    /** They stand where the fit, the seed or the program has put them. */
    public static TunedValues of(CompiledCircuit compiled, List<String> parts) {
        Circuit circuit = compiled.circuit();
        if (!parts.isEmpty()) {
            Map<List<Sensitivities.Variable>, FreeValues> chosen = new LinkedHashMap<>();
            for (String part : parts) {
                FreeValues own = written(part, compiled)
                        .orElseGet(() -> FreeValues.of(circuit, IntStream.of(part(part, compiled))));
                chosen.putIfAbsent(
                        own.effects().stream().map(FreeValues.Effect::variable).toList(), own);
            }
            return new TunedValues(new Tunable(circuit, FreeValues.join(List.copyOf(chosen.values()))));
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
        return new TunedValues(tunable);
    }

    /** The values of the chip that stand for a placed coupler, cell or free shifter of this name. */
    private static Optional<FreeValues> written(String name, CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        boolean isCell = writtenParts(name, compiled).anyMatch(part -> part.kind() == Part.Kind.CELL);
        Stream<FreeValues> couplers = compiled.placement().parts().stream()
                .filter(part -> part.name().equals(name) && part.kind() == Placement.PlacedPart.Kind.COUPLER)
                .filter(part -> part.cells().size() == 1)
                .map(part -> FreeValues.join(List.of(
                        coupling(part, circuit),
                        isCell ? FreeValues.ofPhase(circuit, part.cells().get(0), name) : FreeValues.NONE)));
        Stream<FreeValues> shifters = compiled.placement().knobs().stream()
                .filter(knob -> knob.name().equals(name) && !knob.isCoupling())
                .map(knob -> FreeValues.ofPhase(circuit, knob.part(), name));
        return Stream.concat(couplers, shifters).findFirst();
    }

    /** The coupling as it was written, which in a crossed cell is the complement of the cell's. */
    private static FreeValues coupling(Placement.PlacedPart coupler, Circuit circuit) {
        int cell = coupler.cells().get(0);
        FreeValues ofCell = FreeValues.ofCoupling(circuit, cell, coupler.name());
        if (!coupler.isCrossed()) {
            return ofCell;
        }
        FreeValue angle = ofCell.values().get(0);
        return new FreeValues(
                List.of(angle.at(Math.PI / 2 - angle.value())),
                FreeValues.Effect.onCoupling(circuit, cell, Formula.variable(angle.name()), true));
    }

    private static Stream<Part> writtenParts(String name, CompiledCircuit compiled) {
        return compiled.design().schematic().nodes().stream()
                .flatMap(node -> node instanceof Schematic.Written written ? Stream.of(written.part()) : Stream.empty())
                .filter(part -> part.name().equals(name));
    }

    private static int part(String name, CompiledCircuit compiled) {
        if (writtenParts(name, compiled).findAny().isPresent()) {
            throw new UsageException(
                    "`" + name
                            + "` has no heater of its own on the chip; only a coupler, a cell or a `free` shifter has one, and chip.cell[n] names any cell");
        }
        Wiring wiring = compiled.circuit().wiring();
        int part = Terminals.part(name, wiring);
        if (!TUNABLE.contains(wiring.part(part).kind())) {
            throw new UsageException("`" + name + "` cannot be tuned; a cell, a coupler or a shifter can");
        }
        return part;
    }

    /** A coupling with no bounds is turned by its angle, and its name says so. */
    public List<String> names() {
        return tunable.values().stream()
                .map(value -> value.kind() == FreeValue.Kind.COUPLING
                        ? value.name().replaceFirst("\\.coupling$", "") + ".angle"
                        : value.name())
                .toList();
    }

    /** The least and the greatest of each value in turn. */
    public double[] bounds() {
        return tunable.values().stream()
                .flatMapToDouble(value -> value.kind() == FreeValue.Kind.COUPLING
                        ? DoubleStream.of(0, Math.PI / 2)
                        : DoubleStream.of(value.low(), value.high()))
                .toArray();
    }

    /** The same function, standing at these values. */
    public Tunable movedTo(double[] values) {
        if (values.length != tunable.values().size()) {
            throw new UsageException("there " + (tunable.values().size() == 1 ? "is " : "are ")
                    + Wording.count(tunable.values().size(), "value") + " to tune, but the array has " + values.length);
        }
        double[] bounds = bounds();
        for (int index = 0; index < values.length; index++) {
            if (!Double.isFinite(values[index])
                    || values[index] < bounds[2 * index]
                    || values[index] > bounds[2 * index + 1]) {
                String rule = switch (tunable.values().get(index).kind()) {
                    case PHASE -> "a finite number";
                    case COUPLING -> "from 0 to π/2";
                    case BOUNDED -> "from " + bounds[2 * index] + " to " + bounds[2 * index + 1] + ", in SI units";
                };
                throw new UsageException(names().get(index) + " is " + values[index] + ", but must be " + rule);
            }
        }
        return tunable.movedTo(values);
    }
}

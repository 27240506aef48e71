package org.meshc.runtime.circuit.fit;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/** Some unknowns, and the parameters of a circuit that follow from them. */
public record FreeValues(List<FreeValue> values, List<Effect> effects) {
    public static final FreeValues NONE = new FreeValues(List.of(), List.of());

    /**
     * A parameter as a formula of the {@linkplain FreeValue#natural natural} values, by their names. A heater only
     * moves as the formula does, from wherever it stands, so that it keeps any trim and may follow several.
     */
    public record Effect(Sensitivities.Variable variable, Formula<String> formula) {
        public static Effect on(int part, Parameter parameter, Formula<String> formula) {
            return new Effect(new Sensitivities.Variable(part, parameter), formula);
        }

        /** Turns the coupling of a cell. One that stands in a state of {@link Phases#tunable} stays among those. */
        public static List<Effect> onCoupling(Circuit circuit, int cell, Formula<String> coupling, boolean isCrossed) {
            Formula<String> angle = coupling.apply(Operation.COUPLING_ANGLE);
            int sign = circuit.settings().phases(cell).isTunable() != isCrossed ? 1 : -1;
            return List.of(
                    on(cell, Parameter.THETA1, angle.times(sign)), on(cell, Parameter.THETA2, angle.times(-sign)));
        }

        /** Turns the phase of a shifter, or the common phase of a cell. */
        public static List<Effect> onPhase(Circuit circuit, int part, Formula<String> phase) {
            Effect first = on(part, Parameter.THETA1, phase);
            return part < circuit.wiring().cells() ? List.of(first, on(part, Parameter.THETA2, phase)) : List.of(first);
        }
    }

    /** The coupling of a cell or a coupler, which is named after this text. */
    public static FreeValues ofCoupling(Circuit circuit, int part, String owner) {
        String name = owner + ".coupling";
        if (part >= circuit.wiring().cells()) {
            FreeValue value =
                    FreeValue.coupling(name, circuit.wiring().part(part).coupling());
            return new FreeValues(List.of(value), List.of(Effect.on(part, Parameter.COUPLING, Formula.variable(name))));
        }
        double angle = circuit.settings().phases(part).angle();
        return new FreeValues(
                List.of(FreeValue.cellAngle(name, angle)),
                Effect.onCoupling(circuit, part, Formula.variable(name), false));
    }

    /** The same for the phase of a cell or a shifter. */
    public static FreeValues ofPhase(Circuit circuit, int part, String owner) {
        String name = owner + ".phase";
        Phases phases = circuit.settings().phases(part);
        FreeValue value = FreeValue.phase(name, part < circuit.wiring().cells() ? phases.phase() : phases.theta1());
        return new FreeValues(List.of(value), Effect.onPhase(circuit, part, Formula.variable(name)));
    }

    /** The couplings and phases of these cells, shifters and couplers. */
    public static FreeValues of(Circuit circuit, IntStream parts) {
        return join(parts.boxed()
                .flatMap(part -> {
                    String name = circuit.wiring().part(part).name();
                    return switch (circuit.wiring().part(part).kind()) {
                        case CELL -> Stream.of(ofCoupling(circuit, part, name), ofPhase(circuit, part, name));
                        case COUPLER -> Stream.of(ofCoupling(circuit, part, name));
                        default -> Stream.of(ofPhase(circuit, part, name));
                    };
                })
                .toList());
    }

    public static FreeValues join(List<FreeValues> all) {
        return new FreeValues(
                all.stream().flatMap(each -> each.values.stream()).toList(),
                all.stream().flatMap(each -> each.effects.stream()).toList());
    }

    /** Each {@linkplain FreeValue#natural natural} value by its name, in order. */
    public Map<String, Double> byName() {
        Map<String, Double> named = new LinkedHashMap<>();
        values.forEach(value -> named.put(value.name(), value.natural()));
        return named;
    }

    /** The names of those that move heaters and nothing else, and so can still be changed once the chip is made. */
    public Set<String> heated() {
        Set<String> heated = new HashSet<>();
        Set<String> fixed = new HashSet<>();
        effects.forEach(
                effect -> (effect.variable.parameter().isHeater() ? heated : fixed).addAll(effect.formula.variables()));
        heated.removeAll(fixed);
        return heated;
    }

    /** Only those with these names. The others stay where they stand. */
    public FreeValues only(Set<String> names) {
        Map<String, Double> standing = byName();
        Function<String, Formula<String>> held =
                name -> names.contains(name) ? Formula.variable(name) : Formula.of(standing.getOrDefault(name, 0.0));
        return new FreeValues(
                values.stream().filter(value -> names.contains(value.name())).toList(),
                effects.stream()
                        .map(effect -> new Effect(effect.variable, effect.formula.substitute(held)))
                        .filter(effect -> !effect.formula.isConstant())
                        .toList());
    }

    /** The same effects, with each value standing where its namesake among the others does, if it has one. */
    public FreeValues updated(List<FreeValue> others) {
        Map<String, FreeValue> byName = others.stream().collect(Collectors.toMap(FreeValue::name, value -> value));
        return new FreeValues(
                values.stream()
                        .map(value -> byName.getOrDefault(value.name(), value))
                        .toList(),
                effects);
    }
}

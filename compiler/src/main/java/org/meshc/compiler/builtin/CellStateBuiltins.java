package org.meshc.compiler.builtin;

import java.util.List;
import java.util.Locale;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/** What {@code set} can give a cell. */
public final class CellStateBuiltins {
    private static final Parameter<Formula<Unknown>> COUPLING =
            Parameter.required("coupling", Types.COUPLING, "power coupling ratio");
    private static final Parameter<Formula<Unknown>> PHASE =
            Parameter.withDefault("phase", Types.PHASE, Quantity.of(0), "phase common to both arms");
    private static final Parameter<Formula<Unknown>> THETA1 =
            Parameter.required("theta1", Types.PHASE, "phase of the first arm");
    private static final Parameter<Formula<Unknown>> THETA2 =
            Parameter.required("theta2", Types.PHASE, "phase of the second arm");

    private static final List<String> LABELS =
            List.of("fixed", "route", "splitter", "ring", "unitary", "held", "fitted");
    private static final String STATES = "bar, cross, tunable(…) or phases(…)";
    private static final String ONE_OF = "one of " + String.join(", ", LABELS);
    private static final Parameter<String> ROLE =
            Parameter.required("name", Types.STRING.limited(LABELS::contains, ONE_OF), ONE_OF);
    private static final Parameter<CellState> STATE = Parameter.required(
            "state",
            Types.instance(CellState.class, "a cell state")
                    .where(state -> state.role() == Role.FIXED, STATES)
                    .describedAs(STATES),
            "the state to set");

    private static final Parameter<String> PART =
            Parameter.optional("part", Types.STRING, "name of the part that the cell implements");

    public static final List<Builtin> ALL = List.of(
            constant("bar", "Light stays on its side: a coupling of 0.", CellState.fixed(Phases.BAR)),
            constant("cross", "Light changes sides: a coupling of 1.", CellState.fixed(Phases.CROSS)),
            Builtin.declare("tunable", "Any coupling, with θ1, θ2 = phase ± acos √coupling.")
                    .as(List.of(COUPLING, PHASE), CellStateBuiltins::tunable),
            Builtin.declare("phases", "Sets the phases of the two arms directly.")
                    .as(List.of(THETA1, THETA2), CellStateBuiltins::phases),
            Builtin.declare("role", "Labels a state with another role in the phase map and the drawing.")
                    .as(List.of(ROLE, STATE, PART), CellStateBuiltins::role),
            FreeBuiltin.FREE,
            EncoderBuiltins.ENCODERS,
            constant("reference", "The cell of a reference arm: an encoder fixed at 1.", CellState.REFERENCE));

    private CellStateBuiltins() {}

    private static Builtin constant(String name, String help, CellState state) {
        return Builtin.constant(name, help, state.shownAs(name));
    }

    private static Value tunable(Arguments call) {
        Formula<Unknown> half = call.varying(COUPLING).orElseThrow().apply(Operation.COUPLING_ANGLE);
        Formula<Unknown> phase = call.varying(PHASE).orElseThrow();
        return CellState.fixed(phase.plus(half), phase.minus(half)).shownAs("tunable(…)");
    }

    private static Value phases(Arguments call) {
        return CellState.fixed(
                        call.varying(THETA1).orElseThrow(), call.varying(THETA2).orElseThrow())
                .shownAs("phases(…)");
    }

    private static Value role(Arguments call) {
        Role role = Role.valueOf(call.get(ROLE).toUpperCase(Locale.ROOT));
        String part = call.find(PART).orElse("");
        return new CellState(
                        role,
                        call.get(STATE).phases(),
                        Modulation.PLAIN,
                        part,
                        call.get(STATE).free())
                .shownAs("role(…)");
    }
}

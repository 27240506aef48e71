package org.meshc.compiler.builtin;

import java.util.List;
import java.util.Locale;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;

/** What {@code set} can give a cell. */
public final class CellStateBuiltins {
    private static final Parameter<Double> COUPLING =
            Parameter.required("coupling", Types.SHARE, "the share of the power that crosses");
    private static final Parameter<Double> PHASE =
            Parameter.withDefault("phase", Types.ANGLE, Quantity.of(0), "the phase common to both arms");
    private static final Parameter<Double> THETA1 =
            Parameter.required("theta1", Types.ANGLE, "the phase on the first arm");
    private static final Parameter<Double> THETA2 =
            Parameter.required("theta2", Types.ANGLE, "the phase on the second arm");

    private static final List<String> LABELS = List.of("fixed", "route", "splitter", "ring", "unitary");
    private static final String ONE_OF = "one of " + String.join(", ", LABELS);
    private static final Parameter<String> ROLE =
            Parameter.required("name", Types.STRING.where(LABELS::contains, ONE_OF), ONE_OF);
    private static final Parameter<CellState> STATE = Parameter.required(
            "state",
            Types.instance(CellState.class, "a cell state")
                    .where(state -> state.role() == Role.FIXED, "bar, cross, tunable(…) or phases(…)"),
            "what the cell is set to");

    private static final Parameter<String> PART =
            Parameter.optional("part", Types.STRING, "the name of the part that the cell plays");

    public static final List<Builtin> ALL = List.of(
            constant("bar", "Light keeps its side: a coupling of 0.", CellState.fixed(Phases.BAR)),
            constant("cross", "Light changes sides: a coupling of 1.", CellState.fixed(Phases.CROSS)),
            Builtin.declare("tunable", "Any coupling, with θ1, θ2 = phase ± acos √coupling.")
                    .as(List.of(COUPLING, PHASE), CellStateBuiltins::tunable),
            Builtin.declare("phases", "The two arms' phases, as they are.")
                    .as(List.of(THETA1, THETA2), CellStateBuiltins::phases),
            Builtin.declare("role", "The same state, under another role in the phase map and the drawing.")
                    .as(List.of(ROLE, STATE, PART), CellStateBuiltins::role),
            constant("free", "Part of the random region, which each repeat draws anew.", CellState.FREE),
            EncoderBuiltins.ENCODERS,
            constant("reference", "The cell of a reference arm: an encoder that always holds 1.", CellState.REFERENCE));

    private CellStateBuiltins() {}

    private static Builtin constant(String name, String help, CellState state) {
        return Builtin.constant(name, help, state.shownAs(name));
    }

    private static Value tunable(Arguments call) {
        return CellState.fixed(Phases.tunable(call.get(COUPLING), call.get(PHASE)))
                .shownAs("tunable(…)");
    }

    private static Value phases(Arguments call) {
        return CellState.fixed(new Phases(call.get(THETA1), call.get(THETA2))).shownAs("phases(…)");
    }

    private static Value role(Arguments call) {
        Role role = Role.valueOf(call.get(ROLE).toUpperCase(Locale.ROOT));
        String part = call.find(PART).orElse("");
        return new CellState(role, call.get(STATE).phases(), Modulation.PLAIN, part).shownAs("role(…)");
    }
}

package org.meshc.compiler.netlist;

import java.util.List;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Part;

/** The meaning of {@code set cells = states}. */
public final class Pinning {
    private static final Type<CellState> STATE =
            Types.instance(CellState.class, "a cell state, such as bar, cross or tunable(0.5)");

    private Pinning() {}

    /** Gives one state to all the targets, or one of a list to each. A shifter's state is an angle, or `free`. */
    public static void set(Netlist netlist, Located<Value> targets, Located<Value> states) {
        List<Integer> parts = new Type<>("a cell", (value, span) -> tunablePart(netlist, value, span))
                .oneOrMany()
                .convert(targets.value(), targets.span());
        List<Value> given = Types.ANY.oneOrMany().convert(states.value(), states.span());
        boolean each = states.value() instanceof ListValue;
        if (each && given.size() != parts.size()) {
            String message = given.size() + " states for " + parts.size() + " cells";
            String help = "give one state for all, or one for each";
            throw new CompileError(CircuitCode.WIDTH_MISMATCH, states.span(), message, help);
        }
        for (int index = 0; index < parts.size(); index++) {
            Value value = given.get(each ? index : 0);
            boolean isState = netlist.kindOf(parts.get(index)) == Part.Kind.CELL || CellState.isFree(value);
            CellState state = (isState ? STATE : Types.ANGLE.map(CellState::ofShifter)).convert(value, states.span());
            netlist.pin(parts.get(index), state, targets.span());
        }
    }

    private static int tunablePart(Netlist netlist, Value value, Span span) {
        if (value instanceof Instance instance && instance.part != Instance.NO_PART) {
            Part.Kind kind = netlist.kindOf(instance.part);
            if (kind == Part.Kind.CELL || kind == Part.Kind.SHIFTER) {
                return instance.part;
            }
        }
        throw Types.mismatch("cells or shifters, such as chip.cell[0]", value, span);
    }
}

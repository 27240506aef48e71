package org.meshc.compiler.netlist;

import java.util.List;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.math.Formula;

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
            boolean isCell = netlist.part(parts.get(index)).kind() == Part.Kind.CELL;
            netlist.pin(
                    parts.get(index),
                    isCell ? cellState(value, states.span()) : shifterState(value, states.span()),
                    targets.span());
        }
    }

    private static CellState cellState(Value value, Span span) {
        return Symbolic.isBareFree(value) ? CellState.FREE : STATE.convert(value, span);
    }

    /** The word {@code free} frees each shifter by itself, unless it has a name. */
    private static CellState shifterState(Value value, Span span) {
        boolean isOwn = value instanceof Symbolic symbolic
                && symbolic.asUnknown()
                        .filter(unknown -> unknown.isBare() && unknown.name().isEmpty())
                        .isPresent();
        Formula<Unknown> phase = Types.PHASE.convert(isOwn ? Symbolic.of(Unknown.bare(span)) : value, span);
        return CellState.fixed(phase.map(unknown -> unknown.named(".phase")), Formula.of(0));
    }

    private static int tunablePart(Netlist netlist, Value value, Span span) {
        if (value instanceof Instance instance && instance.part != Instance.NO_PART) {
            Part.Kind kind = netlist.part(instance.part).kind();
            if (kind == Part.Kind.CELL || kind == Part.Kind.SHIFTER) {
                return instance.part;
            }
        }
        throw Types.mismatch("cells or shifters, such as chip.cell[0]", value, span);
    }
}

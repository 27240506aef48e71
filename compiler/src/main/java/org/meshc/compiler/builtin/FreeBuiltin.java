package org.meshc.compiler.builtin;

import java.util.List;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Arithmetic;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;

/** {@code free}, with or without bounds. Each use of the word makes a new unknown. */
public final class FreeBuiltin {
    private static final Parameter<Quantity> LOW =
            Parameter.optional("low", Types.QUANTITY, "lower bound, with its unit");
    private static final Parameter<Quantity> HIGH = Parameter.optional("high", Types.QUANTITY, "upper bound");

    public static final Builtin FREE = Builtin.declare(
                    "free",
                    "A value that a fit optimises. A coupling or a phase needs no bounds. As a cell's state, it"
                            + " is part of the random region, which is redrawn in each repeat.")
            .as(List.of(LOW, HIGH), FreeBuiltin::unknown);

    private FreeBuiltin() {}

    private static Value unknown(Arguments call) {
        if (call.given().isEmpty()) {
            return Symbolic.of(Unknown.bare(call.span()));
        }
        if (call.given().size() == 1) {
            throw new CompileError(
                    LanguageCode.BAD_ARGUMENTS,
                    call.span(),
                    "`free` takes both bounds or none",
                    "write free(low, high)");
        }
        if (!(Arithmetic.difference(call, HIGH, LOW).value() > 0)) {
            throw new CompileError(
                    LanguageCode.OUT_OF_RANGE,
                    call.span(),
                    "the lower bound must be less than the upper bound",
                    "write free(low, high)");
        }
        Quantity kind = call.get(HIGH).is(Dimension.NUMBER) && call.get(LOW).is(Dimension.ANGLE)
                ? call.get(LOW)
                : call.get(HIGH);
        return Symbolic.of(Unknown.between(
                kind.with(call.get(LOW).value()), kind.with(call.get(HIGH).value()), call.span()));
    }
}

package org.meshc.compiler.builtin;

import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Waveguide;

/** A waveguide that is given by what it does to a spectrum. */
final class DelayLineBuiltin {
    /** A size this near to a whole number of a lattice's cells is taken as that. */
    private static final double TOLERANCE = 0.02;

    private static final String SIZES = "a free spectral range, a number of cells, a delay or a length";
    private static final Parameter<ToDoubleFunction<Guide>> SIZE = Parameter.required(
            "size", new Type<>(SIZES, DelayLineBuiltin::length), "such as 14.7 GHz, 6, 68 ps or 4.9 mm");
    private static final Parameter<Double> AT = Parameter.withDefault(
            "at", Types.WAVELENGTH, Unit.NANOMETRE.times(1550), "where its phase is a whole number of turns");
    private static final Parameter<Double> TIMES = Parameter.withDefault(
            "times", Types.notNegative(Types.NUMBER), Quantity.of(1), "how many such sizes long it is");

    private DelayLineBuiltin() {}

    /** Takes a waveguide's parameter for its loss. */
    static Builtin with(Parameter<DoubleUnaryOperator> loss) {
        String help = "A waveguide of the chip's group index, trimmed so that a ring of it resonates at a wavelength.";
        Blueprint.OfPart line = Blueprint.OfPart.of("delay line", chip -> new Waveguide());
        return Builtin.declare("delay_line", help)
                .as(
                        List.of(SIZE, AT, TIMES, loss),
                        call -> line.withGuide(on -> guide(call, call.get(loss), on), Optional.empty()));
    }

    /** The length, from a cell whose index is given at the wavelength in question. */
    private static ToDoubleFunction<Guide> length(Value value, Span span) {
        Dimension dimension = value instanceof Quantity quantity ? quantity.dimension() : Dimension.POWER;
        if (dimension.equals(Dimension.FREQUENCY) || dimension.equals(Dimension.TIME)) {
            double delay = dimension.equals(Dimension.TIME)
                    ? Types.DURATION.convert(value, span)
                    : 1 / Types.FREQUENCY.convert(value, span);
            return cell -> delay * Guide.SPEED_OF_LIGHT / cell.index().ng();
        }
        if (dimension.equals(Dimension.LENGTH)) {
            double length = Types.LENGTH.convert(value, span);
            return cell -> length;
        }
        if (!dimension.equals(Dimension.NUMBER)) {
            throw Types.mismatch(SIZES, value, span);
        }
        double cells = Types.notNegative(Types.NUMBER).convert(value, span);
        return cell -> cells * cell.length();
    }

    private static Guide guide(Arguments call, DoubleUnaryOperator lossDb, Blueprint.Context context) {
        Guide cell = context.lattice().orElse(context.cell());
        double at = call.get(AT);
        Index index = cell.index().at(at);
        double size = call.get(SIZE).applyAsDouble(new Guide(0, cell.length(), index));
        double whole = Math.rint(size / cell.length()) * cell.length();
        double each = context.roundsLengths() && Math.abs(size - whole) <= TOLERANCE * whole ? whole : size;
        double length = Types.LENGTH.convert(Unit.METRE.times(call.get(TIMES) * each), call.spanOf(SIZE));
        double neff = length == 0 ? index.neff() : Math.max(1, Math.rint(index.neff() * length / at)) * at / length;
        return new Guide(lossDb.applyAsDouble(length), length, new Index(neff, index.ng(), at, index.dispersion()));
    }
}

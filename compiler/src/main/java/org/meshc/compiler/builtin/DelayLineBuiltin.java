package org.meshc.compiler.builtin;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;

/** A waveguide that is given by what it does to a spectrum. */
final class DelayLineBuiltin {
    /** A size this near to a whole number of a lattice's cells is taken as that. */
    private static final double TOLERANCE = 0.02;

    private static final String SIZES = "a free spectral range, a number of cells, a delay or a length";

    private static final Parameter<Function<Guide, Formula<Unknown>>> SIZE = Parameter.required(
            "size",
            new Type<>(SIZES + ", or free(low, high)", DelayLineBuiltin::length),
            "such as 14.7 GHz, 6, 68 ps or 4.9 mm");
    private static final Parameter<Formula<Unknown>> AT = Parameter.withDefault(
            "at",
            new Type<>(Types.WAVELENGTH.description() + ", or free(low, high)", DelayLineBuiltin::wavelength),
            Unit.NANOMETRE.times(1550),
            "where its phase is a multiple of 2π");
    private static final Parameter<Formula<Unknown>> TIMES = Parameter.withDefault(
            "times", Types.varying(Types.notNegative(Types.NUMBER)), Quantity.of(1), "length as a multiple of `size`");

    private DelayLineBuiltin() {}

    /** Takes a waveguide's parameter for its loss. */
    static Builtin with(Parameter<UnaryOperator<Formula<Unknown>>> loss) {
        String help = "A waveguide with the chip's group index, trimmed so that a ring made of it resonates at `at`.";
        return Builtin.declare("delay_line", help).as(List.of(SIZE, AT, TIMES, loss), call -> {
            double at = call.get(AT).value(Unknown::standing);
            return Blueprint.OfPart.of(
                            "delay line",
                            chip -> new Part(
                                    "", new Guide(0, 0, chip.cell().index().at(at)), new Waveguide()))
                    .with(on -> parameters(call, call.get(loss), on), Optional.empty());
        });
    }

    private static Dimension dimension(Value value) {
        return Symbolic.kindOf(value) instanceof Quantity quantity ? quantity.dimension() : Dimension.POWER;
    }

    private static Formula<Unknown> wavelength(Value value, Span span) {
        // The type checks the range, but leaves a free frequency as a frequency.
        Formula<Unknown> given = Types.varying(Types.WAVELENGTH).convert(value, span);
        return given.isConstant() || dimension(value).equals(Dimension.LENGTH)
                ? given
                : Formula.<Unknown>of(Guide.SPEED_OF_LIGHT).over(given);
    }

    /** The length, from a cell whose index is given at the wavelength in question. */
    private static Function<Guide, Formula<Unknown>> length(Value value, Span span) {
        Dimension dimension = dimension(value);
        Type<Double> type = Map.of(
                        Dimension.FREQUENCY,
                        Types.FREQUENCY,
                        Dimension.TIME,
                        Types.DURATION,
                        Dimension.LENGTH,
                        Types.LENGTH,
                        Dimension.NUMBER,
                        Types.notNegative(Types.NUMBER))
                .get(dimension);
        if (type == null) {
            throw Types.mismatch(SIZES, value, span);
        }
        Formula<Unknown> size = Types.varying(type).convert(value, span).map(unknown -> unknown.named(".size"));
        if (dimension.equals(Dimension.LENGTH) || dimension.equals(Dimension.NUMBER)) {
            return cell -> dimension.equals(Dimension.LENGTH) ? size : size.times(cell.length());
        }
        Formula<Unknown> delay =
                dimension.equals(Dimension.TIME) ? size : Formula.<Unknown>of(1).over(size);
        return cell ->
                delay.times(Guide.SPEED_OF_LIGHT).over(Formula.of(cell.index().ng()));
    }

    /** Its index is given where {@code at} stands. Only the effective index is trimmed, which turns all wavelengths alike. */
    private static Map<PartModel.Parameter, Formula<Unknown>> parameters(
            Arguments call, UnaryOperator<Formula<Unknown>> lossDb, Blueprint.Context context) {
        Guide cell = context.lattice().orElse(context.cell());
        Formula<Unknown> at = call.varying(AT).orElseThrow();
        double standing = at.value(Unknown::standing);
        Index index = cell.index().at(standing);
        Formula<Unknown> size = call.get(SIZE).apply(new Guide(0, cell.length(), index));
        double whole = Math.rint(size.value(Unknown::standing) / cell.length()) * cell.length();
        boolean rounds = context.roundsLengths()
                && size.isConstant()
                && Math.abs(size.value(Unknown::standing) - whole) <= TOLERANCE * whole;
        Formula<Unknown> length = call.varying(TIMES).orElseThrow().times(rounds ? Formula.of(whole) : size);
        Types.LENGTH.convert(Unit.METRE.times(length.value(Unknown::standing)), call.spanOf(SIZE));
        Formula<Unknown> neff = Formula.of(index.neff());
        if (!length.equals(Formula.of(0))) {
            // The turns that a line of this length has at `at`, beyond those that it has where its index is given.
            Formula<Unknown> further = Formula.<Unknown>of(1)
                    .over(at)
                    .minus(Formula.of(1 / standing))
                    .times(index.ng())
                    .times(length);
            Formula<Unknown> turns = length.times(index.neff())
                    .over(Formula.of(standing))
                    .apply(Operation.ROUND)
                    .apply(Operation.MAX, Formula.of(1));
            neff = (at.isConstant() ? turns : turns.minus(further))
                    .times(standing)
                    .over(length.apply(Operation.MAX, Formula.of(Double.MIN_NORMAL)));
        }
        return Map.of(
                PartModel.Parameter.LENGTH, length,
                PartModel.Parameter.LOSS, lossDb.apply(length),
                PartModel.Parameter.NEFF, neff,
                PartModel.Parameter.NG, Formula.of(index.ng()),
                PartModel.Parameter.DISPERSION, Formula.of(index.dispersion()));
    }
}

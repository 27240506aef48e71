package org.meshc.compiler.netlist;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.design.Unknowns;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.CombinedFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.FreeValueFigure;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.math.Formula;

/** The unknowns of one circuit, each under a name of its own, in the order of their first use. */
public final class UnknownTable {
    private final Map<Object, FreeValue> values = new LinkedHashMap<>();
    private final Map<String, Integer> names = new HashMap<>();
    private final Map<String, Span> chosen = new HashMap<>();
    private final List<FreeValues.Effect> effects = new ArrayList<>();
    private final Map<String, Formula<String>> placed = new LinkedHashMap<>();
    private final List<Unknowns.Named> derived = new ArrayList<>();
    private @Nullable Span firstUse;

    /** Takes those of a part's parameters that depend on unknowns. */
    void add(int part, String name, Map<PartModel.Parameter, Formula<Unknown>> parameters, Span span) {
        new TreeMap<>(parameters).forEach((parameter, formula) -> {
            if (!formula.isConstant()) {
                effects.add(FreeValues.Effect.on(part, parameter, formula.map(unknown -> nameOf(unknown, name, span))));
            }
        });
    }

    /** The same for a part that is still to be placed, of which only what a heater can change may be free. */
    void addPlaced(Part part, Map<PartModel.Parameter, Formula<Unknown>> parameters, Span span) {
        new TreeMap<>(parameters).forEach((parameter, formula) -> {
            if (formula.isConstant()) {
                return;
            } else if (part.kind() == Part.Kind.CELL && parameter.isHeater()) {
                String help = "set the whole cell `free`, or write it as a coupler and shifters";
                throw new CompileError(
                        FitCode.BAD_FIT, span, "a cell that the compiler places cannot have a free phase", help);
            } else if (parameter != PartModel.Parameter.COUPLING && !parameter.isHeater()) {
                String message =
                        "on a chip only couplings and phases can be free, since its heaters change nothing else";
                throw new CompileError(
                        FitCode.BAD_FIT,
                        span,
                        message,
                        "give it a value, or leave out `on CHIP` to have the circuit purpose-built");
            }
            placed.put(part.name(), formula.map(unknown -> nameOf(unknown, part.name(), span)));
        });
    }

    boolean isPlacedFree(String part) {
        return placed.containsKey(part);
    }

    private String nameOf(Unknown unknown, String owner, Span use) {
        FreeValue known = values.get(unknown.identity());
        if (unknown.kind().isPresent()
                ? known != null && known.kind() != unknown.kind().get()
                : known == null) {
            String message = known == null
                    ? "this `free` has no bounds, and is not yet used by a part that would give it bounds"
                    : "the same `free` is used as both a coupling and a phase";
            Diagnostic fault = FitCode.BAD_FIT.at(use, message, "give it bounds, as in free(0, 1)");
            throw CompileError.repeated(fault, unknown.span(), "it is created here");
        }
        if (known == null) {
            boolean isOwn = unknown.name().isEmpty() || unknown.name().startsWith(".");
            String wanted = isOwn ? owner + unknown.name() : unknown.name();
            int count = names.merge(wanted, 1, Integer::sum);
            known = unknown.toFreeValue(count == 1 ? wanted : wanted + "#" + count);
            values.put(unknown.identity(), known);
            if (!isOwn || !unknown.isBare()) {
                chosen.put(known.name(), unknown.span());
            }
            firstUse = firstUse == null ? use : firstUse;
        }
        return known.name();
    }

    /** The figure that a program writes here. */
    public FigureOfMerit figure(Symbolic symbolic, Span span) {
        return figure(symbolic, span.text(), span);
    }

    /** The same, where this text stands for it in messages. */
    public FigureOfMerit figure(Symbolic symbolic, String text, Span span) {
        Formula<FigureOfMerit> formula = symbolic.formula().map(variable -> {
            if (variable instanceof Unknown unknown) {
                String name = nameOf(unknown, "free", span);
                return new FreeValueFigure(
                        name,
                        Objects.requireNonNull(values.get(unknown.identity())).unit());
            }
            return (FigureOfMerit) variable;
        });
        return formula.asVariable()
                .orElseGet(() -> new CombinedFigure(text, symbolic.kind().displayUnit(), formula));
    }

    /** Notes what a name stands for, if that is computed from this circuit's unknowns alone. */
    public void derive(String name, Value value) {
        if (value instanceof Symbolic symbolic
                && !symbolic.hasFigures()
                && !names.containsKey(name)
                && symbolic.ofUnknowns().variables().stream()
                        .allMatch(unknown -> values.containsKey(unknown.identity()))) {
            Formula<String> formula = symbolic.ofUnknowns()
                    .map(unknown -> Objects.requireNonNull(values.get(unknown.identity()))
                            .name());
            derived.add(new Unknowns.Named(name, formula, symbolic.kind().displayUnit()));
        }
    }

    /** The numbering takes a part's index in the netlist to its index in the chip. */
    Unknowns build(IntUnaryOperator numbering) {
        List<FreeValues.Effect> onChip = effects.stream()
                .<FreeValues.Effect>map(effect -> FreeValues.Effect.on(
                        numbering.applyAsInt(effect.variable().part()),
                        effect.variable().parameter(),
                        effect.formula()))
                .toList();
        return new Unknowns(
                new FreeValues(List.copyOf(values.values()), onChip),
                placed,
                chosen,
                List.copyOf(derived),
                Optional.ofNullable(firstUse));
    }
}

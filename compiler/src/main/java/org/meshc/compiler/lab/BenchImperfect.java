package org.meshc.compiler.lab;

import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.lab.imperfect.BenchImperfections;
import org.meshc.runtime.lab.imperfect.Imperfections;

/** The arguments of {@code imperfect(…)} that are for benches. */
public final class BenchImperfect {
    static final Parameter<Double> SHIFT = Parameter.withDefault(
            "shift",
            Types.quantity(Unit.MICROMETRE).where(metres -> metres >= 0 && metres <= 1, "from 0 to 1 m"),
            Unit.MICROMETRE.times(0),
            "benches only: spread of each element's and camera's position in x and y");
    static final Parameter<Double> POWER = Parameter.withDefault(
            "power",
            Types.SHARE,
            Quantity.of(0),
            "benches only: relative spread of laser power between training and testing");

    private BenchImperfect() {}

    /** The call's value: the imperfections of a chip, unless it has an argument that only a bench has. */
    static Value forChipOrBench(Arguments call, Value ofChip) {
        if (!call.has(SHIFT) && !call.has(POWER)) {
            return ofChip;
        }
        Imperfections chip = Opaque.content(ofChip, Imperfections.class).orElseThrow();
        return new Opaque(
                "the imperfections of a bench, since they have `shift` or `power`",
                "imperfect(…)",
                onBench(chip, call.get(SHIFT), call.get(POWER), call.span()));
    }

    /** What a bench's {@code imperfections} is given. */
    public static BenchImperfections of(Located<Value> given) {
        return Opaque.content(given.value(), BenchImperfections.class)
                .orElseGet(() -> onBench(
                        Types.instance(Imperfections.class, "imperfect(…)").convert(given.value(), given.span()),
                        0,
                        0,
                        given.span()));
    }

    private static BenchImperfections onBench(Imperfections chip, double shift, double power, Span span) {
        if (chip.drifts()
                || chip.imbalance()
                                + chip.lossDb()
                                + chip.neff()
                                + chip.crosstalk().twin()
                                + chip.crosstalk().neighbour()
                        > 0) {
            throw new CompileError(
                    LanguageCode.BAD_ARGUMENTS,
                    span,
                    "a bench has only the imperfections `shift`, `phase` and `power`, and the others are for chips",
                    "remove those that do not apply");
        }
        return new BenchImperfections(shift, chip.phase(), power, chip.chips());
    }
}

package org.meshc.compiler.builtin;

import java.util.List;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.ElectroOpticModulator.Format;

/** The modulator that puts a drive on light, and its kinds. */
public final class ModulatorBuiltins {
    private static final Parameter<Format> KIND =
            Parameter.required("kind", Types.choice(Format.values()), "type of modulation");
    private static final Parameter<Double> VPI = Parameter.withDefault(
            "vpi",
            Types.positive(Types.quantity(Unit.VOLT))
                    .limited(volts -> volts >= 1e-6 && volts <= 1e6, "from 1e-6 V to 1e6 V"),
            Unit.VOLT.times(4),
            "voltage for a phase shift of π");
    private static final Parameter<Double> BIAS = Parameter.withDefault(
            "bias",
            Types.ANGLE.limited(angle -> Math.abs(angle) <= 1e6, "at most 1e6 rad in magnitude"),
            Unit.DEGREE.times(90),
            "0 is dark and 180 deg is bright; not for a phase modulator");

    public static final List<Builtin> ALL = List.of(
            Builtin.declare(
                            "modulator",
                            "Multiplies the field by a function of the drive voltage v. On a chip it is in the laser's fibre.")
                    .as(List.of(KIND, VPI, BIAS), ModulatorBuiltins::modulator),
            Builtin.word("Multiplies the field by sin((bias + π v / vpi) / 2).", Format.INTENSITY),
            Builtin.word(
                    "Multiplies the field by exp(i π v / vpi). On a bench, the data modulate the field's phase.",
                    Format.PHASE),
            Builtin.word(
                    "Ideal single-sideband modulation above the carrier, with the carrier and gain of `intensity`.",
                    Format.UPPER_SIDEBAND),
            Builtin.word("Like `upper_sideband`, but below the carrier.", Format.LOWER_SIDEBAND));

    private ModulatorBuiltins() {}

    private static Value modulator(Arguments call) {
        boolean isPhase = call.get(KIND) == Format.PHASE;
        if (isPhase && call.has(BIAS)) {
            throw new CompileError(
                    LanguageCode.BAD_ARGUMENTS,
                    call.spanOf(BIAS),
                    "a phase modulator has no bias",
                    "remove it, or add a shifter");
        }
        return Blueprint.OfPart.of(
                "modulator", new ElectroOpticModulator(call.get(KIND), call.get(VPI), isPhase ? 0 : call.get(BIAS)));
    }
}

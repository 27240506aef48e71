package org.meshc.compiler.check;

import java.util.Locale;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.NetGain;
import org.meshc.runtime.circuit.model.WavelengthRange;

/** No loop may have net gain. */
public final class GainCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        NetGain.in(compiled.analysis()).ifPresent(gain -> {
            String loop =
                    RequirementCheck.describe(gain.loop(), compiled.circuit().wiring());
            String format = "light gains %.3g dB on each trip through %s, at %s, so there is no steady state";
            String message = String.format(
                    Locale.ROOT, format, gain.decibels(), loop, WavelengthRange.describe(gain.wavelength()));
            log.report(CircuitCode.NET_GAIN
                    .at(compiled.span(), message)
                    .withHelp("add at least that much loss to the loop"));
        });
    }
}

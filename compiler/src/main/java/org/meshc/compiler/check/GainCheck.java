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
            String message = "light gains " + String.format(Locale.ROOT, "%.3g", gain.decibels())
                    + " dB per round trip through " + loop + ", at " + WavelengthRange.describe(gain.wavelength())
                    + ", so there is no steady state";
            log.report(CircuitCode.NET_GAIN.at(compiled.span(), message, "add at least that much loss to the loop"));
        });
    }
}

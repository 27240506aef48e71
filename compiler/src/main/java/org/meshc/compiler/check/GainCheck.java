package org.meshc.compiler.check;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.NetGain;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.model.Wiring;

/** No loop may have net gain. */
public final class GainCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        List<NetGain> gains = NetGain.in(compiled.analysis());
        Wiring wiring = compiled.circuit().wiring();
        Optional<NetGain> worst = gains.stream()
                .filter(gain -> gain.greatest().isPresent())
                .max(Comparator.comparingDouble(
                        gain -> gain.greatest().orElseThrow().decibels()));
        worst.ifPresent(gain -> {
            NetGain.Growth growth = gain.greatest().orElseThrow();
            String message = "light gains " + String.format(Locale.ROOT, "%.3g", growth.decibels())
                    + " dB per round trip through " + RequirementCheck.describe(gain.loop(), wiring) + ", at "
                    + WavelengthRange.describe(growth.wavelength()) + ", so there is no steady state";
            log.report(CircuitCode.NET_GAIN.at(compiled.span(), message, "add at least that much loss to the loop"));
        });
        gains.stream()
                .filter(gain -> worst.isEmpty() && !gain.complete())
                .findFirst()
                .ifPresent(gain -> {
                    String part = gain.loop().parts().stream()
                            .map(wiring::part)
                            .filter(each -> !each.model().isPassive())
                            .findFirst()
                            .orElseThrow()
                            .name();
                    String message = "`" + part
                            + "` is not passive, and its loop is coupled to too many others for a full test of net gain";
                    String help = "check that the loop loses more than this part gains";
                    log.report(CircuitCode.UNTESTED_GAIN.at(compiled.span(), message, help));
                });
    }
}

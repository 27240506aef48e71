package org.meshc.compiler.check;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.analysis.NetGain;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.model.Wiring;

/** No loop may have net gain. */
public final class GainCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        List<NetGain> gains = NetGain.in(compiled.analysis());
        Optional<Diagnostic> worst = gains.stream()
                .filter(gain -> gain.greatest().isPresent())
                .max(Comparator.comparingDouble(
                        gain -> gain.greatest().orElseThrow().decibels()))
                .map(gain -> netGain(compiled, gain.loop(), gain.greatest().orElseThrow()));
        Optional<Loop> untested = gains.stream()
                .filter(gain -> !gain.complete())
                .map(NetGain::loop)
                .findFirst();
        worst.or(() -> untested.map(loop -> untestedGain(compiled, loop))).ifPresent(log::report);
    }

    private static Diagnostic netGain(CompiledCircuit compiled, Loop loop, NetGain.Growth growth) {
        String message = "light gains " + String.format(Locale.ROOT, "%.3g", growth.decibels())
                + " dB per round trip through "
                + RequirementCheck.describe(loop, compiled.circuit().wiring()) + ", at "
                + WavelengthRange.describe(growth.wavelength()) + ", so there is no steady state";
        return CircuitCode.NET_GAIN.at(compiled.span(), message, "add at least that much loss to the loop");
    }

    private static Diagnostic untestedGain(CompiledCircuit compiled, Loop loop) {
        Wiring wiring = compiled.circuit().wiring();
        String active = loop.parts().stream()
                .map(wiring::part)
                .filter(part -> !part.model().isPassive())
                .findFirst()
                .orElseThrow()
                .name();
        String message = "`" + active
                + "` is not passive, and its loop is coupled to too many others for a full test of net gain";
        return CircuitCode.UNTESTED_GAIN.at(
                compiled.span(), message, "check that the loop loses more than this part gains");
    }
}

package org.meshc.compiler.check;

import java.util.List;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.text.Wording;

/** Warns of detectors that would read nothing but noise. A filter's null is meant to be dark; one in a learning machine is not. */
public final class DarkDetectorCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        boolean learns = compiled.circuit().layout().readsEveryWavelength();
        List<Budget.Entry> dark = compiled.analysis().budget().detectors().stream()
                .filter(entry -> entry.dynamicRangeDb() < 0 && (learns || !entry.cancelled()))
                .toList();
        if (dark.isEmpty()) {
            return;
        }
        boolean unreached = dark.stream().allMatch(entry -> entry.path().isEmpty());
        String ports = (dark.size() == 1 ? "the detector at port " : "the detectors at ports ")
                + Wording.runs(dark.stream().map(Budget.Entry::port).toList());
        String help = dark.stream().allMatch(Budget.Entry::cancelled)
                ? "the light interferes destructively there; change the wavelength or the phases on the path"
                : "raise the laser's power, or reduce the loss";
        String message = (unreached ? "no light reaches " : "less light than the noise floor reaches ") + ports;
        Diagnostic warning = CircuitCode.DARK_DETECTOR.at(compiled.span(), message);
        log.report(warning.withHelp(unreached ? "check the cells on the path from the laser" : help));
    }
}

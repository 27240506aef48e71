package org.meshc.compiler.check;

import java.util.List;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.solve.Reduction;
import org.meshc.runtime.text.Wording;

/** Warns of encoders that do nothing, and of those that do more than multiply one arm by one feature. */
public final class EncoderCheck implements Check {
    @Override
    public void run(CompiledCircuit compiled, Log log) {
        if (compiled.analysis().budget().isEmpty()) {
            return;
        }
        Reduction reduction = compiled.analysis().reduction();
        if (!reduction.idleEncoders().isEmpty()) {
            log.report(CircuitCode.IDLE_ENCODER.at(
                    compiled.span(),
                    "no reading depends on " + encoders(reduction.idleEncoders()),
                    "route light from the laser through it, and on to a detector"));
        }
        // A program that names its features or shows phases has asked for more than a quadratic form.
        boolean returns = reduction.lightReturns()
                && compiled.circuit().layout().modulations().isEmpty();
        if (returns || !reduction.leakingEncoders().isEmpty()) {
            String cause = returns
                    ? "light that has left an encoder passes through an encoder again"
                    : "the unused light of " + encoders(reduction.leakingEncoders()) + " reaches a detector";
            log.report(CircuitCode.ENCODER_LEAK.at(
                    compiled.span(), cause, "this is simulated exactly, but the readings are not a quadratic form"));
        }
    }

    private static String encoders(List<Integer> cells) {
        return (cells.size() == 1 ? "the encoder in cell " : "the encoders in cells ") + Wording.runs(cells);
    }
}

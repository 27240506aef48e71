package org.meshc.compiler.check;

import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Log;

/** Warns of a laser whose wavelength is not that of light. */
public final class WavelengthCheck implements Check {
    private static final double MIN_WAVELENGTH = 100e-9;
    private static final double MAX_WAVELENGTH = 100e-6;

    @Override
    public void run(CompiledCircuit compiled, Log log) {
        compiled.circuit().layout().lasers().stream()
                .filter(line -> line.wavelength() < MIN_WAVELENGTH || line.wavelength() > MAX_WAVELENGTH)
                .findFirst()
                .ifPresent(line -> log.report(CircuitCode.ODD_WAVELENGTH.at(
                        compiled.span(),
                        "the laser at port " + line.port() + " has a wavelength of "
                                + Quantity.digits(Unit.NANOMETRE.count(line.wavelength())) + " nm",
                        "check its unit: the C band is at 1550 nm, or 1.55 um")));
    }
}

package org.meshc.compiler.netlist;

import java.util.List;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.io.InputException;

/** Checks that a circuit's parts are known at its lasers' wavelengths. */
final class WavelengthRanges {
    /** Further than this from 1550 nm, an index that is given was hardly meant for 1550 nm. */
    private static final double FAR = 100e-9;

    private WavelengthRanges() {}

    static void check(Netlist netlist, Wiring wiring, Span circuit) {
        requireKnown(wiring, wiring.range().shortest(), circuit);
        for (Netlist.Node<List<Laser>> laser : netlist.lasers) {
            for (Laser line : laser.what()) {
                requireKnown(wiring, line.wavelength(), laser.span());
                if (netlist.options().anchor() == ChipOptions.Anchor.MISSING
                        && Math.abs(line.wavelength() - Guide.REFERENCE_WAVELENGTH) > FAR) {
                    throw new CompileError(
                            CircuitCode.UNANCHORED_INDEX,
                            laser.span(),
                            "this laser is far from 1550 nm, and the program gives `neff` without saying where it holds",
                            "add index_at = " + Quantity.digits(Unit.NANOMETRE.count(line.wavelength()))
                                    + " nm beside neff, or index_at = 1550 nm");
                }
            }
        }
    }

    private static void requireKnown(Wiring wiring, double wavelength, Span span) {
        try {
            wiring.requireKnownAt(wavelength);
        } catch (InputException outside) {
            throw new CompileError(InputCode.OUTSIDE_DATA, span, String.valueOf(outside.getMessage()));
        }
    }
}

package org.meshc.compiler.check;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.lab.imperfect.Imperfections;
import org.meshc.runtime.text.Wording;

/** Every imperfection must have a part to act on, or the yield would ignore it. */
public final class ImperfectionCheck implements Check {
    /**
     * One argument of {@code imperfect}.
     *
     * @param target what it acts on
     * @param acts whether the circuit has any
     */
    private record Effect(String name, double size, String target, boolean acts) {
        boolean isIdle() {
            return size > 0 && !acts;
        }
    }

    public static boolean allAct(Imperfections flaws, Layout layout) {
        return effects(flaws, layout).noneMatch(Effect::isIdle);
    }

    @Override
    public void run(CompiledCircuit compiled, Log log) {
        ChipOptions options = compiled.design().options();
        List<Effect> effects = options.imperfections().stream()
                .flatMap(flaws -> effects(flaws, compiled.circuit().layout()))
                .toList();
        List<String> idle = effects.stream()
                .filter(Effect::isIdle)
                .map(effect -> "`" + effect.name() + "` acts on " + effect.target())
                .toList();
        if (idle.isEmpty()) {
            return;
        }
        List<String> acting = effects.stream()
                .filter(Effect::acts)
                .map(effect -> "`" + effect.name() + "`")
                .toList();
        Wiring wiring = compiled.circuit().wiring();
        boolean needsIndex =
                options.imperfections().orElseThrow().phase() > 0 && wiring.tunableParts() == 0 && hasLength(wiring);
        String help = (needsIndex ? "for the phase errors of waveguides, give `neff`, such as 1e-3; " : "")
                + (acting.isEmpty() ? "no imperfection" : Wording.listed(acting)) + " would act here";
        String message = String.join(" and ", idle) + ", but this circuit has none";
        log.report(CircuitCode.IDLE_IMPERFECTION.at(options.imperfectionsSpan(), message, help));
    }

    private static Stream<Effect> effects(Imperfections flaws, Layout layout) {
        Wiring wiring = layout.wiring();
        Heaters heaters = new Heaters(wiring);
        boolean cells = wiring.cells() > 0;
        boolean couplers = cells || wiring.parts().stream().anyMatch(part -> part.kind() == Part.Kind.COUPLER);
        boolean neighbours =
                IntStream.range(0, heaters.count()).anyMatch(heater -> heaters.neighbours(heater).length > 0);
        boolean dispersive = hasLength(wiring)
                || wiring.parts().stream().anyMatch(part -> part.model().isDispersive());
        boolean lit = !layout.lasers().isEmpty();
        return Stream.of(
                new Effect("imbalance", flaws.imbalance(), "couplers", couplers),
                new Effect("phase", flaws.phase(), "heaters", heaters.count() > 0),
                new Effect("loss", flaws.lossDb(), "cells", cells),
                new Effect("neff", flaws.neff(), "parts with a length", hasLength(wiring)),
                new Effect("crosstalk", flaws.crosstalk().twin(), "cells", cells),
                new Effect("neighbour_crosstalk", flaws.crosstalk().neighbour(), "heaters in linked parts", neighbours),
                new Effect("temperature", flaws.temperature(), "parts with a length", hasLength(wiring)),
                new Effect(
                        "wavelength",
                        flaws.wavelength(),
                        lit ? "parts that depend on wavelength" : "lasers",
                        lit && dispersive));
    }

    private static boolean hasLength(Wiring wiring) {
        return wiring.parts().stream().anyMatch(part -> part.guide().length() > 0);
    }
}

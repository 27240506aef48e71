package org.meshc.compiler.fit;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Fidelity;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * Moves a design onto the couplers that a calibration found, and fits its heaters again there, from where they
 * stand: those of its unitaries for their fidelity, and then those of its {@code fit}. Other cells keep their phases.
 */
public record ChipCorrection(Calibration table, Progress progress) {
    private static final Specification MAX_FIDELITY =
            new Specification(List.of(), Optional.of(new Specification.Goal(Fidelity.FIDELITY, true)));

    /** The design itself, if the table has no imbalances. */
    public CompiledCircuit apply(CompiledCircuit designed) {
        if (table.imbalances().isEmpty()) {
            return designed;
        }
        Seed seed = designed.origin().firstRepeat().split("refit");
        CompiledCircuit made = designed.withRealCouplers(table.onChip(designed.circuit()));
        CompiledCircuit real = made.with(ofUnitaries(designed)
                .refit(made.analysis(), 1, seed, progress)
                .fitted()
                .circuit());
        return designed.fit()
                .map(fit -> real.fitted(fit.refit(real.analysis(), fit.starts().size(), seed, progress)))
                .orElse(real);
    }

    /** The unitaries' heaters that the program's own fit leaves alone, as if a fit had set them. */
    private static FitResult ofUnitaries(CompiledCircuit designed) {
        Set<Integer> fitted = designed.fit().stream()
                .flatMap(fit -> fit.fitted().variables().stream())
                .map(Sensitivities.Variable::part)
                .collect(Collectors.toSet());
        FreeValues values = FreeValues.of(
                designed.circuit(), CircuitFitter.unitaryParts(designed).filter(part -> !fitted.contains(part)));
        return new FitResult(MAX_FIDELITY, new Tunable(designed.circuit(), values), List.of(), 0, Optional.empty());
    }
}

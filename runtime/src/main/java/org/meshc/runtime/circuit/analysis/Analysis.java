package org.meshc.runtime.circuit.analysis;

import java.util.List;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Reduction;
import org.meshc.runtime.circuit.solve.Response;

/** What is known about one circuit before it sees any data. */
public record Analysis(
        Circuit circuit,
        Reduction reduction,
        Response response,
        List<Loop> loops,
        Budget budget,
        List<UnitaryTarget.Realised> unitaries,
        BandScan bands) {
    public static Analysis of(Circuit circuit, List<UnitaryTarget> unitaries) {
        Reduction reduction = new Reduction(circuit);
        Response response = reduction.respond(circuit);
        Budget budget = Budgets.of(circuit, response);
        List<UnitaryTarget.Realised> made =
                unitaries.stream().map(unitary -> unitary.in(circuit)).toList();
        return new Analysis(circuit, reduction, response, Loops.of(circuit), budget, made, new BandScan(circuit));
    }

    /** For a circuit that is meant to make no unitary. */
    public static Analysis of(Circuit circuit) {
        return of(circuit, List.of());
    }

    /** The same analysis of another state of this circuit, or of an imperfect copy. */
    public Analysis with(Circuit other) {
        return of(other, unitaries.stream().map(UnitaryTarget.Realised::target).toList());
    }
}

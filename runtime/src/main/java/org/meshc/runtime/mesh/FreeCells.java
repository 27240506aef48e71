package org.meshc.runtime.mesh;

import java.util.Arrays;
import java.util.function.BiConsumer;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.circuit.solve.ResponseAdjoint;
import org.meshc.runtime.optimize.Bounds;

/**
 * The free cells of a circuit, as coordinates in which its light is smooth: the coupling angle and the phase of each, as a
 * {@code fit} has them. One thread uses it.
 */
public final class FreeCells {
    private final int[] cells;
    private final Tunable tunable;
    private final ResponseAdjoint adjoint;

    /** Serves every circuit that differs from this one in its free cells alone, with the responses of the same reduction. */
    public FreeCells(Circuit circuit, Response response) {
        cells = circuit.layout().cellsWith(Role.FREE);
        tunable = new Tunable(circuit, FreeValue.of(circuit, Arrays.stream(cells)));
        adjoint = new ResponseAdjoint(response, tunable.variables());
    }

    public double[] values(Circuit circuit) {
        return FreeValue.of(circuit, Arrays.stream(cells)).stream()
                .mapToDouble(FreeValue::value)
                .toArray();
    }

    public Circuit circuit(double[] values) {
        return tunable.at(values);
    }

    /** They keep the cells in states that {@code tunable} reaches. */
    public Bounds bounds() {
        return tunable.bounds();
    }

    Frame.Fields pullBack(
            Mixing layer, Frame.Fields inputs, double[][] byWatts, BiConsumer<String, double[]> byParameter) {
        double[] byVariable = new double[tunable.variables().size()];
        ResponseAdjoint.ByInput byInput = adjoint.pullBack(
                layer.circuit(), layer.response(), inputs.real(), inputs.imaginary(), byWatts, byVariable);
        byParameter.accept(Mixing.CELLS, tunable.pullBack(values(layer.circuit()), byVariable));
        return new Frame.Fields(byInput.real(), byInput.imaginary());
    }
}

package org.meshc.runtime.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.FreeValues;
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

    /** The heaters are linear in the values, so this serves every point. */
    private final UnaryOperator<double[]> pullBack;

    /** Serves every circuit that differs from this one in its free cells alone, with the responses of the same reduction. */
    public FreeCells(Circuit circuit, Response response) {
        cells = circuit.layout().cellsWith(Role.FREE);
        tunable = new Tunable(circuit, FreeValues.of(circuit, Arrays.stream(cells)));
        adjoint = new ResponseAdjoint(response, tunable.variables());
        pullBack = tunable.pullBack(tunable.standing());
    }

    public double[] values(Circuit circuit) {
        return Arrays.stream(cells)
                .mapToObj(circuit.settings()::phases)
                .flatMapToDouble(phases -> DoubleStream.of(phases.angle(), phases.phase()))
                .toArray();
    }

    public Circuit circuit(double[] values) {
        return tunable.at(values);
    }

    /** They keep the cells in states that {@code tunable} reaches. */
    public Bounds bounds() {
        List<FreeValue> values = tunable.values();
        return new Bounds(
                values.stream().mapToDouble(FreeValue::low).toArray(),
                values.stream().mapToDouble(FreeValue::high).toArray(),
                Tunable.MAX_STEP);
    }

    Frame.Fields pullBack(
            Mixing layer, Frame.Fields inputs, double[][] byWatts, BiConsumer<String, double[]> byParameter) {
        double[] byVariable = new double[tunable.variables().size()];
        ResponseAdjoint.ByInput byInput = adjoint.pullBack(
                layer.circuit(), layer.response(), inputs.real(), inputs.imaginary(), byWatts, byVariable);
        byParameter.accept(Mixing.CELLS, pullBack.apply(byVariable));
        return new Frame.Fields(byInput.real(), byInput.imaginary());
    }
}

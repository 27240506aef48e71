package org.meshc.runtime.mesh;

import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.layer.Layer;

/**
 * The circuit around the encoders, and the square law: the layer from the encoders' factors to the watts
 * {@code [reading][row]} at the detectors.
 *
 * @param cells are asked for only by the adjoint
 */
public record Mixing(Circuit circuit, Response response, Supplier<FreeCells> cells)
        implements Layer<Frame.Fields, double[][]> {
    /** The parameter that holds the values of the {@link FreeCells}. */
    public static final String CELLS = "cells";

    @Override
    public Pass<Frame.Fields, double[][]> forward(Frame.Fields inputs) {
        return new Pass<>(
                response.watts(inputs.real(), inputs.imaginary(), inputs.real()[0].length),
                (byWatts, byParameter) -> pullBack(inputs, byWatts, byParameter));
    }

    /** The adjoint at these inputs, which needs no forward pass before it. */
    public Frame.Fields pullBack(Frame.Fields inputs, double[][] byWatts, BiConsumer<String, double[]> byParameter) {
        return cells.get().pullBack(this, inputs, byWatts, byParameter);
    }
}

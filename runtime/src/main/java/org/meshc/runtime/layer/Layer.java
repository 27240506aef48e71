package org.meshc.runtime.layer;

import java.util.function.BiConsumer;

/**
 * One differentiable step of the optics, on a batch of data rows. A mesh and a bench are both chains of these.
 *
 * <p>A gradient has the form of the value that it belongs to. For a complex value it holds the derivatives of a real cost by
 * the real and by the imaginary part.
 */
@FunctionalInterface
public interface Layer<I, O> {
    /** The output for one input, and the adjoint at that input. */
    record Pass<I, O>(O output, Adjoint<I, O> adjoint) {}

    /** The transpose of a layer's Jacobian. */
    @FunctionalInterface
    interface Adjoint<I, O> {
        /** Gives the gradient by the input, and hands over that by each named parameter. May overwrite its argument. */
        I pullBack(O gradient, BiConsumer<String, double[]> byParameter);
    }

    Pass<I, O> forward(I input);

    /** This layer and then the next, whose parameters have other names. */
    default <R> Layer<I, R> then(Layer<O, R> next) {
        return input -> {
            Pass<I, O> early = forward(input);
            Pass<O, R> late = next.forward(early.output());
            return new Pass<>(
                    late.output(),
                    (gradient, byParameter) ->
                            early.adjoint().pullBack(late.adjoint().pullBack(gradient, byParameter), byParameter));
        };
    }
}

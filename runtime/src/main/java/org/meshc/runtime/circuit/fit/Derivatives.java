package org.meshc.runtime.circuit.fit;

import org.meshc.runtime.task.Parallel;

/** The derivatives of a {@link Tunable} between fixed ports. */
public final class Derivatives {
    private final Tunable tunable;
    private final int[] inputs;
    private final int[] outputs;

    public Derivatives(Tunable tunable, int[] inputs, int[] outputs) {
        this.tunable = tunable;
        this.inputs = inputs;
        this.outputs = outputs;
    }

    public void jacobian(double[] wavelengths, Parallel.Emitter<double[]> sink) {
        tunable.jacobian(inputs, outputs, wavelengths, sink);
    }

    public double[] gradient(double[] wavelengths, double[] real, double[] imaginary) {
        return tunable.gradient(inputs, outputs, wavelengths, real, imaginary);
    }
}

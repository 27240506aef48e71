package org.meshc.runtime.circuit.analysis;

import org.meshc.runtime.circuit.solve.Spectrum;

/**
 * One column of a table, beside the circuit's own curve with the best baseline added to it.
 * @param measured as its measure is {@linkplain Measure#shown shown}, and so is the model
 * @param wavelengths rising, in metres
 */
public record MeasuredCurve(
        Spectrum.PortPair path, Measure measure, double[] wavelengths, double[] measured, double[] model) {}

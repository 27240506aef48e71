package org.meshc.runtime.lab.imperfect;

/**
 * How real benches differ from the design, as the standard deviations of {@link BenchErrors}. The power drifts between training and testing.
 *
 * @param copies how many to draw
 */
public record BenchImperfections(double shift, double phase, double power, int copies) {}

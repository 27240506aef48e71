package org.meshc.runtime.circuit.analysis;

import org.meshc.runtime.circuit.solve.Spectrum;

/** What is read off a path: its loss in decibels, its phase in radians or its group delay in seconds. */
public enum Measure {
    LOSS("Transmission", "dB", -1),
    PHASE("Phase", "rad", 1),
    DELAY("Group delay", "ps", 1e12);

    // What a chart calls it, its unit there, and the factor that takes it to that.
    public final String title;
    public final String unit;
    public final double shown;

    Measure(String title, String unit, double shown) {
        this.title = title;
        this.unit = unit;
        this.shown = shown;
    }

    public double of(Spectrum.Sample sample) {
        return switch (this) {
            case LOSS -> sample.lossDb();
            case PHASE -> sample.phase();
            case DELAY -> sample.groupDelay();
        };
    }
}

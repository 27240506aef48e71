package org.meshc.runtime.circuit.analysis;

import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/** How long a circuit's light takes to reach its steady state after the settings change. */
public final class SettlingTime {
    private SettlingTime() {}

    /**
     * The time of flight along the longest path, and then the ring-down of the slowest resonance, until what is left of the old
     * field changes a reading by less than its noise. In seconds.
     */
    public static double of(Analysis analysis, Resonances resonances) {
        Wiring wiring = analysis.circuit().wiring();
        double secondsAMetre = wiring.parts().stream()
                        .mapToDouble(part -> part.guide().index().ng())
                        .max()
                        .orElse(1)
                / Guide.SPEED_OF_LIGHT;
        double flight = 0;
        double rangeDb = 0;
        for (Budget.Entry detector : analysis.budget().detectors()) {
            double direct = detector.path().stream()
                    .mapToDouble(part -> wiring.part(part).guide().delay())
                    .sum();
            double detour = Double.isFinite(detector.imbalance()) ? detector.imbalance() * secondsAMetre : 0;
            flight = Math.max(flight, direct + detour);
            rangeDb = Math.max(rangeDb, detector.dynamicRangeDb());
        }
        double lifetime = resonances.all().stream()
                .mapToDouble(SettlingTime::lifetime)
                .max()
                .orElse(0);
        // A relative error ε of the field changes the power by 2ε.
        return flight + lifetime * Math.log(2 * Decibels.toRatio(rangeDb));
    }

    /** The time in which the field of the narrowest line falls by the factor e, and at least one round trip. */
    private static double lifetime(Resonance resonance) {
        double roundTrip = resonance.loop().delay();
        double lossDb = resonance.roundTripLossDb();
        double longest = lossDb > 0 ? roundTrip * Math.max(1, Decibels.PER_NEPER / lossDb) : roundTrip;
        for (Resonance.Line line : resonance.lines()) {
            longest =
                    Math.max(longest, Math.abs(line.quality()) * line.wavelength() / (Math.PI * Guide.SPEED_OF_LIGHT));
        }
        return longest;
    }
}

package org.meshc.runtime.lab.imperfect;

import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.BenchErrors;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;

/**
 * Numbered imperfect copies of some optics: chips, or benches.
 *
 * @param count how many are tested
 * @param drifts whether a copy changes between training and testing
 */
public record ImperfectCopies(int count, boolean drifts, Reader reader) {
    /** What one copy reads, as it was made or after its drift. */
    @FunctionalInterface
    public interface Reader {
        Readings read(Seed seed, int number, boolean drifted, Features inputs, RowNoise noise);
    }

    public static ImperfectCopies of(Optics circuit, Imperfections imperfections) {
        return new ImperfectCopies(
                imperfections.chips(), imperfections.drifts(), (seed, number, drifted, inputs, noise) -> {
                    ImperfectChip chip = ImperfectChip.series(
                                    circuit.firstCircuit().orElseThrow(), imperfections, seed)
                            .apply(number);
                    return circuit.readOn((drifted ? chip.drifted() : chip)::set, inputs, noise);
                });
    }

    /** The cameras keep the exposure and the full scale that they had on the ideal bench. */
    public static ImperfectCopies of(Optics bench, BenchImperfections imperfections) {
        return new ImperfectCopies(
                imperfections.copies(),
                imperfections.power() > 0,
                (seed, number, drifted, inputs, noise) -> bench.readWith(
                        new BenchErrors(
                                imperfections.shift(),
                                imperfections.phase(),
                                drifted ? imperfections.power() : 0,
                                seed.split("benches").split(number)),
                        inputs,
                        noise));
    }
}

package org.meshc.runtime.lab.imperfect;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntFunction;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;

/** The power along some paths on imperfect chips, once they have drifted. They are the chips of the {@link Yield}. */
public record SpectrumSpread(Circuit design, Imperfections imperfections, Seed repeat) {
    /** One path at one wavelength. The mean is that of the powers, not of their decibels. */
    public record Range(double meanDb, double lowestDb, double highestDb) {}

    /** {@code [wavelength][path]}. Its memory does not grow with the chips. */
    public Range[][] over(double[] wavelengths, List<Spectrum.PortPair> paths) {
        DoubleSummaryStatistics[][] powers = new DoubleSummaryStatistics[wavelengths.length][paths.size()];
        for (DoubleSummaryStatistics[] row : powers) {
            Arrays.setAll(row, path -> new DoubleSummaryStatistics());
        }
        IntFunction<ImperfectChip> chips = ImperfectChip.series(design, imperfections, repeat);
        for (int number = 0; number < imperfections.chips(); number++) {
            Circuit chip = chips.apply(number).drifted().circuit();
            new Spectrum(chip, paths).sweep(wavelengths, block -> block, block -> {
                for (int lane = 0; lane < block.samples().length; lane++) {
                    for (int path = 0; path < paths.size(); path++) {
                        powers[block.first() + lane][path].accept(
                                Decibels.toRatio(block.samples()[lane][path].powerDb()));
                    }
                }
            });
        }
        return Arrays.stream(powers)
                .map(row -> Arrays.stream(row)
                        .map(power -> new Range(
                                Decibels.ofRatio(power.getAverage()),
                                Decibels.ofRatio(power.getMin()),
                                Decibels.ofRatio(power.getMax())))
                        .toArray(Range[]::new))
                .toArray(Range[][]::new);
    }
}

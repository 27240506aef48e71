package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.Poles;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/**
 * The test of one group of loops for light that grows as it goes round, so that the circuit has no steady state.
 *
 * @param loop the shortest one through an active part
 * @param complete false if the group is too large to be tested at every wavelength
 */
public record NetGain(Loop loop, Optional<Growth> greatest, boolean complete) {
    /** A loop is searched around so many wavelengths, spread over the range of its parts. */
    private static final int PLACES = 64;

    /** In products of complex numbers, which take a few seconds. A larger group is searched at fewer wavelengths. */
    private static final double MAX_WORK = 4e8;

    private static final double ROUNDING_DB = 1e-6;

    /** The search reaches this far beyond the gain of all the active parts together. */
    private static final double MARGIN_NEPERS = 2;

    /**
     * Light that grows.
     *
     * @param wavelength metres
     * @param decibels the gain of a round trip
     */
    public record Growth(double wavelength, double decibels) {}

    /** For each group of loops that holds an active part. */
    public static List<NetGain> in(Analysis analysis) {
        Circuit circuit = analysis.circuit();
        Lazy<Loops> loops = new Lazy<>(() -> new Loops(circuit));
        List<NetGain> gains = new ArrayList<>();
        for (Loop group : analysis.loops()) {
            int[] active = Arrays.stream(group.waves())
                    .filter(wave -> !circuit.wiring().modelAt(wave).isPassive())
                    .toArray();
            if (active.length > 0) {
                gains.add(new Search(circuit, loops.get(), group, active).run());
            }
        }
        return gains;
    }

    private static final class Search {
        private final Loop group;
        private final Loop active;
        private final double maxNepers;
        private final Loops loops;
        private final double lowest;
        private final double span;

        Search(Circuit circuit, Loops loops, Loop group, int[] activeWaves) {
            this.loops = loops;
            this.group = group;
            active = loops.shortest(group.waves(), activeWaves);
            maxNepers = MARGIN_NEPERS
                    + Arrays.stream(activeWaves)
                            .mapToDouble(wave ->
                                    Math.log(circuit.wiring().modelAt(wave).maxGain()))
                            .sum();
            double working = circuit.layout().workingWavelength();
            WavelengthRange known = circuit.wiring().range();
            WavelengthRange range = known.equals(WavelengthRange.ALL) ? new WavelengthRange(working, working) : known;
            lowest = Guide.angularFrequency(range.longest());
            span = Guide.angularFrequency(range.shortest()) - lowest;
        }

        NetGain run() {
            int places = around(wavelength(0, 1))
                    .map(poles -> group.delay() == 0 ? 0 : poles.workToCount(reach(), maxGrowth()))
                    .map(work -> (int) Math.min(PLACES, MAX_WORK / work))
                    .orElse(0);
            List<NetGain> tests = Parallel.map(places, place -> near(wavelength(place, places)));
            Optional<Growth> greatest = greatest(tests.stream().flatMap(test -> test.greatest.stream()));
            return new NetGain(
                    active, greatest, places == PLACES && tests.stream().allMatch(NetGain::complete));
        }

        private double wavelength(int place, int places) {
            return Guide.angularFrequency(lowest + (place + 0.5) * span / places);
        }

        private Optional<Poles> around(double wavelength) {
            return Poles.of(loops.flow, group.waves(), loops.scattering, wavelength);
        }

        /** Gain changes slowly beside the spacing of a long loop's lines, so one period of them stands for the rest. */
        private double reach() {
            return Math.min(span / PLACES / 2, Math.PI / group.delay());
        }

        private double maxGrowth() {
            return maxNepers / roundTrip();
        }

        private double roundTrip() {
            return Math.max(active.delay(), group.delay());
        }

        private NetGain near(double wavelength) {
            Poles poles = around(wavelength).orElseThrow();
            if (group.delay() == 0) {
                Growth lumped = new Growth(wavelength, 2 * Decibels.ofRatio(poles.loopGain()));
                return new NetGain(active, greatest(Stream.of(lumped)), true);
            }
            Poles.Found found = poles.growing(reach(), maxGrowth());

            Stream<Growth> growths =
                    found.poles().stream().map(pole -> new Growth(pole.wavelength(), -pole.lossDb(roundTrip())));
            return new NetGain(active, greatest(growths), found.reach() >= reach());
        }

        private static Optional<Growth> greatest(Stream<Growth> growths) {
            return growths.filter(growth -> growth.decibels() > ROUNDING_DB)
                    .max(Comparator.comparingDouble(Growth::decibels));
        }
    }
}

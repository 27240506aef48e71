package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Poles;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/**
 * A place where light grows as it goes round a loop, so that the circuit has no steady state.
 *
 * @param wavelength metres
 * @param decibels the gain of a round trip
 */
public record NetGain(Loop loop, double wavelength, double decibels) {
    /** A loop is searched around so many wavelengths, spread over the range of its parts. */
    private static final int PLACES = 64;

    private static final double ROUNDING_DB = 1e-6;

    /** The greatest among the loops that hold an active part. */
    public static Optional<NetGain> in(Analysis analysis) {
        Circuit circuit = analysis.circuit();
        Wiring wiring = circuit.wiring();
        IntPredicate isActive = wave -> !wiring.modelAt(wave).isPassive();
        List<Loop> active = analysis.loops().stream()
                .filter(loop -> Arrays.stream(loop.waves()).anyMatch(isActive))
                .toList();
        if (active.isEmpty()) {
            return Optional.empty();
        }
        SignalFlow flow = Loops.flow(circuit);
        Scattering scattering = new Scattering(circuit);
        double working = circuit.layout().workingWavelength();
        WavelengthRange range =
                wiring.range().equals(WavelengthRange.ALL) ? new WavelengthRange(working, working) : wiring.range();
        double lowest = Guide.angularFrequency(range.longest());
        double step = (Guide.angularFrequency(range.shortest()) - lowest) / PLACES;
        List<List<NetGain>> found = Parallel.map(active.size() * PLACES, task -> {
            Loop loop = active.get(task / PLACES);
            double wavelength = Guide.angularFrequency(lowest + (task % PLACES + 0.5) * step);
            Optional<Poles> search = Poles.of(flow, loop.waves(), scattering, wavelength);
            return search.stream()
                    .flatMap(poles -> near(loop, poles, wavelength, step / 2))
                    .toList();
        });
        return found.stream()
                .flatMap(List::stream)
                .filter(gain -> gain.decibels() > ROUNDING_DB)
                .max(Comparator.comparingDouble(NetGain::decibels));
    }

    /** Gain changes slowly beside the spacing of a long loop's lines, so one period of them stands for the rest. */
    private static Stream<NetGain> near(Loop loop, Poles poles, double wavelength, double reach) {
        if (loop.delay() == 0) {
            return Stream.of(new NetGain(loop, wavelength, 2 * Decibels.ofRatio(poles.loopGain())));
        }
        double maxGrowth = Resonances.FAINTEST_DB / Decibels.PER_NEPER / loop.delay();
        return poles.growing(Math.min(reach, Math.PI / loop.delay()), maxGrowth).stream()
                .map(pole -> new NetGain(loop, pole.wavelength(), -pole.lossDb(loop.delay())));
    }
}

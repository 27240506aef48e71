package org.meshc.report.page;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Envelope;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.WavelengthRange;

/**
 * The wavelengths at which the page solves a circuit.
 *
 * @param evenly the sweep, or a range that shows the circuit
 * @param acrossLines each resonance's centre, and steps that grow away from it, ascending
 * @param asked whether it is the user's sweep
 */
record SpectralWindow(double[] evenly, double[] acrossLines, boolean asked) {
    private static final double HALF_WIDTH = 1.5;
    private static final int FRINGES = 6;
    private static final int SAMPLES_PER_RANGE = 300;
    private static final int SAMPLES_PER_LINE = 61;
    private static final int MIN_SAMPLES = 200;
    private static final int MAX_SAMPLES = 6000;

    /** Parts times wavelengths, which keeps a large chip's spectrum to a few seconds. */
    private static final int MAX_WORK = 4_000_000;

    /** Takes the samples of several traces, in any order. */
    interface Sink {
        void accept(int trace, int sample, double powerDb, double other);
    }

    /** Empty where there is no sweep, and nothing in the circuit suggests one. */
    static Optional<SpectralWindow> of(CircuitResult result, List<Resonance> resonances) {
        Optional<double[]> asked = result.sweep().filter(sweep -> sweep.length > 1);
        return asked.or(() -> suggested(result, resonances))
                .map(evenly ->
                        new SpectralWindow(evenly, across(result.circuit(), evenly, resonances), asked.isPresent()));
    }

    /** One that covers all of these, with as many steps as the finest. */
    static SpectralWindow covering(List<SpectralWindow> windows) {
        DoubleSummaryStatistics ends = windows.stream()
                .flatMapToDouble(window -> Arrays.stream(window.evenly))
                .summaryStatistics();
        return windows.get(0).asked
                ? windows.get(0)
                : between(
                        ends.getMin(),
                        ends.getMax(),
                        windows.stream()
                                .mapToInt(window -> window.evenly.length)
                                .max()
                                .orElseThrow());
    }

    /** Its even steps, with the lines of another. */
    SpectralWindow withLinesOf(SpectralWindow other) {
        return new SpectralWindow(evenly, other.acrossLines, asked);
    }

    static SpectralWindow at(double... wavelengths) {
        return new SpectralWindow(wavelengths, new double[0], false);
    }

    static SpectralWindow between(double from, double to, int gaps) {
        return at(evenly(from, to, gaps));
    }

    /** Solves a trace for each name. The two sets of samples are thinned separately, so that lines keep their shape. */
    Traces traces(List<String> names, BiConsumer<double[], Sink> solver) {
        List<Curve> coarse = thinned(evenly, names.size(), solver);
        List<Curve> fine = thinned(acrossLines, names.size(), solver);
        IntFunction<Curve> curve = index -> coarse.get(index).merged(fine.get(index));
        return Traces.of(IntStream.range(0, names.size())
                .mapToObj(at -> new Traces.Trace(at, names.get(at), curve.apply(2 * at), curve.apply(2 * at + 1)))
                .toList());
    }

    /** Two curves for each trace, against nanometres. */
    private static List<Curve> thinned(double[] wavelengths, int traces, BiConsumer<double[], Sink> solver) {
        List<Envelope> envelopes = Stream.generate(() -> new Envelope(wavelengths.length))
                .limit(2L * traces)
                .toList();
        if (wavelengths.length > 0) {
            solver.accept(wavelengths, (trace, sample, powerDb, other) -> {
                envelopes.get(2 * trace).add(sample, Math.max(powerDb, Traces.DARK_DB));
                envelopes.get(2 * trace + 1).add(sample, other);
            });
        }
        return envelopes.stream()
                .map(envelope -> envelope.curve(sample -> wavelengths[sample] * 1e9))
                .toList();
    }

    /** At most this many of all its wavelengths, ascending. */
    double[] sample(int max) {
        double[] all = DoubleStream.concat(Arrays.stream(evenly), Arrays.stream(acrossLines))
                .sorted()
                .toArray();
        return EvenSample.indices(all.length, max).stream()
                .mapToDouble(index -> all[index])
                .toArray();
    }

    boolean holds(double wavelength) {
        return (wavelength - evenly[0]) * (wavelength - evenly[evenly.length - 1]) <= 0;
    }

    /** Three of the widest free spectral ranges around the laser. With no loop, it is the parts' range or a few fringes. */
    private static Optional<double[]> suggested(CircuitResult result, List<Resonance> resonances) {
        Circuit circuit = result.circuit();
        List<Resonance> loops = resonances.stream()
                .filter(resonance -> resonance.loop().delay() > 0)
                .sorted(Comparator.comparingDouble(resonance -> resonance.loop().delay()))
                .toList();
        WavelengthRange known = circuit.wiring().range();
        if (loops.isEmpty()) {
            return known.shortest() > 0 && known.shortest() < known.longest()
                    ? Optional.of(evenly(known.shortest(), known.longest(), maxSamples(circuit)))
                    : fringes(result);
        }
        double laser = circuit.layout().workingWavelength();
        double range = Math.min(loops.get(0).freeSpectralRange(), laser / 4);

        double from = known.clamp(laser - HALF_WIDTH * range);
        double width = known.clamp(laser + HALF_WIDTH * range) - from;
        double wanted = SAMPLES_PER_RANGE
                * width
                / Math.min(range, loops.get(loops.size() - 1).freeSpectralRange());
        int count = Math.min((int) wanted, maxSamples(circuit));
        return count < 2 ? Optional.empty() : Optional.of(evenly(from, from + width, count));
    }

    /** Around the laser, where paths of unequal length interfere in a filter: a circuit with no data and few detectors. */
    private static Optional<double[]> fringes(CircuitResult result) {
        Circuit circuit = result.circuit();
        Budget budget = result.compiled().analysis().budget();
        double laser = circuit.layout().workingWavelength();
        if (budget.isEmpty()
                || !circuit.layout().encoders().isEmpty()
                || budget.detectors().size() > Ink.SERIES) {
            return Optional.empty();
        }
        List<Guide> guides = circuit.wiring().parts().stream().map(Part::guide).toList();
        double delay = budget.imbalance()
                * guides.stream().mapToDouble(Guide::delay).sum()
                / guides.stream().mapToDouble(Guide::length).sum();
        double reach = FRINGES / 2.0 * laser * laser / (Guide.SPEED_OF_LIGHT * delay);
        return reach > 0 && reach < laser / 4
                ? Optional.of(evenly(
                        laser - reach, laser + reach, Math.min(FRINGES * SAMPLES_PER_RANGE / 2, maxSamples(circuit))))
                : Optional.empty();
    }

    private static double[] evenly(double from, double to, int gaps) {
        return IntStream.rangeClosed(0, gaps)
                .mapToDouble(index -> from + (to - from) * index / gaps)
                .toArray();
    }

    /** With as many steps as the work and the page allow. */
    private static double[] across(Circuit circuit, double[] wavelengths, List<Resonance> resonances) {
        DoubleSummaryStatistics ends = Arrays.stream(wavelengths).summaryStatistics();
        List<Resonance.Line> lines = resonances.stream()
                .flatMap(resonance -> resonance.lines().stream())
                .toList();
        int steps =
                Math.min(SAMPLES_PER_LINE, Math.min(maxSamples(circuit), Envelope.MAX_KEPT) / Math.max(1, lines.size()))
                        / 2;
        return lines.stream()
                .flatMapToDouble(line -> IntStream.rangeClosed(-steps, steps)
                        .mapToDouble(step ->
                                line.wavelength() + line.width() / 32 * Math.sinh(7.5 * step / Math.max(1, steps))))
                .filter(wavelength -> wavelength > ends.getMin() && wavelength < ends.getMax())
                .sorted()
                .toArray();
    }

    private static int maxSamples(Circuit circuit) {
        int parts = circuit.wiring().parts().size();
        return Math.min(MAX_SAMPLES, Math.max(MIN_SAMPLES, MAX_WORK / parts));
    }
}

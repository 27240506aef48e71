package org.meshc.report.page;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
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
    private static final int SAMPLES_A_RANGE = 300;
    private static final int SAMPLES_A_LINE = 61;
    private static final int MIN_SAMPLES = 200;
    private static final int MAX_SAMPLES = 6000;

    /** Parts times wavelengths, which keeps a large chip's spectrum to a few seconds. */
    private static final int MAX_WORK = 4_000_000;

    /** Gives some curves' values at these wavelengths, to a sink that takes them in any order. */
    interface Solver {
        void solve(double[] wavelengths, Sink sink);
    }

    interface Sink {
        void accept(int curve, int sample, double value);
    }

    /** Empty where there is no sweep, and nothing in the circuit suggests one. */
    static Optional<SpectralWindow> of(CircuitResult result, List<Resonance> resonances) {
        Optional<double[]> asked = result.sweep().filter(sweep -> sweep.length > 1);
        return asked.or(() -> suggested(result, resonances))
                .map(evenly ->
                        new SpectralWindow(evenly, across(result.circuit(), evenly, resonances), asked.isPresent()));
    }

    static SpectralWindow at(double... wavelengths) {
        return new SpectralWindow(wavelengths, new double[0], false);
    }

    static SpectralWindow between(double from, double to, int gaps) {
        return at(evenly(from, to, gaps));
    }

    /** So many curves against nanometres. The two sets of samples are thinned apart, so that lines keep their shape. */
    List<Curve> curves(int count, Solver solver) {
        List<Curve> coarse = thinned(evenly, count, solver);
        List<Curve> fine = thinned(acrossLines, count, solver);
        return IntStream.range(0, count)
                .mapToObj(curve -> coarse.get(curve).merged(fine.get(curve)))
                .toList();
    }

    private static List<Curve> thinned(double[] wavelengths, int count, Solver solver) {
        List<Envelope> envelopes = Stream.generate(() -> new Envelope(wavelengths.length))
                .limit(count)
                .toList();
        if (wavelengths.length > 0) {
            solver.solve(
                    wavelengths, (curve, sample, value) -> envelopes.get(curve).add(sample, value));
        }
        return envelopes.stream()
                .map(envelope -> envelope.curve(sample -> wavelengths[sample] * 1e9))
                .toList();
    }

    /** At most this many of all its wavelengths, ascending. */
    double[] sample(int most) {
        double[] all = DoubleStream.concat(Arrays.stream(evenly), Arrays.stream(acrossLines))
                .sorted()
                .toArray();
        return EvenSample.indices(all.length, most).stream()
                .mapToDouble(index -> all[index])
                .toArray();
    }

    boolean holds(double wavelength) {
        return (wavelength - evenly[0]) * (wavelength - evenly[evenly.length - 1]) <= 0;
    }

    /** An empty chart of something against the wavelength. */
    static Chart chart(String measure, int height) {
        return new Chart(AxisScale.tight("Wavelength (nm)"), AxisScale.linear(measure)).wide(height);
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
                    ? Optional.of(evenly(known.shortest(), known.longest(), Math.min(MAX_SAMPLES, allowed(circuit))))
                    : fringes(result);
        }
        double laser = circuit.layout().workingWavelength();
        double range = Math.min(loops.get(0).freeSpectralRange(), laser / 4);

        double from = known.clamp(laser - HALF_WIDTH * range);
        double width = known.clamp(laser + HALF_WIDTH * range) - from;
        double wanted = SAMPLES_A_RANGE
                * width
                / Math.min(range, loops.get(loops.size() - 1).freeSpectralRange());
        int count = Math.min((int) wanted, Math.min(MAX_SAMPLES, allowed(circuit)));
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
                ? Optional.of(
                        evenly(laser - reach, laser + reach, Math.min(FRINGES * SAMPLES_A_RANGE / 2, allowed(circuit))))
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
                Math.min(SAMPLES_A_LINE, Math.min(allowed(circuit), Envelope.MAX_KEPT) / Math.max(1, lines.size())) / 2;
        return lines.stream()
                .flatMapToDouble(line -> IntStream.rangeClosed(-steps, steps)
                        .mapToDouble(step ->
                                line.wavelength() + line.width() / 32 * Math.sinh(7.5 * step / Math.max(1, steps))))
                .filter(wavelength -> wavelength > ends.getMin() && wavelength < ends.getMax())
                .sorted()
                .toArray();
    }

    private static int allowed(Circuit circuit) {
        return Math.max(MIN_SAMPLES, MAX_WORK / circuit.wiring().parts().size());
    }
}

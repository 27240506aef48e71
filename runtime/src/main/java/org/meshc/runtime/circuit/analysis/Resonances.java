package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.Poles;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/**
 * The lines of a circuit's loops, within a sweep or else around its working wavelength.
 *
 * @param step between the sweep's wavelengths, in metres; 0 where there is no sweep
 */
public record Resonances(List<Resonance> all, double step) {
    /** A pole that loses more in a round trip moves the spectrum by under 0.02 dB, and is no line. */
    private static final double FAINTEST_DB = 60;

    /** The same for a loop with a dispersive model, which is continued to complex frequencies to first order only. */
    private static final double FAINTEST_DISPERSIVE_DB = 20;

    /** Without a sweep, so many free spectral ranges to each side: a lone ring's nearest line and its two neighbours. */
    private static final double RANGES = 1.5;

    /** A line needs so many steps across its width for a sample to come within about 1 dB of a 10 dB dip. */
    private static final double STEPS_A_LINE = 8;

    /** Each line's depth is looked for along the given paths. */
    public static Resonances of(Analysis analysis, Optional<double[]> sweep, List<Spectrum.PortPair> paths) {
        Circuit circuit = analysis.circuit();
        List<Loop> loops = analysis.loops();
        sweep.ifPresent(circuit.wiring()::requireKnownAt);
        if (loops.isEmpty()) {
            return new Resonances(List.of(), 0);
        }
        double[] wavelengths = sweep.orElse(new double[] {circuit.layout().workingWavelength()});
        double first = wavelengths[0];
        double last = wavelengths[wavelengths.length - 1];
        double step = Math.abs(last - first) / Math.max(1, wavelengths.length - 1);
        return new Resonances(LineDepths.added(circuit, lines(circuit, loops, first, last), paths), step);
    }

    /** The lines between two wavelengths, or around them if they are equal, without their depths. */
    private static List<Resonance> lines(Circuit circuit, List<Loop> loops, double first, double last) {
        double middle = 2 * first * last / (first + last);
        double reach = Math.abs(Guide.angularFrequency(first) - Guide.angularFrequency(last)) / 2;
        SignalFlow flow = Loops.flow(circuit);
        // A loop along an encoder's bar path is open only while the encoder is below full scale.
        List<Scattering> states = List.of(new Scattering(circuit), new Scattering(circuit.encoding(new double[0])));
        return Parallel.map(loops.size(), index -> {
            Loop loop = loops.get(index);
            for (Scattering state : states) {
                Optional<Poles> poles = Poles.of(flow, loop.waves(), state, middle);
                if (poles.isPresent() && !poles.get().cancel()) {
                    return resolve(
                            loop, poles.get(), middle, reach, circuit.wiring().range());
                }
            }
            return new Resonance(loop, middle, Double.NaN, List.of(), false);
        });
    }

    private static Resonance resolve(Loop loop, Poles poles, double middle, double swept, WavelengthRange known) {
        double lumpedLossDb = -2 * Decibels.ofRatio(poles.loopGain());
        if (loop.delay() == 0) {
            return new Resonance(loop, middle, lumpedLossDb, List.of(), true);
        }
        double centre = Guide.angularFrequency(middle);
        double around = Math.min(RANGES * Phases.FULL_TURN / loop.delay(), centre / 2);
        double reach = swept > 0 ? swept : around;
        double faintestDb = poles.isDispersive() ? FAINTEST_DISPERSIVE_DB : FAINTEST_DB;
        Poles.Found found = poles.within(Math.max(reach, around / 3), faintestDb / Decibels.PER_NEPER / loop.delay());
        // A faint loop that is longer than the shortest has poles that decay slowly, and yet do nothing.
        List<Poles.Pole> strong = new ArrayList<>(found.poles());
        strong.removeIf(pole -> poles.loopGain(pole.frequency()) <= Decibels.amplitudeAfter(faintestDb));
        List<Resonance.Line> lines = new ArrayList<>();
        for (Poles.Pole pole : strong) {
            if (Math.abs(pole.frequency() - centre) <= reach && known.contains(pole.wavelength())) {
                double width = 2 * pole.decay() / pole.frequency() * pole.wavelength();
                lines.add(new Resonance.Line(pole.wavelength(), width, pole.lossDb(loop.delay()), Optional.empty()));
            }
        }
        lines.sort(Comparator.comparingDouble(Resonance.Line::wavelength));
        double nearestLossDb = strong.stream()
                .min(Comparator.comparingDouble(pole -> Math.abs(pole.frequency() - centre)))
                .map(pole -> pole.lossDb(loop.delay()))
                .orElse(found.reach() >= reach ? lumpedLossDb : Double.NaN);
        return new Resonance(loop, middle, nearestLossDb, List.copyOf(lines), found.reach() >= reach);
    }

    /** The narrowest line that the sweep's step could pass over or blunt. */
    public Optional<Resonance.Line> unresolved() {
        return all.stream()
                .flatMap(resonance -> resonance.lines().stream())
                .filter(line -> !resolves(line))
                .min(Comparator.comparingDouble(Resonance.Line::width));
    }

    public boolean resolves(Resonance.Line line) {
        return step <= stepFor(line);
    }

    /** The longest step that shows a line. */
    public static double stepFor(Resonance.Line line) {
        return Math.abs(line.width()) / STEPS_A_LINE;
    }
}

package org.meshc.runtime.circuit.radio;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.task.Parallel;

/** A link's radio response at some frequencies, as a network analyser gives it: a delay makes the phase fall. */
public final class RadioSweep {
    /**
     * One detector at one frequency. Where it has no signal, the gain is minus infinity.
     *
     * @param groupDelay seconds
     */
    public record Gain(double hertz, double gainDb, double phase, double groupDelay, double noiseFigureDb) {}

    private final PhotonicLink link;
    private final RadioSpectrum spectrum;
    private final double[] hertz;

    public RadioSweep(Circuit circuit, double[] hertz) {
        link = PhotonicLink.of(circuit);
        spectrum = new RadioSpectrum(link);
        this.hertz = hertz.clone();
    }

    public int count() {
        return hertz.length;
    }

    public List<String> detectorNames() {
        return link.detectorNames();
    }

    /** Hands over the gains of all detectors, for each frequency in turn. Memory does not grow with the sweep. */
    public void forEach(Parallel.Emitter<List<Gain>> sink) {
        spectrum.over(Arrays.stream(hertz).map(each -> Phases.FULL_TURN * each).toArray(), block -> {
            for (int at = 0; at < block.samples().length; at++) {
                double frequency = hertz[block.first() + at];
                List<Gain> gains = new ArrayList<>();
                for (Spectrum.Sample sample : block.samples()[at]) {
                    gains.add(new Gain(
                            frequency,
                            sample.powerDb(),
                            0 - sample.phase(),
                            sample.groupDelay(),
                            spectrum.noiseFigureDb(gains.size(), Phases.FULL_TURN * frequency, sample.powerDb())));
                }
                sink.accept(gains);
            }
        });
    }

    /** The greatest gain. */
    public Gain peak() {
        AtomicReference<Gain> peak = new AtomicReference<>();
        forEach(gains -> gains.forEach(
                gain -> peak.updateAndGet(best -> best == null || gain.gainDb > best.gainDb ? gain : best)));
        return Objects.requireNonNull(peak.get());
    }
}

package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.circuit.radio.RadioSpectrum;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.SweptResponse;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.task.Parallel;

/** The extremes of a circuit's spectrum over whole bands. A radio band is that of the gain at the path's detector, and is scanned as its {@linkplain Band#optical optical band}. It remembers its answers, and is safe for several threads. */
public final class BandScan {

    private static final int FINER = 2;
    private static final int MIN_GRID = 65;
    private static final int MAX_GRID = 4_000_000;

    /** Where a value is taken, in radians a second. */
    public record Extreme(double frequency, double value) {}

    /**
     * What is searched for: the greatest or the least of the loss or of the group delay.
     *
     * @param slope of a line against wavelength that is first taken from it
     */
    public record Criterion(boolean isDelay, boolean isMax, double slope) {}

    private record Query(Spectrum.PortPair path, Band band, Criterion criterion) {}

    private final Circuit circuit;

    private final Map<Spectrum.PortPair, Spectrum> spectra = new ConcurrentHashMap<>();

    private final Map<Integer, RadioSpectrum> radioSpectra = new ConcurrentHashMap<>();
    private final Map<Query, Extreme> answers = new ConcurrentHashMap<>();
    private final Map<PathFigure, Double> figures = new ConcurrentHashMap<>();

    public BandScan(Circuit circuit) {
        this.circuit = circuit;
    }

    /** Throws {@link UnresolvedBandException} if one of the bands cannot be judged. */
    public Extreme extreme(Spectrum.PortPair path, Criterion criterion, List<Band> bands) {
        return bands.stream()
                .map(band -> remembered(answers, new Query(path, band, criterion), this::answer))
                .max(Comparator.comparingDouble(extreme -> criterion.isMax ? extreme.value() : -extreme.value()))
                .orElseThrow();
    }

    /** Rising frequencies from one end of a band to the other, between which the spectrum changes little. */
    public double[] resolved(Spectrum.PortPair path, Band band) {
        DoubleStream.Builder solved = DoubleStream.builder();
        new ExtremeSearch(spectrum(path, band.isRadio()), new Criterion(true, true, 0), solved).over(grid(path, band));
        return solved.build().sorted().toArray();
    }

    /** A figure along its own path, which is computed once. */
    double value(PathFigure figure, Spectrum.PortPair path) {
        return remembered(figures, figure, unseen -> figure.along(path, this));
    }

    /** The work uses all threads, so no lock may be held through it. */
    private static <K, V> V remembered(Map<K, V> known, K key, Function<K, V> work) {
        V found = known.get(key);
        if (found == null) {
            found = work.apply(key);
            known.put(key, found);
        }
        return found;
    }

    public List<Spectrum.Sample> samples(Spectrum.PortPair path, double[] wavelengths) {
        return samples(path, false, wavelengths);
    }

    public List<Spectrum.Sample> samples(Spectrum.PortPair path, boolean isRadio, double[] wavelengths) {
        List<Spectrum.Sample> samples = new ArrayList<>();
        Parallel.Emitter<Spectrum.Sample[][]> sink = block -> Stream.of(block).forEach(each -> samples.add(each[0]));
        spectrum(path, isRadio).sweep(wavelengths, Spectrum.Block::samples, sink);
        return samples;
    }

    private SweptResponse spectrum(Spectrum.PortPair path, boolean isRadio) {
        return isRadio
                ? remembered(radioSpectra, path.out(), port -> new RadioSpectrum(PhotonicLink.to(circuit, port)))
                : remembered(spectra, path, pair -> new Spectrum(circuit, List.of(pair)));
    }

    private Extreme answer(Query query) {
        return new ExtremeSearch(spectrum(query.path(), query.band().isRadio()), query.criterion(), frequency -> {})
                .over(grid(query.path(), query.band()));
    }

    /** Even steps that are fine beside the path's delays, and every frequency at which a part from a file is given. */
    private double[] grid(Spectrum.PortPair path, Band asked) {
        Band band = asked.optical(circuit.layout());
        circuit.wiring().requireKnownAt(Guide.angularFrequency(band.low()), Guide.angularFrequency(band.high()));
        SignalFlow flow = SignalFlow.swept(circuit);
        double step = (asked.isRadio()
                        ? new LinkDelays(PhotonicLink.to(circuit, path.out()), flow).step(asked)
                        : new PathDelays(circuit, flow, path).step(band))
                / FINER;
        if (band.width() / step > MAX_GRID) {
            String size =
                    String.format(Locale.ROOT, "%.2g samples, and the limit is %,d", band.width() / step, MAX_GRID);
            double widestGigahertz = 0.99 * MAX_GRID * step / Phases.FULL_TURN / 1e9;
            throw new UnresolvedBandException(
                    "the delays on its path differ so much that it would take " + size,
                    String.format(Locale.ROOT, "narrow the band to less than %.3g GHz", widestGigahertz));
        }
        DoubleStream given = circuit.wiring().parts().stream()
                .map(Part::model)
                .filter(SampledPart.class::isInstance)
                .distinct()
                .flatMapToDouble(model -> Arrays.stream(((SampledPart) model).hertz()))
                .map(hertz -> Phases.FULL_TURN * hertz)
                .flatMap(frequency -> asked.isRadio()
                        ? circuit.layout().lasers().stream()
                                .mapToDouble(line -> band.low()
                                        - asked.low()
                                        + Math.abs(frequency - Guide.angularFrequency(line.wavelength())))
                        : DoubleStream.of(frequency))
                .filter(frequency -> frequency > band.low() && frequency < band.high());
        double[] all = DoubleStream.concat(Arrays.stream(band.samples(step, MIN_GRID, MAX_GRID)), given)
                .toArray();
        Arrays.sort(all);
        IntStream distinct = IntStream.range(0, all.length).filter(at -> at == 0 || all[at] > all[at - 1]);
        return distinct.mapToDouble(at -> all[at]).toArray();
    }
}

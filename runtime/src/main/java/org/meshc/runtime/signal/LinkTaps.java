package org.meshc.runtime.signal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.analysis.PathDelays;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.circuit.radio.PhotonicLink.Carrier;
import org.meshc.runtime.circuit.radio.PhotonicLink.Site;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.circuit.solve.WavePair;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.text.Decimals;

/** The impulse responses of a link at one step of time: from each modulator to each detector, and of the detectors. Immutable. */
public final class LinkTaps {
    private static final double TOLERANCE = 2e-5;
    private static final double MIN_STEP = 1e-14;
    /** An ideal single sideband has an infinite impulse response, so both sidebands pass below this share of the sampling rate. */
    private static final double SIDEBAND_CORNER = 1e-4;

    /**
     * The way from a modulator to a detector. Fields are in √W.
     *
     * @param gain the field that a steady factor of 1 at the modulator gives
     * @param latency in seconds, at the carrier
     * @param earliest the step before which no light arrives
     */
    record Route(ElectroOpticModulator modulator, Taps taps, Complex_F64 gain, double latency, long earliest) {}

    /** One line at one detector: its field at 0 V, and the routes by which a drive changes it. */
    record Beam(Complex_F64 resting, List<Route> routes) {}

    final PhotonicLink link;
    final double step;
    /** By detector, and then by line. */
    final List<List<Beam>> beams;
    /** By bandwidth, for the detectors that have one. */
    final Map<Double, Taps> filters = new HashMap<>();

    private final WindowedSinc kernel;
    private final SignalFlow flow;
    private final boolean causal;

    /** @param causal whether to drop the taps before the earliest arrival, which parts from files can give */
    public LinkTaps(PhotonicLink link, double step, WindowedSinc kernel, boolean causal) {
        this.link = link;
        this.step = step;
        this.kernel = kernel;
        Wiring wiring = link.circuit().wiring();
        this.causal = causal || wiring.parts().stream().noneMatch(part -> part.model() instanceof SampledPart);
        flow = SignalFlow.swept(link.circuit());
        requireLinear(link);
        if (step < MIN_STEP) {
            throw refusal("this signal needs steps of " + Decimals.prefixed(step, "s")
                    + ", which is comparable to the optical period; check the unit of its times");
        }
        List<List<Beam>> byLine =
                link.lines().stream().map(line -> beams(link.carrier(line))).toList();
        beams = IntStream.range(0, link.detectors().size())
                .mapToObj(detector ->
                        byLine.stream().map(each -> each.get(detector)).toList())
                .toList();
        link.detectors().stream()
                .filter(detector -> detector.bandwidth() > 0)
                .forEach(detector -> filters.computeIfAbsent(detector.bandwidth(), unseen -> filter(detector)));
    }

    /** A convolution describes the circuit only if no light is modulated twice. */
    private static void requireLinear(PhotonicLink link) {
        Wiring wiring = link.circuit().wiring();
        List<Site> parts = link.sites(link.lines().get(0)).stream()
                .filter(site -> site.entering() != site.leaving())
                .toList();
        BitSet modulated = SignalFlow.openingToo(
                        link.circuit(),
                        part -> wiring.part(part).kind() == Part.Kind.MULTIPORT
                                || wiring.part(part).model().isDispersive())
                .downstream(parts.stream().mapToInt(Site::leaving).toArray());
        for (Site site : parts) {
            if (site.entering() != SignalFlow.NONE && modulated.get(site.entering())) {
                throw refusal(
                        "light that is already modulated enters `"
                                + wiring.part(wiring.partOf(site.leaving())).name()
                                + "`, so only the small-signal response is known; take the modulator out of its loop or series, or use --rf");
            }
        }
    }

    private static InputException refusal(String message) {
        return new InputException(InputException.Kind.CANNOT_DRIVE, message);
    }

    private List<Beam> beams(Carrier carrier) {
        List<Beam> own = IntStream.range(0, link.detectors().size())
                .mapToObj(at -> new Beam(carrier.detected().get(at).times(unit(carrier, at)), new ArrayList<>()))
                .toList();
        for (int site = 0; site < carrier.sites().size(); site++) {
            if (carrier.entering().get(site).getMagnitude2() > 0) {
                addRoutes(carrier, site, own);
            }
        }
        return own;
    }

    private Complex_F64 unit(Carrier carrier, int detector) {
        return new Complex_F64(
                Math.sqrt(link.unitWatts(carrier.line(), link.detectors().get(detector))), 0);
    }

    private void addRoutes(Carrier carrier, int index, List<Beam> own) {
        Site site = carrier.sites().get(index);
        Laser line = carrier.line();
        ElectroOpticModulator modulator = site.modulator();
        int[] sinks = link.detectors().stream().mapToInt(link::sink).toArray();
        List<PathDelays> delays = IntStream.of(sinks)
                .mapToObj(sink -> new PathDelays(link.circuit(), flow, new WavePair(site.leaving(), sink)))
                .toList();
        double reach = Phases.FULL_TURN * kernel.stopFrequency() / step;
        double[] edges = {PhotonicLink.sideband(line, -reach), line.wavelength(), PhotonicLink.sideband(line, reach)};
        requireKnownAt(edges);
        long[] origins = delays.stream()
                .mapToLong(path -> (long) Math.floor(
                        DoubleStream.of(edges).map(path::latency).min().orElseThrow() / step))
                .toArray();
        double spread = IntStream.range(0, sinks.length)
                .boxed()
                .flatMapToDouble(path -> DoubleStream.of(edges)
                        .map(edge -> delays.get(path).arrivals(edge).high() / step - origins[path]))
                .max()
                .orElseThrow();
        Transfer transfer = Transfer.betweenWaves(link.circuit(), new int[] {site.leaving()}, sinks);
        List<Taps> taps = new FrequencySampling(kernel, step, TOLERANCE + link.phaseRounding())
                .taps(
                        (frequencies, sink) -> sweep(transfer, line, modulator, frequencies, sink),
                        origins,
                        Math.max(spread, modulator.isSingleSideband() ? 1 / SIDEBAND_CORNER : 0),
                        "the circuit's response");
        double[] steady = transfer.at(line.wavelength());
        for (int path = 0; path < sinks.length; path++) {
            Complex_F64 scale = carrier.entering().get(index).times(unit(carrier, path));
            Taps kept = causal && !modulator.isSingleSideband()
                    ? taps.get(path).trimmed(origins[path] - kernel.reach(), 0)
                    : taps.get(path);
            if (kept.magnitudes().anyMatch(size -> size > 0)) {
                kept.values().setScaled(kept.values(), scale.real, scale.imaginary);
                own.get(path)
                        .routes
                        .add(new Route(
                                modulator,
                                kept,
                                scale.times(new Complex_F64(steady[2 * path], steady[2 * path + 1])),
                                delays.get(path).latency(line.wavelength()),
                                origins[path]));
            }
        }
    }

    private void requireKnownAt(double[] edges) {
        try {
            link.circuit().wiring().requireKnownAt(edges);
        } catch (InputException outside) {
            throw new InputException(
                    outside.kind(),
                    outside.getMessage() + ", which a signal in steps of " + Decimals.prefixed(step, "s") + " reaches");
        }
    }

    /** The transfer at each sideband, times what the modulator leaves of that side. */
    private void sweep(
            Transfer transfer, Laser line, ElectroOpticModulator modulator, double[] frequencies, Transfer.Sink sink) {
        PrimitiveIterator.OfDouble next = DoubleStream.of(frequencies).iterator();
        int width = 2 * link.detectors().size();
        transfer.sweep(
                DoubleStream.of(frequencies)
                        .map(frequency -> PhotonicLink.sideband(line, frequency))
                        .toArray(),
                (values, length) -> {
                    for (int start = 0; start < length && modulator.isSingleSideband(); start += width) {
                        double factor = modulator.sideband(
                                Math.tanh(next.nextDouble() * step / Phases.FULL_TURN / SIDEBAND_CORNER * 2));
                        for (int at = start; at < start + width; at++) {
                            values[at] *= factor;
                        }
                    }
                    sink.accept(values, length);
                });
    }

    private Taps filter(Detector detector) {
        FrequencySampling.Transfers response = (frequencies, sink) -> {
            double[] pairs = DoubleStream.of(frequencies)
                    .mapToObj(detector::response)
                    .flatMapToDouble(value -> DoubleStream.of(value.real, value.imaginary))
                    .toArray();
            try {
                sink.accept(pairs, pairs.length);
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
        };
        Taps taps = new FrequencySampling(kernel, step, TOLERANCE)
                .taps(response, new long[1], 1 / detector.bandwidth() / step, "a detector's response")
                .get(0)
                .trimmed(-kernel.reach(), 0);
        // Steady light must read as it is.
        Arrays.fill(taps.values().imaginary, 0);
        taps.values()
                .setScaled(taps.values(), 1 / Arrays.stream(taps.values().real).sum(), 0);
        return taps;
    }

    Stream<Route> routes() {
        return IntStream.range(0, beams.size()).boxed().flatMap(this::routes);
    }

    Stream<Route> routes(int detector) {
        return beams.get(detector).stream().flatMap(beam -> beam.routes.stream());
    }

    /** The step of the detectors' first tap, or 0 if that is later. */
    long filterStart() {
        return filters.values().stream().mapToLong(Taps::first).reduce(0, Math::min);
    }

    /** The step after their last. */
    public long filterEnd() {
        return filters.values().stream().mapToLong(Taps::end).reduce(1, Math::max);
    }

    /** When the first light arrives, in seconds. */
    double latency() {
        return routes().mapToDouble(Route::latency).min().orElse(0);
    }

    /** No reading depends on a drive that came fewer steps before it than this. It does not change with the circuit's phases. */
    public long firstEffect() {
        return routes().mapToLong(Route::earliest).min().orElse(0) - kernel.reach() + filterStart();
    }

    /** From the first step to the last at which a tap exceeds this share of the largest of all. */
    public Interval extent(double share) {
        List<Taps> all = routes().map(Route::taps).toList();
        double least =
                share * all.stream().flatMapToDouble(Taps::magnitudes).max().orElse(0);
        LongSummaryStatistics steps = all.stream()
                .flatMapToLong(taps -> IntStream.range(0, taps.length())
                        .filter(at -> taps.magnitude(at) > least)
                        .mapToLong(at -> taps.first() + at))
                .summaryStatistics();
        return steps.getCount() == 0
                ? new Interval(0, 0)
                : new Interval((double) steps.getMin(), (double) steps.getMax());
    }
}

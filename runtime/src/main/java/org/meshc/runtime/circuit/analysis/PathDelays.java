package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.StrongComponents;
import org.meshc.runtime.circuit.solve.WavePair;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.ShortestPaths;

/** The delays between two waves. Only their differences shape a spectrum: what all ways share merely turns its phase. */
public final class PathDelays {
    private final SignalFlow flow;
    private final Scattering scattering;
    private final int source;
    private final int sink;

    /** The waves between the two, each group after those that feed it. */
    private final List<int[]> groups;

    /** Light may take the ways that are open in this flow of the circuit. */
    public PathDelays(Circuit circuit, SignalFlow flow, Spectrum.PortPair path) {
        this(circuit, flow, WavePair.between(circuit.wiring(), path.in(), path.out()));
    }

    public PathDelays(Circuit circuit, SignalFlow flow, WavePair path) {
        this.flow = flow;
        this.scattering = new Scattering(circuit);
        this.source = path.source();
        this.sink = path.sink();
        this.groups = StrongComponents.of(flow, flow.between(new int[] {source}, new int[] {sink}));
    }

    /** A step of frequency within which the spectrum changes little anywhere in a band, sharp lines apart. */
    public double step(Band band) {
        double spread = DoubleStream.of(band.low(), band.high())
                .map(edge -> arrivals(Guide.angularFrequency(edge)).length())
                .max()
                .orElseThrow();
        return step(spread, flow.wiring());
    }

    static double step(double spread, Wiring wiring) {
        return Math.max(0.25 / spread, Math.min(2.5 / spread, minDecay(wiring) / 2));
    }

    /** Whether any way leads from the one wave to the other. */
    public boolean isOpen() {
        return !groups.isEmpty();
    }

    /** From the shortest delay to the longest. A group of loops may add nothing, or the delay of all its parts. */
    public Interval arrivals(double wavelength) {
        Scattering state = scattering.at(wavelength);
        Wiring wiring = flow.wiring();
        double[] earliest = new double[wiring.terminals()];
        double[] latest = new double[wiring.terminals()];
        Arrays.fill(earliest, Double.POSITIVE_INFINITY);
        // By part: its longest delay within the present group.
        double[] longest = new double[wiring.parts().size()];
        for (int[] group : groups) {
            double first = group[0] == source ? 0 : Double.POSITIVE_INFINITY;
            double last = 0;
            double min = Double.POSITIVE_INFINITY;
            double sum = 0;
            for (int wave : group) {
                for (int passage : flow.before(wave)) {
                    if (flow.feeder(passage) != SignalFlow.NONE) {
                        first = Math.min(first, earliest[flow.feeder(passage)]);
                        last = Math.max(last, latest[flow.feeder(passage)]);
                        min = Math.min(min, state.delay(passage));
                        double excess = Math.max(0, state.delay(passage) - longest[wiring.partOf(wave)]);
                        longest[wiring.partOf(wave)] += excess;
                        sum += excess;
                    }
                }
            }
            for (int wave : group) {
                earliest[wave] = first + (Double.isFinite(min) ? min : 0);
                latest[wave] = last + sum;
                longest[wiring.partOf(wave)] = 0;
            }
        }
        return groups.isEmpty() ? new Interval(0, 0) : new Interval(earliest[sink], latest[sink]);
    }

    /** Light cannot linger for longer than its least lossy part allows, so no line is narrower than twice this. */
    private static double minDecay(Wiring wiring) {
        double min = Double.POSITIVE_INFINITY;
        for (Part part : wiring.parts()) {
            if (part.guide().delay() > 0) {
                min = Math.min(
                        min,
                        part.guide().lossDb()
                                / Decibels.PER_NEPER
                                / part.guide().delay());
            } else if (part.model() instanceof SampledPart) {
                return 0;
            }
        }
        return min;
    }

    /** The delay of the quickest way's guides. A part from a file may pass some light sooner than its group delay says. */
    public double latency(double wavelength) {
        return IntStream.of(quickest())
                .mapToDouble(part -> flow.wiring().part(part).guide().delay(wavelength))
                .sum();
    }

    /** The parts with a length along the quickest way, which include all those that every way passes. */
    int[] quickest() {
        if (groups.isEmpty() || source == sink) {
            return new int[0];
        }
        ShortestPaths paths = new PathSearch(flow)
                .from(
                        source,
                        passage -> flow.fed(passage) == source
                                ? Double.POSITIVE_INFINITY
                                : Guide.SPEED_OF_LIGHT * scattering.delay(passage),
                        Double.POSITIVE_INFINITY);
        return paths.pathTo(sink).stream()
                .filter(wave -> flow.wiring().guideAt(wave).length() > 0)
                .mapToInt(flow.wiring()::partOf)
                .toArray();
    }
}

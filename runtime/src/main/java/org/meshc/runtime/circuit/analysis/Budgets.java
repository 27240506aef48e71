package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Passages;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.StrongComponents;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.ShortestPaths;

/** Computes a circuit's {@link Budget}. A laser with no path to a detector does not count against that detector. */
public final class Budgets {
    /** The paths from one laser's port: the one of least loss to each wave, and the extremes of length. */
    private record Paths(ShortestPaths leastLoss, double[] shortest, double[] longest) {}

    /** A detector with this many decibels less than its strongest single path would bring is at a null. */
    private static final double NULL_DEPTH_DB = 10;

    private final Layout layout;
    private final Wiring wiring;
    private final Response response;
    private final Scattering scattering;
    private final SignalFlow flow;
    private final Map<Double, Double> rins;
    private final Map<Integer, Paths> pathsByPort = new HashMap<>();

    private Budgets(Circuit circuit, Response response) {
        this.layout = circuit.layout();
        this.wiring = circuit.wiring();
        this.response = response;
        this.scattering = new Scattering(circuit);
        this.flow = SignalFlow.of(circuit);
        this.rins = Laser.rins(layout.lasers());
        for (Laser laser : layout.lasers()) {
            pathsByPort.computeIfAbsent(laser.port(), port -> paths(SignalFlow.launchedBy(wiring, port)));
        }
    }

    public static Budget of(Circuit circuit, Response response) {
        Layout layout = circuit.layout();
        int detectors = layout.lasers().isEmpty() ? 0 : layout.detectors().size();
        return new Budget(IntStream.range(0, detectors)
                .mapToObj(new Budgets(circuit, response)::entry)
                .toList());
    }

    private Paths paths(int source) {
        double[] shortest = new double[wiring.terminals()];
        double[] longest = new double[wiring.terminals()];
        Arrays.fill(shortest, Double.POSITIVE_INFINITY);
        Arrays.fill(longest, Double.NEGATIVE_INFINITY);
        shortest[source] = 0;
        longest[source] = 0;
        for (int[] group : StrongComponents.of(flow, flow.downstream(source))) {
            if (StrongComponents.isLoop(flow, group)) {
                for (int wave : group) {
                    shortest[wave] = 0;
                    longest[wave] = Double.POSITIVE_INFINITY;
                }
                continue;
            }
            int wave = group[0];
            double length = wiring.guideAt(wave).length();
            for (int passage : flow.before(wave)) {
                int feeder = flow.feeder(passage);
                if (feeder != SignalFlow.NONE) {
                    shortest[wave] = Math.min(shortest[wave], shortest[feeder] + length);
                    longest[wave] = Math.max(longest[wave], longest[feeder] + length);
                }
            }
        }
        return new Paths(new PathSearch(flow).from(source, this::lossDb, Double.POSITIVE_INFINITY), shortest, longest);
    }

    /** What a passage loses, apart from splitting. A multiport's own loss is what leaves by none of its terminals. */
    private double lossDb(int passage) {
        Passages passages = wiring.passages();
        Part part = wiring.part(wiring.partOf(passages.exit(passage)));
        int[] ways = passages.from(passages.entrance(passage));
        double kept = part.kind() == Part.Kind.MULTIPORT
                ? IntStream.of(ways).mapToDouble(scattering::share).sum()
                : 1;
        return part.guide().lossDb() - Decibels.ofRatio(Math.min(1, kept));
    }

    private Budget.Entry entry(int index) {
        Detector detector = layout.detectors().get(index);
        int wave = SignalFlow.arrivingAt(wiring, detector.port());
        Map<Double, List<Integer>> linesByWavelength = new LinkedHashMap<>();
        for (int line = 0; line < layout.lasers().size(); line++) {
            if (wave != SignalFlow.NONE && pathsOf(line).longest()[wave] >= 0) {
                double wavelength = layout.lasers().get(line).wavelength();
                linesByWavelength
                        .computeIfAbsent(wavelength, unused -> new ArrayList<>())
                        .add(line);
            }
        }
        double none = Double.NEGATIVE_INFINITY;
        DetectorNoise dark = DetectorNoise.of(detector, layout.workingWavelength(), 0);
        int sign = layout.readsEveryWavelength() ? 1 : -1;
        return linesByWavelength.values().stream()
                .min(Comparator.comparingDouble(lines -> sign * watts(lines, index)))
                .map(lines -> entry(index, wave, lines))
                .orElse(new Budget.Entry(detector.port(), Double.NaN, List.of(), 0, none, none, dark, -none, 0, false));
    }

    private Budget.Entry entry(int index, int wave, List<Integer> lines) {
        Detector detector = layout.detectors().get(index);
        Paths paths = pathsOf(lines.get(0));
        boolean reached = Double.isFinite(paths.leastLoss().cost(wave));
        List<Integer> waves = reached ? paths.leastLoss().pathTo(wave) : List.of();
        List<Integer> path = waves.stream().map(wiring::partOf).toList();
        double pathLossDb = 0;
        Laser first = layout.lasers().get(lines.get(0));
        int source = SignalFlow.launchedBy(wiring, first.port());
        int previous = source;
        for (int next : waves) {
            pathLossDb += lossDb(wiring.passages().between(wiring.mate(previous), next));
            previous = next;
        }
        double laserDbm = Decibels.dbm(lines.stream()
                .mapToDouble(line -> layout.lasers().get(line).watts())
                .sum());
        double watts = watts(lines, index);
        double powerDbm = Decibels.dbm(watts);
        double coupledDbm = laserDbm
                + Decibels.ofRatio(layout.couplingEfficiency(detector) * first.deliveredWatts() / first.watts());
        DetectorNoise noise =
                DetectorNoise.of(detector, first.wavelength(), rins.getOrDefault(first.wavelength(), 0.0));
        return new Budget.Entry(
                detector.port(),
                first.wavelength(),
                path,
                (int) path.stream().filter(part -> part < wiring.cells()).count(),
                coupledDbm - pathLossDb,
                powerDbm,
                noise,
                laserDbm - powerDbm,
                paths.longest()[wave] - paths.shortest()[wave],
                watts < noise.darkWatts() && hasPathWithin(source, wave, coupledDbm - powerDbm - NULL_DEPTH_DB));
    }

    /** Whether a single path, with its splitting, loses less than this. */
    private boolean hasPathWithin(int source, int wave, double lossDb) {
        IntToDoubleFunction cost = passage -> Math.max(0, scattering.lossDb(passage));
        return Double.isFinite(new PathSearch(flow).from(source, cost, lossDb).cost(wave));
    }

    private double watts(List<Integer> lines, int detector) {
        return lines.stream()
                .mapToDouble(line -> response.ownWatts(line, detector))
                .sum();
    }

    private Paths pathsOf(int line) {
        return Objects.requireNonNull(pathsByPort.get(layout.lasers().get(line).port()));
    }
}

package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Poles;
import org.meshc.runtime.circuit.solve.PowerMap;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.StrongComponents;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.ShortestPaths;

/** Finds the loops that light can enter, for any data row: from the lasers, or from any port if there are none. */
public final class Loops {
    /** A shorter delay, in seconds, counts as zero. */
    private static final double NO_DELAY = 1e-21;

    /** In a larger circuit, naming a loop by its light is not worth a solve. */
    private static final int MAX_LIT_PARTS = 500;

    private final Layout layout;
    private final Wiring wiring;
    final SignalFlow flow;
    final Scattering scattering;
    private final PathSearch search;

    private final Circuit circuit;
    private @Nullable PowerMap light;

    Loops(Circuit circuit) {
        this.circuit = circuit;
        layout = circuit.layout();
        wiring = circuit.wiring();
        flow = flow(circuit);
        scattering = new Scattering(circuit);
        search = new PathSearch(flow);
    }

    /** One entry for each coupled group of loops. A reciprocal group and the same travelled backwards count once. */
    public static List<Loop> of(Circuit circuit) {
        return new Loops(circuit).find();
    }

    /** Dead cells count as absorbing. */
    static SignalFlow flow(Circuit circuit) {
        return SignalFlow.possible(circuit).without(circuit.layout().chip().dead());
    }

    /** The waves by which light may come in. */
    public static int[] entrances(Layout layout) {
        IntStream all = IntStream.range(0, layout.wiring().ports());
        return SignalFlow.launchedBy(layout.wiring(), layout.lasers().isEmpty() ? all : layout.laserPorts());
    }

    private List<Loop> find() {
        BitSet reported = new BitSet();
        List<Loop> found = new ArrayList<>();
        for (int[] group : StrongComponents.of(flow, flow.downstream(entrances(layout)))) {
            if (StrongComponents.isLoop(flow, group) && !reported.get(wiring.mate(group[0])) && !cancels(group)) {
                if (Arrays.stream(group).allMatch(wave -> wiring.modelAt(wave).isReciprocal())) {
                    Arrays.stream(group).forEach(reported::set);
                }
                found.add(describe(group));
            }
        }
        found.sort(Comparator.comparing(loop -> loop.parts().get(0)));
        return found;
    }

    /** Parallel branches can undo each other, as in an interferometer that is fully across. */
    private boolean cancels(int[] group) {
        IntPredicate isConstant =
                part -> part >= wiring.cells() || layout.roles().get(part).isConstant();
        return merges(group).length > 0
                && Arrays.stream(group).map(wiring::partOf).allMatch(isConstant)
                && Poles.of(flow, group, scattering, layout.workingWavelength()).stream()
                        .anyMatch(Poles::cancel);
    }

    /** The waves that several others of the group feed. Unless it is a single loop, each of its loops passes one. */
    private int[] merges(int[] group) {
        int[] sorted = Arrays.stream(group).sorted().toArray();
        IntPredicate fromGroup = passage -> Arrays.binarySearch(sorted, flow.feeder(passage)) >= 0;
        return Arrays.stream(sorted)
                .filter(wave -> flow.feeding(wave).filter(fromGroup).count() > 1)
                .toArray();
    }

    private Loop describe(int[] group) {
        int[] merges = merges(group);
        if (light == null && merges.length > 1 && wiring.parts().size() <= MAX_LIT_PARTS) {
            light = new PowerMap(circuit);
        }
        Loop shortest = shortest(group, merges.length > 0 ? merges : new int[] {group[0]});
        if (shortest.delay() > 0) {
            return shortest;
        }
        int[] delayed = Arrays.stream(group)
                .filter(wave -> flow.feeding(wave).allMatch(passage -> scattering.delay(passage) > 0))
                .toArray();
        return delayed.length > 0 ? shortest(group, delayed) : shortest;
    }

    /** The shortest loop through one of these waves. */
    Loop shortest(int[] group, int[] starts) {
        Set<Integer> members = Arrays.stream(group).boxed().collect(Collectors.toSet());
        IntToDoubleFunction cost =
                passage -> members.contains(flow.fed(passage)) ? lengthThenLoss(passage) : Double.POSITIVE_INFINITY;
        List<Integer> waves = List.of();
        double min = Double.POSITIVE_INFINITY;
        for (int start : starts) {
            ShortestPaths paths = search.from(start, cost, min);
            if (paths.cost(start) < min) {
                min = paths.cost(start);
                waves = paths.pathTo(start);
            }
            members.remove(start);
        }
        Collections.rotate(waves, -waves.indexOf(Collections.min(waves)));
        double delay = 0;
        for (int step = 0; step < waves.size(); step++) {
            int entrance = wiring.mate(waves.get(Math.floorMod(step - 1, waves.size())));
            delay += scattering.delay(wiring.passages().between(entrance, waves.get(step)));
        }
        List<Integer> parts = waves.stream().map(wiring::partOf).toList();
        List<Integer> cells =
                parts.stream().filter(part -> part < wiring.cells()).toList();
        double length =
                waves.stream().map(wiring::guideAt).mapToDouble(Guide::length).sum();
        return new Loop(group, parts, cells, length, delay < NO_DELAY ? 0 : delay);
    }

    /** The optical length. Among equally short loops, the one that loses least and is brightest resonates most. */
    private double lengthThenLoss(int passage) {
        double darkDb = light == null ? 0 : -Decibels.ofRatio(light.wattsLeaving(flow.fed(passage)));
        return Guide.SPEED_OF_LIGHT * scattering.delay(passage)
                + 1e-15 * Math.max(0, Math.min(scattering.lossDb(passage) + Math.min(darkDb, 300), 600));
    }
}

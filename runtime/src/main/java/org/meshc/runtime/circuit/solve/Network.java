package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The waves between some sources and some sinks. It solves them by elimination, or by their {@link ImpulseResponse} where
 * that is less work, as on a wide lattice full of loops. Safe to use from any thread.
 */
final class Network {
    // For a lattice of width w, in products of lanes: factorising costs about so many w³, and each source so many w².
    private static final double FACTOR_WORK = 10;
    private static final double SOURCE_WORK = 18;
    /** Elimination takes as long for fewer wavelengths as for this many. */
    private static final int MIN_LANES = 16;
    /** Under this width, elimination costs little more than a walk. */
    private static final double NARROW = 16;
    /** What a transform costs for each echo, and a tap of its window, in products of lanes. */
    private static final double TRANSFORM_WORK = 150;

    private static final double WINDOW_WORK = 100;
    private static final int TRANSFORM_COPIES = 9;

    final int[] sources;
    final int[] sinks;
    private final SignalFlow flow;
    private final BitSet waves;
    private final List<int[]> groups;
    private final boolean differentiable;
    private final double width;
    private @Nullable Plan plan;

    /** If it is to be differentiable, its solutions keep the field in every wave. */
    Network(SignalFlow flow, int[] sources, int[] sinks, boolean differentiable) {
        this.flow = flow;
        this.sources = sources;
        this.sinks = sinks;
        this.waves = flow.between(sources, sinks);
        this.differentiable = differentiable;
        this.groups = StrongComponents.of(flow, waves);
        this.width = groups.stream().mapToDouble(this::width).max().orElse(0);
    }

    /** A group's waves, divided by the steps that light takes to reach them all from one. */
    private double width(int[] group) {
        if (group.length < NARROW) {
            return 1;
        }
        Set<Integer> dark = Arrays.stream(group).boxed().collect(Collectors.toSet());
        int steps = 0;
        for (int[] front = {group[0]}; front.length > 0; steps++) {
            front = Arrays.stream(front)
                    .flatMap(flow::next)
                    .filter(dark::remove)
                    .toArray();
        }
        return (double) group.length / steps;
    }

    /** Chooses the method, for a caller that keeps so many further complex numbers for each wavelength of a block. */
    Sweep sweep(Scattering scattering, double[] wavelengths, long furtherNumbers) {
        flow.wiring().requireKnownAt(wavelengths);
        Optional<ImpulseResponse> echoes = width < NARROW
                ? Optional.empty()
                : EchoSeries.of(flow, waves, scattering, wavelengths)
                        .flatMap(series -> ImpulseResponse.within(
                                eliminationWork(wavelengths.length), wavelengths.length, 1, series, sources, sinks));
        if (echoes.isEmpty()) {
            return byElimination(scattering, wavelengths, furtherNumbers);
        }
        int lanes = Lanes.perBlock(wavelengths.length, sinks.length + furtherNumbers);
        return new Sweep(scattering, wavelengths, lanes, () -> echoes.get().solution(lanes));
    }

    Sweep byElimination(Scattering scattering, double[] wavelengths, long furtherNumbers) {
        int lanes = Solver.lanesFor(plan(), wavelengths.length, furtherNumbers);
        return new Sweep(scattering, wavelengths, lanes, () -> new Solver(plan(), lanes));
    }

    private double eliminationWork(int wavelengths) {
        double each = width < NARROW
                ? plan().work() + (double) sources.length * plan().size()
                : width * width * (FACTOR_WORK * width + SOURCE_WORK * sources.length);
        return each * Math.max(MIN_LANES, wavelengths);
    }

    /** The echoes of a lattice with loops, if their {@link EchoSpectrum} is well under the work of eliminating. */
    Optional<ImpulseResponse> echoesToTransform(Scattering scattering, double[] wavelengths) {
        flow.wiring().requireKnownAt(wavelengths);
        if (width <= 1 || wavelengths.length < TRANSFORM_WORK) {
            return Optional.empty();
        }
        double reading = EchoSpectrum.TAPS * (WINDOW_WORK + sources.length * sinks.length / 2.0) * wavelengths.length;
        double work = eliminationWork(wavelengths.length) / 2 - reading;
        return EchoSeries.of(flow, waves, scattering, wavelengths)
                .filter(series -> series.isConstant)
                .flatMap(series ->
                        ImpulseResponse.within(work, TRANSFORM_WORK, TRANSFORM_COPIES, series, sources, sinks));
    }

    synchronized Plan plan() {
        if (plan == null) {
            plan = new Plan(flow, groups, differentiable ? waves.stream().toArray() : sinks);
        }
        return plan;
    }
}

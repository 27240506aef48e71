package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.ejml.data.Complex_F64;
import org.jspecify.annotations.Nullable;

/**
 * The waves between some sources and some sinks. It solves them by elimination, or by their {@link ImpulseResponse} where that is
 * less work, as on a wide lattice full of loops. Safe to use from any thread.
 */
final class Network {
    // For a lattice of width w, in products of lanes: factorising costs about so many w³, and each source so many w².
    private static final double FACTOR_WORK = 30;
    private static final double SOURCE_WORK = 100;

    /** Elimination takes as long for fewer wavelengths as for this many. */
    private static final int MIN_LANES = 16;

    /** Under this width, elimination costs little more than a walk. */
    private static final double NARROW = 16;

    /** What a transform costs for each echo, and a tap of its window, in products of lanes. */
    private static final double TRANSFORM_WORK = 150;

    private static final double WINDOW_WORK = 100;
    private static final int TRANSFORM_COPIES = 9;

    private final SignalFlow flow;
    private final int[] sources;
    private final int[] sinks;
    private final BitSet waves;
    private final List<int[]> groups;
    private final boolean slopes;
    private final double width;
    private @Nullable Plan plan;

    private Network(SignalFlow flow, int[] sources, int[] sinks, boolean slopes) {
        this.flow = flow;
        this.sources = sources;
        this.sinks = sinks;
        this.waves = flow.between(sources, sinks);
        this.slopes = slopes;
        this.groups = StrongComponents.of(flow, waves);
        this.width = groups.stream().mapToDouble(this::width).max().orElse(0);
    }

    static Network between(SignalFlow flow, int[] sources, int[] sinks) {
        return new Network(flow, sources, sinks, false);
    }

    /** A network whose solutions can also differentiate, which needs the field in every wave. */
    static Network forSlopes(SignalFlow flow, int[] sources, int[] sinks) {
        return new Network(flow, sources, sinks, true);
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

    /** @param furtherNumbers how many complex numbers the caller keeps for each wavelength of a block */
    Sweep sweep(Scattering scattering, double[] wavelengths, long furtherNumbers) {
        flow.wiring().requireKnownAt(wavelengths);
        return byEchoes(scattering, wavelengths, furtherNumbers)
                .orElseGet(() -> byElimination(scattering, wavelengths, furtherNumbers));
    }

    private Optional<Sweep> byEchoes(Scattering scattering, double[] wavelengths, long furtherNumbers) {
        if (width < NARROW) {
            return Optional.empty();
        }
        double work = eliminationWork(wavelengths.length);
        int lanes = Lanes.perBlock(wavelengths.length, sinks.length + furtherNumbers);
        return Pulse.through(flow, waves, scattering)
                .flatMap(pulse -> ImpulseResponse.within(work, wavelengths.length, 1, pulse, sources, sinks))
                .map(echoes -> new Sweep(wavelengths, lanes, () -> echoes.solution(lanes)));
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
        return Pulse.through(flow, waves, scattering)
                .flatMap(
                        pulse -> ImpulseResponse.within(work, TRANSFORM_WORK, TRANSFORM_COPIES, pulse, sources, sinks));
    }

    Sweep byElimination(Scattering scattering, double[] wavelengths, long furtherNumbers) {
        Plan planned = plan();
        int lanes = Solver.lanesFor(planned, wavelengths.length, furtherNumbers);
        return new Sweep(wavelengths, lanes, () -> new Eliminated(new Solver(planned, lanes), scattering));
    }

    /** How many of these states {@link #sideBySide} should take at once. */
    int lanesFor(int states) {
        return Solver.lanesFor(plan(), states, 0);
    }

    /** A solution that is already tuned to one wavelength, with another state of the parts in each lane. */
    Solution sideBySide(List<Scattering> states, double wavelength) {
        Solver solver = new Solver(plan(), states.size());
        solver.factor(states, wavelength);
        return new Eliminated(solver, states.get(0));
    }

    private synchronized Plan plan() {
        if (plan == null) {
            plan = new Plan(flow, groups, slopes ? waves.stream().toArray() : sinks);
        }
        return plan;
    }

    private record Eliminated(Solver solver, Scattering scattering) implements Solution {
        @Override
        public void tune(double[] wavelengths, int first) {
            solver.factor(scattering, wavelengths, first);
        }

        @Override
        public void launch(int wave) {
            solver.launch(wave);
        }

        @Override
        public void differentiate() {
            solver.differentiate();
        }

        @Override
        public Lanes field(int wave) {
            return solver.field(wave);
        }

        @Override
        public Complex_F64 logDeterminant(int lane) {
            return solver.logDeterminant(lane);
        }
    }
}

package org.meshc.compiler.place.elm;

import static org.meshc.compiler.place.elm.Trace.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Decibels;

/** Gives the cells of a finished candidate their roles and phases. */
final class PlacementWriter {
    /** What a cell of the random region holds until a repeat draws its state. */
    private static final Phases UNDRAWN = Phases.tunable(0.5, 0);

    private final Floorplan floorplan;
    private final Lattice lattice;
    private final SearchGraph graph;
    private final Pipeline pipeline;
    private final byte[] states;
    private final Feasibility light;
    private final Trace trace;
    private final List<Integer> sinks;

    PlacementWriter(Floorplan floorplan, ScoredCandidate winner) {
        this.floorplan = floorplan;
        this.lattice = floorplan.lattice();
        this.graph = winner.graph();
        this.pipeline = graph.pipeline;
        this.states = winner.candidate().states;
        this.light = new Feasibility(graph);
        light.follow(winner.candidate());
        this.trace = light.trace;
        this.sinks = pipeline.sinks().isEmpty()
                ? winner.outlets().stream().map(lattice::portAt).sorted().toList()
                : pipeline.sinks();
    }

    /** @param pinnedEncoders the encoders that the program sets, in the order of their features */
    Placed apply(double wavelength, List<Integer> pinnedEncoders) {
        List<Integer> encoders = new ArrayList<>();
        List<Integer> references = new ArrayList<>();
        for (int arm : armsInOrder()) {
            int site = light.arms.sites[arm];
            if (site != NONE && encoders.size() < pipeline.features()) {
                encoders.add(settleArm(site, Role.ENCODER));
            } else if (pipeline.features() > 0) {
                int exit = site != NONE ? site : spareCrossing(trace.arms[arm]);
                if (exit != NONE) {
                    references.add(settleArm(exit, Role.REFERENCE));
                }
            }
        }
        Arrays.stream(light.layers.sites).forEach(site -> encoders.add(settleArm(site, Role.ENCODER)));
        settleSplitters();
        BitSet read = trace.mixersBefore(
                sinks.stream().map(port -> lattice.portSlot(port)).toList());
        settleMixers(read);
        if (!graph.ring.isEmpty()) {
            settleLoops(read);
        }
        for (int index = 0; index < trace.exitCount; index++) {
            settlePass(trace.exits[index], Role.ROUTE);
        }
        new ArmPhases(floorplan, graph, light, wavelength).align();
        encoders.sort(Comparator.comparingInt(pinnedEncoders::indexOf));
        List<Integer> sources =
                pipeline.sources().isEmpty() ? List.of(lattice.portAt(trace.starts[0])) : pipeline.sources();
        return new Placed(sources, encoders, references, sinks);
    }

    /** In the order of their own ports where they have any, at either end. */
    private List<Integer> armsInOrder() {
        boolean bySink = !pipeline.mixes() && !pipeline.hasPortForEachArm();
        return IntStream.range(0, trace.armCount)
                .boxed()
                .sorted(Comparator.comparingInt(
                        arm -> bySink ? sinks.indexOf(lattice.portAt(trace.ends[trace.arms[arm]])) : arm))
                .toList();
    }

    private int settleArm(int exit, Role role) {
        floorplan.settle(Slot.partOf(exit), role, Phases.CROSS);
        return Slot.partOf(exit);
    }

    /** The exit of a cell in cross on this segment that carries no other light, or NONE. */
    private int spareCrossing(int segment) {
        return IntStream.range(trace.offsets[segment] + 1, trace.offsets[segment + 1])
                .map(index -> trace.exits[index])
                .filter(exit -> graph.mutable[Slot.partOf(exit)] && !trace.isLit(exit ^ 1))
                .filter(exit -> states[Slot.partOf(exit)] == SearchGraph.CROSS)
                .findFirst()
                .orElse(NONE);
    }

    /** Sets each splitter so that all the arms end with equal power. */
    private void settleSplitters() {
        double[] demands = new double[trace.treeSegments];
        for (int segment = trace.treeSegments - 1; segment >= 0; segment--) {
            int next = trace.onward[segment];
            double after = 1;
            if (next != NONE && next < trace.treeSegments) {
                after = demands[next] + demands[next + 1];
                double across = demands[next + 1 - new Slot(trace.ends[segment]).side()];
                floorplan.settle(Slot.partOf(trace.ends[segment]), Role.SPLITTER, Phases.tunable(across / after, 0));
            }
            double lossDb = IntStream.range(trace.offsets[segment], trace.offsets[segment + 1])
                    .mapToDouble(index -> lattice.part(Slot.partOf(trace.exits[index]))
                            .guide()
                            .lossDb())
                    .sum();
            demands[segment] = after * Decibels.toRatio(lossDb);
        }
    }

    /** A mixer from which no light reaches an output only steers that light off the chip. */
    private void settleMixers(BitSet read) {
        for (int mixer = 0; mixer < trace.mixers; mixer++) {
            floorplan.settle(
                    trace.mixerCells[mixer],
                    read.get(mixer) ? Role.FREE : Role.ROUTE,
                    read.get(mixer) ? UNDRAWN : Phases.CROSS);
        }
    }

    /** Couples the ring to the region, and frees each cell where two of the region's tracks run the same way. */
    private void settleLoops(BitSet read) {
        floorplan.settle(light.ringCoupler(read::get), Role.FREE, UNDRAWN);
        graph.ring.forEach(exit -> settlePass(exit, Role.RING));
        Set<Integer> region = new HashSet<>();
        for (int index = trace.offsets[trace.treeSegments]; index < trace.offsets[trace.segments]; index++) {
            int exit = trace.exits[index];
            if (region.add(exit) && region.contains(exit ^ 1)) {
                floorplan.settle(Slot.partOf(exit), Role.FREE, UNDRAWN);
            }
        }
    }

    private void settlePass(int exit, Role role) {
        int part = Slot.partOf(exit);
        floorplan.settle(part, role, states[part] == SearchGraph.BAR ? Phases.BAR : Phases.CROSS);
        floorplan.hold(exit);
    }
}

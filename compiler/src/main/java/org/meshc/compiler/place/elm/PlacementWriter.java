package org.meshc.compiler.place.elm;

import static org.meshc.compiler.place.elm.LightTrace.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Decibels;

/** Gives the cells of a finished candidate their roles and phases. */
final class PlacementWriter {
    /** What a cell of the random region holds until a repeat draws its state. */
    private static final Phases UNDRAWN = Phases.tunable(0.5, 0);

    private final Floorplan floorplan;
    private final Lattice lattice;
    private final PipelineProblem problem;
    private final Pipeline pipeline;
    private final byte[] states;
    private final Feasibility feasibility;
    private final LightTrace trace;
    private final List<Integer> sinks;

    PlacementWriter(Floorplan floorplan, ScoredStates winner) {
        this.floorplan = floorplan;
        this.lattice = floorplan.lattice();
        this.problem = winner.candidate().problem;
        this.pipeline = problem.pipeline;
        this.states = winner.candidate().states;
        this.feasibility = new Feasibility(problem);
        feasibility.follow(winner.candidate());
        this.trace = feasibility.trace;
        this.sinks = pipeline.sinks().isEmpty()
                ? winner.outlets().stream().map(lattice::portAt).sorted().toList()
                : pipeline.sinks();
    }

    /** Takes the encoders that the program sets, in the order of their features. */
    PipelineOutcome.Placed apply(double wavelength, List<Integer> pinnedEncoders) {
        List<Integer> encoders = new ArrayList<>();
        List<Integer> references = new ArrayList<>();
        for (int arm : armsInOrder()) {
            int encoderExit = feasibility.arms.encoderExits[arm];
            if (encoderExit != NONE && encoders.size() < pipeline.features()) {
                encoders.add(settleArm(encoderExit, Role.ENCODER));
            } else if (pipeline.features() > 0) {
                int exit = encoderExit != NONE ? encoderExit : spareCrossing(trace.arms[arm]);
                if (exit != NONE) {
                    references.add(settleArm(exit, Role.REFERENCE));
                }
            }
        }
        Arrays.stream(feasibility.layers.encoderExits).forEach(exit -> encoders.add(settleArm(exit, Role.ENCODER)));
        settleSplitters();
        BitSet read = trace.mixersBefore(sinks.stream().map(lattice::portSlot).toList());
        settleMixers(read);
        if (problem.ring.length > 0) {
            settleLoops(read);
        }
        Arrays.stream(trace.exits, 0, trace.exitCount).forEach(exit -> settlePass(exit, Role.ROUTE));
        new ArmPhases(floorplan, problem, trace, feasibility.arms, wavelength).align();
        encoders.sort(Comparator.comparingInt(pinnedEncoders::indexOf));
        List<Integer> sources =
                pipeline.sources().isEmpty() ? List.of(lattice.portAt(trace.starts[0])) : pipeline.sources();
        return new PipelineOutcome.Placed(sources, encoders, references, sinks);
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
        return trace.exitsOf(segment, segment + 1)
                .skip(1)
                .filter(exit -> problem.mutable[Slot.partOf(exit)] && !trace.isLit(exit ^ 1))
                .filter(exit -> states[Slot.partOf(exit)] == PipelineProblem.CROSS)
                .findFirst()
                .orElse(NONE);
    }

    /** Sets each splitter so that all the arms end with equal power. */
    private void settleSplitters() {
        double[] powerNeeded = new double[trace.treeSegments];
        for (int segment = trace.treeSegments - 1; segment >= 0; segment--) {
            int next = trace.onward[segment];
            double after = 1;
            if (next != NONE && next < trace.treeSegments) {
                after = powerNeeded[next] + powerNeeded[next + 1];
                double across = powerNeeded[next + 1 - (trace.ends[segment] & 1)];
                floorplan.settle(Slot.partOf(trace.ends[segment]), Role.SPLITTER, Phases.tunable(across / after, 0));
            }
            Stream<Guide> guides =
                    trace.exitsOf(segment, segment + 1).mapToObj(exit -> lattice.guide(Slot.partOf(exit)));
            double lossDb = guides.mapToDouble(Guide::lossDb).sum();
            powerNeeded[segment] = after * Decibels.toRatio(lossDb);
        }
    }

    /** A mixer from which no light reaches an output only steers that light off the chip. */
    private void settleMixers(BitSet read) {
        for (int mixer = 0; mixer < trace.mixers; mixer++) {
            boolean isRead = read.get(mixer);
            floorplan.settle(trace.mixerCells[mixer], isRead ? Role.FREE : Role.ROUTE, isRead ? UNDRAWN : Phases.CROSS);
        }
    }

    /** Couples the ring to the region, and frees each cell where two of the region's tracks run the same way. */
    private void settleLoops(BitSet read) {
        floorplan.settle(feasibility.ringCoupler(read::get), Role.FREE, UNDRAWN);
        Arrays.stream(problem.ring).forEach(exit -> settlePass(exit, Role.RING));
        Set<Integer> region = new HashSet<>();
        trace.exitsOf(trace.treeSegments, trace.segments)
                .filter(exit -> region.add(exit) && region.contains(exit ^ 1))
                .forEach(exit -> floorplan.settle(Slot.partOf(exit), Role.FREE, UNDRAWN));
    }

    private void settlePass(int exit, Role role) {
        int part = Slot.partOf(exit);
        floorplan.settle(part, role, states[part] == PipelineProblem.BAR ? Phases.BAR : Phases.CROSS);
        floorplan.hold(exit);
    }
}

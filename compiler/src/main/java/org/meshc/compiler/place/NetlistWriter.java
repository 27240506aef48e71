package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.trim.Trim;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.math.Decibels;

/** Puts a trimmed placement on its site: the cells' states and roles, the links that it holds, and which cells implement each part. */
final class NetlistWriter {
    private final Site site;
    private final Floorplan floorplan;
    private final Lowering lowering;
    private final Trim trim;
    private final Embedding embedding;
    private final MixerGraph graph;

    NetlistWriter(Site site, Lowering lowering, Trim trim) {
        this.site = site;
        this.lowering = lowering;
        this.trim = trim;
        floorplan = site.floorplan;
        embedding = trim.embedding();
        graph = embedding.graph();
    }

    void write() {
        // First, since a fork that has been settled would count as a leak.
        LightPath.all(graph).forEach(this::addRoute);
        Arrays.stream(embedding.walks()).flatMapToInt(Arrays::stream).forEach(this::hold);
        IntStream.range(0, graph.mixers.size()).forEach(this::writeMixer);
        for (int fork : trim.ratios().couplings().keySet()) {
            floorplan.settle(fork, Role.SPLITTER, trim.settings().phases(fork));
            floorplan.holdAll(fork);
        }
        graph.allJoints().filter(joint -> graph.joint(joint).hasFreeShifters()).forEach(this::keepHeater);
        // A cell that a ring shares with another joint counts as the ring's.
        IntPredicate isRing = joint -> graph.joint(joint).label().role() == Role.RING;
        graph.allJoints().filter(isRing).forEach(this::writeJoint);
        graph.allJoints().filter(isRing.negate()).forEach(this::writeJoint);
        IntStream.range(graph.firstOutlet, graph.ends)
                .filter(end -> port(end) >= 0)
                .forEach(end -> site.connect(lowering.node(graph, end), port(end)));
    }

    private int port(int end) {
        return floorplan.lattice().portAt(embedding.slots()[end]);
    }

    private void hold(int exit) {
        floorplan.hold(exit);
        if (floorplan.splits(Slot.partOf(exit))) {
            floorplan.holdAll(Slot.partOf(exit));
        }
        int port = floorplan.lattice().portAt(floorplan.lattice().mate(exit));
        if (port >= 0) {
            floorplan.reserve(port);
        }
    }

    private void writeMixer(int index) {
        Mixer mixer = graph.mixers.get(index);
        int cell = embedding.cell(index);
        floorplan.settle(cell, mixer.role(), mixer.isTrimmed() ? trim.settings().phases(cell) : Phases.CROSS);
        floorplan.holdAll(cell);
        Stream<Terminal> terminals =
                Slot.all(index).mapToObj(end -> Slot.terminal(embedding.slots()[end]));
        site.parts.add(new Placement.PlacedPart(
                mixer.name(), Placement.PlacedPart.Kind.COUPLER, List.of(cell), terminals.toList()));
        if (mixer.isFree()) {
            site.knobs.add(new Placement.Knob(mixer.name(), cell, true, embedding.isCrossed(index)));
        }
    }

    /** Keeps a heater that no other light passes for a joint's free shifters. They add up there. */
    private void keepHeater(int joint) {
        int heater = embedding
                .ownParts(joint)
                .filter(floorplan::hasFreeHeater)
                .findFirst()
                .orElseThrow();
        floorplan.holdAll(heater);
        graph.joint(joint)
                .label()
                .freeShifters()
                .forEach(name -> site.knobs.add(new Placement.Knob(name, heater, false, false)));
    }

    private void writeJoint(int joint) {
        Joint.Label label = graph.joint(joint).label();
        embedding.passed(joint).forEach(part -> {
            floorplan.settle(part, label.role(), trim.settings().phases(part));
            if (floorplan.isFreeShifter(part)) {
                floorplan.advance(part, trim.settings().theta1()[part]);
            }
        });
        List<Integer> cells = cells(embedding.passed(joint));
        if (!label.name().isEmpty() && !cells.isEmpty()) {
            site.parts.add(new Placement.PlacedPart(label.name(), Placement.PlacedPart.Kind.PATH, cells, List.of()));
        }
    }

    private List<Integer> cells(IntStream parts) {
        return parts.filter(part -> part < floorplan.lattice().cells()).boxed().toList();
    }

    /** Only a path from port to port in a subcircuit that just carries light is a route. */
    private void addRoute(LightPath path) {
        Subcircuit owner = lowering.owner(graph, path.source());
        if (!owner.isCarrier() || port(path.source()) < 0 || port(path.sink()) < 0) {
            return;
        }
        List<Integer> parts = new ArrayList<>();
        List<List<Integer>> rings = new ArrayList<>();
        double share = 1;
        for (int index = 0; index < path.joints().length; index++) {
            int joint = path.joints()[index];
            int end = graph.across(joint, path.starts()[index]);
            int before = parts.size();
            embedding.passed(joint).forEach(part -> parts.add(end == graph.to(joint) ? parts.size() : before, part));
            share *= trim.ratios().fractions()[joint] * Decibels.toRatio(-embedding.leakDb(joint, floorplan));
            if (!graph.isOutlet(end)) {
                parts.add(embedding.cell(Slot.partOf(end)));
                rings.add(cells(embedding.parts(graph.jointsAt(end ^ 1)[0])));
            }
        }
        Placement.Route route =
                Placement.Route.along(floorplan.lattice(), port(path.source()), port(path.sink()), parts, share, rings);
        site.addRoute(owner, lowering.node(graph, path.sink()), route);
    }
}

package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.trim.Trim;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.math.Decibels;

/** Puts a trimmed placement on its site: the cells' states and roles, the links that it holds, and what plays which part. */
final class NetlistWriter {
    private final Site site;
    private final Floorplan floorplan;
    private final Lattice lattice;
    private final Lowering.Lowered lowered;
    private final Trim trim;
    private final Embedding embedding;
    private final MixerGraph graph;
    private final double[] leaksDb;

    NetlistWriter(Site site, Lowering.Lowered lowered, Trim trim) {
        this.site = site;
        this.floorplan = site.floorplan;
        this.lattice = floorplan.lattice();
        this.lowered = lowered;
        this.trim = trim;
        this.embedding = trim.embedding();
        this.graph = embedding.graph();
        this.leaksDb = IntStream.range(0, graph.joints().size())
                .mapToDouble(joint -> embedding.leakDb(joint, floorplan))
                .toArray();
    }

    void write() {
        Arrays.stream(embedding.walks()).flatMapToInt(Arrays::stream).forEach(this::hold);
        IntStream.range(0, graph.mixers().size()).forEach(this::writeMixer);
        trim.forks()
                .couplings()
                .keySet()
                .forEach(
                        cell -> settleWhole(cell, Role.SPLITTER, trim.settings().phases(cell)));
        IntStream.range(0, graph.joints().size()).forEach(this::keepHeater);
        // A cell that a ring shares with another joint counts as the ring's.
        IntStream.range(0, graph.joints().size())
                .boxed()
                .sorted(Comparator.comparing(joint -> graph.joint(joint).label().role() != Role.RING))
                .forEach(this::writeJoint);
        for (int outlet = 0; outlet < lowered.nodes().size(); outlet++) {
            int port = port(graph.firstOutlet() + outlet);
            if (port >= 0) {
                site.connect(lowered.nodes().get(outlet), port);
            }
        }
        for (LightPath path : LightPath.all(graph)) {
            Subcircuit owner = lowered.owners().get(path.source() - graph.firstOutlet());
            if (owner.isCarrier() && port(path.source()) >= 0 && port(path.sink()) >= 0) {
                site.recordRoute(owner, lowered.nodes().get(path.sink() - graph.firstOutlet()), route(path));
            }
        }
    }

    private int port(int end) {
        return lattice.portAt(embedding.slots()[end]);
    }

    private void hold(int exit) {
        floorplan.hold(exit);
        if (floorplan.splits(Slot.partOf(exit))) {
            holdAll(Slot.partOf(exit));
        }
        if (lattice.portAt(lattice.mate(exit)) >= 0) {
            floorplan.reserve(lattice.portAt(lattice.mate(exit)));
        }
    }

    /** Settles a cell that no other light may pass. */
    private void settleWhole(int cell, Role role, Phases phases) {
        floorplan.settle(cell, role, phases);
        holdAll(cell);
    }

    private void holdAll(int part) {
        IntStream.range(0, Slot.PER_PART).forEach(offset -> floorplan.hold(Slot.PER_PART * part + offset));
    }

    private void writeMixer(int index) {
        Mixer mixer = graph.mixers().get(index);
        int cell = embedding.cell(index);
        settleWhole(cell, mixer.role(), mixer.isTrimmed() ? trim.settings().phases(cell) : Phases.CROSS);
        List<Terminal> terminals = Arrays.stream(embedding.slots(), Slot.PER_PART * index, Slot.PER_PART * (index + 1))
                .mapToObj(slot -> new Slot(slot).terminal())
                .toList();
        site.recordPart(new Placement.Played(mixer.name(), Placement.Played.Kind.COUPLER, List.of(cell), terminals));
        if (mixer.isFree()) {
            site.recordFree(new Placement.Knob(mixer.name(), cell, true));
        }
    }

    /** Keeps a heater that no other light passes for a joint's free shifters. They add up, so the first stands for all. */
    private void keepHeater(int joint) {
        List<String> shifters = graph.joint(joint).label().freeShifters();
        if (!shifters.isEmpty()) {
            int heater = embedding
                    .ownParts(joint)
                    .filter(floorplan::hasFreeHeater)
                    .findFirst()
                    .orElseThrow();
            holdAll(heater);
            site.recordFree(new Placement.Knob(shifters.get(0), heater, false));
        }
    }

    private void writeJoint(int index) {
        Joint.Label label = graph.joint(index).label();
        embedding.passed(index).forEach(part -> {
            floorplan.settle(part, label.role(), trim.settings().phases(part));
            if (lattice.part(part).kind() == Part.Kind.SHIFTER && floorplan.isAtRest(part)) {
                floorplan.advance(part, trim.settings().theta1()[part]);
            }
        });
        List<Integer> cells = cells(embedding.passed(index));
        if (!label.name().isEmpty() && !cells.isEmpty()) {
            site.recordPart(new Placement.Played(label.name(), Placement.Played.Kind.PATH, cells, List.of()));
        }
    }

    private List<Integer> cells(IntStream parts) {
        return parts.filter(part -> part < lattice.cells()).boxed().toList();
    }

    private Placement.Route route(LightPath path) {
        List<Integer> parts = new ArrayList<>();
        List<List<Integer>> rings = new ArrayList<>();
        double share = 1;
        for (int index = 0; index < path.joints().length; index++) {
            Joint joint = graph.joint(path.joints()[index]);
            List<Integer> passed = new ArrayList<>(
                    embedding.passed(path.joints()[index]).boxed().toList());
            if (path.starts()[index] != joint.from()) {
                Collections.reverse(passed);
            }
            parts.addAll(passed);
            share *= trim.forks().fractions()[path.joints()[index]] * Decibels.toRatio(-leaksDb[path.joints()[index]]);
            int end = joint.other(path.starts()[index]);
            if (!graph.isOutlet(end)) {
                parts.add(embedding.cell(Slot.partOf(end)));
                rings.add(cells(embedding.parts(graph.jointsAt(end ^ 1)[0])));
            }
        }
        return Placement.Route.along(lattice, port(path.source()), port(path.sink()), parts, share, rings);
    }
}

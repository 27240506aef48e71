package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.MixerGraphBuilder.Endpoint;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.compiler.place.unitary.MixerMesh;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;

/** Turns the parts and stages of some subcircuits into one graph of mixers and joints. */
final class Lowering {
    /** A mixer this near to bar or cross is a pair of joints. */
    private static final double ROUNDING = 1e-13;

    final MixerGraph graph;

    private final Site site;
    private final Schematic schematic;
    private final Guide cell;
    private final MixerGraphBuilder builder = new MixerGraphBuilder();
    private final Map<Terminal, Endpoint> endpoints = new HashMap<>();

    // For each outlet but the drains, its node of the schematic and its subcircuit.
    private final List<Integer> outletNodes = new ArrayList<>();
    private final List<Subcircuit> owners = new ArrayList<>();

    /** That of the subcircuit that is being added. */
    private double wavelength;

    Lowering(Site site, List<Subcircuit> subcircuits) {
        this.site = site;
        schematic = site.schematic;
        cell = site.floorplan.lattice().cell();
        subcircuits.forEach(this::add);
        graph = withWholeRoutes(builder.build());
    }

    /** The schematic's node behind an outlet of the graph, or of one that was merged from it. */
    int node(MixerGraph of, int end) {
        return outletNodes.get(end - of.firstOutlet);
    }

    Subcircuit owner(MixerGraph of, int end) {
        return owners.get(end - of.firstOutlet);
    }

    /** In a chain of routes and rings, a length is that of the whole way from port to port. */
    private MixerGraph withWholeRoutes(MixerGraph built) {
        List<Extent> extents = new ArrayList<>(built.extents);
        for (LightPath path : extents.isEmpty() ? List.<LightPath>of() : LightPath.all(built)) {
            Subcircuit owner = owner(built, path.source());
            if (owner.isCarrier()
                    && owner.stages().allMatch(stage -> stage instanceof Stage.Route || stage instanceof Stage.Ring)) {
                List<Integer> joints = Arrays.stream(path.joints()).boxed().toList();
                List<Extent> own = extents.stream()
                        .filter(extent -> joints.containsAll(extent.joints()))
                        .toList();
                extents.removeAll(own);
                own.stream().reduce(JointPiece::sum).ifPresent(whole -> extents.add(whole.withJoints(joints)));
            }
        }
        return new MixerGraph(built.mixers, built.outlets, built.joints, extents);
    }

    private void add(Subcircuit subcircuit) {
        wavelength = site.wavelength(subcircuit.nodes());
        for (int node : subcircuit.nodes()) {
            if (subcircuit.node(node) instanceof Schematic.Written written) {
                expose(node, written.part().model().inputs(), addPart(written, schematic.spanOfNode(node)));
            } else if (subcircuit.node(node) instanceof Schematic.Staged staged) {
                expose(node, staged.inputs(), addStage(staged.name(), staged.stage(), schematic.spanOfNode(node)));
            }
        }
        List<Schematic.Link> links =
                subcircuit.links().stream().map(schematic.links()::get).toList();
        links.forEach(link -> endpoint(link.from(), subcircuit));
        for (int index : subcircuit.links()) {
            Schematic.Link link = schematic.links().get(index);
            builder.wire(
                    endpoint(link.from(), subcircuit), endpoint(link.to(), subcircuit), schematic.spanOfLink(index));
        }
    }

    /** Takes a node's inputs and then its outputs. */
    private void expose(int node, int inputs, List<Endpoint> ends) {
        for (int at = 0; at < ends.size(); at++) {
            endpoints.put(at < inputs ? Terminal.in(node, at) : Terminal.out(node, at - inputs), ends.get(at));
        }
    }

    /** A terminal that belongs to no part or stage becomes an outlet. */
    private Endpoint endpoint(Terminal terminal, Subcircuit owner) {
        return endpoints.computeIfAbsent(terminal, key -> {
            outletNodes.add(key.part());
            owners.add(owner);
            int slot = site.slot(key).orElse(Outlet.ANY_PORT);
            return builder.addOutlet(
                    new Outlet(slot, key.part(), key.isOut() ? -1 : 1, !site.hasDetector(key.part())), wavelength);
        });
    }

    private static Joint.Label label(String name, Span span, Role role, Joint.Written written) {
        return new Joint.Label(name, span, role, List.of(), written);
    }

    /** A piece whose length and phase are kept. */
    private List<Endpoint> delay(double length, double phase, Joint.Label label) {
        return builder.addPiece(new JointPiece(
                Joint.Keep.LENGTH_AND_PHASE, length, Phases.wrap(phase), wavelength, label, Optional.empty()));
    }

    /** Wires a piece to an endpoint, and returns its far end. */
    private Endpoint extend(Endpoint from, List<Endpoint> piece, Span span) {
        builder.wire(from, piece.get(0), span);
        return piece.get(1);
    }

    private double cells(double delay) {
        return cell.length() > 0 ? delay / cell.delay(wavelength) : 0;
    }

    private List<Endpoint> addPart(Schematic.Written written, Span span) {
        Part part = written.part();
        double length = cells(part.guide().delay(wavelength));
        double phase = part.guide().phase(wavelength);
        Joint.Written own = new Joint.Written(
                written.unrounded().delay(wavelength), written.unrounded().lossDb());
        if (part.kind() == Part.Kind.SHIFTER || part.kind() == Part.Kind.WAVEGUIDE) {
            List<String> free = written.isFree() ? List.of(part.name()) : List.of();
            Joint.Label label = new Joint.Label(part.name(), span, Role.ROUTE, free, own);
            return delay(length, phase + written.state().phases().theta1(), label);
        }
        Role role = written.state().role();
        role = role == Role.FIXED || role == Role.UNUSED ? Role.SPLITTER : role;
        double[] values = new double[2 * part.model().passages().size()];
        PartModel model = part.kind() == Part.Kind.CELL ? Cell.BALANCED : part.model();
        model.scatter(
                role == Role.FREE ? Phases.tunable(0.5, 0) : written.state().phases(), wavelength, values, 0);
        ZMatrixRMaj matrix = new ZMatrixRMaj(2, 2, true, Arrays.copyOf(values, 8));
        List<Endpoint> ends =
                builder.addMixer(new Mixer(part.name(), span, matrix, role, written.isFree()), wavelength);
        for (int output = 2; output < ends.size() && length != 0; output++) {
            ends.set(output, extend(ends.get(output), delay(length, phase, label("", span, Role.ROUTE, own)), span));
        }
        return ends;
    }

    private List<Endpoint> addStage(String name, Stage stage, Span span) {
        if (stage instanceof Stage.Splitter splitter) {
            return builder.addSplitter(splitter.shares());
        }
        if (stage instanceof Stage.Route route) {
            Optional<Extent> extent = route.length()
                    .map(metres -> new Extent(List.of(), Extent.Measure.LENGTH, metres, span))
                    .or(() -> route.delay().map(seconds -> new Extent(List.of(), Extent.Measure.DELAY, seconds, span)));
            Joint.Label label = label("", span, Role.ROUTE, Joint.Written.NOTHING);
            return builder.addPiece(new JointPiece(Joint.Keep.NOTHING, 0, 0, wavelength, label, extent));
        }
        if (stage instanceof Stage.Ring ring) {
            return addRing(name, ring, span);
        }
        if (stage instanceof Stage.Delays delays) {
            return addDelays(name, delays.delays(), span);
        }
        if (stage instanceof Stage.Linear linear) {
            List<Endpoint> ends = addMesh(name, MixerMesh.crossbar(UnitaryMatrix.dense(linear.rows())), span);
            builder.keepOneWay(ends.subList(linear.inputs(), ends.size()));
            return ends;
        }
        ZMatrixRMaj unitary = UnitaryMatrix.of((Stage.Unitary) stage, span).nearest();
        return addMesh(name, MixerMesh.rectangle(unitary), span);
    }

    private List<Endpoint> addRing(String name, Stage.Ring ring, Span span) {
        double bar = Math.sqrt(1 - ring.coupling());
        double cross = Math.sqrt(ring.coupling());
        ZMatrixRMaj matrix = new ZMatrixRMaj(2, 2, true, bar, 0, 0, cross, 0, cross, bar, 0);
        List<Endpoint> ends = builder.addMixer(new Mixer(name, span, matrix, Role.RING, false), wavelength);
        Joint.Keep keep = ring.at().isPresent() ? Joint.Keep.PHASE : Joint.Keep.NOTHING;
        Joint.Label label = label(name, span, Role.RING, Joint.Written.NOTHING);
        Extent size = new Extent(List.of(), Extent.Measure.CELLS, ring.cells().orElse(0), span);
        JointPiece loop = new JointPiece(keep, 0, 0, ring.at().orElse(wavelength), label, Optional.of(size));
        builder.wire(extend(ends.get(3), builder.addPiece(loop), span), ends.get(1), span);
        return List.of(ends.get(0), ends.get(2));
    }

    private List<Endpoint> addDelays(String name, List<Double> delays, Span span) {
        List<Endpoint> inputs = new ArrayList<>();
        List<Endpoint> outputs = new ArrayList<>();
        for (double seconds : delays) {
            Joint.Label label =
                    label(name + "[" + inputs.size() + "]", span, Role.ROUTE, new Joint.Written(seconds, 0));
            List<Endpoint> line = delay(cells(seconds), cells(seconds) * cell.phase(wavelength), label);
            inputs.add(line.get(0));
            outputs.add(line.get(1));
        }
        return builder.keepAsBuses(inputs, outputs);
    }

    private List<Endpoint> addMesh(String name, MixerMesh mesh, Span span) {
        Joint.Label label = label(name, span, Role.UNITARY, Joint.Written.NOTHING);
        List<List<Endpoint>> heads =
                Stream.generate(() -> delay(0, 0, label)).limit(mesh.rails()).toList();
        List<Endpoint> tails =
                new ArrayList<>(heads.stream().map(head -> head.get(1)).toList());
        int mixers = 0;
        for (MixerMesh.Step step : mesh.steps()) {
            double bar = Math.sin(step.angle());
            double cross = Math.cos(step.angle());
            if (!step.mixes() || Math.abs(cross) < ROUNDING) {
                List<Endpoint> shifter = delay(0, step.mixes() ? Math.PI : step.angle(), label);
                tails.set(step.lower(), extend(tails.get(step.lower()), shifter, span));
            } else if (Math.abs(bar) < ROUNDING) {
                Collections.swap(tails, step.upper(), step.lower());
            } else {
                ZMatrixRMaj matrix = new ZMatrixRMaj(2, 2, true, bar, 0, cross, 0, cross, 0, -bar, 0);
                Mixer mixer = new Mixer(name + "[" + mixers++ + "]", span, matrix, Role.UNITARY, false);
                List<Endpoint> ends = builder.addMixer(mixer, wavelength);
                builder.wire(tails.set(step.upper(), ends.get(2)), ends.get(0), span);
                builder.wire(tails.set(step.lower(), ends.get(3)), ends.get(1), span);
            }
        }
        Stream<Endpoint> inputs =
                mesh.inputs().stream().map(rail -> heads.get(rail).get(0));
        return builder.keepAsBuses(
                inputs.toList(), mesh.outputs().stream().map(tails::get).toList());
    }
}

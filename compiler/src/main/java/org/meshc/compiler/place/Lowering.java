package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.MixerGraphBuilder.Point;
import org.meshc.compiler.place.floorplan.Slot;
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

/** Turns parts and stages into mixers and joints. */
final class Lowering {
    /** A mixer this near to bar or cross is a pair of joints. */
    private static final double ROUNDING = 1e-13;

    /**
     * A graph, and where its outlets came from.
     *
     * @param nodes the schematic's node behind each outlet but the drains
     * @param owners the subcircuit of each of those
     */
    record Lowered(MixerGraph graph, List<Integer> nodes, List<Subcircuit> owners) {}

    private final Site site;
    private final Schematic schematic;
    private final Guide cell;
    private final MixerGraphBuilder harness = new MixerGraphBuilder();
    private final Map<Terminal, Point> points = new HashMap<>();
    private final List<Integer> outletNodes = new ArrayList<>();
    private final List<Subcircuit> owners = new ArrayList<>();
    private double wavelength;

    private Lowering(Site site) {
        this.site = site;
        this.schematic = site.schematic();
        this.cell = site.floorplan.lattice().cell();
    }

    static Lowered lower(Site site, List<Subcircuit> subcircuits) {
        Lowering lowering = new Lowering(site);
        subcircuits.forEach(lowering::add);
        MixerGraph graph = lowering.harness.graph();
        return new Lowered(lowering.withWholeRoutes(graph), lowering.outletNodes, lowering.owners);
    }

    /** In a chain of routes and rings, a length is that of the whole way from port to port. */
    private MixerGraph withWholeRoutes(MixerGraph graph) {
        List<Extent> extents = new ArrayList<>(graph.extents());
        for (LightPath path : extents.isEmpty() ? List.<LightPath>of() : LightPath.all(graph)) {
            Subcircuit owner = owners.get(path.source() - graph.firstOutlet());
            if (owner.isCarrier()
                    && owner.stages().allMatch(stage -> stage instanceof Stage.Route || stage instanceof Stage.Ring)) {
                List<Integer> joints = Arrays.stream(path.joints()).boxed().toList();
                List<Extent> own = extents.stream()
                        .filter(extent -> joints.containsAll(extent.joints()))
                        .toList();
                extents.removeAll(own);
                own.stream()
                        .reduce(MixerGraphBuilder::sum)
                        .ifPresent(whole ->
                                extents.add(new Extent(joints, whole.measure(), whole.target(), whole.span())));
            }
        }
        return new MixerGraph(graph.mixers(), graph.outlets(), graph.joints(), extents);
    }

    private void add(Subcircuit subcircuit) {
        wavelength = site.wavelength(subcircuit.nodes());
        for (int node : subcircuit.nodes()) {
            if (subcircuit.node(node) instanceof Schematic.Written written) {
                addPart(node, written);
            } else if (subcircuit.node(node) instanceof Schematic.Staged staged) {
                addStage(node, staged);
            }
        }
        List<Schematic.Link> links =
                subcircuit.links().stream().map(schematic.links()::get).toList();
        Stream.concat(links.stream().map(Schematic.Link::from), links.stream().map(Schematic.Link::to))
                .filter(terminal -> !points.containsKey(terminal))
                .forEach(terminal -> addOutlet(terminal, subcircuit));
        for (int link : subcircuit.links()) {
            Schematic.Link ends = schematic.links().get(link);
            harness.wire(point(ends.from()), point(ends.to()), schematic.spanOfLink(link));
        }
    }

    private Point point(Terminal terminal) {
        return Objects.requireNonNull(points.get(terminal));
    }

    private void addOutlet(Terminal terminal, Subcircuit owner) {
        Schematic.Node node = schematic.nodes().get(terminal.part());
        int slot = node instanceof Schematic.NamedPort named
                ? site.floorplan.lattice().portSlot(named.port())
                : node instanceof Schematic.PinnedCell pinned
                        ? Slot.of(terminal.on(pinned.cell())).id()
                        : Outlet.ANY_PORT;
        Outlet outlet =
                new Outlet(slot, terminal.part(), terminal.isOut() ? -1 : 1, !site.hasDetector(terminal.part()));
        points.put(terminal, harness.addOutlet(outlet, wavelength));
        outletNodes.add(terminal.part());
        owners.add(owner);
    }

    private void expose(int node, List<Point> inputs, List<Point> outputs) {
        IntStream.range(0, inputs.size()).forEach(side -> points.put(Terminal.in(node, side), inputs.get(side)));
        IntStream.range(0, outputs.size()).forEach(side -> points.put(Terminal.out(node, side), outputs.get(side)));
    }

    private Joint.Label label(String name, int node, Role role) {
        return label(name, node, role, Joint.Written.NOTHING);
    }

    private Joint.Label label(String name, int node, Role role, Joint.Written written) {
        return new Joint.Label(name, schematic.spanOfNode(node), role, List.of(), written);
    }

    /** A segment whose length and phase are kept. */
    private List<Point> segment(double length, double phase, Joint.Label label) {
        return harness.addSegment(new MixerGraphBuilder.Segment(
                Joint.Keep.LENGTH_AND_PHASE, length, Phases.wrap(phase), wavelength, label, Optional.empty()));
    }

    /** Wires a segment to a point, and gives its far end. */
    private Point extend(Point point, List<Point> segment, int node) {
        harness.wire(point, segment.get(0), schematic.spanOfNode(node));
        return segment.get(1);
    }

    private double cells(double delay) {
        return cell.length() > 0 ? delay / cell.delay(wavelength) : 0;
    }

    private void addPart(int node, Schematic.Written written) {
        Part part = written.part();
        Span span = schematic.spanOfNode(node);
        double length = cells(part.guide().delay(wavelength));
        double phase = part.guide().phase(wavelength);
        Joint.Written own = new Joint.Written(
                written.unrounded().delay(wavelength), written.unrounded().lossDb());
        if (part.kind() == Part.Kind.SHIFTER || part.kind() == Part.Kind.WAVEGUIDE) {
            Joint.Label label = new Joint.Label(
                    part.name(), span, Role.ROUTE, written.isFree() ? List.of(part.name()) : List.of(), own);
            List<Point> ends = segment(length, phase + written.state().phases().theta1(), label);
            expose(node, ends.subList(0, 1), ends.subList(1, 2));
            return;
        }
        Role role = written.state().role();
        Mixer mixer = new Mixer(
                part.name(),
                span,
                new ZMatrixRMaj(2, 2),
                role == Role.FIXED || role == Role.UNUSED ? Role.SPLITTER : role,
                written.isFree());
        double[] values = new double[2 * part.model().passages().size()];
        PartModel model = part.kind() == Part.Kind.CELL ? Cell.BALANCED : part.model();
        model.scatter(mixer.isTrimmed() ? written.state().phases() : Phases.tunable(0.5, 0), wavelength, values, 0);
        System.arraycopy(values, 0, mixer.matrix().data, 0, mixer.matrix().data.length);
        List<Point> ends = harness.addMixer(mixer, wavelength);
        expose(
                node,
                ends.subList(0, 2),
                ends.subList(2, 4).stream()
                        .map(end -> length == 0
                                ? end
                                : extend(end, segment(length, phase, label("", node, Role.ROUTE, own)), node))
                        .toList());
    }

    private void addStage(int node, Schematic.Staged staged) {
        Stage stage = staged.stage();
        Span span = schematic.spanOfNode(node);
        if (stage instanceof Stage.Splitter splitter) {
            List<Point> ends = harness.addSplitter(splitter.shares());
            expose(node, ends.subList(0, 1), ends.subList(1, ends.size()));
        } else if (stage instanceof Stage.Route route) {
            Optional<Extent> extent = route.length()
                    .map(metres -> new Extent(List.of(), Extent.Measure.LENGTH, metres, span))
                    .or(() -> route.delay().map(seconds -> new Extent(List.of(), Extent.Measure.DELAY, seconds, span)));
            List<Point> ends = harness.addSegment(new MixerGraphBuilder.Segment(
                    Joint.Keep.NOTHING, 0, 0, wavelength, label("", node, Role.ROUTE), extent));
            expose(node, ends.subList(0, 1), ends.subList(1, 2));
        } else if (stage instanceof Stage.Ring ring) {
            addRing(node, staged.name(), ring);
        } else if (stage instanceof Stage.Delays delays) {
            addDelays(node, staged.name(), delays);
        } else if (stage instanceof Stage.Linear linear) {
            harness.keepOneWay(addRails(node, staged.name(), MixerMesh.crossbar(UnitaryMatrix.dense(linear.rows()))));
        } else {
            addRails(
                    node,
                    staged.name(),
                    MixerMesh.rectangle(
                            UnitaryMatrix.of((Stage.Unitary) stage, span).nearest()));
        }
    }

    private void addRing(int node, String name, Stage.Ring ring) {
        Span span = schematic.spanOfNode(node);
        double bar = Math.sqrt(1 - ring.coupling());
        double cross = Math.sqrt(ring.coupling());
        ZMatrixRMaj matrix = new ZMatrixRMaj(2, 2, true, bar, 0, 0, cross, 0, cross, bar, 0);
        List<Point> ends = harness.addMixer(new Mixer(name, span, matrix, Role.RING, false), wavelength);
        List<Point> loop = harness.addSegment(new MixerGraphBuilder.Segment(
                ring.at().isPresent() ? Joint.Keep.PHASE : Joint.Keep.NOTHING,
                0,
                0,
                ring.at().orElse(wavelength),
                label(name, node, Role.RING),
                Optional.of(
                        new Extent(List.of(), Extent.Measure.CELLS, ring.cells().orElse(0), span))));
        harness.wire(extend(ends.get(3), loop, node), ends.get(1), span);
        expose(node, ends.subList(0, 1), ends.subList(2, 3));
    }

    private void addDelays(int node, String name, Stage.Delays delays) {
        List<List<Point>> lines = IntStream.range(0, delays.outputs())
                .mapToObj(line -> segment(
                        cells(delays.delays().get(line)),
                        cells(delays.delays().get(line)) * cell.phase(wavelength),
                        label(
                                name + "[" + line + "]",
                                node,
                                Role.ROUTE,
                                new Joint.Written(delays.delays().get(line), 0))))
                .toList();
        exposeBuses(
                node,
                lines.stream().map(line -> line.get(0)).toList(),
                lines.stream().map(line -> line.get(1)).toList());
    }

    private void exposeBuses(int node, List<Point> inputs, List<Point> outputs) {
        expose(node, inputs, outputs);
        harness.keepAsBus(inputs);
        harness.keepAsBus(outputs);
    }

    /** Gives the outputs. */
    private List<Point> addRails(int node, String name, MixerMesh rails) {
        Span span = schematic.spanOfNode(node);
        Joint.Label label = label(name, node, Role.UNITARY);
        List<List<Point>> starts =
                Stream.generate(() -> segment(0, 0, label)).limit(rails.rails()).toList();
        List<Point> tails =
                new ArrayList<>(starts.stream().map(start -> start.get(1)).toList());
        int made = 0;
        for (MixerMesh.Step step : rails.steps()) {
            double bar = Math.sin(step.angle());
            double cross = Math.cos(step.angle());
            if (!step.mixes() || Math.abs(cross) < ROUNDING) {
                tails.set(
                        step.lower(),
                        extend(
                                tails.get(step.lower()),
                                segment(0, step.mixes() ? Math.PI : step.angle(), label),
                                node));
            } else if (Math.abs(bar) < ROUNDING) {
                Collections.swap(tails, step.upper(), step.lower());
            } else {
                ZMatrixRMaj matrix = new ZMatrixRMaj(2, 2, true, bar, 0, cross, 0, cross, 0, -bar, 0);
                List<Point> ends = harness.addMixer(
                        new Mixer(name + "[" + made++ + "]", span, matrix, Role.UNITARY, false), wavelength);
                harness.wire(tails.set(step.upper(), ends.get(2)), ends.get(0), span);
                harness.wire(tails.set(step.lower(), ends.get(3)), ends.get(1), span);
            }
        }
        List<Point> outputs = rails.outputs().stream().map(tails::get).toList();
        exposeBuses(
                node,
                rails.inputs().stream().map(rail -> starts.get(rail).get(0)).toList(),
                outputs);
        return outputs;
    }
}

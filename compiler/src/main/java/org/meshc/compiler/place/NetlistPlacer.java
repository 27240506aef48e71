package org.meshc.compiler.place;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.assign.PlacementSearch;
import org.meshc.compiler.place.assign.PortParity;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MergedGraph;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.trim.ResponseCheck;
import org.meshc.compiler.place.trim.Trim;
import org.meshc.compiler.place.trim.Trimmer;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;

/** The general placer. It lowers subcircuits to one graph, and then rounds, assigns, routes, trims and checks it. */
final class NetlistPlacer {
    /** Far above rounding, even in a ring of high finesse, and far below any mistake. */
    private static final double MAX_ERROR = 1e-6;

    private NetlistPlacer() {}

    /** Throws a {@link CompileError}, having changed nothing, if they do not fit. */
    static void place(Site site, List<Subcircuit> subcircuits, Log log) {
        Fabric fabric = Fabric.of(site.floorplan, subcircuits.stream().allMatch(NetlistPlacer::mayLeak));
        CapacityChecks checks = new CapacityChecks(
                fabric, subcircuits.get(subcircuits.size() - 1).span());
        Stream<Schematic.OpenPort> ports = subcircuits.stream().flatMap(each -> each.nodes(Schematic.OpenPort.class));
        checks.requirePorts(ports.filter(port -> port.knownPort().isEmpty()).count());
        Lowering lowering = new Lowering(site, subcircuits);
        checks.requireFewMixers(lowering.graph);
        CycleRounding rounded = CycleRounding.of(lowering.graph, checks);
        MergedGraph graphs = MergedGraph.of(rounded.graph());
        MixerGraph graph = graphs.merged();
        checks.requireCells(graph);
        graph.extents.stream().filter(Extent::isRing).forEach(checks::requireRing);
        PortParity.find(graph, fabric, checks.periodicity).ifPresent(conflict -> {
            requireReachable(site, lowering, graph);
            Span span = lowering.owner(graph, conflict.odd().get(0).sink()).span();
            throw new ParityRefusal(fabric, checks.periodicity, graph, conflict).explain(span);
        });

        PlacementSearch.SearchResult result = site.others.embeddings().search(fabric, graph);
        SearchVerdicts verdicts = new SearchVerdicts(site.floorplan, subcircuits, checks);
        if (!result.isPlaced()) {
            requireReachable(site, lowering, graph);
            throw verdicts.failure(result);
        }
        Embedding embedding = result.furthest();
        graph.extents.forEach(extent -> verdicts.checkExtent(extent, embedding, log));

        Trim trim = new Trimmer(site.floorplan, embedding).trim();
        // A trial only gives a loss. The placement that is kept is always checked.
        double error = site.floorplan.hints.isTrial() ? 0 : new ResponseCheck(fabric, graphs, trim).error();
        if (!(error <= MAX_ERROR)) {
            throw verdicts.mismatch(embedding, error);
        }
        new NetlistWriter(site, lowering, trim).write();
        site.changes.addAll(new LengthChanges(fabric.lattice, graphs, embedding).of(rounded.cycles()));
        site.hasLeastLoss = Optional.of(result.isExhaustive());
    }

    /** What only carries light keeps no lengths, so like a plain route it may pass a cell that splits. */
    private static boolean mayLeak(Subcircuit subcircuit) {
        return subcircuit.isCarrier()
                && !subcircuit.has(Schematic.PinnedCell.class)
                && subcircuit.stages().noneMatch(Stage.Delays.class::isInstance);
    }

    private static void requireReachable(Site site, Lowering lowering, MixerGraph graph) {
        RouteChains routes = new RouteChains(site);
        IntUnaryOperator port =
                end -> site.floorplan.lattice().portAt(graph.outlet(end).slot());
        for (LightPath path : LightPath.all(graph)) {
            Span span = lowering.owner(graph, path.source()).span();
            routes.requireReachable(span, port.applyAsInt(path.source()), port.applyAsInt(path.sink()));
        }
    }
}

package org.meshc.compiler.place;

import java.util.List;
import java.util.Optional;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.assign.Cycles;
import org.meshc.compiler.place.assign.Fabric;
import org.meshc.compiler.place.assign.Search;
import org.meshc.compiler.place.graph.Merger;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.trim.ResponseCheck;
import org.meshc.compiler.place.trim.Trim;
import org.meshc.compiler.place.trim.Trimmer;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Log;

/** The general placer. It lowers subcircuits to one graph, and then rounds, assigns, routes, trims and checks it. */
final class NetlistPlacer {
    /** More mixers than this are refused, since planning the search takes a time that grows with their square. */
    static final int MAX_MIXERS = 1_000;

    /** Far above rounding, even in a ring of high finesse, and far below any mistake. */
    private static final double MAX_ERROR = 1e-6;

    private NetlistPlacer() {}

    /** The refusal, having changed nothing, if they do not fit. */
    static Optional<CompileError> tryToPlace(Site site, List<Subcircuit> subcircuits, Log log) {
        try {
            place(site, subcircuits, log);
            return Optional.empty();
        } catch (CompileError refusal) {
            return Optional.of(refusal);
        }
    }

    private static void place(Site site, List<Subcircuit> subcircuits, Log log) {
        // What only carries light keeps no lengths, so like a plain route it may pass a cell that splits.
        boolean leaky = subcircuits.stream()
                .allMatch(each -> each.isCarrier()
                        && each.nodes(Schematic.PinnedCell.class).findAny().isEmpty()
                        && each.stages().noneMatch(Stage.Delays.class::isInstance));
        Fabric fabric = new Fabric(site.floorplan, leaky);
        Refusals refusals = new Refusals(site, fabric, subcircuits);
        refusals.requirePorts();
        Lowering.Lowered lowered = Lowering.lower(site, subcircuits);
        refusals.requireAtMost(lowered.graph(), MAX_MIXERS);
        Cycles.Rounded rounded = refusals.rounded(lowered.graph());
        Merger merger = Merger.of(rounded.graph());
        MixerGraph graph = merger.merged();
        refusals.requireCells(graph);
        refusals.requireRings(graph);
        Trimmer trimmer = new Trimmer(site.floorplan);
        refusals.requireParity(lowered, graph, trimmer::canTrim);
        Search.Outcome outcome = Search.run(fabric, graph, trimmer::canTrim);
        if (!outcome.isPlaced()) {
            throw refusals.explain(lowered, outcome);
        }
        graph.extents()
                .forEach(extent -> refusals.judge(extent, outcome.furthest()).ifPresent(log::report));
        Trim trim = trimmer.trim(outcome.furthest());
        double error = ResponseCheck.error(site.floorplan, merger, trim, fabric.isRegular());
        if (!(error <= MAX_ERROR)) {
            refusals.requireNoLeak(trim.embedding());
            refusals.requireResolvedPhases(trim.embedding(), graph.joint(0).wavelength(), error);
            throw new IllegalStateException("the placed circuit differs from the written one by " + error);
        }
        new NetlistWriter(site, lowered, trim).write();
        site.recordSearch(
                outcome.isExhaustive(),
                new LengthChanges(site.floorplan.lattice(), merger, trim.embedding()).of(rounded.cycles()));
    }
}

package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.Schematic;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.elm.AnnealingCache;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Role;

/**
 * Finds cells for all that a circuit on a chip has written. Those with the least freedom go first: unitaries on their own
 * meshes, then all netlists and routes together, then each learning pipeline on what is left. The result depends on the
 * design alone.
 */
final class Placer {
    private Placer() {}

    /** The placement, or else an error in the log. */
    static Optional<Placement> place(
            CircuitDesign design, Schematic schematic, OtherStates others, AnnealingCache searches, Log log) {
        if (schematic.nodes().isEmpty() && design.pinned().layout().cellsWith(Role.UNUSED).length == 0) {
            return Optional.of(Placement.of(design.pinned(), design.unitaries()));
        }
        try {
            List<Subcircuit> all = Subcircuit.all(schematic);
            List<Chain> pipelines = all.stream()
                    .filter(Subcircuit::isPipeline)
                    .map(Placer::pipeline)
                    .toList();
            Site site = new Site(schematic, design.pinned(), others);
            UnitaryChains unitaries = new UnitaryChains(site, all);
            List<Subcircuit> rest = unitaries.placeOnMeshes();
            rest.removeIf(each -> each.isPipeline() || each.isUnusedPort());
            Map<Boolean, List<Subcircuit>> byShared = rest.stream()
                    .collect(Collectors.partitioningBy(each ->
                            !others.netlists().isEmpty() && others.netlists().contains(each.netlist())));
            Stream.of(true, false)
                    .map(byShared::get)
                    .filter(some -> !some.isEmpty())
                    .forEach(some -> placeTogether(site, some, log));
            pipelines.forEach(chain -> PipelineChain.place(site, chain, searches));
            all.stream().filter(Subcircuit::isUnusedPort).forEach(site::connectUnused);
            Stream<UnitaryTarget> targets = Stream.concat(design.unitaries().stream(), unitaries.targets());
            return Optional.of(site.placement(all, targets.toList()));
        } catch (CompileError error) {
            error.diagnostic().ifPresent(log::report);
            return Optional.empty();
        }
    }

    /**
     * Plain routes between named ports are searched with the netlists if there are any. Negotiation packs them tighter, so
     * it takes them where they are alone, and takes them first where that search fails.
     */
    private static void placeTogether(Site site, List<Subcircuit> subcircuits, Log log) {
        List<Subcircuit> routes =
                subcircuits.stream().filter(RouteChains::isPlainRoute).toList();
        List<Subcircuit> netlists = new ArrayList<>(subcircuits);
        netlists.removeIf(RouteChains::isPlainRoute);
        if (netlists.isEmpty()) {
            new RouteChains(site).place(routes);
            return;
        }
        try {
            NetlistPlacer.place(site, subcircuits, log);
        } catch (CompileError together) {
            if (routes.isEmpty()) {
                throw together;
            }
            new RouteChains(site).place(routes);
            try {
                NetlistPlacer.place(site, netlists, log);
            } catch (CompileError apart) {
                throw together;
            }
        }
    }

    /** An equal splitter or none, and then an encoder, a random region, or any number of both in alternation. */
    private static Chain pipeline(Subcircuit subcircuit) {
        Chain chain = subcircuit.asChain().orElse(null);
        if (chain == null || (chain.from().isEmpty() && chain.sources().size() != 1)) {
            String message =
                    "an encoder or a random region must be in one chain of stages, each feeding all the inputs of the next";
            String help = "on a chip, write: one laser or the chip's ports -> stages -> the chip's ports or detectors";
            throw new CompileError(CircuitCode.BRANCHING_STAGES, subcircuit.span(), message, help);
        }
        List<Stage> stages = chain.stages().stream().map(Located::value).toList();
        boolean split = stages.get(0) instanceof Stage.Splitter splitter && splitter.isEqual();
        List<Stage> layers = stages.subList(split ? 1 : 0, stages.size());
        for (int at = 0; at < layers.size() && layers.size() > 1; at += 2) {
            if (at + 1 == layers.size()
                    || !(layers.get(at) instanceof Stage.Encoder && layers.get(at + 1) instanceof Stage.RandomRegion)) {
                String message = "these stages cannot be placed on a chip as one chain";
                String help = "a learning pipeline is splitter(n) -> encoder -> random, with no other stage";
                throw PlacementCode.UNPLACEABLE_CHAIN.error(chain.span(), message, help);
            }
        }
        return chain;
    }
}

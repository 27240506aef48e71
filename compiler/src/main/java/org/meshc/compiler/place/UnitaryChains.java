package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.unitary.Refusal;
import org.meshc.compiler.place.unitary.UnitaryPlacer;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.text.Wording;

/**
 * The chains that are one unitary each. On a Clements or Reck mesh the decomposition gives every cell with no search, at
 * any size and whatever the paths' lengths, so those are placed here. Any other is left to the general placer.
 */
final class UnitaryChains {
    private record Block(UnitaryMatrix matrix, List<Integer> from, List<Integer> to, double wavelength, Span span) {}

    private record Lone(Subcircuit subcircuit, Chain chain, UnitaryMatrix matrix) {}

    private final Site site;
    private final List<Subcircuit> all;
    private final List<Lone> unitaries = new ArrayList<>();

    UnitaryChains(Site site, List<Subcircuit> all) {
        this.site = site;
        this.all = all;
        all.forEach(subcircuit -> subcircuit.asChain().ifPresent(chain -> {
            if (chain.stages().size() == 1 && chain.stages().get(0).value() instanceof Stage.Unitary stage) {
                unitaries.add(new Lone(subcircuit, chain, UnitaryMatrix.of(stage, chain.span())));
            }
        }));
    }

    /** Gives the subcircuits that are left. */
    List<Subcircuit> placeOnMeshes() {
        List<Integer> spare = new ArrayList<>(site.floorplan.sparePorts());
        List<Optional<Block>> blocks =
                unitaries.stream().map(lone -> block(lone, spare)).toList();
        // Neighbours on one mesh share the cells between them, so they are placed as one matrix if they can be.
        boolean together = blocks.size() > 1
                && blocks.stream().allMatch(Optional::isPresent)
                && tryToPlace(
                        site, joined(blocks.stream().flatMap(Optional::stream).toList()));
        List<Subcircuit> left = new ArrayList<>(all);
        for (int index = 0; index < blocks.size(); index++) {
            Lone lone = unitaries.get(index);
            blocks.get(index)
                    .filter(block -> together || tryToPlace(site, block))
                    .ifPresent(block -> {
                        site.connect(lone.chain(), block.from(), block.to());
                        left.remove(lone.subcircuit());
                    });
        }
        return left;
    }

    /** What each is meant to be, once all have their ports. */
    List<UnitaryTarget> targets() {
        Wiring wiring = site.floorplan.chip().wiring();
        Function<List<Integer>, List<Terminal>> inside = nodes -> nodes.stream()
                .map(node -> wiring.terminal(SignalFlow.arrivingAt(wiring, site.port(node))))
                .toList();
        return unitaries.stream()
                .map(lone -> lone.matrix()
                        .between(
                                inside.apply(lone.chain().sources()),
                                inside.apply(lone.chain().sinks()),
                                site.wavelength(lone.chain())))
                .toList();
    }

    /** Ports that are not named are the first spare ones, or those straight across a mesh. It takes them off the list. */
    private Optional<Block> block(Lone lone, List<Integer> spare) {
        Chain chain = lone.chain();
        List<Integer> from = !chain.from().isEmpty()
                ? chain.from()
                : chain.to().isEmpty()
                        ? spare.stream().limit(chain.sources().size()).toList()
                        : UnitaryPlacer.across(site.floorplan, chain.to());
        if (from.size() < chain.sources().size() || (chain.from().isEmpty() && !spare.containsAll(from))) {
            return Optional.empty();
        }
        List<Integer> to = chain.to().isEmpty() ? UnitaryPlacer.across(site.floorplan, from) : chain.to();
        if (chain.to().isEmpty() && (!spare.containsAll(to) || !Collections.disjoint(from, to))) {
            return Optional.empty();
        }
        spare.removeAll(from);
        spare.removeAll(to);
        return Optional.of(new Block(lone.matrix(), from, to, site.wavelength(chain), chain.span()));
    }

    private static Block joined(List<Block> blocks) {
        List<Integer> from =
                blocks.stream().flatMap(block -> block.from().stream()).toList();
        List<Integer> to = blocks.stream().flatMap(block -> block.to().stream()).toList();
        ZMatrixRMaj whole = new ZMatrixRMaj(from.size(), from.size());
        for (Block block : blocks) {
            int first = from.indexOf(block.from().get(0));
            int size = block.from().size();
            CommonOps_ZDRM.extract(block.matrix().nearest(), 0, size, 0, size, whole, first, first);
        }
        return new Block(
                new UnitaryMatrix(whole, 0),
                from,
                to,
                blocks.get(0).wavelength(),
                blocks.get(0).span());
    }

    /** Returns false, having changed nothing, if the ports are not those of one mesh. */
    private static boolean tryToPlace(Site site, Block block) {
        Optional<Refusal> refusal = UnitaryPlacer.place(
                site.floorplan, block.matrix().nearest(), block.from(), block.to(), block.wavelength());
        if (refusal.isPresent() && refusal.get() instanceof Refusal.Obstructed obstructed) {
            throw new CompileError(
                    PlacementCode.UNITARY_OBSTRUCTED,
                    block.span(),
                    "this matrix needs " + Wording.numbered("cell", obstructed.cells())
                            + ", which the compiler may not set",
                    "dead cells and cells that the program sets cannot be part of a unitary");
        }
        if (refusal.equals(Optional.of(new Refusal.LacksShifters()))) {
            throw new CompileError(
                    PlacementCode.NO_UNITARY_MESH,
                    block.span(),
                    "this mesh has too few shifters to give the matrix its phases",
                    "it needs a shifter that is not set on every input, output and idle edge slot");
        }
        return refusal.isEmpty();
    }
}

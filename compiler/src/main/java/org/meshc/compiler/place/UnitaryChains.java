package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.place.unitary.UnitaryPlacer;
import org.meshc.compiler.place.unitary.UnitaryRefusal;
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
    private record UnitaryChain(Subcircuit subcircuit, Chain chain, UnitaryMatrix matrix) {}

    private record MeshPorts(List<Integer> from, List<Integer> to) {}

    private final Site site;
    private final List<Subcircuit> all;
    private final List<UnitaryChain> unitaries = new ArrayList<>();

    UnitaryChains(Site site, List<Subcircuit> all) {
        this.site = site;
        this.all = all;
        all.forEach(subcircuit -> subcircuit.asChain().ifPresent(chain -> {
            if (chain.stages().size() == 1 && chain.stages().get(0).value() instanceof Stage.Unitary stage) {
                unitaries.add(new UnitaryChain(subcircuit, chain, UnitaryMatrix.of(stage, chain.span())));
            }
        }));
    }

    /** Returns a new list of the subcircuits that are left. */
    List<Subcircuit> placeOnMeshes() {
        List<Integer> spare = new ArrayList<>(site.floorplan.sparePorts());
        Map<Integer, MeshPorts> ports = new TreeMap<>();
        IntStream.range(0, unitaries.size())
                .forEach(at -> choosePorts(unitaries.get(at).chain, spare).ifPresent(chosen -> ports.put(at, chosen)));
        // Neighbours on one mesh share the cells between them, so they are placed as one matrix if they can be.
        boolean together =
                ports.size() > 1 && ports.size() == unitaries.size() && tryToPlace(unitaries, ports.values());
        List<Subcircuit> left = new ArrayList<>(all);
        ports.forEach((at, own) -> {
            UnitaryChain unitary = unitaries.get(at);
            if (together || tryToPlace(List.of(unitary), List.of(own))) {
                site.connect(unitary.chain, own.from, own.to);
                left.remove(unitary.subcircuit);
            }
        });
        return left;
    }

    /** What each is meant to be, once all have their ports. */
    Stream<UnitaryTarget> targets() {
        return unitaries.stream()
                .map(each -> each.matrix.between(
                        inside(each.chain.sources()),
                        inside(each.chain.sinks()),
                        site.wavelength(each.chain.sources())));
    }

    private List<Terminal> inside(List<Integer> nodes) {
        Wiring wiring = site.floorplan.chip().wiring();
        return nodes.stream()
                .map(node -> wiring.terminal(SignalFlow.arrivingAt(wiring, site.port(node))))
                .toList();
    }

    /** Ports that are not named are the first spare ones, or those straight across a mesh. It takes them off the list. */
    private Optional<MeshPorts> choosePorts(Chain chain, List<Integer> spare) {
        List<Integer> from = chain.from();
        if (from.isEmpty()) {
            from = chain.to().isEmpty()
                    ? spare.stream().limit(chain.sources().size()).toList()
                    : UnitaryPlacer.across(site.floorplan, chain.to());
            if (from.size() < chain.sources().size() || !spare.containsAll(from)) {
                return Optional.empty();
            }
        }
        List<Integer> to = chain.to().isEmpty() ? UnitaryPlacer.across(site.floorplan, from) : chain.to();
        if (chain.to().isEmpty() && (!spare.containsAll(to) || !Collections.disjoint(from, to))) {
            return Optional.empty();
        }
        spare.removeAll(from);
        spare.removeAll(to);
        return Optional.of(new MeshPorts(from, to));
    }

    /** Places them as one block-diagonal matrix. Returns false, having changed nothing, if the ports are not one mesh's. */
    private boolean tryToPlace(List<UnitaryChain> blocks, Collection<MeshPorts> ports) {
        List<Integer> from = ports.stream().flatMap(each -> each.from.stream()).toList();
        List<Integer> to = ports.stream().flatMap(each -> each.to.stream()).toList();
        ZMatrixRMaj whole = new ZMatrixRMaj(from.size(), from.size());
        int first = 0;
        for (UnitaryChain block : blocks) {
            int size = block.matrix.nearest().numRows;
            CommonOps_ZDRM.extract(block.matrix.nearest(), 0, size, 0, size, whole, first, first);
            first += size;
        }
        Chain chain = blocks.get(0).chain;
        UnitaryRefusal refusal = UnitaryPlacer.place(site.floorplan, whole, from, to, site.wavelength(chain.sources()))
                .orElse(null);
        if (refusal instanceof UnitaryRefusal.Obstructed obstructed) {
            String message = "this matrix needs " + Wording.numbered("cell", obstructed.cells())
                    + ", which the compiler may not set";
            String help = "dead cells and cells that the program sets cannot be part of a unitary";
            throw PlacementCode.UNITARY_OBSTRUCTED.error(chain.span(), message, help);
        }
        if (refusal instanceof UnitaryRefusal.LacksShifters) {
            String message = "this mesh has too few shifters to give the matrix its phases";
            String help = "every input, output and idle edge slot needs a shifter that the program does not set";
            throw PlacementCode.NO_UNITARY_MESH.error(chain.span(), message, help);
        }
        return refusal == null;
    }
}

package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Periodicity;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MixerGraph;

/**
 * Finds named outlets that no placement can serve. All ways between two places have the same length modulo the lattice's
 * period, which on a hexagonal one is their parity. The paths to a bus must differ as is written, so its ports must have
 * the right remainders. Some lattices also fall into networks that never meet, and one port feeds only one of them.
 */
public final class PortParity {
    /**
     * Paths that cannot all be made.
     *
     * @param odd those that disagree with the rest
     * @param rest the largest set that agree with each other
     */
    public record ParityConflict(List<Way> odd, List<Way> rest) {}

    /**
     * A path between two ends of the graph.
     *
     * @param written its length in cells
     * @param offered a length that the chip's ways have, modulo the period. At an end that is not named it counts from
     *     an arbitrary origin
     * @param network which of the chip's sets of ways that never meet it lies in
     */
    public record Way(int source, int sink, double written, double offered, int network) {}

    private PortParity() {}

    public static Optional<ParityConflict> find(MixerGraph graph, Fabric fabric, Periodicity periodicity) {
        Map<Integer, List<Way>> byChosenPort = new LinkedHashMap<>();
        Map<List<Integer>, List<Way>> buses = new LinkedHashMap<>();
        for (LightPath path : LightPath.all(graph)) {
            int first = graph.outlet(path.source()).slot();
            int entry = graph.outlet(path.sink()).slot();
            int last = entry < 0 ? Lattice.OPEN : fabric.lattice.mate(entry);
            if (Math.max(first, last) < 0
                    || (Math.min(first, last) >= 0 && periodicity.origin(first) != periodicity.origin(last))) {
                continue;
            }
            double offered =
                    (last < 0 ? 0 : periodicity.potential(last)) - (first < 0 ? 0 : periodicity.potential(first));
            int network = periodicity.origin(Math.max(first, last));
            Way way = new Way(path.source(), path.sink(), path.length(graph), offered, network);
            if (first < 0 || entry < 0) {
                byChosenPort
                        .computeIfAbsent(first < 0 ? -path.source() : path.sink(), unused -> new ArrayList<>())
                        .add(way);
            }
            if (fabric.isDiscrete() && path.keepsLength(graph)) {
                // Paths are comparable if they have the same offsets, and their potentials the same origin.
                List<Integer> key = List.of(
                        first < 0 ? -1 - path.source() : graph.group(path.source()),
                        last < 0 ? -1 - path.sink() : graph.group(path.sink()),
                        graph.sign(path.source()),
                        graph.sign(path.sink()),
                        way.network());
                buses.computeIfAbsent(key, unused -> new ArrayList<>()).add(way);
            }
        }
        BiPredicate<Way, Way> inStep = (one, other) -> Fabric.isMultiple(
                one.offered() - one.written() - other.offered() + other.written(), periodicity.period);
        List<ParityConflict> splits = new ArrayList<>();
        byChosenPort.values().forEach(ways -> splits.add(split(ways, (one, other) -> one.network == other.network)));
        buses.values().forEach(ways -> splits.add(split(ways, inStep)));
        return splits.stream().filter(conflict -> !conflict.odd.isEmpty()).findFirst();
    }

    private static ParityConflict split(List<Way> ways, BiPredicate<Way, Way> agree) {
        List<Way> rest = List.of();
        for (Way one : ways) {
            List<Way> agreeing =
                    ways.stream().filter(other -> agree.test(one, other)).toList();
            rest = agreeing.size() > rest.size() ? agreeing : rest;
        }
        return new ParityConflict(
                ways.stream().filter(Predicate.not(rest::contains)).toList(), rest);
    }
}

package org.meshc.runtime.lab.calibrate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * Two paths that part and meet again. Each lists its waves, from the one that they share at the start to the one where
 * they meet.
 *
 * @param windings for each part with a heater, how many more times the one path passes it than the other. Zeros are left
 *     out, and the paths are in the order that makes the first positive
 */
record Interferometer(List<Integer> one, List<Integer> other, Map<Integer, Integer> windings) {
    private static final int MAX_PATHS = 2000;
    private static final int MAX_FOUND = 10;

    /** The shortest few that start with this wave, by breadth-first search. */
    static List<Interferometer> from(Rig rig, int wave) {
        List<Interferometer> found = new ArrayList<>();
        Map<Integer, List<List<Integer>>> byEnd = new HashMap<>();
        Queue<List<Integer>> pending =
                new ArrayDeque<>(rig.flow.next(wave).count() < 2 ? List.of() : List.of(List.of(wave)));
        for (int paths = 0; paths < MAX_PATHS && found.size() < MAX_FOUND && !pending.isEmpty(); paths++) {
            List<Integer> path = pending.remove();
            int end = path.get(path.size() - 1);
            List<List<Integer>> earlier = byEnd.computeIfAbsent(end, unseen -> new ArrayList<>());
            earlier.stream()
                    .filter(each -> areApart(each, path))
                    .forEach(each -> found.add(of(each, path, rig.wiring())));
            earlier.add(path);
            for (int next :
                    rig.flow.next(end).filter(each -> !path.contains(each)).toArray()) {
                pending.add(Stream.concat(path.stream(), Stream.of(next)).toList());
            }
        }
        return found;
    }

    private static boolean areApart(List<Integer> one, List<Integer> other) {
        return Collections.disjoint(one.subList(1, one.size() - 1), other.subList(1, other.size() - 1));
    }

    private static Interferometer of(List<Integer> first, List<Integer> second, Wiring wiring) {
        Map<Integer, Integer> windings = new TreeMap<>();
        first.stream().skip(1).forEach(wave -> windings.merge(wiring.partOf(wave), 1, Integer::sum));
        second.stream().skip(1).forEach(wave -> windings.merge(wiring.partOf(wave), -1, Integer::sum));
        windings.entrySet().removeIf(entry -> entry.getValue() == 0 || entry.getKey() >= wiring.tunableParts());
        boolean isReversed = windings.values().stream().findFirst().orElse(0) < 0;
        windings.replaceAll((part, winding) -> isReversed ? -winding : winding);
        return new Interferometer(isReversed ? second : first, isReversed ? first : second, windings);
    }
}

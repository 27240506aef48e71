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
import org.meshc.runtime.circuit.solve.SignalFlow;

/**
 * Two paths that part and meet again: an interferometer. Each lists its waves, from the one that they share at the
 * start to the one where they meet.
 */
record Interferometer(List<Integer> one, List<Integer> other) {
    private static final int MAX_PATHS = 2000;
    private static final int MAX_DIAMONDS = 10;

    /** The shortest few that start with this wave. */
    static List<Interferometer> from(SignalFlow flow, int wave) {
        if (flow.next(wave).count() < 2) {
            return List.of();
        }
        List<Interferometer> found = new ArrayList<>();
        Map<Integer, List<List<Integer>>> byEnd = new HashMap<>();
        Queue<List<Integer>> pending = new ArrayDeque<>(List.of(List.of(wave)));
        for (int paths = 0; paths < MAX_PATHS && found.size() < MAX_DIAMONDS && !pending.isEmpty(); paths++) {
            List<Integer> path = pending.remove();
            int end = path.get(path.size() - 1);
            List<List<Integer>> rivals = byEnd.computeIfAbsent(end, unseen -> new ArrayList<>());
            rivals.stream()
                    .filter(rival -> areApart(rival, path))
                    .forEach(rival -> found.add(new Interferometer(rival, path)));
            rivals.add(path);
            for (int next : flow.next(end).toArray()) {
                if (!path.contains(next)) {
                    pending.add(Stream.concat(path.stream(), Stream.of(next)).toList());
                }
            }
        }
        return found;
    }

    private static boolean areApart(List<Integer> one, List<Integer> other) {
        return Collections.disjoint(one.subList(1, one.size() - 1), other.subList(1, other.size() - 1));
    }

    /** For each part with a heater, how many more times the one path passes it than the other. Zeros are left out. */
    Map<Integer, Integer> windings(Wiring wiring) {
        Map<Integer, Integer> windings = new TreeMap<>();
        one.stream().skip(1).forEach(wave -> windings.merge(wiring.partOf(wave), 1, Integer::sum));
        other.stream().skip(1).forEach(wave -> windings.merge(wiring.partOf(wave), -1, Integer::sum));
        windings.entrySet().removeIf(entry -> entry.getValue() == 0 || entry.getKey() >= wiring.tunableParts());
        return windings;
    }

    /** The same diamond, turned so that its first winding is positive. */
    Interferometer upright(Wiring wiring) {
        return windings(wiring).values().stream().findFirst().orElse(0) < 0
                ? new Interferometer(/* one= */ other, /* other= */ one)
                : this;
    }
}

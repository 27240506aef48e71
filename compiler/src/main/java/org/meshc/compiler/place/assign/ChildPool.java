package org.meshc.compiler.place.assign;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/** The best-ranked children of one level of a beam, up to a capacity. A child that was offered before is ignored. */
final class ChildPool {

    static final Comparator<PartialPlacement> BY_RANK = Comparator.comparingDouble(partial -> partial.rank);

    /** What a cell in use adds to a rank. Compact placements leave more room for what follows. */
    private static final double CROWDING = 0.02;

    /** The objective to beat, which may be infinite. */
    final double incumbent;

    /** How many distinct children have had a bound below it. */
    int offered;

    private final Expansion expansion;
    private final BeamSearch.Ranking ranking;
    private final int capacity;
    private final Queue<PartialPlacement> worstFirst = new PriorityQueue<>(BY_RANK.reversed());
    private final Set<Long> hashes = new HashSet<>();

    ChildPool(Expansion expansion, BeamSearch.Ranking ranking, int capacity, double incumbent) {
        this.expansion = expansion;
        this.ranking = ranking;
        this.capacity = capacity;
        this.incumbent = incumbent;
    }

    boolean hasIncumbent() {
        return incumbent < DistanceMap.FAR;
    }

    /** A compact ranking needs no bound. */
    void offer(PartialPlacement child) {
        offer(child, ranking.isCompact() ? 0 : expansion.bound.of(child));
    }

    /** Takes over a child, if its bound is below the incumbent. */
    void offer(PartialPlacement child, double bound) {
        if (!(bound < incumbent) || !hashes.add(child.hash)) {
            return;
        }
        offered++;
        child.bound = bound;
        child.rankNoise = 0.8 * child.rankNoise + ranking.noise() * expansion.grid.random.nextDouble();
        rank(child);
        if (worstFirst.size() == capacity) {
            if (child.rank >= worstFirst.element().rank) {
                return;
            }
            worstFirst.remove();
        }
        worstFirst.add(child);
        expansion.grid.steps += 10 + child.slots.length / 8;
    }

    /** Overwrites a placement's rank. */
    void rank(PartialPlacement partial) {
        double loss = ranking.padding() == 0 ? partial.bound : expansion.bound.estimate(partial, ranking.padding());
        partial.rank = (ranking.isCompact() ? partial.hops : loss + CROWDING * partial.hops) + partial.rankNoise;
    }

    boolean hasOverflowed() {
        return offered > capacity;
    }

    List<PartialPlacement> bestFirst() {
        return worstFirst.stream().sorted(BY_RANK).toList();
    }
}

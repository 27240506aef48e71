package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.MixerGraph;

/**
 * Beam search along an itinerary: after each step, only the drafts with the best bounds go on. If none was ever dropped,
 * the search was exhaustive.
 */
final class Beam {
    /** What a cell in use adds to a draft's rank. Compact drafts leave more room for what follows. */
    private static final double CROWDING = 0.02;

    /** How many drafts wait for each that goes on, in case those before them come to nothing. */
    private static final int RESERVE = 6;

    /** Once its steps are spent, a beam still tries this many drafts at each step, so that one which is nearly done can finish. */
    private static final int LAST_TRIES = 2;

    private static final Comparator<PartialPlacement> BY_RANK = Comparator.comparingDouble(draft -> draft.rank);

    /**
     * The best complete draft below the incumbent, if any was found, and whether there can be no better.
     *
     * @param furthest a draft of the last step that had any
     */
    record Result(Optional<PartialPlacement> best, boolean isExhaustive, PartialPlacement furthest) {}

    private final Board board;
    private final MixerGraph graph;
    private final LossBound bound;
    private final TreeBound trees;
    private final Expansion expansion;
    private final Predicate<Embedding> canTrim;
    private final SplittableRandom random;
    private final int[] withFreeShifters;
    private boolean exhaustive;
    private PartialPlacement furthest;

    /** The joints of the itinerary in hand. */
    private int[] order = {};

    Beam(Board board, MixerGraph graph, LossBound bound, Predicate<Embedding> canTrim, SplittableRandom random) {
        this.board = board;
        this.graph = graph;
        this.bound = bound;
        this.canTrim = canTrim;
        this.random = random;
        this.furthest = new PartialPlacement(graph);
        this.trees = new TreeBound(board, graph);
        this.expansion = new Expansion(board, graph, bound, trees.kinds, random);
        this.withFreeShifters = IntStream.range(0, graph.joints().size())
                .filter(joint -> !graph.joint(joint).label().freeShifters().isEmpty())
                .toArray();
    }

    /**
     * How a beam ranks its drafts.
     *
     * @param noise how much chance goes into each step's ranks, in cells
     * @param padding as {@link LossBound#estimate} takes it
     * @param compact whether only the cells in use count, and not the loss
     */
    record Style(int width, double noise, double padding, boolean compact) {
        int room() {
            return RESERVE * (width + 2);
        }
    }

    /** Gives up at a count of steps. */
    Result search(PartialPlacement start, List<List<Move>> itinerary, Style style, double incumbent, long limit) {
        List<PartialPlacement> ranked = new ArrayList<>(advance(List.of(start), itinerary, style, incumbent, limit));
        ranked.sort(Comparator.comparingDouble(draft -> draft.bound + Fabric.ROUNDING * draft.hops));
        for (PartialPlacement draft : ranked) {
            board.load(graph, draft);
            if (hasHeaters(draft) && trims(draft)) {
                return new Result(Optional.of(draft), exhaustive, draft);
            }
        }
        return new Result(Optional.empty(), exhaustive, furthest);
    }

    /** The drafts that got through every step, best first. */
    List<PartialPlacement> advance(
            List<PartialPlacement> starts, List<List<Move>> itinerary, Style style, double incumbent, long limit) {
        exhaustive = true;
        order = itinerary.stream()
                .flatMap(List::stream)
                .mapToInt(Move::joint)
                .filter(joint -> joint != Move.NONE)
                .toArray();
        List<PartialPlacement> pool = starts;
        furthest = starts.get(0);
        List<Integer> closing = new ArrayList<>();
        for (List<Move> step : itinerary) {
            pool = new Level(step, style, incumbent).from(pool, closing, limit);
            if (pool.isEmpty()) {
                furthest.stuckAt = step.get(step.size() - 1).joint();
                break;
            }
            furthest = pool.get(0);
            step.stream().filter(move -> move.kind() == Move.Kind.EXACT).forEach(move -> closing.add(move.joint()));
        }
        return pool;
    }

    /** The best of the drafts that a source hands over, as many as a beam has room for. */
    List<PartialPlacement> select(Consumer<Consumer<PartialPlacement>> source, Style style, double incumbent) {
        Level level = new Level(List.of(), style, incumbent);
        level.room = 8 * style.room();
        board.clear();
        bound.refresh();
        source.accept(draft -> {
            draft.bound = bound.of(draft);
            if (draft.bound < incumbent) {
                level.keep(draft);
            }
        });
        return level.children.stream().sorted(BY_RANK).toList();
    }

    private boolean hasHeaters(PartialPlacement draft) {
        return Arrays.stream(withFreeShifters)
                .allMatch(joint -> !draft.isRouted(joint)
                        || (graph.isBranch(joint)
                                ? draft.embedding(graph).ownParts(joint).anyMatch(part -> board.fabric.heated[part])
                                : board.hasOwnHeater(draft.walks[joint])));
    }

    private boolean trims(PartialPlacement draft) {
        board.steps += 30L * (draft.hops + draft.walks.length);
        return canTrim.test(draft.embedding(graph));
    }

    /** The children of one step. */
    private final class Level {
        private final List<Move> step;
        private final int width;
        private final Style style;
        private final double incumbent;
        private final Queue<PartialPlacement> children = new PriorityQueue<>(BY_RANK.reversed());
        private final Set<Long> seen = new HashSet<>();
        private int room;

        Level(List<Move> step, Style style, double incumbent) {
            this.step = step;
            this.width = style.width();
            this.style = style;
            this.incumbent = incumbent;
        }

        List<PartialPlacement> from(List<PartialPlacement> parents, List<Integer> closing, long limit) {
            boolean seeds = step.get(0).kind() == Move.Kind.SEED;
            room = style.room() * (seeds && parents.size() == 1 ? 8 : 1);
            int brood = isBus()
                    ? 1 + width / 4
                    : Math.max(
                            3 + (int) Math.sqrt(width),
                            room / Math.max(1, Math.min(width, parents.size())) / (seeds ? 1 : 2));
            Queue<PartialPlacement> waiting = new PriorityQueue<>(BY_RANK);
            waiting.addAll(parents);
            int fertile = 0;
            while (!waiting.isEmpty()
                    && fertile < width
                    && (board.steps < limit || (fertile == 0 && parents.size() - waiting.size() < LAST_TRIES))) {
                PartialPlacement parent = waiting.remove();
                board.load(graph, parent);
                if (!style.compact() && rebound(parent) && !waiting.isEmpty() && parent.rank > waiting.element().rank) {
                    waiting.add(parent);
                } else if (parent.bound < incumbent && isViable(parent, closing)) {
                    int before = seen.size();
                    exhaustive &= expansion.expand(parent, step, brood, incumbent, this::keep);
                    fertile += seen.size() > before ? 1 : 0;
                }
            }
            exhaustive &= waiting.isEmpty();
            return children.stream().sorted(BY_RANK).toList();
        }

        /** Bounds a draft again by what the board leaves it. Returns whether that made it worse, but not hopeless. */
        private boolean rebound(PartialPlacement draft) {
            double before = draft.bound;
            bound.refresh();
            trees.tighten(draft, order);
            draft.bound = bound.of(draft);
            draft.rank = rank(draft, draft.luck);
            return draft.bound > before + Fabric.ROUNDING && draft.bound < incumbent;
        }

        /** The ways to lay a bus are dear to find, and differ little in what they leave for the rest. */
        private boolean isBus() {
            return step.size() > 1
                    && step.stream()
                            .allMatch(move ->
                                    graph.isOutlet(graph.joint(move.joint()).other(move.start())));
        }

        /** A cycle with a heater of its own can always be trimmed. Only where one has none is the whole system solved. */
        private boolean isViable(PartialPlacement draft, List<Integer> closing) {
            return hasHeaters(draft)
                    && (closing.stream().allMatch(joint -> board.hasOwnHeater(draft.walks[joint])) || trims(draft));
        }

        private double rank(PartialPlacement draft, double luck) {
            if (style.compact()) {
                return draft.hops + luck;
            }
            return (style.padding() == 0 ? draft.bound : bound.estimate(draft, style.padding()))
                    + CROWDING * draft.hops
                    + luck;
        }

        private boolean keep(PartialPlacement child) {
            if (!seen.add(child.hash)) {
                return false;
            }
            double luck = 0.8 * child.luck + style.noise() * random.nextDouble();
            double rank = rank(child, luck);
            if (children.size() == room) {
                exhaustive = false;
                if (rank >= children.element().rank) {
                    return true;
                }
                children.remove();
            }
            PartialPlacement copy = new PartialPlacement(child);
            copy.luck = luck;
            copy.rank = rank;
            children.add(copy);
            board.steps += 10 + child.slots.length / 8;
            return true;
        }
    }
}

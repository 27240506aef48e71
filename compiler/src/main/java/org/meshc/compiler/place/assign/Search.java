package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;
import org.meshc.runtime.math.Seed;

/**
 * Looks for the placement of least loss. Beams of doubling width go over the whole graph, each bounded by the best
 * placement so far, and between them a large-neighbourhood search lays parts of that placement again. It ends when a beam
 * was exhaustive or the steps are spent, so the result depends on the graph and the chip alone.
 */
public final class Search {
    /** Placing is a function of the program, so it does not take the user's seed. */
    private static final Seed SEED = new Seed(0).split("placing");

    /** The steps that go into a better placement, for each joint and each root of the number of slots. */
    private static final long STEPS = 22_000;

    /** How much longer it goes on while it has no placement at all. */
    private static final int PATIENCE = 16;

    /** The same in a window, once another has a placement. */
    private static final double RIVAL_PATIENCE = 0.25;

    /** It goes on for at least this long after each improvement, and for as long again as that took. */
    private static final long MIN_STEPS = 4_000_000;

    private static final long MAX_STEPS = 1_500_000_000;
    private static final int WIDEST = 1 << 14;
    private static final double[] NOISES = {0.05, 0.5, 0.05, 2};
    private static final double[] PADDINGS = {2, 1, 0, 4, 1};

    /**
     * What came of it.
     *
     * @param furthest the best placement, or with none the attempt that got furthest
     * @param stuckAt the joint for which that attempt found no walk
     * @param isExhaustive whether there is no better placement, or with none found, none at all
     */
    public record Outcome(boolean isPlaced, Embedding furthest, OptionalInt stuckAt, boolean isExhaustive) {}

    /** One way of starting a beam, and how far it has been taken. */
    private static final class Strategy {
        int width = 1;
        int passes;
        long spent;

        /** While nothing has been placed, the best bounds are evidently traps, so chance counts for more and more. */
        Beam.Style style(boolean isPlaced) {
            double noise = NOISES[passes % NOISES.length];
            return new Beam.Style(
                    width, isPlaced ? noise : Math.max(noise, passes), PADDINGS[passes % PADDINGS.length], false);
        }
    }

    private final MixerGraph graph;
    private final List<Integer> all;
    private final Optional<Core> core;
    private final Board board;
    private final LossBound bound;
    private final Beam beam;
    private final Neighbourhoods neighbourhoods;
    private final boolean[] tied;
    private final SplittableRandom random = SEED.split(0).stream();
    private final long budget;
    private final double patience;
    private final double ceiling;
    private @Nullable PartialPlacement best;
    private PartialPlacement furthest;
    private long improvedAt;

    /**
     * @param patience how many budgets it may spend while it has no placement at all
     * @param ceiling the loss to beat
     */
    private Search(Fabric fabric, MixerGraph graph, Predicate<Embedding> canTrim, double patience, double ceiling) {
        this.ceiling = ceiling;
        this.patience = patience;
        this.graph = graph;
        furthest = new PartialPlacement(graph);
        board = new Board(fabric, graph);
        bound = new LossBound(board, graph);
        beam = new Beam(board, graph, bound, canTrim, random);
        tied = Retiming.onCycles(graph);
        all = IntStream.range(0, tied.length).boxed().toList();
        core = Core.of(board, graph, tied);
        neighbourhoods = new Neighbourhoods(fabric, graph, tied, random);
        budget = (long)
                Math.min(MAX_STEPS / 4.0, STEPS * (graph.joints().size() + 8) * Math.sqrt(fabric.usableSlots + 100));
    }

    /** Takes a test of whether the phases of a placement, whole or in part, can be set. */
    public static Outcome run(Fabric fabric, MixerGraph graph, Predicate<Embedding> canTrim) {
        List<BitSet> windows = SearchWindow.around(graph, fabric);
        PartialPlacement local = null;
        for (BitSet window : windows) {
            Search search = local == null
                    ? new Search(
                            fabric.within(window::get),
                            graph,
                            canTrim,
                            PATIENCE / (double) windows.size(),
                            Distances.FAR)
                    : new Search(fabric.within(window::get), graph, canTrim, RIVAL_PATIENCE, local.bound);
            search.widen();
            local = search.best == null ? local : search.best;
        }
        if (local != null) {
            return new Outcome(true, local.embedding(graph), OptionalInt.empty(), false);
        }
        Search search = new Search(fabric, graph, canTrim, PATIENCE, Distances.FAR);
        boolean exhaustive = search.widen();
        PartialPlacement draft = Objects.requireNonNullElse(search.best, search.furthest);
        return new Outcome(
                search.best != null,
                draft.embedding(graph),
                draft.stuckAt == Move.NONE ? OptionalInt.empty() : OptionalInt.of(draft.stuckAt),
                exhaustive);
    }

    private long limit() {
        return best == null
                ? (long) Math.min(MAX_STEPS, patience * budget)
                : Math.min(budget, improvedAt + Math.max(improvedAt, Math.max(MIN_STEPS, budget / 12)));
    }

    private double incumbent() {
        return (best == null ? ceiling : best.bound) - Fabric.ROUNDING;
    }

    /** Returns whether a beam was exhaustive. The strategy that has had less of the work goes next. */
    private boolean widen() {
        Strategy whole = new Strategy();
        Strategy copying = new Strategy();
        while (board.steps < limit()) {
            Strategy next = core.isPresent()
                            && copying.spent
                                    < whole.spent
                                            * Math.max(1, core.get().joints().size() / 6)
                    ? copying
                    : whole;
            long before = board.steps;
            long until = Math.min(limit() + limit() / 8, before + Math.max(budget / 4, before / 2));
            if (next == copying) {
                layCopies(core.orElseThrow(), next, until);
            } else if (layWhole(next, until)) {
                return true;
            }
            long spent = board.steps - before;
            improve(board.steps + spent);
            next.spent += spent;
            if ((next.passes++ % 2 == 1 || next.passes <= 4) && 2 * spent < limit() - board.steps) {
                next.width = Math.min(WIDEST, 2 * next.width);
            }
        }
        return false;
    }

    private void take(PartialPlacement draft) {
        improvedAt = draft.bound < incumbent() ? board.steps : improvedAt;
        best = draft;
    }

    private void note(Beam.Result result) {
        result.best().ifPresent(this::take);
        furthest = result.furthest().routed() >= furthest.routed() ? result.furthest() : furthest;
    }

    /** Returns whether the beam was exhaustive. */
    private boolean layWhole(Strategy strategy, long until) {
        PartialPlacement empty = new PartialPlacement(graph);
        Beam.Result result = beam.search(
                empty,
                itinerary(empty, all, strategy.passes % 3 == 2),
                strategy.style(best != null),
                incumbent(),
                until);
        note(result);
        return result.isExhaustive();
    }

    /**
     * Copies some compact cores, and that of the best placement, and tries to complete the copies one by one. Those with
     * the best bounds are too near the edge to be completed, so their order is largely chance.
     */
    private void layCopies(Core of, Strategy strategy, long until) {
        long before = board.steps;
        List<PartialPlacement> originals = new ArrayList<>();
        List<PartialPlacement> roots = of.roots(6 + strategy.width, random);
        if (!roots.isEmpty()) {
            board.clear();
            bound.refresh();
            Beam.Style compact = new Beam.Style(12 * strategy.width, 0.5, 0, true);
            beam
                    .advance(
                            roots,
                            itinerary(roots.get(0), of.joints(), strategy.passes > 0),
                            compact,
                            Expansion.UNBOUNDED,
                            until)
                    .stream()
                    .limit(2 + strategy.width)
                    .forEach(originals::add);
        }
        Optional.ofNullable(best).ifPresent(originals::add);
        double reach = Math.sqrt(of.joints().size());
        List<PartialPlacement> copies = beam.select(
                sink -> originals.forEach(original -> of.copy(original, sink)),
                new Beam.Style(strategy.width, 2 * reach, 0, false),
                incumbent());
        long end = Math.min(limit(), board.steps + 3 * (board.steps - before));
        for (PartialPlacement copy : copies) {
            if (board.steps < Math.min(end, limit()) && copy.bound < incumbent()) {
                double ceiling =
                        Math.min(incumbent(), copy.bound + reach * (0.5 + random.nextDouble() * (1 + strategy.passes)));
                note(beam.search(copy, itinerary(copy, all, true), new Beam.Style(1, 0.2, 0, false), ceiling, limit()));
            }
        }
    }

    /** Takes placements of equal loss too, so that it can cross a plateau. */
    private void improve(long until) {
        int wholes = 0;
        while (best != null && board.steps < Math.min(until, limit()) && wholes < 20) {
            Optional<PartialPlacement> ripped = neighbourhoods.ripUp(best);
            board.steps += 20L * tied.length;
            wholes = ripped.isEmpty() ? wholes + 1 : 0;
            if (ripped.isPresent()) {
                double equal = best.bound + Fabric.ROUNDING / 100;
                beam.search(
                                ripped.get(),
                                itinerary(ripped.get(), all, true),
                                new Beam.Style(1 << random.nextInt(4), 0.2, 0, false),
                                equal,
                                limit())
                        .best()
                        .ifPresent(this::take);
            }
        }
    }

    private List<List<Move>> itinerary(PartialPlacement start, List<Integer> joints, boolean shuffled) {
        List<Integer> order = shuffled
                ? Arrays.stream(new Seed(random.nextLong()).permutation(joints.size(), joints.size()))
                        .mapToObj(joints::get)
                        .toList()
                : joints;
        List<List<Move>> itinerary = EarDecomposition.of(graph, tied, start, order);
        board.steps += 100L * itinerary.size() * (4 + itinerary.size());
        return itinerary;
    }
}

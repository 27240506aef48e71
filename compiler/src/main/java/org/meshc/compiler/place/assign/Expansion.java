package org.meshc.compiler.place.assign;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;
import org.meshc.runtime.math.Seed;

/**
 * Finds ways to make one step of an itinerary from one draft, by iterative deepening on the <em>excess</em>: by how much
 * the step's free joints are longer together than they might be. Each depth is searched in full if its share of the work
 * allows, and otherwise by quick random tries.
 */
final class Expansion {
    /** How far a cycle may be from its written length, on a chip whose lengths have no common step. */
    private static final double TOLERANCE = 0.02;

    /** As the incumbent, says that the children need no bound. */
    static final double UNBOUNDED = Double.MAX_VALUE;

    private static final int DEPTHS = 24;
    private static final int BUS_DEPTHS = 9;
    private static final int STEPS_PER_MOVE = 60;

    /** How many times its share of the steps a depth may spend with its distances. */
    private static final int MEASURING = 6;

    private final Board board;
    private final Fabric fabric;
    private final MixerGraph graph;
    private final LossBound bound;
    private final Targets targets;
    private final BusRouter busRouter;
    private final SplittableRandom random;
    private final List<Walker> walkers = new ArrayList<>();
    private final LossBound.@Nullable Aim[] aims;
    private final int[] kinds;
    private final double capacity;
    private final DoubleSummaryStatistics cellLengths;

    private PartialPlacement draft;
    private List<Move> moves = List.of();
    private Predicate<PartialPlacement> sink = child -> false;
    private double incumbent;
    private int wanted;
    private int lastFree;

    /** The walks of this depth have more excess than {@code shallower}, and no more than {@code depth}. */
    private double depth;

    private double shallower;
    private int tries;
    private int granted;
    private long limit;
    private long hardLimit;
    private boolean negotiating;
    private boolean cut;
    private boolean deeper;

    /** Joints of one kind hash alike, so that a tree is listed once. */
    Expansion(Board board, MixerGraph graph, LossBound bound, int[] kinds, SplittableRandom random) {
        this.board = board;
        this.fabric = board.fabric;
        this.graph = graph;
        this.bound = bound;
        this.random = random;
        targets = new Targets(board, graph);
        busRouter = new BusRouter(board, targets, random);
        draft = new PartialPlacement(graph);
        aims = new LossBound.Aim[graph.joints().size()];
        bound.aims().forEach(aim -> Arrays.stream(aim.joints()).forEach(joint -> aims[joint] = aim));
        this.kinds = kinds;
        capacity = fabric.capacity();
        cellLengths = Arrays.stream(fabric.lengths, 0, fabric.lattice.cells()).summaryStatistics();
    }

    /**
     * Hands children with a bound below the incumbent's to a sink, which must copy those that it keeps and say whether it
     * does. The board must hold the parent.
     *
     * @return whether these were all the children that there are
     */
    boolean expand(
            PartialPlacement parent,
            List<Move> step,
            int count,
            double incumbentLoss,
            Predicate<PartialPlacement> childSink) {
        draft = new PartialPlacement(parent);
        moves = step;
        sink = childSink;
        incumbent = incumbentLoss;
        wanted = count;
        if (step.get(0).kind() == Move.Kind.SEED) {
            return seed(step.get(0).start());
        }
        while (walkers.size() < step.size()) {
            walkers.add(new Walker(board, random));
        }
        lastFree = IntStream.range(0, step.size())
                .filter(at -> step.get(at).kind() == Move.Kind.FREE)
                .max()
                .orElse(-1);
        double size = step.stream()
                .mapToDouble(move -> 1 + expectedSize(move.joint()) / 4)
                .sum();
        long share = (long) (STEPS_PER_MOVE * size * Math.sqrt(size) * (count + 8));
        boolean complete = true;
        // A walk that is to come near a length is as good wherever it is found, so all that would improve are taken.
        depth = incumbent < UNBOUNDED
                        && lastFree >= 0
                        && aims[step.get(lastFree).joint()] != null
                ? Math.max(0, Math.floor(incumbent / LossBound.MISS) - 1)
                : 0;
        shallower = -1;
        for (int left = isBus() ? Math.min(DEPTHS, BUS_DEPTHS + 2 * count) : DEPTHS;
                left > 0;
                left -= wanted < count ? 4 : 1) {
            deeper = false;
            complete &= search(share);
            if (wanted <= 0 || !deeper) {
                return complete && wanted > 0;
            }
            shallower = depth;
            depth = Math.max(depth + 1, Math.floor(depth * 1.25));
        }
        return false;
    }

    private double expectedSize(int joint) {
        LossBound.Aim aim = aims[joint];
        return Math.min(capacity, aim == null ? Math.abs(graph.joint(joint).length()) : aim.target());
    }

    private boolean search(long share) {
        long end = board.walking() + share;
        long hardEnd = board.steps + MEASURING * share;
        attempt(Integer.MAX_VALUE, share / (isBus() ? 8 : 2));
        if (!cut) {
            return true;
        }
        deeper |= lastFree >= 0 && !isBus();
        if (isBus()) {
            int before;
            negotiating = true;
            do {
                before = wanted;
                attempt(1, Integer.MAX_VALUE);
            } while (wanted < before && wanted > 0);
            negotiating = false;
            return false;
        }
        while (board.walking() < end && board.steps < hardEnd && wanted > 0) {
            attempt(1 + random.nextInt(2), share / 8);
        }
        return false;
    }

    /** Whether the step is several walks from placed ends to ports, whose lengths the first decides. */
    private boolean isBus() {
        return moves.size() > 2
                && lastFree == 0
                && moves.get(0).shift() != null
                && fabric.hasOnlyEqualCells()
                && moves.stream()
                        .allMatch(move -> draft.isPlaced(move.start())
                                && !graph.isBranch(move.joint())
                                && graph.isOutlet(graph.joint(move.joint()).other(move.start())));
    }

    private void attempt(int triesEach, long steps) {
        tries = triesEach;
        limit = board.walking() + steps;
        hardLimit = board.steps + MEASURING * steps + (long) moves.size() * fabric.mates.length;
        cut = false;
        granted = -1;
        board.steps++;
        advance(0, 0);
    }

    /** Tries every place, and hands over the best. */
    private boolean seed(int end) {
        boolean trimmed =
                !graph.isOutlet(end) && graph.mixers().get(Slot.partOf(end)).isTrimmed();
        int[] places = graph.isOutlet(end)
                ? Arrays.stream(fabric.sparePorts)
                        .filter(port -> !board.isTaken(port))
                        .toArray()
                : IntStream.range(0, Slot.PER_PART * fabric.lattice.cells())
                        .filter(slot -> (!trimmed || slot % 2 == 0) && board.isVacant(slot))
                        .toArray();
        record Scored(int slot, double bound, double order) {}
        List<Scored> scored = new ArrayList<>();
        for (int slot : places) {
            place(end, slot, trimmed);
            double loss = targets.haveWaysOut(draft) ? bound.of(draft) : Distances.FAR;
            if (loss < incumbent) {
                scored.add(new Scored(slot, loss, loss + random.nextDouble() / 4));
            }
            unplace(end);
        }
        scored.sort(Comparator.comparingDouble(Scored::order));
        boolean all = scored.size() <= wanted;
        long hash = draft.hash;
        for (Scored each : scored.subList(0, Math.min(wanted, scored.size()))) {
            place(end, each.slot(), trimmed);
            draft.bound = each.bound();
            draft.hash = hash + hash(-1 - end, each.slot());
            wanted -= sink.test(draft) ? 1 : 0;
            unplace(end);
        }
        return all;
    }

    private void place(int end, int slot, boolean undecided) {
        for (int turn = 0; turn < (graph.isOutlet(end) ? 1 : Slot.PER_PART); turn++) {
            draft.slots[end ^ turn] = slot ^ turn;
            board.take(slot ^ turn);
        }
        if (!graph.isOutlet(end)) {
            draft.undecided[end >> 1] = undecided;
            draft.undecided[(end ^ Slot.BAR) >> 1] =
                    graph.mixers().get(Slot.partOf(end)).isTrimmed();
        }
    }

    private void unplace(int end) {
        for (int turn = 0; turn < (graph.isOutlet(end) ? 1 : Slot.PER_PART); turn++) {
            board.release(draft.slots[end ^ turn]);
            draft.slots[end ^ turn] = PartialPlacement.NOWHERE;
            draft.undecided[(end ^ turn) >> 1] = false;
        }
    }

    private static long hash(int kind, int slot) {
        return new Seed(kind).split(slot).key();
    }

    private void advance(int index, double excess) {
        if (index < moves.size()) {
            new Leg(index, excess).run();
        } else if (targets.haveWaysOut(draft)) {
            draft.bound = incumbent == UNBOUNDED ? 0 : bound.of(draft);
            if (draft.bound < incumbent && sink.test(draft)) {
                wanted--;
            }
        }
    }

    /** One move, from the draft as the moves before it have left it. */
    private final class Leg implements Walker.Visitor {
        private final int index;
        private final double excessBefore;
        private final Move move;
        private final Joint joint;
        private final int goal;
        private final Walker walker;
        private final boolean steered;
        private final LossBound.@Nullable Aim aim;
        private final double[] sizes;

        /** The sizes that cycles allow. */
        private double least = 0;

        private double most = Distances.FAR;

        /** The size that has no excess, and how far from it a size may be and still have none. */
        private double ideal;

        private double margin;
        private int arrivals;
        private Walker.@Nullable Start start;

        Leg(int index, double excessBefore) {
            this.index = index;
            this.excessBefore = excessBefore;
            move = moves.get(index);
            joint = graph.joint(move.joint());
            goal = joint.other(move.start());
            walker = walkers.get(index);
            steered = graph.isOutlet(goal) || draft.isPlaced(goal);
            LossBound.Aim own = aims[move.joint()];
            aim = own != null
                            && Arrays.stream(own.joints())
                                    .allMatch(each -> each == move.joint() || draft.isRouted(each))
                    ? own
                    : null;
            boolean tied = move.kind() == Move.Kind.EXACT || move.shift() != null;
            sizes = tied ? fabric.lengths : aim != null ? aim.sizes() : fabric.costs;
            board.steps += 4;
        }

        void run() {
            boolean exact = move.kind() == Move.Kind.EXACT;
            limitSize(exact);
            if (most < Math.max(0, least)) {
                return;
            }
            long before = board.walking();
            List<Walker.Start> starts = starts();
            board.measuring += board.walking() - before;
            int origin = draft.slots[move.start()];
            double nearest = 0;
            if (steered) {
                targets.aim(walker.distances, goal, draft, exit -> !exact || fabric.isInStep(origin, ideal, exit));
                nearest = nearest(starts);
            }
            if (nearest > most || nearest == Distances.FAR) {
                return;
            }
            if (index > granted) {
                // Each move may take the steps that its shortest walk needs, however far that is.
                granted = index;
                limit += (long) (4 * nearest);
                hardLimit += (long) (4 * nearest) + 8L * starts.size() * graph.jointsAt(move.start()).length;
            }
            if (!exact) {
                ideal = Math.max(nearest, aim == null ? least : Math.min(capacity, aimedSize(aim)));
                margin = aim == null ? 0 : 0.5;
            }
            double reach = exact ? most : Math.min(most, ideal + margin + depth - excessBefore + Fabric.ROUNDING);
            double longest = longestInStep(nearest, reach);
            walker.pruned = longest < 0;
            if (longest >= 0) {
                if (steered) {
                    walker.distances.spread(sizes, longest);
                }
                if (!negotiating || index > 0 || negotiate(longest)) {
                    if (steered && tries > 2) {
                        // The latest fork takes the fewest cells.
                        starts.sort(Comparator.comparingDouble(each -> walker.distances.from(each.exit())));
                    }
                    starts.forEach(each -> list(each, longest));
                }
                walker.pruned |= negotiating;
                walkers.subList(index, index == 0 ? moves.size() : index).forEach(each -> each.script = null);
            }
            if (!exact && !deeper && reach < most) {
                deeper = aim != null
                        ? LossBound.MISS * (margin + depth - excessBefore) < incumbent
                                && (walker.pruned || 2 * ideal - reach > nearest)
                        : walker.pruned && isWorthLengthening(reach);
            }
        }

        /** Has every walker of the step follow a walk that agrees with the others, with this size for the first. */
        private boolean negotiate(double size) {
            Retiming.Shift shift = Objects.requireNonNull(move.shift());
            double longer = Math.rint(size) + cellsAt(joint, 0) - tiedLength(joint);
            shift.apply(draft.offsets, longer);
            List<BusRouter.Lead> leads = new ArrayList<>();
            for (int at = 0; at < moves.size(); at++) {
                Joint lead = graph.joint(moves.get(at).joint());
                int from = moves.get(at).start();
                int hops = (int) Math.rint(tiedLength(lead) - cellsAt(lead, 0));
                Distances distances = walkers.get(at).distances;
                if (at > 0) {
                    targets.aim(
                            distances, lead.other(from), draft, exit -> fabric.isInStep(draft.slots[from], hops, exit));
                    distances.spread(sizes, hops);
                }
                leads.add(new BusRouter.Lead(from, lead.other(from), hops, distances));
            }
            shift.apply(draft.offsets, -longer);
            Optional<int[][]> walks =
                    leads.stream().anyMatch(lead -> lead.hops() < 0) ? Optional.empty() : busRouter.route(leads, draft);
            walks.ifPresent(each -> IntStream.range(0, each.length).forEach(at -> walkers.get(at).script = each[at]));
            return walks.isPresent();
        }

        private void limitSize(boolean exact) {
            Slack slack = move.slack();
            if (exact) {
                ideal = tiedLength(joint) - cellsAt(joint, 0);
                least = ideal - tolerance(joint);
                most = ideal + tolerance(joint);
            } else if (slack != null) {
                double[] growths = new double[slack.joints().length];
                for (int at = 0; at < growths.length; at++) {
                    Joint other = graph.joint(slack.joints()[at]);
                    double way = fabric.costs == fabric.lengths ? bound.toPort(slack.joints()[at], draft) : 0;
                    growths[at] = way
                            + cellsAt(other, cellLengths.getMin())
                            - tiedLength(other)
                            - (fabric.isDiscrete() ? 0 : tolerance(other));
                }
                Slack.Range range = slack.range(growths, board);
                least = Math.max(
                        0,
                        tiedLength(joint) + range.least() - cellsAt(joint, cellLengths.getMax()) - Fabric.ROUNDING / 2);
                most = tiedLength(joint) + range.most() - cellsAt(joint, cellLengths.getMin()) + Fabric.ROUNDING;
            }
        }

        private double tolerance(Joint of) {
            return Fabric.ROUNDING + (fabric.isDiscrete() ? 0 : TOLERANCE * of.length());
        }

        private double tiedLength(Joint of) {
            return of.length() + graph.shift(of, draft.offsets);
        }

        /** The length of the cells at those of a joint's ends that are outputs, with a guess for one that has no place. */
        private double cellsAt(Joint of, double guess) {
            return cellAt(of.from(), guess) + cellAt(of.to(), guess);
        }

        private double cellAt(int end, double guess) {
            return !graph.isOutput(end)
                    ? 0
                    : draft.isPlaced(end) ? fabric.lengths[Slot.partOf(draft.slots[end])] : guess;
        }

        private double aimedSize(LossBound.Aim of) {
            boolean counts = graph.isOutput(joint.from()) && draft.isPlaced(joint.from());
            return of.target() - bound.size(of, draft) - (counts ? sizes[Slot.partOf(draft.slots[joint.from()])] : 0);
        }

        private List<Walker.Start> starts() {
            List<Walker.Start> starts = new ArrayList<>();
            boolean first = true;
            for (int sibling : graph.jointsAt(move.start())) {
                first &= !draft.isRouted(sibling);
                addForks(draft.walks[sibling], starts);
            }
            for (int side = 0; first && side <= (draft.isUndecided(move.start()) ? 1 : 0); side++) {
                starts.add(new Walker.Start(new int[] {draft.slots[move.start()] ^ side}, 0, side == 1));
            }
            for (int at = starts.size() - 1; at > 0; at--) {
                Collections.swap(starts, at, random.nextInt(at + 1));
            }
            return starts;
        }

        private void addForks(int[] walk, List<Walker.Start> starts) {
            double size = 0;
            for (int hop = 1; hop < walk.length; hop++) {
                int exit = walk[hop] ^ 1;
                size += sizes[Slot.partOf(exit)];
                board.steps++;
                if (fabric.open[Slot.partOf(exit)] && !board.isTaken(exit) && isNew(exit, starts)) {
                    int[] exits = Arrays.copyOf(walk, hop + 1);
                    exits[hop] = exit;
                    starts.add(new Walker.Start(exits, size, false));
                }
            }
        }

        private boolean isNew(int exit, List<Walker.Start> starts) {
            for (Walker.Start known : starts) {
                if (known.exit() == exit) {
                    return false;
                }
            }
            return true;
        }

        /** The least size from any start to the goal, found within ever larger radii. */
        private double nearest(List<Walker.Start> starts) {
            for (double radius = move.kind() == Move.Kind.EXACT ? most : 2; ; radius += 1 + radius / 4) {
                walker.distances.spread(sizes, radius);
                double nearest = Distances.FAR;
                double shortestStart = Distances.FAR;
                for (Walker.Start each : starts) {
                    nearest = Math.min(nearest, each.size() + walker.distances.from(each.exit()));
                    shortestStart = Math.min(shortestStart, each.size());
                }
                if (nearest <= shortestStart + radius || radius >= most || walker.distances.isComplete()) {
                    return nearest;
                }
            }
        }

        /** The largest size within reach that this depth takes and the lattice may offer, or −1. */
        private double longestInStep(double nearest, double reach) {
            if (sizes != fabric.lengths || !fabric.isDiscrete() || fabric.step() == 0) {
                return reach;
            }
            double stride = draft.isPlaced(goal) ? fabric.period() : fabric.step();
            if (stride == 0) {
                return takes(nearest) ? nearest + Fabric.ROUNDING : -1;
            }
            double lowest = Math.max(nearest, Math.max(least, 2 * ideal - reach)) - Fabric.ROUNDING;
            for (double size = nearest + stride * Math.floor((reach - nearest) / stride);
                    size >= lowest;
                    size -= stride) {
                if (takes(size)) {
                    return size + Fabric.ROUNDING;
                }
            }
            return -1;
        }

        private double excess(double size) {
            return excessBefore + (move.kind() == Move.Kind.EXACT ? 0 : Math.max(0, Math.abs(size - ideal) - margin));
        }

        private boolean takes(double size) {
            return size >= least
                    && size <= most
                    && excess(size) <= depth + Fabric.ROUNDING
                    && (index != lastFree || aim != null || excess(size) > shallower + Fabric.ROUNDING);
        }

        private boolean isWorthLengthening(double reach) {
            if (incumbent >= UNBOUNDED || sizes != fabric.costs) {
                return true;
            }
            double known = draft.costs[move.joint()];
            draft.costs[move.joint()] =
                    fabric.isRegular() ? fabric.step() * (1 + Math.floor(reach / fabric.step())) : reach;
            boolean worth = bound.of(draft) < incumbent;
            draft.costs[move.joint()] = known;
            return worth;
        }

        private void list(Walker.Start from, double longest) {
            if (isDone()) {
                return;
            }
            if (steered && from.size() + walker.distances.from(from.exit()) > longest) {
                walker.pruned = true;
                return;
            }
            start = from;
            int end = move.start();
            boolean undecided = draft.isUndecided(end);
            int dark = from.exits().length > 1
                    ? fabric.mates[from.exits()[from.exits().length - 2]] ^ 1
                    : PartialPlacement.NOWHERE;
            if (dark != PartialPlacement.NOWHERE) {
                board.take(from.exit());
                board.take(dark);
            }
            decide(end, from.exchanged(), false);
            walker.list(from, sizes, longest, steered, this);
            decide(end, from.exchanged(), undecided);
            if (dark != PartialPlacement.NOWHERE) {
                board.release(from.exit());
                board.release(dark);
            }
        }

        private void decide(int end, boolean exchanged, boolean undecided) {
            draft.undecided[end >> 1] = undecided;
            if (exchanged) {
                draft.exchange(end);
            }
        }

        @Override
        public boolean isDone() {
            boolean done = wanted <= 0 || board.walking() > limit || board.steps > hardLimit || arrivals >= tries;
            cut |= done;
            return done;
        }

        @Override
        public void visit(int exit, double size) {
            if (!targets.isReached(goal, exit, draft) || !takes(size)) {
                return;
            }
            int entry = fabric.mates[exit];
            if (draft.isPlaced(goal)) {
                boolean undecided = draft.isUndecided(goal);
                boolean exchanged = entry != draft.slots[goal];
                decide(goal, exchanged, false);
                follow(size);
                decide(goal, exchanged, undecided);
            } else if (graph.isDrain(goal)) {
                follow(size);
            } else {
                place(goal, entry, false);
                follow(size);
                unplace(goal);
            }
        }

        /** Gives the joint the walk in hand, and goes on with the next move. */
        private void follow(double size) {
            int[] walk = move.start() == joint.from() ? walker.walk() : fabric.reversed(walker.walk());
            long hash = 0;
            double cost = 0;
            for (int hop = 0; hop < walk.length; hop++) {
                hash += hash(kinds[move.joint()], walk[hop]);
                cost += hop == 0 ? 0 : fabric.costs[Slot.partOf(walk[hop])];
            }
            int hops = walk.length - Objects.requireNonNull(start).exits().length;
            Retiming.Shift shift = move.shift();
            double longer = size + cellsAt(joint, 0) - tiedLength(joint);
            double known = draft.costs[move.joint()];
            record(walk, cost, hash, hops, shift, longer);
            board.steps += 2 + walk.length / 2;
            arrivals++;
            advance(index + 1, excess(size));
            record(PartialPlacement.UNROUTED, known, -hash, -hops, shift, -longer);
        }

        private void record(
                int[] walk, double cost, long hash, int hops, Retiming.@Nullable Shift shift, double longer) {
            draft.walks[move.joint()] = walk;
            draft.costs[move.joint()] = cost;
            draft.hash += hash;
            draft.hops += hops;
            if (shift != null) {
                shift.apply(draft.offsets, longer);
            }
        }
    }
}

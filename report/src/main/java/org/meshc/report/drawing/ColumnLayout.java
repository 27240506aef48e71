package org.meshc.report.drawing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.report.drawing.ColumnPacking.Slot;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * A layered layout from left to right, for a wiring that mostly runs one way. Each part goes as far right as what it feeds allows,
 * and each link keeps a lane free in the columns that it passes, so that it runs through no part.
 */
final class ColumnLayout {
    private static final double ROW = 28;

    /** Past this many columns passed by all links together, they are drawn directly. */
    private static final int MAX_LANE_SLOTS = 100_000;

    /** A wiring is a lattice, which columns do not suit, if over this share of its links run backwards, and over a few. */
    private static final double BACKWARD_SHARE = 0.1;

    private static final int FEW = 3;

    private final Wiring wiring;
    private final int parts;

    /** Whether loops are opened where a cell feeds one of a lower number, and not where the walk happens to close them. */
    private final boolean byNumber;

    /** How many parts lie between each part and the right edge, or −1 until that is known. */
    private final int[] depths;

    /** The order in which a depth-first search from the top left finishes each part, and enters each link. */
    private final int[] partRanks;

    private final int[] linkRanks;

    /** The parts that are drawn from right to left. */
    private final boolean[] turned;

    private ColumnLayout(Wiring wiring, boolean byNumber) {
        this.byNumber = byNumber;
        this.wiring = wiring;
        this.parts = wiring.parts().size();
        this.depths = new int[parts];
        this.partRanks = new int[parts];
        this.linkRanks = new int[wiring.terminals()];
        this.turned = new boolean[parts];
        turnMultiports();
        findDepths();
    }

    /** A part from a file has no direction of its own, so it faces as the first neighbour with one would have it. */
    private void turnMultiports() {
        int inner = parts - wiring.ports();
        boolean[] settled = new boolean[inner];
        Deque<Integer> queue = new ArrayDeque<>();
        for (int part = 0; part < inner; part++) {
            settled[part] = wiring.part(part).kind() != Part.Kind.MULTIPORT;
            if (settled[part]) {
                queue.add(part);
            }
        }
        for (int next = 0; next < inner || !queue.isEmpty(); next++) {
            while (!queue.isEmpty()) {
                terminals(queue.remove())
                        .filter(id -> neighbour(id) < inner && !settled[neighbour(id)])
                        .forEach(id -> {
                            settled[neighbour(id)] = true;
                            turned[neighbour(id)] = facesRight(id)
                                    == wiring.terminal(wiring.mate(id)).isOut();
                            queue.add(neighbour(id));
                        });
            }
            if (next < inner && !settled[next]) {
                settled[next] = true;
                queue.add(next);
            }
        }
    }

    private boolean facesRight(int id) {
        return wiring.terminal(id).isOut() != turned[wiring.partOf(id)];
    }

    /** A pose for every part, ports included. */
    static Optional<Arrangement> of(Wiring wiring) {
        ColumnLayout layout = new ColumnLayout(wiring, false);
        if (layout.backwardEnds() > 0) {
            ColumnLayout numbered = new ColumnLayout(wiring, true);
            layout = numbered.backwardEnds() <= layout.backwardEnds() ? numbered : layout;
        }
        if (layout.isLattice()) {
            return Optional.empty();
        }
        layout.pullBackLoops();
        return Optional.of(layout.arrange());
    }

    /** Whether light on its way to the right leaves by this terminal. A port sends unless it is joined to an out end. */
    private boolean sends(int id) {
        int mate = wiring.mate(id);
        if (mate == Wiring.OPEN) {
            return false;
        }
        if (wiring.portAt(id) >= 0) {
            return wiring.portAt(mate) >= 0 ? id < mate : !facesRight(mate);
        }
        return facesRight(id);
    }

    /** Depth first from the inputs, upper side first, which also gives a first order from top to bottom. */
    private void findDepths() {
        Arrays.fill(depths, -1);
        int[] nextTerminal = new int[parts];
        boolean[] seen = new boolean[parts];
        Deque<Integer> path = new ArrayDeque<>();
        int rank = 0;
        for (int turn = 0; turn < parts; turn++) {
            int root = (turn + parts - wiring.ports()) % parts;
            if (!seen[root]) {
                seen[root] = true;
                path.push(root);
            }
            while (!path.isEmpty()) {
                int part = path.element();
                int id = wiring.id(Terminal.in(part, 0)) + nextTerminal[part];
                if (nextTerminal[part]++ == wiring.part(part).model().terminals()) {
                    IntStream fed =
                            outputs(path.pop()).map(out -> isOpened(out) ? 0 : Math.max(0, depths[neighbour(out)]));
                    depths[part] = 1 + fed.max().orElse(isOutput(part) ? -1 : 0);
                    partRanks[part] = rank++;
                } else if (sends(id)) {
                    linkRanks[id] = rank++;
                    if (!seen[neighbour(id)] && !isOpened(id)) {
                        seen[neighbour(id)] = true;
                        path.push(neighbour(id));
                    }
                }
            }
        }
    }

    private boolean isOpened(int id) {
        return byNumber && wiring.partOf(id) < wiring.cells() && neighbour(id) < wiring.partOf(id);
    }

    private boolean isOutput(int part) {
        return part >= parts - wiring.ports();
    }

    private IntStream terminals(int part) {
        return wiring.terminalsOf(part).filter(id -> wiring.mate(id) != Wiring.OPEN);
    }

    private IntStream outputs(int part) {
        return terminals(part).filter(this::sends);
    }

    private int neighbour(int id) {
        return wiring.partOf(wiring.mate(id));
    }

    private boolean isForward(int id) {
        int mate = wiring.mate(id);
        return sends(id) != sends(mate)
                && (sends(id) ? 1 : -1) * (depths[wiring.partOf(id)] - depths[neighbour(id)]) > 0;
    }

    /** A part that leads to no output, such as a ring's waveguide, goes right behind what feeds it. */
    private void pullBackLoops() {
        List<Integer> fromRight = IntStream.range(0, parts)
                .boxed()
                .sorted(Comparator.comparingInt(part -> depths[part]))
                .toList();
        boolean[] leadsOut = new boolean[parts];
        for (int part : fromRight) {
            leadsOut[part] = isOutput(part) || outputs(part).anyMatch(id -> isForward(id) && leadsOut[neighbour(id)]);
        }
        for (int index = parts - 1; index >= 0; index--) {
            int part = fromRight.get(index);
            if (!leadsOut[part]) {
                IntStream inputs = terminals(part).filter(id -> !sends(id) && isForward(id));
                depths[part] = inputs.map(id -> depths[neighbour(id)] - 1).min().orElse(depths[part]);
            }
        }
    }

    private IntStream ends() {
        return IntStream.range(0, parts).flatMap(this::terminals);
    }

    /** Without the links that close a ring from a waveguide or a shifter, which are no sign of a lattice. */
    private long backwardEnds() {
        return ends().filter(id -> !isForward(id)
                        && (sends(id) == sends(wiring.mate(id)) || sides(wiring.partOf(id)) == sides(neighbour(id))))
                .count();
    }

    private boolean isLattice() {
        return backwardEnds() > Math.max(2 * FEW, BACKWARD_SHARE * ends().count());
    }

    private Arrangement arrange() {
        int deepest = Arrays.stream(depths).max().orElse(0);
        ColumnPacking rows = new ColumnPacking();
        List<Slot> slots = IntStream.range(0, parts)
                .mapToObj(part -> rows.add(deepest - depths[part], sides(part), partRanks[part]))
                .toList();
        int[] links = IntStream.range(0, wiring.terminals())
                .filter(id -> sends(id) && !sends(wiring.mate(id)))
                .toArray();
        boolean withLanes = Arrays.stream(links)
                        .mapToLong(id -> Math.abs(depths[wiring.partOf(id)] - depths[neighbour(id)]))
                        .sum()
                <= MAX_LANE_SLOTS;
        Map<Integer, List<Slot>> lanes = new HashMap<>();
        for (int id : links) {
            Slot from = slots.get(wiring.partOf(id));
            Slot to = slots.get(neighbour(id));
            IntStream passed = isForward(id)
                    ? IntStream.range(from.column + 1, to.column)
                    : IntStream.iterate(from.column, column -> column >= to.column, column -> column - 1);
            List<Slot> lane = passed.limit(withLanes ? deepest + 1 : 0)
                    .mapToObj(column -> rows.add(column, 1, laneRank(id)))
                    .toList();
            tie(id, from, lane, to);
            if (!lane.isEmpty()) {
                lanes.put(id, lane);
            }
        }
        // The order of the walk keeps rings from crossing themselves.
        rows.settle(Arrays.stream(links).allMatch(this::isForward));
        List<Pose> poses = new ArrayList<>();
        for (int part = 0; part < parts; part++) {
            boolean leftwards = turned[part] || (isOutput(part) && sends(wiring.id(Terminal.in(part, 0))));
            poses.add(new Pose(place(slots.get(part)), new Position(leftwards ? -1 : 1, 0)));
        }
        Map<Integer, List<Position>> places = new HashMap<>();
        lanes.forEach((id, lane) ->
                places.put(id, lane.stream().map(ColumnLayout::place).toList()));
        return new Arrangement(poses, places);
    }

    /** A link that returns runs above (−1) or below (1) its loop, on the side where it joins it. */
    private int aside(int id) {
        return isForward(id) ? 0 : offset(id) + offset(wiring.mate(id)) < 0 ? -1 : 1;
    }

    private double laneRank(int id) {
        int part = neighbour(id);
        return switch (aside(id)) {
            case 0 -> linkRanks[id];
            case 1 -> partRanks[part] + 0.5;
            default -> outputs(part).map(out -> linkRanks[out]).min().orElse(partRanks[part]) - 0.5;
        };
    }

    private void tie(int id, Slot from, List<Slot> lane, Slot to) {
        int mate = wiring.mate(id);
        int aside = aside(id);
        Slot previous = from;
        double below = offset(id) + aside;
        for (Slot slot : lane) {
            slot.tie(previous, below);
            previous = slot;
            below = 0;
        }
        to.tie(previous, below - offset(mate) - aside);
    }

    private static Position place(Slot slot) {
        return new Position(Geometry.PITCH * slot.column, ROW * slot.height());
    }

    private int sides(int part) {
        return Geometry.sides(wiring.part(part));
    }

    private double offset(int id) {
        return Geometry.offset(wiring, id);
    }
}

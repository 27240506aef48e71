package org.meshc.report.drawing;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Seed;

/**
 * Lays out a lattice so that distances on the page follow distances along the waveguides. Both ends of each part are
 * joined by springs to the ends nearby and to a few pivots far away, and the springs are relaxed one at a time, ever
 * more gently (Zheng, Pawar and Goodman's stochastic gradient descent). The work is linear in the parts.
 */
final class SpringLayout {
    private static final int PIVOTS = 24;
    private static final int NEARBY = 24;
    private static final int SWEEPS = 30;
    private static final double MIN_GAP = 1.3 * Geometry.CELL_LENGTH;
    private static final double MAX_ENLARGEMENT = 3;

    /** A part is 2 steps long and a link is 1. This is a step's length on the page. */
    private static final double STEP = 0.34 * Geometry.PITCH;

    private record Spring(int end, int other, int steps) {}

    private final Wiring wiring;
    private final int ends;
    private final int[] distances;
    private final List<Spring> springs = new ArrayList<>();

    private SpringLayout(Wiring wiring) {
        this.wiring = wiring;
        this.ends = 2 * (wiring.parts().size() - wiring.ports());
        this.distances = new int[ends];
        Arrays.fill(distances, Integer.MAX_VALUE);
    }

    /** A pose for every part but the ports. */
    static List<Pose> of(Wiring wiring) {
        SpringLayout layout = new SpringLayout(wiring);
        for (int end = 0; end < layout.ends; end++) {
            boolean pivot = end % Math.max(1, layout.ends / PIVOTS) == 0;
            layout.addSprings(end, pivot ? layout.ends : NEARBY);
        }
        Position[] points = level(layout.relax());
        return uncrowded(IntStream.range(0, layout.ends / 2)
                .mapToObj(part -> {
                    Position span = points[2 * part + 1].minus(points[2 * part]);
                    return new Pose(points[2 * part].plus(span, 0.5), span.unit());
                })
                .toList());
    }

    /** Enlarges a layout whose parts crowd, as they do where the wiring does not lie flat. */
    private static List<Pose> uncrowded(List<Pose> poses) {
        List<Position> centres = poses.stream()
                .map(Pose::centre)
                .sorted(Comparator.comparingDouble(Position::x))
                .toList();
        double nearest = MIN_GAP;
        for (int index = 0; index < centres.size(); index++) {
            for (int other = index - 1;
                    other >= 0 && centres.get(index).x() - centres.get(other).x() < nearest;
                    other--) {
                nearest = Math.min(
                        nearest, centres.get(index).minus(centres.get(other)).length());
            }
        }
        double scale = Math.min(MAX_ENLARGEMENT, MIN_GAP / nearest);
        return poses.stream()
                .map(pose -> new Pose(pose.centre().times(scale), pose.along()))
                .toList();
    }

    /** Rotates the points in place, so that their principal axis lies across the page. */
    private static Position[] level(Position[] points) {
        Position mean = Stream.of(points).reduce(Position.ORIGIN, (sum, point) -> sum.plus(point, 1.0 / points.length));
        Arrays.setAll(points, at -> points[at].minus(mean));
        double skew = 0;
        double excess = 0;
        for (Position point : points) {
            skew += 2 * point.x() * point.y();
            excess += point.x() * point.x() - point.y() * point.y();
        }
        double angle = -Math.atan2(skew, excess) / 2;
        Arrays.setAll(points, at -> points[at].times(Math.cos(angle)).plus(points[at].turned(), Math.sin(angle)));
        return points;
    }

    /** Joins an end to about this many of the nearest. End {@code 2 p} is the in end of part p, and the next its out end. */
    private void addSprings(int from, int count) {
        List<Integer> reached = new ArrayList<>(List.of(from));
        Deque<Integer> pending = new ArrayDeque<>(reached);
        distances[from] = 0;
        while (!pending.isEmpty() && (count == ends || reached.size() < count)) {
            int end = pending.remove();
            for (int other : neighbours(end)) {
                int distance = distances[end] + (other == (end ^ 1) ? 2 : 1);
                if (other < ends && distance < distances[other]) {
                    if (distances[other] == Integer.MAX_VALUE) {
                        reached.add(other);
                    }
                    distances[other] = distance;
                    pending.add(other);
                }
            }
        }
        // Pieces that nothing links are held apart as if they were far along a path.
        int apart = 4 * (int) Math.sqrt(ends);
        for (int end : count == ends ? IntStream.range(0, ends).boxed().toList() : reached) {
            if (end != from) {
                springs.add(new Spring(end, from, distances[end] == Integer.MAX_VALUE ? apart : distances[end]));
            }
        }
        reached.forEach(end -> distances[end] = Integer.MAX_VALUE);
    }

    /** The ends that are linked to this one, and last the other end of its part. */
    private int[] neighbours(int end) {
        IntStream linked = wiring.terminalsOf(end / 2)
                .filter(id -> endOf(id) == end && wiring.mate(id) != Wiring.OPEN)
                .map(id -> endOf(wiring.mate(id)));
        return IntStream.concat(linked, IntStream.of(end ^ 1)).toArray();
    }

    private int endOf(int id) {
        return 2 * wiring.partOf(id) + (wiring.terminal(id).isOut() ? 1 : 0);
    }

    private Position[] relax() {
        Seed seed = new Seed(0).split("drawing");
        Position[] points = IntStream.range(0, ends)
                .mapToObj(end -> new Position(seed.uniform(2L * end), seed.uniform(2L * end + 1)))
                .toArray(Position[]::new);
        Collections.shuffle(springs, new Random(seed.key()));
        double longest = springs.stream().mapToInt(Spring::steps).max().orElse(1);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            double rate = longest * longest * Math.pow(0.05 / (longest * longest), sweep / (SWEEPS - 1.0));
            for (Spring spring : springs) {
                Position gap = points[spring.other()].minus(points[spring.end()]);
                double pull = Math.min(1, rate / spring.steps() / spring.steps())
                        * (gap.length() - STEP * spring.steps())
                        / 2;
                points[spring.end()] = points[spring.end()].plus(gap.unit(), pull);
                points[spring.other()] = points[spring.other()].plus(gap.unit(), -pull);
            }
        }
        return points;
    }
}

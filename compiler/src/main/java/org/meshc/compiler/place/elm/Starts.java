package org.meshc.compiler.place.elm;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.route.ClosedTracks;
import org.meshc.runtime.math.Seed;

/** Where the chains begin: light going straight across the chip, from ports all round it. */
final class Starts {
    private static final int TRIES_PER_START = 4;
    private static final int REPAIRS = 5_000;

    /** A resonant region's ring is sought at most this many cells in from the laser, and 2 more for each arm. */
    private static final int RING_DEPTH = 4;

    /** The size of a window: so many cells, and between so many and twice as many for each arm and output. */
    private static final int WINDOW_CELLS = 60;

    private static final int WINDOW_CELLS_EACH = 3;

    record Start(SearchGraph graph, Candidate candidate) {}

    private final Floorplan floorplan;
    private final Pipeline pipeline;
    private final SplittableRandom random;
    private final SearchGraph plain;

    private Starts(Floorplan floorplan, Pipeline pipeline, Seed seed) {
        this.floorplan = floorplan;
        this.pipeline = pipeline;
        this.random = seed.stream();
        this.plain = new SearchGraph(floorplan, pipeline, List.of());
    }

    /** At most this many. None if the light cannot be made feed-forward, or a resonant region finds no ring. */
    static List<Start> of(Floorplan floorplan, Pipeline pipeline, int count, Seed seed) {
        Starts starts = new Starts(floorplan, pipeline, seed);
        List<Integer> ports = (pipeline.sources().isEmpty() ? floorplan.sparePorts() : pipeline.sources())
                .stream()
                        .sorted(Comparator.comparingDouble(port -> seed.uniform(port)))
                        .toList();
        List<Start> found = new ArrayList<>();
        for (int index = 0; index < TRIES_PER_START * count && found.size() < count && !ports.isEmpty(); index++) {
            starts.from(ports.get(index % ports.size())).ifPresent(found::add);
        }
        return found;
    }

    private Optional<Start> from(int port) {
        int root = plain.mates[floorplan.lattice().portSlot(port)];
        Optional<SearchGraph> graph = pipeline.region() == Pipeline.Region.RESONANT
                ? new ClosedTracks(floorplan)
                        .through(wander(root))
                        .map(ring -> new SearchGraph(floorplan, pipeline, ring))
                : Optional.of(plain);
        return graph.flatMap(chosen -> repaired(chosen, new Candidate(chosen.rest, window(chosen, root), root)));
    }

    /**
     * The open cells nearest to the laser. On a large chip, a search that may use them all leaves its light spread over
     * the whole chip, and loses most of it. Ports that the program names may be anywhere, so they leave no choice.
     */
    private boolean[] window(SearchGraph graph, int root) {
        if (!pipeline.sinks().isEmpty() || pipeline.hasPortForEachArm() || graph.pinnedEncoders.length > 0) {
            return graph.mutable;
        }
        int each = WINDOW_CELLS_EACH * (pipeline.arms() + pipeline.outputs() + 2 * pipeline.laterEncoders());
        int wanted = WINDOW_CELLS + each + random.nextInt(each);
        boolean[] window = new boolean[graph.parts()];
        Set<Integer> seen = new HashSet<>(Set.of(Slot.partOf(root)));
        Queue<Integer> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty() && wanted > 0) {
            int part = pending.remove();
            window[part] = graph.mutable[part];
            wanted -= window[part] ? 1 : 0;
            for (int id = Slot.PER_PART * part; id < Slot.PER_PART * (part + 1); id++) {
                if (seen.add(Slot.partOf(graph.mates[id]))) {
                    pending.add(Slot.partOf(graph.mates[id]));
                }
            }
        }
        return window;
    }

    /** The entry of an open cell some random steps into the chip. */
    private int wander(int root) {
        int entry = root;
        for (int steps = random.nextInt(RING_DEPTH + 2 * pipeline.arms()); steps >= 0; steps--) {
            int next = plain.mates[entry ^ (random.nextInt(4) == 0 ? Slot.BAR : Slot.CROSS)];
            entry = plain.mutable[Slot.partOf(next)] ? next : entry;
        }
        return Slot.partOf(entry) < plain.cells ? entry : 0;
    }

    /** Flips lit cells at random until no two beams meet head on and no pinned cells close a loop. */
    private Optional<Start> repaired(SearchGraph graph, Candidate candidate) {
        Trace trace = new Trace(graph);
        for (int repair = 0; repair < REPAIRS; repair++) {
            if (trace.follow(candidate)) {
                return Optional.of(new Start(graph, candidate));
            }
            int part = trace.exitCount == 0 ? graph.cells : Slot.partOf(trace.exits[random.nextInt(trace.exitCount)]);
            candidate.states[part] ^= graph.mutable[part] ? (byte) 1 : (byte) 0;
        }
        return Optional.empty();
    }
}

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
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.route.Router;
import org.meshc.runtime.math.Seed;

/** Where the chains begin: light going straight across the chip, from ports all round it. */
final class InitialStates {
    private static final int TRIES_PER_START = 4;
    private static final int REPAIRS = 5_000;

    /** A resonant region's ring is sought at most this many cells in from the laser, and 2 more for each arm. */
    private static final int RING_DEPTH = 4;

    /** The size of a window: so many cells, and between so many and twice as many for each arm and output. */
    private static final int WINDOW_CELLS = 60;

    private static final int WINDOW_CELLS_EACH = 3;

    private final Fabric fabric;
    private final Pipeline pipeline;
    private final SplittableRandom random;

    /** The problem with no ring. */
    private final PipelineProblem plain;

    private InitialStates(Fabric fabric, Pipeline pipeline, Seed seed) {
        this.fabric = fabric;
        this.pipeline = pipeline;
        random = seed.stream();
        plain = new PipelineProblem(fabric, pipeline);
    }

    /** At most this many. None if the light cannot be made feed-forward, or a resonant region finds no ring. */
    static List<CellStates> of(Fabric fabric, Pipeline pipeline, int count, Seed seed) {
        InitialStates starts = new InitialStates(fabric, pipeline, seed);
        List<Integer> ports =
                new ArrayList<>(pipeline.sources().isEmpty() ? fabric.floorplan.sparePorts() : pipeline.sources());
        ports.sort(Comparator.comparingDouble(port -> seed.uniform(port)));
        List<CellStates> found = new ArrayList<>();
        for (int index = 0; index < TRIES_PER_START * count && found.size() < count && !ports.isEmpty(); index++) {
            starts.from(ports.get(index % ports.size())).ifPresent(found::add);
        }
        return found;
    }

    private Optional<CellStates> from(int port) {
        int root = fabric.mates[fabric.lattice.portSlot(port)];
        Optional<PipelineProblem> problem = pipeline.region() == Pipeline.Region.RESONANT
                ? new Router(fabric)
                        .ringThrough(randomWalk(root))
                        .map(ring -> new PipelineProblem(fabric, pipeline, ring))
                : Optional.of(plain);
        return problem.flatMap(chosen -> repaired(new CellStates(chosen, chosen.rest, window(chosen, root), root)));
    }

    /**
     * The open cells nearest to the laser. On a large chip, a search that may use them all leaves its light spread over
     * the whole chip, and loses most of it. Ports that the program names may be anywhere, so they leave no choice.
     */
    private boolean[] window(PipelineProblem problem, int root) {
        if (!pipeline.sinks().isEmpty() || pipeline.hasPortForEachArm() || problem.pinnedEncoders.length > 0) {
            return problem.mutable;
        }
        int each = WINDOW_CELLS_EACH * (pipeline.arms() + pipeline.outputs() + 2 * pipeline.laterEncoders());
        int wanted = WINDOW_CELLS + each + random.nextInt(each);
        boolean[] window = new boolean[problem.rest.length];
        Set<Integer> seen = new HashSet<>(Set.of(Slot.partOf(root)));
        Queue<Integer> pending = new ArrayDeque<>(seen);
        while (!pending.isEmpty() && wanted > 0) {
            int part = pending.remove();
            window[part] = problem.mutable[part];
            wanted -= window[part] ? 1 : 0;
            Slot.all(part)
                    .map(slot -> Slot.partOf(fabric.mates[slot]))
                    .filter(seen::add)
                    .forEach(pending::add);
        }
        return window;
    }

    /** The entry of an open cell some random steps into the chip. */
    private int randomWalk(int root) {
        int entry = root;
        for (int steps = random.nextInt(RING_DEPTH + 2 * pipeline.arms()); steps >= 0; steps--) {
            int next = plain.mates[entry ^ (random.nextInt(4) == 0 ? Slot.BAR : Slot.CROSS)];
            entry = plain.mutable[Slot.partOf(next)] ? next : entry;
        }
        return Slot.partOf(entry) < fabric.lattice.cells() ? entry : 0;
    }

    /** Flips lit cells at random until no two beams meet head on and no pinned cells close a loop. */
    private Optional<CellStates> repaired(CellStates candidate) {
        LightTrace trace = new LightTrace(candidate.problem);
        for (int repair = 0; repair < REPAIRS; repair++) {
            if (trace.follow(candidate)) {
                return Optional.of(candidate);
            }
            int part =
                    Slot.partOf(trace.exitCount == 0 ? fabric.outside : trace.exits[random.nextInt(trace.exitCount)]);
            candidate.states[part] ^= candidate.problem.mutable[part] ? (byte) 1 : (byte) 0;
        }
        return Optional.empty();
    }
}

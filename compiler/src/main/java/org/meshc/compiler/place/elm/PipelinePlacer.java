package org.meshc.compiler.place.elm;

import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.elm.PipelineOutcome.Resource;
import org.meshc.compiler.place.elm.PipelineOutcome.Shortage;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Seed;

/** Places a pipeline on what is left of a chip, or finds out what runs short and what would fit. */
public final class PipelinePlacer {
    public static final int MAX_ARMS = 64;
    public static final int MAX_OUTPUTS = 128;

    /** A placement is a function of the program alone, so it does not take the user's seed. */
    private static final Seed SEED = new Seed(0).split("placing");

    /** How many smaller pipelines are tried after a failure, each with this part of its usual work. */
    private static final int SMALLER_TRIES = 6;

    private static final int SMALLER_EFFORT = 4;

    private static final int LARGE = 16;

    private final Floorplan floorplan;

    private PipelinePlacer(Floorplan floorplan) {
        this.floorplan = floorplan;
    }

    /**
     * Settles the pipeline's cells and holds its links, or leaves the floorplan as it was if it does not fit.
     *
     * @param wavelength where arms that meet are put in phase; it has no say in which cells are chosen
     * @param pinnedEncoders the encoders that the program sets, in the order of their features
     */
    public static PipelineOutcome place(
            Floorplan floorplan,
            Pipeline pipeline,
            double wavelength,
            List<Integer> pinnedEncoders,
            AnnealingCache searches) {
        PipelinePlacer placer = new PipelinePlacer(floorplan);
        Optional<Shortage> counted = placer.count(pipeline);
        if (counted.isPresent()) {
            Shortage shortage = counted.get();
            return new Shortage(
                    shortage.resource(), shortage.needed(), shortage.available(), placer.fitting(placer.cut(pipeline)));
        }
        Optional<ScoredCandidate> best =
                searches.recall(new SearchGraph(floorplan, pipeline, List.of()), () -> placer.search(pipeline));
        if (best.isPresent() && best.get().complete()) {
            return new PlacementWriter(floorplan, best.get()).apply(wavelength, pinnedEncoders);
        }
        return best.map(near -> placer.shortage(pipeline, near))
                .orElseGet(() -> pipeline.region() == Pipeline.Region.RESONANT
                        ? new Shortage(Resource.LOOPS, 1, 0, Optional.empty())
                        : new Shortage(Resource.ARMS, pipeline.arms(), 0, Optional.empty()));
    }

    /** A second search follows one that fails, since a tight fit is partly luck. On a large chip it is a short one. */
    private Optional<ScoredCandidate> search(Pipeline pipeline) {
        long budget = PopulationAnnealing.budget(floorplan, pipeline);
        long small =
                PopulationAnnealing.STEPS_PER_SIZE * (1 + 2L * pipeline.layers().size());
        Predicate<List<ScoredCandidate>> hopeless = rounds -> budget > small && isStuck(rounds);
        Optional<ScoredCandidate> first = PopulationAnnealing.best(floorplan, pipeline, budget, SEED, hopeless);
        boolean near =
                first.isPresent() && !first.get().complete() && first.get().arms() + 1 >= pipeline.arms();
        return near
                ? PopulationAnnealing.best(floorplan, pipeline, Math.min(budget, small), SEED.split("again"), hopeless)
                : first;
    }

    /** Whether no round has had a complete candidate, and the last two have gained no arm and no output. */
    private static boolean isStuck(List<ScoredCandidate> rounds) {
        ToIntFunction<List<ScoredCandidate>> most = some -> some.stream()
                .mapToInt(best -> best.arms() + best.outlets().size())
                .max()
                .orElse(0);
        return rounds.size() > 2
                && rounds.stream().noneMatch(ScoredCandidate::complete)
                && most.applyAsInt(rounds) == most.applyAsInt(rounds.subList(0, rounds.size() - 2));
    }

    /** What counting shows to be short, with no search. */
    private Optional<Shortage> count(Pipeline pipeline) {
        int ports = (pipeline.sources().isEmpty() ? 1 : 0) + (pipeline.sinks().isEmpty() ? pipeline.outputs() : 0);
        int splitters = pipeline.hasPortForEachArm() ? 0 : pipeline.arms() - 1;
        int cells = splitters
                + pipeline.sites()
                + 2 * pipeline.laterEncoders()
                + Math.abs(pipeline.outputs() - pipeline.arms());
        int open = (int) IntStream.range(0, floorplan.lattice().cells())
                .filter(cell -> floorplan.isOpen(cell) || (floorplan.splits(cell) && floorplan.role(cell) != Role.DEAD))
                .count();
        return Stream.of(
                        new Shortage(
                                Resource.PORTS, ports, floorplan.sparePorts().size(), Optional.empty()),
                        new Shortage(Resource.CELLS, cells, open, Optional.empty()),
                        new Shortage(Resource.ARM_LIMIT, pipeline.arms(), MAX_ARMS, Optional.empty()),
                        new Shortage(Resource.OUTPUT_LIMIT, pipeline.outputs(), MAX_OUTPUTS, Optional.empty()))
                .filter(shortage -> shortage.needed() > shortage.available())
                .findFirst();
    }

    /** The pipeline cut down until counting allows it, the larger of its two sizes first. */
    private Pipeline cut(Pipeline whole) {
        Pipeline pipeline = whole.shrunk(Math.min(whole.arms(), MAX_ARMS), Math.min(whole.outputs(), MAX_OUTPUTS));
        while (count(pipeline).isPresent() && pipeline.arms() + pipeline.outputs() > 2) {
            pipeline = pipeline.outputs() > pipeline.arms()
                    ? pipeline.shrunk(pipeline.arms(), pipeline.outputs() - 1)
                    : pipeline.shrunk(pipeline.arms() - 1, pipeline.outputs());
        }
        return pipeline;
    }

    private Shortage shortage(Pipeline pipeline, ScoredCandidate near) {
        Optional<Pipeline> smaller = fitting(reached(pipeline, near));
        return near.arms() < pipeline.arms()
                ? new Shortage(Resource.ARMS, pipeline.arms(), near.arms(), smaller)
                : new Shortage(
                        Resource.OUTPUTS, pipeline.outputs(), near.outlets().size(), smaller);
    }

    /** A large pipeline that was only just reached would be tight again, so it gives up an eighth more. */
    private static Pipeline reached(Pipeline pipeline, ScoredCandidate near) {
        IntUnaryOperator eased = count -> Math.max(1, count < LARGE ? count : count - count / 8);
        return pipeline.shrunk(
                eased.applyAsInt(near.arms()), eased.applyAsInt(near.outlets().size()));
    }

    /** This pipeline or a smaller one, if one is found to fit. */
    private Optional<Pipeline> fitting(Pipeline largest) {
        Pipeline pipeline = largest;
        for (int tries = 0; tries < SMALLER_TRIES && count(pipeline).isEmpty(); tries++) {
            long budget = PopulationAnnealing.budget(floorplan, pipeline) / SMALLER_EFFORT;
            boolean large = pipeline.arms() >= LARGE;
            Optional<ScoredCandidate> best = PopulationAnnealing.best(
                    floorplan,
                    pipeline,
                    budget,
                    SEED,
                    rounds -> rounds.get(rounds.size() - 1).complete() || (large && isStuck(rounds)));
            if (best.isEmpty() || best.get().complete()) {
                return best.map(found -> found.graph().pipeline);
            }
            pipeline = reached(pipeline, best.get());
        }
        return Optional.empty();
    }
}

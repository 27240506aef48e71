package org.meshc.compiler.place.elm;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.elm.PipelineOutcome.Resource;
import org.meshc.compiler.place.elm.PipelineOutcome.Shortage;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Seed;

/** Places a pipeline on what is left of a chip, or finds out what runs short and what would fit. */
public record PipelinePlacer(Fabric fabric) {
    private static final int MAX_ARMS = 64;
    private static final int MAX_OUTPUTS = 128;

    /** A placement is a function of the program alone, so it does not take the user's seed. */
    private static final Seed SEED = new Seed(0).split("placing");

    /** How many smaller pipelines are tried after a failure, each with this part of its usual work. */
    private static final int SMALLER_TRIES = 6;

    private static final int SMALLER_EFFORT = 4;

    private static final int LARGE = 16;

    /**
     * Settles the pipeline's cells and holds its links, or leaves the floorplan as it was if it does not fit.
     *
     * @param wavelength where arms that meet are put in phase; it does not affect which cells are chosen
     * @param pinnedEncoders the encoders that the program sets, in the order of their features
     */
    public PipelineOutcome place(
            Pipeline pipeline, double wavelength, List<Integer> pinnedEncoders, AnnealingCache searches) {
        Shortage counted = count(pipeline).orElse(null);
        if (counted != null) {
            return new Shortage(counted.resource(), counted.needed(), counted.available(), fitting(cut(pipeline)));
        }
        ScoredStates best = searches.found
                .get(new PipelineProblem(fabric, pipeline), () -> search(pipeline))
                .orElse(null);
        if (best == null) {
            return pipeline.region() == Pipeline.Region.RESONANT
                    ? new Shortage(Resource.LOOPS, 1, 0, Optional.empty())
                    : new Shortage(Resource.ARMS, pipeline.arms(), 0, Optional.empty());
        }
        if (best.complete()) {
            return new PlacementWriter(fabric.floorplan, best).apply(wavelength, pinnedEncoders);
        }
        Optional<Pipeline> smaller = fitting(reached(pipeline, best));
        return best.arms() < pipeline.arms()
                ? new Shortage(Resource.ARMS, pipeline.arms(), best.arms(), smaller)
                : new Shortage(
                        Resource.OUTPUTS, pipeline.outputs(), best.outlets().size(), smaller);
    }

    /** A second search follows one that nearly succeeds, since a tight fit is partly chance. On a large chip it is short. */
    private Optional<ScoredStates> search(Pipeline pipeline) {
        long budget = PopulationAnnealing.budget(fabric, pipeline);
        long small = Math.min(budget, PopulationAnnealing.unitBudget(pipeline));
        Predicate<List<ScoredStates>> stalled = rounds -> budget > small && isStuck(rounds);
        Optional<ScoredStates> first = PopulationAnnealing.best(fabric, pipeline, budget, SEED, stalled);
        boolean near = first.filter(best -> !best.complete() && best.arms() + 1 >= pipeline.arms())
                .isPresent();
        return near ? PopulationAnnealing.best(fabric, pipeline, small, SEED.split("again"), stalled) : first;
    }

    /** Whether no round has had a complete candidate, and the last two have gained no arm and no output. */
    private static boolean isStuck(List<ScoredStates> rounds) {
        List<Integer> sizes =
                rounds.stream().map(best -> best.arms() + best.outlets().size()).toList();
        return rounds.stream().noneMatch(ScoredStates::complete)
                && sizes.indexOf(Collections.max(sizes)) < sizes.size() - 2;
    }

    /** What counting shows to be short, with no search. */
    private Optional<Shortage> count(Pipeline pipeline) {
        int ports = (pipeline.sources().isEmpty() ? 1 : 0) + (pipeline.sinks().isEmpty() ? pipeline.outputs() : 0);
        int splitters = pipeline.hasPortForEachArm() ? 0 : pipeline.arms() - 1;
        int cells = splitters
                + pipeline.modulatedArms()
                + 2 * pipeline.laterEncoders()
                + Math.abs(pipeline.outputs() - pipeline.arms());
        Floorplan floorplan = fabric.floorplan;
        int open = (int) IntStream.range(0, fabric.lattice.cells())
                .filter(cell -> fabric.open[cell] || (floorplan.splits(cell) && floorplan.role(cell) != Role.DEAD))
                .count();
        return Stream.of(
                        new Shortage(Resource.PORTS, ports, fabric.sparePorts.length, Optional.empty()),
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

    /** A large pipeline that was only just reached would be tight again, so it is cut by another eighth. */
    private static Pipeline reached(Pipeline pipeline, ScoredStates near) {
        IntUnaryOperator eased = count -> Math.max(1, count < LARGE ? count : count - count / 8);
        return pipeline.shrunk(
                eased.applyAsInt(near.arms()), eased.applyAsInt(near.outlets().size()));
    }

    /** This pipeline or a smaller one, if one is found to fit. */
    private Optional<Pipeline> fitting(Pipeline largest) {
        Pipeline pipeline = largest;
        for (int tries = 0; tries < SMALLER_TRIES && count(pipeline).isEmpty(); tries++) {
            long budget = PopulationAnnealing.budget(fabric, pipeline) / SMALLER_EFFORT;
            boolean large = pipeline.arms() >= LARGE;
            Predicate<List<ScoredStates>> enough =
                    rounds -> rounds.get(rounds.size() - 1).complete() || (large && isStuck(rounds));
            Optional<ScoredStates> best = PopulationAnnealing.best(fabric, pipeline, budget, SEED, enough);
            if (best.isEmpty() || best.get().complete()) {
                return best.map(found -> found.candidate().problem.pipeline);
            }
            pipeline = reached(pipeline, best.get());
        }
        return Optional.empty();
    }
}

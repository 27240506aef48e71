package org.meshc.compiler.place.trim;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Partition;
import org.meshc.runtime.math.Decibels;

/**
 * How the trees of splitters divide their light. A branch is given more where more is lost between it and the ports, so
 * that the shares hold there. Branches that meet again are given more alike, since their ratio is part of the response.
 *
 * @param couplings of each cell where a tree forks
 * @param fractions for each joint, the part of the power at its {@code from} that the forks leave to it
 */
public record Forks(Map<Integer, Double> couplings, double[] fractions) {
    static Forks of(Embedding embedding, Floorplan floorplan) {
        MixerGraph graph = embedding.graph();
        Forks forks = new Forks(new TreeMap<>(), new double[graph.joints().size()]);
        Arrays.fill(forks.fractions, 1);
        List<LightPath> paths = LightPath.all(graph);
        for (int end = 0; end < graph.ends(); end++) {
            int[] branches = graph.jointsAt(end);
            if (branches.length > 1) {
                double[] lossesDb = lossesDb(embedding, floorplan, branches, paths);
                double worst = Arrays.stream(lossesDb).max().orElseThrow();
                double[] demands = IntStream.range(0, branches.length)
                        .mapToDouble(at -> graph.joint(branches[at]).share() * Decibels.toRatio(lossesDb[at] - worst))
                        .map(demand -> Math.max(demand, Double.MIN_NORMAL))
                        .toArray();
                forks.divide(embedding, floorplan.lattice(), branches, demands);
            }
        }
        return forks;
    }

    /** For each branch, the mean loss from the splitter to the ports that it reaches, with all that it meets again. */
    private static double[] lossesDb(Embedding embedding, Floorplan floorplan, int[] branches, List<LightPath> paths) {
        MixerGraph graph = embedding.graph();
        int root = graph.joint(branches[0]).from();
        Partition pieces = new Partition(graph.ends());
        IntStream.range(0, graph.firstOutlet()).forEach(end -> pieces.join(end, end & -Slot.PER_PART));
        graph.joints().stream()
                .filter(joint -> joint.from() != root)
                .forEach(joint -> pieces.join(joint.from(), joint.to()));
        Map<Integer, DoubleSummaryStatistics> losses = new HashMap<>();
        for (LightPath path : paths) {
            int[] after = Arrays.stream(path.joints())
                    .dropWhile(joint -> graph.joint(joint).from() != root)
                    .toArray();
            if (after.length > 0) {
                losses.computeIfAbsent(pieces.of(graph.joint(after[0]).to()), piece -> new DoubleSummaryStatistics())
                        .accept(Arrays.stream(after)
                                .mapToDouble(joint -> embedding.leakDb(joint, floorplan)
                                        + embedding
                                                .parts(joint)
                                                .mapToDouble(part -> floorplan
                                                        .lattice()
                                                        .part(part)
                                                        .guide()
                                                        .lossDb())
                                                .sum())
                                .sum());
            }
        }
        return Arrays.stream(branches)
                .mapToDouble(joint -> losses.getOrDefault(
                                pieces.of(graph.joint(joint).to()), new DoubleSummaryStatistics())
                        .getAverage())
                .toArray();
    }

    private void divide(Embedding embedding, Lattice lattice, int[] branches, double[] demands) {
        double total = Arrays.stream(demands).sum();
        Map<Integer, Double> powers = new HashMap<>();
        for (int at = 0; at < branches.length; at++) {
            fractions[branches[at]] = demands[at] / total;
            for (int exit : embedding.walks()[branches[at]]) {
                powers.merge(exit, demands[at], Double::sum);
            }
        }
        for (int joint : branches) {
            int[] walk = embedding.walks()[joint];
            for (int hop = 1; hop < walk.length; hop++) {
                int entry = lattice.mate(walk[hop - 1]);
                Double across = powers.get(entry ^ Slot.CROSS);
                Double along = powers.get(entry ^ Slot.BAR);
                // A tree that passes a cell twice the same way uses both exits too, but feeds both entries.
                if (across != null && along != null && !powers.containsKey(lattice.mate(entry ^ 1))) {
                    couplings.put(Slot.partOf(entry), across / (across + along));
                }
            }
        }
    }
}

package org.meshc.compiler.place.trim;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.DisjointSets;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.LightPath;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.math.Decibels;

/**
 * How the trees of splitters divide their light. A branch is given more where more is lost between it and the ports, so
 * that the shares hold there. Branches that meet again are given more alike, since their ratio is part of the response.
 *
 * @param couplings of each cell where a tree forks
 * @param fractions for each joint, the part of the power at its {@code from} that the forks leave to it
 */
public record SplitRatios(Map<Integer, Double> couplings, double[] fractions) {
    static SplitRatios of(Embedding embedding, Floorplan floorplan) {
        MixerGraph graph = embedding.graph();
        SplitRatios ratios = new SplitRatios(new TreeMap<>(), new double[graph.joints.size()]);
        Arrays.fill(ratios.fractions, 1);
        List<LightPath> paths = LightPath.all(graph);
        for (int end = 0; end < graph.ends; end++) {
            int[] branches = graph.jointsAt(end);
            if (branches.length > 1) {
                double[] lossesDb = lossesDb(embedding, floorplan, end, paths);
                double worst = Arrays.stream(lossesDb).max().orElseThrow();
                double[] demands = new double[branches.length];
                for (int at = 0; at < branches.length; at++) {
                    double demand = graph.joint(branches[at]).share() * Decibels.toRatio(lossesDb[at] - worst);
                    demands[at] = Math.max(demand, Double.MIN_NORMAL);
                }
                ratios.divide(embedding, floorplan.lattice(), branches, demands);
            }
        }
        return ratios;
    }

    /** For each branch, the mean loss from the splitter to the ports that it reaches, with all that it meets again. */
    private static double[] lossesDb(Embedding embedding, Floorplan floorplan, int root, List<LightPath> paths) {
        MixerGraph graph = embedding.graph();
        DisjointSets pieces = new DisjointSets(graph.ends);
        IntStream.range(0, graph.firstOutlet).forEach(end -> pieces.union(end, Slot.in(Slot.partOf(end), 0)));
        graph.joints.stream()
                .filter(joint -> joint.from() != root)
                .forEach(joint -> pieces.union(joint.from(), joint.to()));
        IntToDoubleFunction lossDb =
                joint -> embedding.leakDb(joint, floorplan) + embedding.sum(joint, floorplan.lattice(), Guide::lossDb);
        Map<Integer, DoubleSummaryStatistics> losses = new HashMap<>();
        IntFunction<DoubleSummaryStatistics> after =
                joint -> losses.computeIfAbsent(pieces.find(graph.to(joint)), piece -> new DoubleSummaryStatistics());
        for (LightPath path : paths) {
            int[] rest = Arrays.stream(path.joints())
                    .dropWhile(joint -> graph.from(joint) != root)
                    .toArray();
            if (rest.length > 0) {
                after.apply(rest[0])
                        .accept(Arrays.stream(rest).mapToDouble(lossDb).sum());
            }
        }
        IntStream branches = Arrays.stream(graph.jointsAt(root));
        return branches.mapToDouble(joint -> after.apply(joint).getAverage()).toArray();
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
        for (int exit : powers.keySet()) {
            int entry = lattice.mate(exit);
            Double across = powers.get(entry ^ Slot.CROSS);
            Double along = powers.get(entry ^ Slot.BAR);
            // A tree that passes a cell twice the same way uses both exits too, but feeds both entries.
            if (across != null && along != null && !powers.containsKey(lattice.mate(entry ^ 1))) {
                couplings.put(Slot.partOf(entry), across / (across + along));
            }
        }
    }
}

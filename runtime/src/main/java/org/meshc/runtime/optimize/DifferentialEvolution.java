package org.meshc.runtime.optimize;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.math.Seed;

/**
 * Differential evolution (rand/1/bin) over angles.
 *
 * @param weight F, the factor on the difference of two members
 * @param crossover CR, the chance that an angle comes from the mutant
 */
public record DifferentialEvolution(double weight, double crossover) {
    /** A member and the three others that its mutant is made of. */
    public static final int MIN_POPULATION = 4;

    /**
     * The next generation. Every trial is made from the old one, so the trials are assessed together.
     *
     * @param beats whether the first is better than the second
     */
    public <T> List<T> next(
            List<T> parents,
            Function<T, double[]> angles,
            Function<List<double[]>, List<T>> assess,
            BiPredicate<T, T> beats,
            Seed seed) {
        List<double[]> members = parents.stream().map(angles).toList();
        IntFunction<double[]> trial = index -> trial(members, index, seed.split(index).stream());
        List<T> children =
                assess.apply(IntStream.range(0, members.size()).mapToObj(trial).toList());
        IntFunction<T> winner =
                index -> (beats.test(children.get(index), parents.get(index)) ? children : parents).get(index);
        return IntStream.range(0, members.size()).mapToObj(winner).toList();
    }

    private double[] trial(List<double[]> members, int index, SplittableRandom random) {
        List<Integer> taken = new ArrayList<>(List.of(index));
        while (taken.size() < MIN_POPULATION) {
            int drawn = random.nextInt(members.size());
            if (!taken.contains(drawn)) {
                taken.add(drawn);
            }
        }
        double[][] donors = taken.stream().skip(1).map(members::get).toArray(double[][]::new);
        double[] child = members.get(index).clone();
        // One angle always crosses over, so that no trial merely repeats its parent.
        int certain = random.nextInt(child.length);
        for (int gene = 0; gene < child.length; gene++) {
            if (random.nextDouble() < crossover || gene == certain) {
                // The difference of two angles is the shorter way round.
                double difference = donors[1][gene] - donors[2][gene];
                child[gene] = donors[0][gene]
                        + weight * (difference - 2 * Math.PI * Math.floor(difference / (2 * Math.PI) + 0.5));
            }
        }
        return child;
    }
}

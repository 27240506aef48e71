package org.meshc.runtime.lab.drive;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The sparse matrix that takes each heater's own phase to the phase that it adds on other arms. Immutable. */
public final class Crosstalk {
    private final int[][] sources;
    private final double[][] shares;

    public Crosstalk(Heaters heaters, IntFunction<ThermalCoupling> couplingOf) {
        List<Map<Integer, Double>> rows = Stream.<Map<Integer, Double>>generate(TreeMap::new)
                .limit(heaters.count())
                .toList();
        for (int source = 0; source < rows.size(); source++) {
            ThermalCoupling thermalCoupling = couplingOf.apply(source);
            if (heaters.isOnCell(source)) {
                rows.get(source ^ 1).merge(source, thermalCoupling.twin(), Double::sum);
            }
            for (int neighbour : heaters.neighbours(source)) {
                rows.get(neighbour).merge(source, thermalCoupling.neighbour(), Double::sum);
            }
            for (Map.Entry<Integer, Double> other : thermalCoupling.others().entrySet()) {
                rows.get(other.getKey()).merge(source, other.getValue(), Double::sum);
            }
        }
        rows.forEach(row -> row.values().removeIf(share -> share == 0));
        sources = rows.stream()
                .map(row -> row.keySet().stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        shares = rows.stream()
                .map(row ->
                        row.values().stream().mapToDouble(Double::doubleValue).toArray())
                .toArray(double[][]::new);
    }

    /** The phase that all other heaters add on this one's arm. */
    public double onto(int heater, double[] ownPhases) {
        double sum = 0;
        for (int entry = 0; entry < sources[heater].length; entry++) {
            sum += shares[heater][entry] * ownPhases[sources[heater][entry]];
        }
        return sum;
    }

    /** The phase on every arm: its own heater's, and what the others add. */
    public double[] apply(double[] ownPhases) {
        double[] phases = new double[ownPhases.length];
        Arrays.setAll(phases, heater -> ownPhases[heater] + onto(heater, ownPhases));
        return phases;
    }

    /** The transpose of {@link #apply}: from the gradient by each arm's phase to that by each heater's own. */
    public double[] pullBack(double[] gradient) {
        double[] own = gradient.clone();
        for (int heater = 0; heater < gradient.length; heater++) {
            for (int entry = 0; entry < sources[heater].length; entry++) {
                own[sources[heater][entry]] += shares[heater][entry] * gradient[heater];
            }
        }
        return own;
    }

    /** The sum of the sizes of the shares that reach this heater's arm. */
    double load(int heater) {
        return Arrays.stream(shares[heater]).map(Math::abs).sum();
    }
}

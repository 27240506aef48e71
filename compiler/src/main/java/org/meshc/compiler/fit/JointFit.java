package org.meshc.compiler.fit;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.fit.FitState;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.fit.Uncertainty;

/**
 * The states of one device as one problem. Their values are listed together: first those that are hardware, which they
 * share, and then each state's heaters.
 */
final class JointFit {
    /** With all the values. A state knows the other states' heaters under names that none of its formulas use. */
    final List<FitState> states = new ArrayList<>();

    private final List<Tunable> own;

    JointFit(List<FitState> separate) {
        own = separate.stream().map(FitState::tunable).toList();
        if (separate.size() == 1) {
            states.addAll(separate);
            return;
        }
        Map<String, FreeValue> hardware = new LinkedHashMap<>();
        own.forEach(tunable -> values(tunable, false).forEach(value -> hardware.putIfAbsent(value.name(), value)));
        for (int state = 0; state < own.size(); state++) {
            List<FreeValue> all = new ArrayList<>(hardware.values());
            for (int other = 0; other < own.size(); other++) {
                String suffix = other == state ? "" : " of state " + other;
                values(own.get(other), true).forEach(value -> all.add(value.named(value.name() + suffix)));
            }
            Tunable joint = new Tunable(
                    own.get(state).circuit(),
                    new FreeValues(all, own.get(state).free().effects()));
            states.add(new FitState(
                    joint, separate.get(state).analysis(), separate.get(state).specification()));
        }
    }

    /** Those that move only heaters, or the others. */
    static Stream<FreeValue> values(Tunable tunable, boolean heated) {
        Set<String> names = tunable.free().heated();
        return tunable.values().stream().filter(value -> names.contains(value.name()) == heated);
    }

    /** For each of a state's own values, its index among all. */
    int[] indices(int state) {
        List<String> all = states.get(state).tunable().values().stream()
                .map(FreeValue::name)
                .toList();
        return own.get(state).values().stream()
                .mapToInt(value -> all.indexOf(value.name()))
                .toArray();
    }

    static double[] select(double[] point, int[] indices) {
        return IntStream.of(indices).mapToDouble(index -> point[index]).toArray();
    }

    static Uncertainty select(Uncertainty all, int[] indices) {
        double[][] covariance = IntStream.of(indices)
                .mapToObj(row -> select(all.covariance()[row], indices))
                .toArray(double[][]::new);
        return new Uncertainty(covariance, all.inflation(), all.rival().map(rival -> select(rival, indices)));
    }
}

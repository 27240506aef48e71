package org.meshc.compiler.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnresolvedBandException;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.lab.drive.Heaters;

/** Among the values that serve a state's fit equally well, takes those that move the fewest heaters from the state before. */
final class FewestMoves {
    /** How much worse a goal may become and still count as equal, in decibels or their like. */
    private static final double EQUAL = 1e-3;

    private final CompiledCircuit state;
    private final FitResult fit;
    private final Settings before;

    /** The state's values, with those of the state before wherever they are heaters'. */
    private final double[] earlier;

    private final Optional<Requirement.Bound> goal;

    private FewestMoves(CompiledCircuit previous, CompiledCircuit state) {
        this.state = state;
        fit = state.fit().orElseThrow();
        before = previous.circuit().settings();
        Map<String, Double> known = JointFit.values(previous.fit().orElseThrow().fitted(), true)
                .collect(Collectors.toMap(FreeValue::name, FreeValue::value));
        Set<String> heated = fit.fitted().free().heated();
        earlier = fit.fitted().values().stream()
                .mapToDouble(value ->
                        heated.contains(value.name()) ? known.getOrDefault(value.name(), value.value()) : value.value())
                .toArray();
        goal = fit.specification()
                .goal()
                .map(aim -> new Requirement.Bound(
                        aim.figure(),
                        !aim.maximise(),
                        false,
                        aim.figure().of(state.analysis()).orElseThrow()));
    }

    /** Takes fitted states. A fit of a yield or to a measurement stays as it is. */
    static List<CompiledCircuit> of(List<CompiledCircuit> states) {
        List<CompiledCircuit> result = new ArrayList<>(states);
        for (int index = 1; index < result.size(); index++) {
            CompiledCircuit state = result.get(index);
            FitResult fit = state.fit().orElseThrow();
            if (!fit.specification().namesYield() && fit.uncertainty().isEmpty()) {
                try {
                    result.set(index, new FewestMoves(result.get(index - 1), state).choose());
                } catch (UnresolvedBandException unresolved) {
                    // The checks say so, if it is true of the state's own values.
                }
            }
        }
        return result;
    }

    /** Tries the state's own values, and a fit that starts from the earlier ones. */
    private CompiledCircuit choose() {
        FitResult start = CircuitFitter.withValues(fit, fit.fitted().movedTo(earlier));
        Tunable near = CircuitFitter.refitHeaters(start, state.analysis(), state.origin());
        return Stream.of(fit.fitted(), near)
                .filter(this::isAsGood)
                .map(values -> keep(values, 0, earlier.length))
                .min(Comparator.comparingInt(this::moves))
                .map(best -> state.fitted(CircuitFitter.withValues(fit, best)))
                .orElse(state);
    }

    /** Puts back all the earlier values in this range if they do as well, and otherwise tries each half. */
    private Tunable keep(Tunable values, int from, int to) {
        double[] point = values.standing();
        System.arraycopy(earlier, from, point, from, to - from);
        if (Arrays.equals(point, values.standing())) {
            return values;
        }
        Tunable kept = values.movedTo(point);
        if (moves(kept) <= moves(values) && isAsGood(kept)) {
            return kept;
        }
        int middle = (from + to) / 2;
        return middle == from ? values : keep(keep(values, from, middle), middle, to);
    }

    private int moves(Tunable values) {
        return new Heaters(values.circuit().wiring())
                .moved(before, values.circuit().settings());
    }

    private boolean isAsGood(Tunable values) {
        Analysis analysis = values.analysis(state.analysis());
        return fit.specification().shortfall(analysis) == 0
                && goal.stream()
                        .allMatch(bound ->
                                bound.shortfall(bound.figure().of(analysis).orElse(Double.NaN)) <= EQUAL);
    }
}

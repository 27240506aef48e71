package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * What a fit found.
 *
 * @param fitted standing at the best start's values
 * @param starts in their order; none if the values were given
 * @param evaluations of the cost and its gradient, over all starts
 */
public record FitResult(Specification specification, Tunable fitted, List<StartResult> starts, long evaluations) {
    /**
     * How far one start got.
     *
     * @param goal the goal's figure; NaN if there is none
     * @param shortfall by how much its worst requirement is missed, in decibels or their like; 0 if all are met
     * @param finished false if it was dropped early, as worse than others
     */
    public record StartResult(double goal, double shortfall, boolean finished) {}

    /** Whether any of its values can be set again once a chip is made. */
    public boolean hasHeaters() {
        return fitted.values().stream().anyMatch(FreeValue::isHeated);
    }

    /**
     * Fits the heaters again on a copy of the circuit that differs from it, from where they stand. Its couplers stay as
     * they were made, and the faint loops that they close are no fault.
     *
     * @param maxStarts how many to take, if that first one misses a bound
     */
    public FitResult refit(Analysis copy, int maxStarts, Seed seed, Progress progress) {
        List<FreeValue> heated =
                fitted.values().stream().filter(FreeValue::isHeated).toList();
        if (heated.isEmpty()) {
            return new FitResult(specification, new Tunable(copy.circuit(), fitted.values()), starts, evaluations);
        }
        Specification bounded = new Specification(List.copyOf(specification.bounds()), specification.goal());
        Fitter fitter = new Fitter(new Tunable(copy.circuit(), heated), copy, bounded);
        FitResult near = fitter.search(1, seed, progress);
        FitResult best =
                near.starts.get(0).shortfall == 0 || maxStarts < 2 ? near : fitter.search(maxStarts, seed, progress);
        Iterator<FreeValue> moved = best.fitted.values().iterator();
        List<FreeValue> values = new ArrayList<>(fitted.values());
        values.replaceAll(value -> value.isHeated() ? moved.next() : value);
        return new FitResult(specification, new Tunable(best.fitted.circuit(), values), best.starts, best.evaluations);
    }
}

package org.meshc.runtime.circuit.fit;

import java.util.List;
import java.util.Optional;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * What a fit found.
 *
 * @param fitted standing at the best start's values
 * @param starts in their order; none if the values were given
 * @param evaluations of the cost and its gradient, over all starts
 * @param uncertainty how well a table determines the values, if the goal compares the circuit with one
 */
public record FitResult(
        Specification specification,
        Tunable fitted,
        List<StartResult> starts,
        long evaluations,
        Optional<Uncertainty> uncertainty) {
    /**
     * How far one start got.
     *
     * @param goal the goal's figure; NaN if there is none
     * @param shortfall as {@link Specification#shortfall}
     * @param finished false if it was dropped early, as worse than others
     * @param point its values
     */
    public record StartResult(double goal, double shortfall, boolean finished, double[] point) {}

    /** Whether any of its values can be set again once a chip is made. */
    public boolean hasHeaters() {
        return !fitted.free().heated().isEmpty();
    }

    /**
     * Fits the heaters again on a copy of the circuit that differs from it, from where they stand. Its other parts stay
     * as they were made, and the faint loops that they close are no fault.
     *
     * @param maxStarts how many to take, if that first one misses a bound
     */
    public FitResult refit(Analysis copy, int maxStarts, Seed seed, Progress progress) {
        if (!hasHeaters()) {
            return new FitResult(
                    specification, new Tunable(copy.circuit(), fitted.free()), starts, evaluations, uncertainty);
        }
        Tunable heaters =
                new Tunable(copy.circuit(), fitted.free().only(fitted.free().heated()));
        Specification own = specification.onOneChip();
        Specification bounded = new Specification(List.copyOf(own.bounds()), own.goal());
        Fitter fitter = new Fitter(List.of(new FitState(heaters, copy, bounded)), List.of());
        Fitter.Outcome near = fitter.search(1, seed, progress);
        Fitter.Outcome best =
                near.starts().get(0).shortfall == 0 || maxStarts < 2 ? near : fitter.search(maxStarts, seed, progress);
        Tunable moved = best.evaluations() == 0 ? heaters : heaters.movedTo(best.point());
        Tunable all = new Tunable(moved.circuit(), fitted.free().updated(moved.values()));
        return new FitResult(specification, all, best.starts(), best.evaluations(), uncertainty);
    }
}

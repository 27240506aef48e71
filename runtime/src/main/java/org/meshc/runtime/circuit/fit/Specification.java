package org.meshc.runtime.circuit.fit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;

/**
 * What a circuit must do.
 *
 * @param goal what to make as small or as large as the requirements allow
 */
public record Specification(List<Requirement> requirements, Optional<Goal> goal) {
    public record Goal(FigureOfMerit figure, boolean maximise) {}

    public List<Requirement.Bound> bounds() {
        return requirements.stream()
                .filter(Requirement.Bound.class::isInstance)
                .map(Requirement.Bound.class::cast)
                .toList();
    }

    /** Those of the bounds, and last that of the goal. */
    public List<FigureOfMerit> figures() {
        Stream<FigureOfMerit> bounded = bounds().stream().map(Requirement.Bound::figure);
        return Stream.concat(bounded, goal.map(Goal::figure).stream()).toList();
    }

    /** The factor that turns the goal into a cost: 1, or −1 if it is maximised. */
    int direction() {
        return goal.filter(Goal::maximise).isPresent() ? -1 : 1;
    }
}

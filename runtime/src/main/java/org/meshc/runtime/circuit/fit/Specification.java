package org.meshc.runtime.circuit.fit;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.ChipYield;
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

    /** Its figures and those that they are computed from, each once. */
    public List<FigureOfMerit> allFigures() {
        return figures().stream()
                .flatMap(figure -> Stream.concat(Stream.of(figure), figure.operands().stream()))
                .distinct()
                .toList();
    }

    public boolean namesYield() {
        return figures().stream().anyMatch(ChipYield::isIn);
    }

    /** What a single chip can be asked for: all that does not name the yield. */
    public Specification onOneChip() {
        return new Specification(
                requirements.stream().filter(Requirement::isOfOneChip).toList(),
                goal.filter(each -> !ChipYield.isIn(each.figure())));
    }

    /** By how much the worst requirement is missed, in decibels or their like; 0 if all are met. */
    public double shortfall(Analysis analysis) {
        double worst = 0;
        for (Requirement requirement : requirements) {
            if (!requirement.isMetBy(analysis)) {
                double missed = requirement instanceof Requirement.Bound bound
                        ? bound.shortfall(bound.figure().of(analysis).orElseThrow())
                        : 1;
                worst = Math.max(worst, missed >= 1e-9 ? missed : Double.isNaN(missed) ? 1 : 1e-9);
            }
        }
        return worst;
    }

    /** The factor that turns the goal into a cost: 1, or −1 if it is maximised. */
    int direction() {
        return goal.filter(Goal::maximise).isPresent() ? -1 : 1;
    }
}

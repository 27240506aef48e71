package org.meshc.compiler.fit;

import java.util.List;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.runtime.lab.imperfect.Yield;

/** Finds the yield of a device whose program names it, on the same chips as every report, which no fit has seen. */
public final class DeviceYield {
    private DeviceYield() {}

    /** The states, each of which then has the yield of all together. */
    public static List<CompiledCircuit> judge(List<CompiledCircuit> states) {
        boolean isWanted = states.stream()
                .anyMatch(state -> state.specification().namesYield()
                        && state.analysis().context().chipYield().isEmpty());
        boolean canBeJudged = isWanted
                && states.stream()
                        .allMatch(state -> state.hasYield()
                                && state.specification().onOneChip().figures().stream()
                                        .allMatch(figure -> RequirementCheck.missingFigure(
                                                        figure, state.analysis(), state.span())
                                                .isEmpty()));
        if (!canBeJudged) {
            return states;
        }
        double share = Yield.shareMeetingAll(
                        states.stream().map(CompiledCircuit::judgeChips).toList())
                .orElseThrow();
        return states.stream().map(state -> state.withYield(share)).toList();
    }
}

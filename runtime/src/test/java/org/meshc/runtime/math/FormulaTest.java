package org.meshc.runtime.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class FormulaTest {
    private static final Formula<Integer> X = Formula.variable(0);
    private static final Formula<Integer> Y = Formula.variable(1);

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"CONSTANT", "VARIABLE"})
    void eachDerivativeAgreesWithFiniteDifferences(Operation operation) {
        Formula<Integer> first = X.times(Y).plus(X.times(0.5));
        Formula<Integer> formula =
                (operation.operands == 1 ? first.apply(operation) : first.apply(operation, Y.minus(X))).times(Y);
        double[] point = {0.3, 0.8};
        for (int index = 0; index < 2; index++) {
            double[] above = point.clone();
            double[] below = point.clone();
            above[index] += 1e-6;
            below[index] -= 1e-6;
            assertThat(formula.trace(at -> point[at]).derivative(index))
                    .isCloseTo((formula.value(at -> above[at]) - formula.value(at -> below[at])) / 2e-6, within(1e-7));
        }
    }

    @Test
    void aRoundedMaximumIsALogSumExp() {
        double[] values = {1, 1.2, 0.7};
        Formula.Trace<Integer> trace = X.apply(Operation.MAX, Y)
                .apply(Operation.MAX, Formula.variable(2))
                .trace(at -> values[at], at -> 0.1);
        double sum = Arrays.stream(values).map(value -> Math.exp(value / 0.1)).sum();
        assertThat(trace.value()).isCloseTo(0.1 * Math.log(sum), within(1e-12));
        assertThat(trace.derivative(1)).isCloseTo(Math.exp(12) / sum, within(1e-12));
    }

    @Test
    void constantsAreFoldedAsTheyAreSubstituted() {
        assertThat(X.over(Y).apply(Operation.SQRT).<String>substitute(at -> Formula.of(at == 0 ? 18 : 2)))
                .isEqualTo(Formula.of(3));
    }
}

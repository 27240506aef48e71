package org.meshc.runtime.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PhaseSystemTest {
    private static PhaseSystem.Equation equation(double phase, int... coefficients) {
        PhaseSystem.Equation equation = new PhaseSystem.Equation(phase);
        IntStream.range(0, coefficients.length).forEach(unknown -> equation.plus(coefficients[unknown], unknown));
        return equation;
    }

    private static double sum(int[] coefficients, double[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(at -> coefficients[at] * values[at])
                .sum();
    }

    @Test
    void itSolvesRandomSystemsThatHaveASolutionAndEveryOtherChoiceSolvesThemToo() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            double[] planted = random.doubles(4, -10, 10).toArray();
            List<int[]> rows = Stream.generate(() -> random.ints(4, -2, 3).toArray())
                    .limit(1 + trial % 6)
                    .toList();
            PhaseSystem system = new PhaseSystem(4);
            rows.forEach(row ->
                    assertThat(system.add(equation(sum(row, planted), row))).isLessThan(1e-9));
            double[] values = system.solve();
            for (int moved = 0; moved < 4; moved++) {
                assertThat(rows)
                        .allMatch(row ->
                                Math.abs(PhaseSystem.principalValue(sum(row, values) - sum(row, planted))) < 1e-9);
                long choices = system.choices(moved);
                Vectors.addScaled(values, choices == 0 ? 1.234 : 2 * Math.PI / choices, system.direction(moved));
            }
            assertThat(rows)
                    .allMatch(row -> Math.abs(PhaseSystem.principalValue(sum(row, values) - sum(row, planted))) < 1e-9);
        }
    }

    /** Dividing 2a = 1 by 2 would lose a = 0.5 + π. */
    @Test
    void aLaterEquationChoosesAmongTheSolutionsOfAMultiple() {
        PhaseSystem system = new PhaseSystem(1);
        system.add(equation(1, 2));
        assertThat(system.choices(0)).isEqualTo(2);
        assertThat(system.add(equation(1.5 + Math.PI, 3))).isLessThan(1e-12);
        assertThat(system.solve()[0]).isCloseTo(0.5 - Math.PI, within(1e-12));
    }

    @Test
    void aContradictionIsMeasuredRoundTheCircle() {
        PhaseSystem system = new PhaseSystem(2);
        system.add(equation(3, 1, -1));
        assertThat(system.add(equation(3, -1, 1))).isCloseTo(2 * Math.PI - 6, within(1e-12));
    }

    @Test
    void theLowestUnknownsMoveAndTheOthersStayAtZero() {
        PhaseSystem system = new PhaseSystem(3);
        system.add(equation(0.7, 0, 1, 1));
        assertThat(system.solve()).containsExactly(0, 0.7, 0);
    }
}

package org.meshc.runtime.learn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.learn.baseline.Polynomial;

class VerdictTest {
    private static List<Verdict.Pair> pairs(double variance, double... leads) {
        return Arrays.stream(leads)
                .mapToObj(lead -> new Verdict.Pair(new Scores(Map.of(), List.of()), lead, variance))
                .toList();
    }

    @Test
    void theRepeatsGiveStudentsInterval() {
        Verdict verdict = Verdict.of("linear", pairs(0, 1, 2, 3, 4, 5, 6), 0.3);

        assertThat(verdict.lead()).isEqualTo(3.5);
        assertThat(verdict.margin()).isCloseTo(2.571 * Math.sqrt(3.5 / 6), within(0.01));
        assertThat(verdict.standing()).isEqualTo(Verdict.Standing.BETTER);
    }

    @Test
    void repeatingOneTestSetAddsNoCertainty() {
        double[] leads = new double[100];
        Arrays.fill(leads, -0.01);

        assertThat(Verdict.of("linear", pairs(1e-4, leads), 1).standing()).isEqualTo(Verdict.Standing.LEVEL);
        assertThat(Verdict.of("linear", pairs(1e-4, leads), 0.1).standing()).isEqualTo(Verdict.Standing.WORSE);
    }

    @Test
    void aMeshBeatsALineButNotTheQuadraticThatItComputes() {
        Results results = Machines.classify(Machines.QUADRANTS, Machines.optics(6));
        Results fair = new Experiment(
                        Machines.plan(Machines.QUADRANTS, Task.CLASSIFY, SplitSizes.DEFAULT),
                        Machines.optics(6),
                        Optional.empty(),
                        Machines.LEARNER,
                        Optional.empty(),
                        List.of(Polynomial.LINEAR, Polynomial.QUADRATIC),
                        4)
                .run(Workspace.quiet());

        assertThat(results.verdict().orElseThrow().standing()).isEqualTo(Verdict.Standing.BETTER);
        assertThat(fair.verdict().orElseThrow().baseline()).isEqualTo("quadratic");
        assertThat(fair.verdict().orElseThrow().standing()).isNotEqualTo(Verdict.Standing.BETTER);
        // The discriminant alone stays near 90% here, so logistic regression was chosen.
        assertThat(fair.baseline("quadratic", Metric.ACCURACY).mean()).isGreaterThan(0.97);
    }
}

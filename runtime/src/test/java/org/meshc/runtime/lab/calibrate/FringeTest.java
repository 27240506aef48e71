package org.meshc.runtime.lab.calibrate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.math.PhaseSystem;

class FringeTest {
    @Test
    void aFaintFringeChoosesTheHalfTurnThatAClearOneLeavesOpen() {
        double[] angles = Fringe.solve(
                1, List.of(new Fringe(Map.of(0, 1), 0.5 + Math.PI + 0.3, 2), new Fringe(Map.of(0, 2), 1, 30)));
        assertThat(PhaseSystem.principalValue(angles[0] - 0.5 - Math.PI)).isCloseTo(0, within(1e-12));
    }

    @Test
    void manyFaintFringesOutweighAClearerOneThatIsWrong() {
        List<Fringe> fringes = new ArrayList<>(List.of(new Fringe(Map.of(0, 1), 1 + Math.PI, 5)));
        for (int other = 1; other < 5; other++) {
            fringes.add(new Fringe(Map.of(other, 1), 0, 20));
            fringes.add(new Fringe(Map.of(0, 1, other, -1), 1, 4));
        }
        assertThat(Arrays.stream(Fringe.solve(5, fringes))
                        .map(PhaseSystem::principalValue)
                        .toArray())
                .containsExactly(new double[] {1, 0, 0, 0, 0}, within(1e-12));
    }

    @Test
    void aFringeOfNoSignificanceIsIgnored() {
        assertThat(Fringe.solve(1, List.of(new Fringe(Map.of(0, 1), 2, 0)))).containsExactly(0);
    }
}

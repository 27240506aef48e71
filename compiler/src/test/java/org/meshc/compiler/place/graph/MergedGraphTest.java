package org.meshc.compiler.place.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.place.floorplan.Slot;

class MergedGraphTest {
    private static Complex_F64 element(Mixer mixer, int out, int in) {
        return new Complex_F64(mixer.matrix().getReal(out, in), mixer.matrix().getImag(out, in));
    }

    /** The arms join any pair of ends of the first mixer to any pair of the second, straight or crossed. */
    @ParameterizedTest
    @CsvSource({"2, 4", "2, 5", "0, 4", "2, 7", "0, 6"})
    void aBalancedInterferometerBecomesOneMixerWithTheSumOverItsArms(int near, int far) {
        Mixer one = Graphs.mixer(0.3, 0.4);
        Mixer two = Graphs.mixer(0.6, 1.1);
        double[] phases = {0.7, 2};
        MixerGraph written = Graphs.graph(
                List.of(one, two),
                2,
                Graphs.joint(near, far, 3, phases[0]),
                Graphs.joint(near + 1, far ^ 1, 3, phases[1]),
                Graphs.joint(8, (near ^ Slot.BAR) + 1, 1, 0),
                Graphs.joint((far ^ Slot.BAR) | 1, 9, 2, 0));
        MergedGraph graphs = MergedGraph.of(written);
        assertThat(graphs.origins()).containsExactly(2, 3);
        assertThat(graphs.merged().joints).containsExactly(Graphs.joint(4, 1, 1, 0), Graphs.joint(3, 5, 5, 0));
        for (int pair = 0; pair < 4; pair++) {
            int in = pair / 2;
            int out = pair % 2;
            Complex_F64 sum = new Complex_F64();
            for (int arm = 0; arm < 2; arm++) {
                Complex_F64 first = written.isOutput(near) ? element(one, arm, in) : element(one, in, arm);
                Complex_F64 second =
                        written.isOutput(far) ? element(two, (far ^ arm) & 1, out) : element(two, out, (far ^ arm) & 1);
                sum = sum.plus(
                        first.times(second).times(new Complex_F64(Math.cos(phases[arm]), Math.sin(phases[arm]))));
            }
            assertThat(element(graphs.merged().mixers.get(0), out, in)
                            .minus(sum)
                            .getMagnitude())
                    .isLessThan(1e-15);
        }
    }

    @Test
    void unequalArmsAndFreeCouplersStayApart() {
        assertThat(MergedGraph.of(Graphs.interferometer(2, 2)).merged().mixers).hasSize(1);
        assertThat(MergedGraph.of(Graphs.interferometer(2, 4)).merged().mixers).hasSize(2);
        MixerGraph balanced = Graphs.interferometer(2, 2);
        Mixer fixed = balanced.mixers.get(0);
        Mixer free = new Mixer("free", fixed.span(), fixed.matrix(), fixed.role(), true);
        MixerGraph graph = new MixerGraph(List.of(fixed, free), balanced.outlets, balanced.joints, List.of());
        assertThat(MergedGraph.of(graph).merged().mixers).hasSize(2);
    }
}

package org.meshc.compiler.place.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.math.Seed;

class RetimingTest {
    @Test
    void onlyTheArmsOfAnInterferometerLieOnItsCycleAndTheyCountWithOppositeSigns() {
        MixerGraph graph = Graphs.interferometer(2, 6);
        assertThat(Retiming.onCycles(graph)).containsExactly(false, true, true, false, false);
        Retiming retiming = new Retiming(graph);
        assertThat(graph.allJoints().filter(joint -> retiming.tie(joint).isEmpty()))
                .containsExactly(2);
        assertThat(retiming.cycle(2)).containsExactly(new double[] {0, -1, 1, 0, 0}, within(0.0));
    }

    /** A Sagnac loop leaves one end of a mixer and comes back to the same end, so an offset can give it any length. */
    @Test
    void aRingKeepsItsLengthAndASagnacLoopDoesNot() {
        List<Mixer> mixer = List.of(Graphs.mixer(0.5, 0));
        assertThat(Retiming.onCycles(Graphs.graph(mixer, 0, Graphs.joint(3, 1, 6, 0))))
                .containsExactly(true);
        assertThat(Retiming.onCycles(Graphs.graph(mixer, 0, Graphs.joint(2, 3, 6, 0))))
                .containsExactly(false);
    }

    @Test
    void inRandomGraphsAShiftChangesOnlyItsOwnJointAndNoOffsetChangesACycle() {
        Random random = new Random(1);
        int cycles = 0;
        for (int trial = 0; trial < 100; trial++) {
            int[] ends = new Seed(trial).permutation(18, 18);
            Joint[] joints = IntStream.range(0, 9)
                    .mapToObj(at -> Graphs.joint(ends[2 * at], ends[2 * at + 1], 0, 0))
                    .toArray(Joint[]::new);
            MixerGraph graph = Graphs.graph(Collections.nCopies(4, Graphs.mixer(0.5, 0)), 2, joints);
            Retiming retiming = new Retiming(graph);
            for (int joint = 0; joint < joints.length; joint++) {
                Optional<Retiming.Shift> shift = retiming.tie(joint);
                if (shift.isPresent()) {
                    double[] offsets = new double[graph.groups];
                    shift.get().apply(offsets, 3);
                    assertThat(graph.shift(joint, offsets)).isEqualTo(3);
                    assertThat(IntStream.range(0, joint)).allMatch(earlier -> graph.shift(earlier, offsets) == 0);
                } else {
                    double[] passes = retiming.cycle(joint);
                    double[] offsets = random.doubles(graph.groups).toArray();
                    assertThat(graph.allJoints()
                                    .mapToDouble(each -> passes[each] * graph.shift(each, offsets))
                                    .sum())
                            .isCloseTo(0, within(1e-12));
                    cycles++;
                }
            }
        }
        assertThat(cycles).isGreaterThanOrEqualTo(300);
    }
}

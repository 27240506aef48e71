package org.meshc.runtime.learn.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Machines;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;

class MeshOpticsTest {
    private static final Seed SEED = new Seed(4);
    private static final Workspace WORKSPACE = Workspace.quiet();
    private static final int[] ALL = IntStream.range(0, 3000).toArray();
    private static final Features RAMP = Features.computed(ALL.length, 2, (row, into) -> {
        into[0] = row / 1500.0 - 1;
        into[1] = 0.3;
    });

    private static double[] readings(MeshOptics optics, Features inputs) {
        return optics.read(inputs, RowNoise.byPosition(SEED), WORKSPACE).matrix(Arrays.copyOf(ALL, inputs.rows())).data;
    }

    @Test
    void theNoiseHasTheFloorAsItsRms() {
        MeshOptics optics = Machines.optics(4).drawn(SEED, 2);
        double[] noisy = readings(optics, RAMP);
        double[] clean = readings(optics.noiseless(), RAMP);
        Arrays.setAll(noisy, index -> noisy[index] - clean[index]);
        assertThat(new Spread(noisy).deviation()).isCloseTo(Machines.FLOOR, withinPercentage(3));
        assertThat(new Spread(noisy).mean()).isCloseTo(0, within(0.03 * Machines.FLOOR));
    }

    @Test
    void readingOnDemandEqualsReadingAllAtOnce() {
        MeshOptics optics = Machines.optics(4).drawn(SEED, 2);
        DMatrixRMaj some = new MeshReadings(
                        optics.solved(), RAMP, optics.detection(RowNoise.byPosition(SEED)), new double[4])
                .slice(1, 3)
                .matrix(new int[] {2999, 7});
        double[] all = readings(optics, RAMP);
        assertThat(some.data).containsExactly(all[4 * 2999 + 1], all[4 * 2999 + 2], all[4 * 7 + 1], all[4 * 7 + 2]);
    }

    @Test
    void aConverterHasItsLevelsUpToTheBrightestTrainingRow() {
        MeshOptics optics = MeshOptics.of(Machines.circuit(1, 1e-2, 3, 1550e-9)).drawn(SEED, 2);
        double peak = Arrays.stream(readings(Machines.optics(1).drawn(SEED, 2).noiseless(), RAMP))
                .max()
                .orElseThrow();
        double[] levels = Arrays.stream(readings(optics.ranged(RAMP, ALL), RAMP))
                .map(watts -> 7 * watts / peak)
                .toArray();
        assertThat(Arrays.stream(levels).max().orElseThrow()).isCloseTo(7, within(1e-9));
        assertThat(Arrays.stream(levels).distinct()).allMatch(level -> Math.abs(level - Math.rint(level)) < 1e-9);
    }

    @Test
    void encodersSaturateAndSpareOnesStayDark() {
        MeshOptics optics = Machines.optics(4).drawn(SEED, 2).noiseless();
        assertThat(readings(optics, Features.stored(1, 1, new double[] {-9})))
                .isEqualTo(readings(optics, Features.stored(1, 2, new double[] {-1, 0})));
    }

    @Test
    void wavelengthsAFreeSpectralRangeApartRepeatEachOther() {
        // Paths differ by whole cells, so the response repeats when 1/λ moves by 1/(ng L).
        double next = 1 / (1 / 1550e-9 - 1 / (4.18 * 1e-4));
        MeshOptics optics = MeshOptics.of(Machines.circuit(6, 1e-2, 0, 1550e-9, 1552e-9, next));
        assertThat(RepeatedWavelengths.of(optics.drawn(SEED, 2)))
                .containsExactly(new RepeatedWavelengths.Repeat(next, 1550e-9));
    }

    @Test
    void heldReadingsAreAsManyChannelsAsFit() {
        MeshOptics optics = MeshOptics.of(Machines.optics(4).circuit(), 200).drawn(SEED, 2);
        Readings all =
                new MeshReadings(optics.solved(), RAMP, optics.detection(RowNoise.byPosition(SEED)), new double[800]);
        int[] rows = {2999, 7, 1200};
        Readings held = all.held(rows, 50, 300L * rows.length * Double.BYTES);
        assertThat(held.channels()).isEqualTo(300);
        assertThat(held.slice(10, 300).matrix(rows).data)
                .isEqualTo(all.slice(60, 350).matrix(rows).data);
    }
}

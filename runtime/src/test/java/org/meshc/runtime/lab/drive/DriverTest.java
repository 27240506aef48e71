package org.meshc.runtime.lab.drive;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;

class DriverTest {
    private static final int CELLS = 3;

    private static Heaters chain() {
        WiringBuilder builder = new WiringBuilder();
        for (int cell = 0; cell < CELLS; cell++) {
            builder.add(Part.cell("cell" + cell, Guide.IDEAL));
            if (cell > 0) {
                builder.link(Terminal.out(cell - 1, 0), Terminal.in(cell, 1));
            }
        }
        return new Heaters(builder.build());
    }

    /** The least sum of own phases, by solving for every choice of −1 to 2 further turns on each arm. */
    private static double leastByTrial(Calibration table, double[] needed) {
        int count = needed.length;
        DMatrixRMaj inverse = new DMatrixRMaj(IntStream.range(0, count)
                .mapToObj(source -> table.crosstalk()
                        .apply(IntStream.range(0, count)
                                .mapToDouble(heater -> heater == source ? 1 : 0)
                                .toArray()))
                .toArray(double[][]::new));
        CommonOps_DDRM.invert(inverse);
        double least = Double.POSITIVE_INFINITY;
        for (int choice = 0; choice < Math.pow(4, count); choice++) {
            double[] own = new double[count];
            for (int arm = 0, turns = choice; arm < count; arm++, turns /= 4) {
                for (int heater = 0; heater < count; heater++) {
                    own[heater] += inverse.get(arm, heater) * (needed[arm] + Phases.FULL_TURN * (turns % 4 - 1));
                }
            }
            least = Arrays.stream(own).allMatch(phase -> phase >= 0)
                    ? Math.min(least, Arrays.stream(own).sum())
                    : least;
        }
        return least;
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.01, 0, 0.02, 0.1, 0.3})
    void itReachesEveryPhaseWithTheLeastPowerThatIsNowhereNegative(double twin) {
        Heaters heaters = chain();
        Random random = new Random(7);
        for (int trial = 0; trial < 50; trial++) {
            double[] offsets =
                    random.doubles(heaters.count(), 0, Phases.FULL_TURN).toArray();
            double[] wanted =
                    random.doubles(heaters.count(), 0, Phases.FULL_TURN).toArray();
            Calibration table = new Calibration(
                    Path.of("table"),
                    heaters,
                    IntStream.range(0, heaters.count())
                            .boxed()
                            .collect(Collectors.toMap(
                                    heater -> heater,
                                    heater -> new Actuator(
                                            new Output(heater, 500, 12, 1, 12, 32),
                                            OptionalDouble.of(offsets[heater]),
                                            0.02,
                                            new ThermalCoupling(twin, twin / 5, Map.of())))),
                    Map.of());
            Driver driver = new Driver(table, allInUse(heaters.wiring()));
            double[] volts = driver.volts(heaters.settings(wanted));
            assertThat(heaters.phases(driver.settings(volts, Settings.atRest(heaters.wiring()))))
                    .containsExactly(wanted, within(1e-6));
            double[] needed = IntStream.range(0, wanted.length)
                    .mapToDouble(heater -> Phases.wrap(wanted[heater] - offsets[heater]))
                    .toArray();
            assertThat(Arrays.stream(table.ownPhases(volts)).sum())
                    .isCloseTo(leastByTrial(table, needed), within(1e-6));
        }
    }

    @Test
    void roundingNeverPassesALimit() {
        assertThat(new Output(0, 500, 4.9, 1, 7, 3).quantised(4.9)).isEqualTo(4);
    }

    private static Circuit allInUse(Wiring wiring) {
        return new Circuit(
                Layout.of(Chip.of("chain", wiring), Collections.nCopies(wiring.cells(), Role.FIXED)),
                Settings.atRest(wiring));
    }
}

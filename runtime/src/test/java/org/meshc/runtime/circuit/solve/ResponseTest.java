package org.meshc.runtime.circuit.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.math.Seed;

class ResponseTest {
    private static final int FEATURES = 2;
    private static final double[][] REAL = {{0.3, -0.8, 0, 1}, {-0.5, 0.1, 0.7, -1}};
    private static final double[][] IMAGINARY = {{0.4, 0, 0, 0}, {-0.6, 0.2, 0, 0}};

    @Test
    void readingsEqualThoseOfADenseSolveWithEachRowsPhasesPutIn() {
        int[] seen = new int[3];
        for (int seed = 0; seed < 600; seed++) {
            Circuit circuit = Tangles.random(seed, true, FEATURES);
            Reduction reduction = new Reduction(circuit);
            int kind = reduction.isLinear() ? 0 : reduction.lightReturns() ? 1 : 2;
            if (reduction.idleEncoders().size() < FEATURES && seen[kind]++ < 10) {
                compare(circuit, reduction.respond(circuit).watts(REAL, IMAGINARY, REAL[0].length));
            }
        }
        assertThat(seen).as("linear, returning and leaking circuits tried").doesNotContain(0);
    }

    private static void compare(Circuit circuit, double[][] watts) {
        for (int row = 0; row < REAL[0].length; row++) {
            Settings settings = circuit.settings().copy();
            for (int feature = 0; feature < FEATURES; feature++) {
                settings.set(feature, Phases.encoding(REAL[feature][row], IMAGINARY[feature][row]));
            }
            int channel = 0;
            for (Laser laser : circuit.layout().lasers()) {
                ZMatrixRMaj transfer = DenseSolver.transfer(circuit.with(settings), laser.wavelength());
                for (Detector detector : circuit.layout().detectors()) {
                    double field =
                            Math.hypot(transfer.getReal(detector.port(), 0), transfer.getImag(detector.port(), 0));
                    double expected = laser.watts() * field * field * Math.pow(10, detector.external() ? -0.6 : -0.3);
                    assertThat(watts[channel++][row]).isCloseTo(expected, within(1e-13));
                }
            }
        }
    }

    @Property(tries = 30, seed = "9")
    void circuitsSolvedSideBySideRespondAsEachDoesAlone(@ForAll long seed) {
        Circuit tangle = Tangles.random(seed, true, 2);
        Layout all = tangle.layout();
        List<Role> roles = all.roles().stream()
                .map(role -> role == Role.FIXED ? Role.FREE : role)
                .toList();
        Circuit first = new Circuit(
                new Layout(
                        all.chip(),
                        roles,
                        all.encoders(),
                        Map.of(),
                        all.references(),
                        all.lasers().subList(0, 1),
                        all.detectors()),
                tangle.settings());
        List<Circuit> drawn = IntStream.range(0, 3)
                .mapToObj(index -> first.drawn(new Seed(index)))
                .toList();
        Reduction reduction = new Reduction(first);

        List<Response> together = reduction.respond(drawn);

        for (int index = 0; index < drawn.size(); index++) {
            assertThat(together.get(index).mixing())
                    .containsExactly(reduction.respond(drawn.get(index)).mixing(), within(1e-12));
        }
    }
}

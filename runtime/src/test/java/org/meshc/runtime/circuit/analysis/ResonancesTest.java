package org.meshc.runtime.circuit.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.Complex_F64;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.DenseSolver;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.Tangles;
import org.meshc.runtime.math.Decibels;

class ResonancesTest {

    private static List<Resonance> resonances(Circuit circuit, Optional<double[]> sweep) {
        return Resonances.of(Analysis.of(circuit), sweep, List.of(new Spectrum.PortPair(0, 1)))
                .all();
    }

    /** The magnitude of the dense system's determinant, at the line or so many radians a second beside it. */
    private static double determinant(Circuit circuit, Resonance.Line line, double beside) {
        double frequency = Guide.angularFrequency(line.wavelength());
        ZMatrixRMaj system =
                DenseSolver.system(circuit, Guide.angularFrequency(frequency + beside), frequency / line.quality() / 2);
        return CommonOps_ZDRM.det(system).getMagnitude();
    }

    @Test
    void everyLineIsAPoleOfADenseSolve() {
        int checked = 0;
        for (int seed = 0; seed < 60; seed++) {
            Circuit circuit = seed % 3 == 0
                    ? Tangles.random(seed, true, 0, new LeakyCirculator(0))
                    : Tangles.random(seed, seed % 3 == 1, 0);
            for (Resonance resonance : resonances(circuit, Optional.empty())) {
                for (Resonance.Line line : resonance.nearest(4)) {
                    assertThat(determinant(circuit, line, 0))
                            .isLessThan(1e-4
                                    * determinant(
                                            circuit,
                                            line,
                                            0.01 / resonance.loop().delay()));
                    checked++;
                }
            }
        }
        assertThat(checked).isGreaterThan(100);
    }

    /** With equal delays the determinant is a polynomial, which winds once for each root that a period encloses. */
    @Property(tries = 25, seed = "1")
    void noLineOfAPeriodIsMissed(@ForAll long seed) {
        Circuit circuit = Tangles.ofEqualDelays(seed, 5, 1);
        double step = circuit.wiring().part(0).guide().delay();
        double frequency = Guide.angularFrequency(1550e-9);
        double[] period = {
            Guide.angularFrequency(frequency + Math.PI / step), Guide.angularFrequency(frequency - Math.PI / step)
        };
        for (Resonance resonance : resonances(circuit, Optional.of(period))) {
            double decay = 40 / Decibels.ofRatio(Math.exp(2)) / resonance.loop().delay();
            assertThat(resonance.complete()).isTrue();
            assertThat(resonance.lines().stream().filter(line -> line.roundTripLossDb() < 40))
                    .hasSize(windings(
                            DenseSolver.system(circuit, 1550e-9, decay),
                            resonance.loop().waves()));
        }
    }

    /** How often {@code det(I − z A)} of these waves goes round zero as z goes round the unit circle. */
    private static int windings(ZMatrixRMaj system, int[] waves) {
        int samples = 400;
        double turned = 0;
        double before = 0;
        for (int sample = 0; sample <= samples; sample++) {
            ZMatrixRMaj block = new ZMatrixRMaj(waves.length, waves.length);
            for (int row = 0; row < waves.length; row++) {
                for (int column = 0; column < waves.length; column++) {
                    block.set(
                            row,
                            column,
                            system.getReal(waves[row], waves[column]) - (row == column ? 1 : 0),
                            system.getImag(waves[row], waves[column]));
                }
            }
            CommonOps_ZDRM.scale(
                    Math.cos(Phases.FULL_TURN * sample / samples),
                    Math.sin(Phases.FULL_TURN * sample / samples),
                    block);
            CommonOps_ZDRM.add(block, CommonOps_ZDRM.identity(waves.length), block);
            Complex_F64 determinant = CommonOps_ZDRM.det(block);
            double phase = Math.atan2(determinant.imaginary, determinant.real);
            turned += sample == 0 ? 0 : Math.IEEEremainder(phase - before, Phases.FULL_TURN);
            before = phase;
        }
        return (int) Math.round(turned / Phases.FULL_TURN);
    }
}

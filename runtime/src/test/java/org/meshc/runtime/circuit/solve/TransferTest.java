package org.meshc.runtime.circuit.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.dense.row.MatrixFeatures_ZDRM;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.circuit.analysis.Loops;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

class TransferTest {
    private static final double WAVELENGTH = 1551.3e-9;

    private static ZMatrixRMaj transfer(Circuit circuit) {
        int ports = circuit.wiring().ports();
        return new ZMatrixRMaj(ports, ports, true, new Transfer(circuit).at(WAVELENGTH));
    }

    @Property(tries = 100, seed = "1")
    void agreesWithADenseSolver(@ForAll long seed) {
        Circuit circuit = Tangles.random(seed, true, 0);
        assertThat(transfer(circuit).data)
                .containsExactly(DenseSolver.transfer(circuit, WAVELENGTH).data, within(1e-10));
    }

    @Property(tries = 200, seed = "2")
    void aLosslessCircuitIsUnitary(@ForAll long seed) {
        assertThat(MatrixFeatures_ZDRM.isUnitary(transfer(Tangles.random(seed, false, 0)), 1e-9))
                .isTrue();
    }

    @Property(tries = 200, seed = "3")
    void everyCircuitIsReciprocalAndPassive(@ForAll long seed) {
        Circuit circuit = Tangles.random(seed, true, 0);
        int ports = circuit.wiring().ports();
        // Between waves, each element is solved for and none is copied.
        Transfer each = Transfer.betweenWaves(
                circuit,
                SignalFlow.launchedBy(circuit.wiring(), IntStream.range(0, ports)),
                SignalFlow.arrivingAt(circuit.wiring(), IntStream.range(0, ports)));
        ZMatrixRMaj matrix = new ZMatrixRMaj(ports, ports, true, each.at(WAVELENGTH));
        assertThat(transfer(circuit).data).containsExactly(matrix.data, within(1e-10));
        assertThat(CommonOps_ZDRM.transpose(matrix, null).data).containsExactly(matrix.data, within(1e-10));

        ZMatrixRMaj absorbed = CommonOps_ZDRM.identity(matrix.numRows);
        CommonOps_ZDRM.scale(1 + 1e-9, 0, absorbed);
        CommonOps_ZDRM.subtract(
                absorbed, DenseSolver.product(CommonOps_ZDRM.transposeConjugate(matrix, null), matrix), absorbed);
        assertThat(MatrixFeatures_ZDRM.isPositiveDefinite(absorbed)).isTrue();
    }

    @Property(tries = 50, seed = "4")
    void anIsolatedLosslessLoopOnResonanceDoesNoHarm(@ForAll long seed) {
        double phase = Phases.FULL_TURN * new Seed(seed).uniform(0);
        WiringBuilder builder = new WiringBuilder();
        int cell = builder.add(Part.cell("cell", Guide.IDEAL));
        int shifter = builder.add(new Part("shifter", Guide.IDEAL, new Shifter()));
        builder.link(Terminal.in(builder.add(Part.port("in")), 0), Terminal.in(cell, 0));
        builder.link(Terminal.in(builder.add(Part.port("out")), 0), Terminal.out(cell, 0));
        builder.link(Terminal.out(cell, 1), Terminal.in(shifter, 0));
        builder.link(Terminal.out(shifter, 0), Terminal.in(cell, 1));
        Wiring wiring = builder.build();
        Settings settings = Settings.atRest(wiring);
        settings.set(cell, Phases.tunable(0, phase));
        settings.shift(shifter, Math.PI / 2 - phase);
        Layout layout = Layout.of(Chip.of("ring", wiring), List.of(Role.FIXED));
        Circuit circuit = new Circuit(layout, settings);

        double[] bar = {-Math.sin(phase), Math.cos(phase)};
        assertThat(transfer(circuit).data)
                .containsExactly(new double[] {0, 0, bar[0], bar[1], bar[0], bar[1], 0, 0}, within(1e-12));
        assertThat(Loops.of(circuit)).isEmpty();
    }

    @Test
    void aFeedForwardCircuitIsLaunchedFromOneSideOnly() {
        WiringBuilder builder = new WiringBuilder();
        int cell = builder.add(Part.cell("cell", Guide.IDEAL));
        Stream.of(Terminal.in(cell, 0), Terminal.out(cell, 0), Terminal.out(cell, 1))
                .forEach(end -> builder.link(Terminal.in(builder.add(Part.port("p")), 0), end));
        Wiring wiring = builder.build();
        Settings settings = Settings.atRest(wiring);
        settings.set(cell, Phases.tunable(0.3, 1));
        Circuit circuit = new Circuit(Layout.of(Chip.of("tap", wiring), List.of(Role.FIXED)), settings);

        assertThat(MatrixLayout.symmetric(SignalFlow.swept(circuit), new int[] {0, 1, 2}).sources)
                .containsExactly(SignalFlow.launchedBy(wiring, 0));
        assertThat(transfer(circuit).data)
                .containsExactly(DenseSolver.transfer(circuit, WAVELENGTH).data, within(1e-12));
    }

    @Test
    void aSweepGivesEachWavelengthInOrderOnAnyNumberOfThreads() {
        Transfer transfer = new Transfer(Tangles.random(5, true, 0));
        double[] wavelengths = IntStream.range(0, 1001)
                .mapToDouble(index -> 1550e-9 + index * 1e-12)
                .toArray();
        double[] expected = Arrays.stream(wavelengths)
                .flatMap(each -> Arrays.stream(transfer.at(each)))
                .toArray();
        for (int threads : new int[] {1, 3}) {
            DoubleStream.Builder swept = DoubleStream.builder();
            Parallel.limitedTo(threads, () -> {
                transfer.sweep(
                        wavelengths,
                        (values, length) -> Arrays.stream(values, 0, length).forEach(swept));
                return swept;
            });
            assertThat(Arrays.equals(swept.build().toArray(), expected)).isTrue();
        }
    }

    @Property(tries = 50, seed = "6")
    void groupDelayIsTheSlopeOfThePhase(@ForAll long seed) {
        Circuit circuit = Tangles.random(seed, true, 0);
        double step = 1e-16;
        List<Spectrum.Sample[][]> blocks = new ArrayList<>();
        new Spectrum(
                        circuit,
                        List.of(new Spectrum.PortPair(0, 1), new Spectrum.PortPair(2, 4), new Spectrum.PortPair(0, 3)))
                .sweep(
                        new double[] {WAVELENGTH - step, WAVELENGTH, WAVELENGTH + step},
                        Spectrum.Block::samples,
                        blocks::add);
        Spectrum.Sample[][] samples = blocks.get(0);
        double span = Phases.FULL_TURN * Guide.SPEED_OF_LIGHT * 2 * step / (WAVELENGTH * WAVELENGTH);
        for (int path = 0; path < 3; path++) {
            if (samples[1][path].powerDb() > -60) {
                double slope = Math.IEEEremainder(samples[0][path].phase() - samples[2][path].phase(), Phases.FULL_TURN)
                        / span;
                assertThat(samples[1][path].groupDelay()).isCloseTo(slope, within(1e-16 + 1e-4 * Math.abs(slope)));
            }
        }
    }
}

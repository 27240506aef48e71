package org.meshc.runtime.circuit.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;

class ImpulseResponseTest {
    private static final double[] WAVELENGTHS = {1550e-9, 1550.03e-9, 1561e-9};

    private static int[] launched(Circuit circuit) {
        return IntStream.range(0, Tangles.PORTS)
                .map(port -> SignalFlow.launchedBy(circuit.wiring(), port))
                .toArray();
    }

    private static int[] arriving(Circuit circuit) {
        return IntStream.range(0, Tangles.PORTS)
                .map(port -> SignalFlow.arrivingAt(circuit.wiring(), port))
                .toArray();
    }

    private static Optional<ImpulseResponse> echoes(Circuit circuit, double work) {
        return echoes(circuit, work, WAVELENGTHS);
    }

    private static Optional<ImpulseResponse> echoes(Circuit circuit, double work, double[] wavelengths) {
        SignalFlow flow = SignalFlow.swept(circuit);
        return EchoSeries.of(
                        flow, flow.between(launched(circuit), arriving(circuit)), new Scattering(circuit), wavelengths)
                .flatMap(series -> ImpulseResponse.within(
                        work, wavelengths.length, 1, series, launched(circuit), arriving(circuit)));
    }

    private static Solution eliminated(Circuit circuit) {
        return new Network(SignalFlow.swept(circuit), launched(circuit), arriving(circuit), true)
                .byElimination(new Scattering(circuit), WAVELENGTHS, 0)
                .solutions()
                .get();
    }

    @Property(tries = 60, seed = "1")
    void giveTheFieldsAndDerivativesOfElimination(@ForAll long seed) {
        Circuit circuit = Tangles.ofEqualDelays(seed, 30, 1);
        Solution summed = echoes(circuit, 1e12).orElseThrow().solution(WAVELENGTHS.length);
        Solution eliminated = eliminated(circuit);
        List<Solution> both = List.of(summed, eliminated);
        both.forEach(solution -> solution.factor(new Scattering(circuit), WAVELENGTHS, 0));
        for (int source : launched(circuit)) {
            both.forEach(solution -> solution.launch(source));
            assertAgree(summed, eliminated, arriving(circuit), 1e-12);
            both.forEach(Solution::differentiate);
            assertAgree(summed, eliminated, arriving(circuit), 1e-22);
        }
    }

    @Property(tries = 20, seed = "3")
    void theyFollowCouplersWithASlopeAndPartsOfOtherLengths(@ForAll long seed, @ForAll boolean isOneWavelength) {
        Circuit even = Tangles.ofEqualDelays(seed, 30, 1);
        Random random = new Random(seed);
        Coupler sloped = new Coupler(0.48, 1e6, 1551e-9);
        Circuit circuit = even.rebuilt(index -> {
            Part part = even.wiring().part(index);
            Guide guide = new Guide(
                    part.guide().lossDb(),
                    part.guide().length() * random.nextDouble(0.995, 1.005),
                    part.guide().index());
            return new Part(part.name(), guide, part.model() instanceof Cell ? new Cell(sloped, sloped) : part.model());
        });
        double[] wavelengths = isOneWavelength ? new double[] {1553e-9, 1553e-9, 1553e-9} : WAVELENGTHS;
        List<Solution> both = List.of(
                echoes(circuit, 1e12, wavelengths).orElseThrow().solution(wavelengths.length), eliminated(circuit));
        both.forEach(solution -> solution.factor(new Scattering(circuit), wavelengths, 0));

        for (int source : launched(circuit)) {
            both.forEach(solution -> solution.launch(source));
            assertAgree(both.get(0), both.get(1), arriving(circuit), 1e-10);
            both.forEach(Solution::differentiate);
            assertAgree(both.get(0), both.get(1), arriving(circuit), 1e-19);
        }
    }

    @Property(tries = 30, seed = "2")
    void theirTransformGivesTheDenseMatrixAtAnyWavelength(@ForAll long seed) {
        Circuit circuit = Tangles.ofEqualDelays(seed, 30, 1);
        ImpulseResponse echoes = echoes(circuit, 1e12).orElseThrow();
        EchoSpectrum spectrum = echoes.spectrum();
        double[] matrix = new double[2 * Tangles.PORTS * Tangles.PORTS];

        for (double wavelength :
                new SplittableRandom(seed).doubles(5, 1500e-9, 1600e-9).toArray()) {
            spectrum.at(echoes.phase(wavelength), matrix);
            assertThat(matrix).containsExactly(DenseSolver.transfer(circuit, wavelength).data, within(1e-10));
        }
    }

    private static void assertAgree(Solution one, Solution other, int[] sinks, double tolerance) {
        for (int sink : sinks) {
            assertThat(one.field(sink).real).containsExactly(other.field(sink).real, within(tolerance));
            assertThat(one.field(sink).imaginary).containsExactly(other.field(sink).imaginary, within(tolerance));
        }
    }

    @Test
    void aWideNetworkAgreesWithADenseSolverByEitherMethod() {
        Circuit circuit = Tangles.ofEqualDelays(2, 120, 1);
        double[] wavelengths = new double[500];
        Arrays.fill(wavelengths, WAVELENGTHS[1]);
        double[] first = new double[2 * Tangles.PORTS * Tangles.PORTS];

        new Transfer(circuit)
                .sweep(wavelengths, (values, length) -> System.arraycopy(values, 0, first, 0, first.length));

        Solution dissected = eliminated(circuit);
        dissected.factor(new Scattering(circuit), WAVELENGTHS, 0);
        dissected.launch(launched(circuit)[0]);
        ZMatrixRMaj dense = DenseSolver.transfer(circuit, WAVELENGTHS[1]);
        assertThat(first).containsExactly(dense.data, within(1e-10));
        for (int port = 0; port < Tangles.PORTS; port++) {
            assertThat(dissected.field(arriving(circuit)[port]).real[1])
                    .isCloseTo(dense.getReal(port, 0), within(1e-10));
        }
    }

    @Test
    void areNotOfferedWhereDelaysDifferOrLightLingers() {
        assertThat(echoes(Tangles.random(3, true, 0), 1e7)).isEmpty();
        assertThat(echoes(Tangles.ofEqualDelays(3, 30, 0), 1e5)).isEmpty();
    }
}

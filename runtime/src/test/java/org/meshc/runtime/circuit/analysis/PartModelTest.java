package org.meshc.runtime.circuit.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.DenseSolver;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.Tangles;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/** A part that the solver has never heard of: three terminals, reflection, dispersion and no reciprocity. */
class PartModelTest {
    private static final double WAVELENGTH = 1551.3e-9;

    private static Circuit tangle(long seed) {
        return Tangles.random(seed, true, 0, new LeakyCirculator(1e-12), new LeakyCirculator(0));
    }

    private static Complex_F64 field(Circuit circuit, double wavelength, int out, int in) {
        Complex_F64 field = new Complex_F64();
        DenseSolver.transfer(circuit, wavelength).get(out, in, field);
        return field;
    }

    @Property(tries = 60, seed = "1")
    void theTransferAgreesWithADenseSolve(@ForAll long seed) {
        Circuit circuit = tangle(seed);
        assertThat(new Transfer(circuit).at(WAVELENGTH))
                .containsExactly(DenseSolver.transfer(circuit, WAVELENGTH).data, within(1e-10));
    }

    @Test
    void aWideCircuitOfEqualDelaysDoesNotTakeTheShortCutThatItRulesOut() {
        Circuit circuit = Tangles.ofEqualDelays(1, 120, 3, new LeakyCirculator(1e-12));
        assertThat(new Transfer(circuit).at(WAVELENGTH))
                .containsExactly(DenseSolver.transfer(circuit, WAVELENGTH).data, within(1e-10));
    }

    @Property(tries = 30, seed = "2")
    void theGroupDelayIsTheSlopeOfTheDensePhase(@ForAll long seed) {
        Circuit circuit = tangle(seed);
        double frequency = Guide.angularFrequency(WAVELENGTH);
        List<Spectrum.Sample> samples = new ArrayList<>();
        new Spectrum(circuit, List.of(new Spectrum.PortPair(0, 1)))
                .sweep(new double[] {WAVELENGTH}, block -> block.samples()[0][0], samples::add);
        if (samples.get(0).powerDb() > -60) {
            Complex_F64 turn = field(circuit, Guide.angularFrequency(frequency + 1e7), 1, 0)
                    .divide(field(circuit, Guide.angularFrequency(frequency - 1e7), 1, 0));
            assertThat(samples.get(0).groupDelay())
                    .isCloseTo(Math.atan2(turn.imaginary, turn.real) / 2e7, within(1e-16));
        }
    }

    @Property(tries = 30, seed = "3")
    void theBudgetHasTheDensePowerAtTheStrongestLine(@ForAll long seed) {
        Circuit tangle = tangle(seed);
        Layout layout = tangle.layout();
        Circuit circuit = new Circuit(
                new Layout(
                        layout.chip(),
                        layout.roles(),
                        List.of(),
                        Map.of(),
                        List.of(),
                        layout.lasers(),
                        layout.detectors()),
                tangle.settings());
        double strongest = layout.lasers().stream()
                .mapToDouble(laser ->
                        laser.watts() * field(circuit, laser.wavelength(), 1, 0).getMagnitude2())
                .max()
                .orElseThrow();
        assertThat(Decibels.watts(
                        Analysis.of(circuit).budget().detectors().get(0).powerDbm()))
                .isCloseTo(
                        strongest * layout.couplingEfficiency(layout.detectors().get(0)), within(1e-14));
    }

    @Property(tries = 25, seed = "4")
    void sensitivitiesAgreeWithFiniteDifferences(@ForAll long seed) {
        Circuit circuit = tangle(seed);
        Wiring wiring = circuit.wiring();
        List<Sensitivities.Variable> variables = IntStream.range(
                        0, wiring.parts().size())
                .boxed()
                .flatMap(part -> Stream.of(
                                PartModel.Parameter.THETA1,
                                PartModel.Parameter.THETA2,
                                PartModel.Parameter.COUPLING,
                                PartModel.Parameter.SECOND_COUPLING)
                        .map(parameter -> new Sensitivities.Variable(part, parameter)))
                .filter(variable -> !nudged(circuit, variable, 1e-6).equals(circuit))
                .toList();
        int source = SignalFlow.launchedBy(wiring, 0);
        Solver solver = new Solver(Plan.everywhere(SignalFlow.openingToo(circuit, part -> true), source), 2);
        solver.factor(new Scattering(circuit), new double[] {1550e-9, WAVELENGTH}, 0);
        Sensitivities sensitivities = new Sensitivities(solver, variables);
        sensitivities.launch(source);
        sensitivities.observe(SignalFlow.arrivingAt(wiring, 2));
        for (int index = 0; index < variables.size(); index++) {
            Sensitivities.Variable variable = variables.get(index);
            assertSlope(sensitivities.byVariable(index), step -> nudged(circuit, variable, step));
        }
        double decibels = -Decibels.ofRatio(Math.exp(2));
        assertSlope(
                sensitivities.byGuide(0),
                step -> circuit.rebuilt(part ->
                        wiring.part(part).with(wiring.part(part).guide().lossier(part == 0 ? decibels * step : 0))));
    }

    private static void assertSlope(double[][] slope, DoubleFunction<Circuit> moved) {
        Complex_F64 change =
                field(moved.apply(1e-6), WAVELENGTH, 2, 0).minus(field(moved.apply(-1e-6), WAVELENGTH, 2, 0));
        assertThat(new double[] {slope[0][1], slope[1][1]})
                .containsExactly(new double[] {change.real / 2e-6, change.imaginary / 2e-6}, within(1e-6));
    }

    /** The circuit itself if the part has no such parameter. */
    private static Circuit nudged(Circuit circuit, Sensitivities.Variable variable, double step) {
        int index = variable.part();
        PartModel model = circuit.wiring().part(index).model();
        Settings settings = circuit.settings().copy();
        UnaryOperator<Coupler> wider = coupler -> Coupler.flat(coupler.coupling() + step);
        PartModel changed = model;
        if (variable.parameter() == PartModel.Parameter.THETA1
                && index < circuit.wiring().tunableParts()) {
            settings.theta1()[index] += step;
        } else if (variable.parameter() == PartModel.Parameter.THETA2 && model instanceof Cell) {
            settings.theta2()[index] += step;
        } else if (variable.parameter() == PartModel.Parameter.COUPLING && model instanceof Coupler coupler) {
            changed = wider.apply(coupler);
        } else if (variable.parameter() == PartModel.Parameter.COUPLING && model instanceof Cell cell) {
            changed = new Cell(wider.apply(cell.first()), cell.second());
        } else if (variable.parameter() == PartModel.Parameter.SECOND_COUPLING && model instanceof Cell cell) {
            changed = new Cell(cell.first(), wider.apply(cell.second()));
        }
        Part part = new Part(
                circuit.wiring().part(index).name(),
                circuit.wiring().part(index).guide(),
                changed);
        return circuit.rebuilt(each -> each == index ? part : circuit.wiring().part(each))
                .with(settings);
    }
}

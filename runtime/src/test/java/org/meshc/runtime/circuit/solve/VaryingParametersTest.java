package org.meshc.runtime.circuit.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.fit.FitState;
import org.meshc.runtime.circuit.fit.Fitter;
import org.meshc.runtime.circuit.fit.Fractions;
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Mirror;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.circuit.sparams.SampledElement;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/** Every continuous parameter of every kind of part varies under one plan, with exact derivatives. */
class VaryingParametersTest {
    private static final double[] WAVELENGTHS = {1546e-9, 1553e-9};
    private static final double RING_INDEX = 2.4;
    private static final double THROUGH = Math.sqrt(0.9);
    private static final double ROUND_TRIP = Math.pow(10, -0.5 / 20);

    /** Loops, reflections, uneven and dispersive couplers, and a part from a file that is not reciprocal. */
    private static Circuit tangle(long seed) {
        double[] hertz = {190e12, 193e12, 197e12};
        SampledPart isolator = SampledPart.restored(
                2,
                hertz,
                List.of(
                        new SampledElement(
                                new PartModel.Passage(0, 1), new double[] {0.9, 0.8, 0.6}, new double[] {0, 1, 2.5}, 0),
                        new SampledElement(
                                new PartModel.Passage(1, 0),
                                new double[] {0.2, 0.3, 0.1},
                                new double[] {2, 1, 0.5},
                                0)));
        Cell uneven = new Cell(new Coupler(0.3, 4e6, 1540e-9), new Coupler(0.6, -2e6, 1560e-9));
        return Tangles.random(
                seed,
                true,
                0,
                uneven,
                new Coupler(0.2, 3e6, 1530e-9),
                new Coupler(0.7, 0, 1530e-9),
                new Mirror(0.4, false),
                new Mirror(-0.3, true),
                new Shifter(),
                new Waveguide(),
                isolator);
    }

    /** A change of about a tenth of a radian. */
    private static double reach(Parameter parameter, double value) {
        return switch (parameter) {
            case LENGTH -> 1e-8;
            case NEFF -> 5e-4;
            case DISPERSION -> 0.1;
            case COUPLING_SLOPE, SECOND_COUPLING_SLOPE -> 2e6;
            case COUPLING, SECOND_COUPLING -> Math.min(value, 1 - value) / 2;
            default -> 0.1;
        };
    }

    private static Tunable everythingFree(Circuit circuit) {
        List<FreeValues> values = new ArrayList<>();
        for (int index = 0; index < circuit.wiring().parts().size(); index++) {
            int part = index;
            circuit.parameters(part).forEach((parameter, value) -> {
                double reach = reach(parameter, value);
                values.add(Fractions.between(circuit, part, parameter, value - reach, value + reach));
            });
        }
        return new Tunable(circuit, FreeValues.join(values));
    }

    /** By a new analysis of the circuit, from port 0 to port 2. */
    private static double[] transfer(Circuit circuit, double wavelength) {
        return new Transfer(circuit, new int[] {0}, new int[] {2}).at(wavelength);
    }

    @Test
    void everyParameterOfEveryPartAgreesWithFiniteDifferencesUnderOnePlan() {
        Set<String> covered = new TreeSet<>();
        boolean looped = false;
        for (long seed = 1; seed <= 4; seed++) {
            Tunable tunable = everythingFree(tangle(seed));
            SampledFields fields = new SampledFields(tunable.circuit(), tunable.variables());
            SampledFields.PathField path = fields.path(0, 2);
            Arrays.stream(WAVELENGTHS).forEach(fields::lane);
            fields.solve(tunable.circuit());
            Plan plan = fields.plan();
            looped |= plan.groupStarts.length < plan.waves.length;

            // Every other seed stays where couplers with no slope are not dispersive.
            double[] point = seed % 2 == 0
                    ? tunable.standing()
                    : new Random(seed).doubles(tunable.values().size()).toArray();
            fields.solve(tunable.at(point));
            assertThat(fields.plan()).isSameAs(plan);
            assertThatThrownBy(() -> fields.path(0, 3)).isInstanceOf(IllegalStateException.class);
            assertThat(new double[] {path.real(1), path.imaginary(1)})
                    .containsExactly(transfer(tunable.at(point), WAVELENGTHS[1]), within(1e-10));

            double[][][] byVariable = fields.derivatives(0, 2);
            double[] real = tunable.pullBack(point).apply(byVariable[0][1]);
            double[] imaginary = tunable.pullBack(point).apply(byVariable[1][1]);
            path.addWeight(1, 0.6, -0.8);
            double[] weighted = new double[tunable.variables().size()];
            fields.addGradient(weighted);
            double[] gradient = tunable.pullBack(point).apply(weighted);
            for (int index = 0; index < point.length; index++) {
                Sensitivities.Variable variable =
                        tunable.free().effects().get(index).variable();
                String name = tunable.circuit()
                                .wiring()
                                .part(variable.part())
                                .model()
                                .getClass()
                                .getSimpleName() + " " + variable.parameter();
                double[] expected = difference(tunable, point, index);
                double size = Math.hypot(expected[0], expected[1]);
                assertThat(new double[] {real[index], imaginary[index]})
                        .as(name)
                        .containsExactly(expected, within(1e-9 + 1e-5 * size));
                assertThat(gradient[index])
                        .as(name)
                        .isCloseTo(0.6 * real[index] - 0.8 * imaginary[index], within(1e-12));
                if (size > 1e-5) {
                    covered.add(name);
                }
            }
        }
        List<String> expected = new ArrayList<>(
                List.of("Shifter THETA1", "Mirror REFLECTION", "Coupler COUPLING", "Coupler COUPLING_SLOPE"));
        Stream.of("THETA1", "THETA2", "COUPLING", "COUPLING_SLOPE", "SECOND_COUPLING", "SECOND_COUPLING_SLOPE")
                .forEach(own -> expected.add("Cell " + own));
        for (String kind : List.of("Cell", "Shifter", "Coupler", "Waveguide", "Mirror", "SampledPart")) {
            Stream.of("LENGTH", "LOSS", "NEFF", "NG", "DISPERSION").forEach(guide -> expected.add(kind + " " + guide));
        }
        assertThat(looped).isTrue();
        assertThat(covered).containsExactlyInAnyOrderElementsOf(expected);
    }

    private static double[] difference(Tunable tunable, double[] point, int index) {
        double step = 1e-3;
        double[] moved = point.clone();
        moved[index] = point[index] + step;
        double[] above = transfer(tunable.at(moved), WAVELENGTHS[1]);
        moved[index] = point[index] - step;
        double[] below = transfer(tunable.at(moved), WAVELENGTHS[1]);
        return new double[] {(above[0] - below[0]) / (2 * step), (above[1] - below[1]) / (2 * step)};
    }

    @Test
    void anUnknownMovesItsOwnParameterFromOneBoundToTheOther() {
        Circuit circuit = tangle(1);
        Tunable all = everythingFree(circuit);
        for (FreeValues.Effect effect : all.free().effects()) {
            Parameter parameter = effect.variable().parameter();
            Tunable alone = new Tunable(
                    circuit, all.free().only(Set.copyOf(effect.formula().variables())));
            Map<Parameter, Double> after = new HashMap<>(
                    alone.at(new double[] {1}).parameters(effect.variable().part()));
            Map<Parameter, Double> before =
                    new HashMap<>(circuit.parameters(effect.variable().part()));
            double standing = before.remove(parameter);
            double reach = reach(parameter, standing);
            double change = after.remove(parameter) - standing;
            assertThat(parameter.isHeater() ? Phases.wrap(change) : change).isCloseTo(reach, within(1e-9 * reach));
            assertThat(after).isEqualTo(before);
        }
    }

    @Test
    void aSlopeThatStartsAtZeroTurnsAboutItsOwnWavelength() {
        Coupler sloped = new Coupler(0.7, 0, 1310e-9).with(Map.of(Parameter.COUPLING_SLOPE, 2e6));
        assertThat(sloped).isEqualTo(new Coupler(0.7, 2e6, 1310e-9)).isNotEqualTo(new Coupler(0.7, 2e6, 1550e-9));
        assertThat(new Coupler(0.7, 0, 1310e-9)).isEqualTo(Coupler.flat(0.7)).hasSameHashCodeAs(Coupler.flat(0.7));
    }

    /** An all-pass ring from port 0 to port 1. Part 1 is its waveguide. */
    private static Circuit ring(double length) {
        WiringBuilder builder = new WiringBuilder();
        int coupler = builder.add(new Part("coupler", Guide.IDEAL, Coupler.flat(0.1)));
        int loop = builder.add(new Part(
                "loop", new Guide(0.5, length, new Index(RING_INDEX, RING_INDEX, 1550e-9, 0)), new Waveguide()));
        builder.link(Terminal.in(builder.add(Part.port("in")), 0), Terminal.in(coupler, 0));
        builder.link(Terminal.in(builder.add(Part.port("out")), 0), Terminal.out(coupler, 0));
        builder.link(Terminal.out(coupler, 1), Terminal.in(loop, 0));
        builder.link(Terminal.out(loop, 0), Terminal.in(coupler, 1));
        Wiring wiring = builder.build();
        return new Circuit(Layout.of(Chip.of("ring", wiring), List.of()), Settings.atRest(wiring));
    }

    /** The factor z of a round trip. The ring's transfer is {@code (t − z) / (1 − t z)}. */
    private static Complex_F64 roundTrip(double length, double wavelength) {
        double phase = 2 * Math.PI * RING_INDEX * length / wavelength;
        return new Complex_F64(ROUND_TRIP * Math.cos(phase), ROUND_TRIP * Math.sin(phase));
    }

    private static Complex_F64 denominator(Complex_F64 trip) {
        return new Complex_F64(1 - THROUGH * trip.real, -THROUGH * trip.imaginary);
    }

    @Test
    void aRingsDerivativeByItsLengthHasItsClosedForm() {
        Circuit ring = ring(30e-6);
        Tunable tunable = new Tunable(ring, Fractions.between(ring, 1, Parameter.LENGTH, 29e-6, 32e-6));
        double[] sweep = IntStream.range(0, 601)
                .mapToDouble(step -> 1530e-9 + step * 0.1e-9)
                .toArray();
        DoubleStream.Builder pairs = DoubleStream.builder();
        tunable.movedTo(new double[] {2.0 / 3})
                .jacobian(
                        new int[] {0},
                        new int[] {1},
                        sweep,
                        block -> Arrays.stream(block).forEach(pairs));
        double[] found = pairs.build().toArray();
        assertThat(found).hasSize(2 * sweep.length);
        for (int at = 0; at < sweep.length; at++) {
            // dT/dL = i β z (t² − 1) / (1 − t z)², and the unknown spans 3 µm.
            Complex_F64 trip = roundTrip(31e-6, sweep[at]);
            double factor = 3e-6 * 2 * Math.PI * RING_INDEX / sweep[at] * (THROUGH * THROUGH - 1);
            Complex_F64 expected = new Complex_F64(0, factor)
                    .times(trip)
                    .divide(denominator(trip).times(denominator(trip)));
            assertThat(Arrays.copyOfRange(found, 2 * at, 2 * at + 2))
                    .containsExactly(new double[] {expected.real, expected.imaginary}, within(1e-8));
        }
    }

    @Test
    void ringsOfSeveralLengthsShareOneSolve() {
        double[] lengths = {30e-6, 30.1e-6, 47e-6};
        Wiring wiring = ring(1e-6).wiring();
        int source = SignalFlow.launchedBy(wiring, 0);
        Solver solver = new Solver(Plan.everywhere(SignalFlow.of(ring(1e-6)), source), lengths.length);
        solver.factor(
                Arrays.stream(lengths)
                        .mapToObj(length -> new Scattering(ring(length)))
                        .toList(),
                1550e-9);
        solver.launch(source);
        Lanes field = solver.field(SignalFlow.arrivingAt(wiring, 1));
        for (int lane = 0; lane < lengths.length; lane++) {
            Complex_F64 trip = roundTrip(lengths[lane], 1550e-9);
            Complex_F64 expected = new Complex_F64(THROUGH, 0).minus(trip).divide(denominator(trip));
            assertThat(new double[] {field.real[lane], field.imaginary[lane]})
                    .containsExactly(new double[] {expected.real, expected.imaginary}, within(1e-12));
        }
    }

    @Test
    void aFitSizesARingToResonateAtAWavelength() {
        double wanted = 1555e-9;
        Circuit ring = ring(30.2e-6);
        Tunable tunable = new Tunable(ring, Fractions.between(ring, 1, Parameter.LENGTH, 30.1e-6, 30.7e-6));
        PathEnds ends = new PathEnds(OptionalInt.of(0), OptionalInt.of(1));
        List<BandFigure.Term> terms = List.of(BandFigure.Term.min(List.of(Band.between(wanted, wanted))));
        FigureOfMerit notch = new BandFigure("attenuation", FigureOfMerit.DisplayUnit.DECIBELS, ends, terms, 0);
        Specification deepest = new Specification(List.of(), Optional.of(new Specification.Goal(notch, true)));
        Fitter.Outcome fit = new Fitter(List.of(new FitState(tunable, Analysis.of(ring), deepest)), List.of())
                .search(4, new Seed(1), Progress.SILENT);
        // Only the resonance of order 47 lies within the bounds.
        assertThat(tunable.at(fit.point()).wiring().part(1).guide().length())
                .isCloseTo(47 * wanted / RING_INDEX, within(1e-12));
        assertThat(tunable.free().heated()).isEmpty();
    }

    @Test
    void theGradientIsTheJacobianTimesTheWeights() {
        Tunable tunable = everythingFree(tangle(3));
        int[] inputs = {0, 4, 0};
        int[] outputs = {2, 1};
        double[] sweep = IntStream.range(0, 301)
                .mapToDouble(step -> 1540e-9 + step * 0.05e-9)
                .toArray();
        double[] real = new Random(1).doubles(6L * sweep.length).toArray();
        double[] imaginary = new Random(2).doubles(real.length).toArray();
        DoubleStream.Builder pairs = DoubleStream.builder();
        tunable.jacobian(inputs, outputs, sweep, block -> Arrays.stream(block).forEach(pairs));
        double[] jacobian = pairs.build().toArray();
        double[] expected = new double[tunable.values().size()];
        for (int at = 0; at < jacobian.length / 2; at++) {
            int element = at / expected.length;
            expected[at % expected.length] +=
                    real[element] * jacobian[2 * at] + imaginary[element] * jacobian[2 * at + 1];
        }
        assertThat(Arrays.stream(expected).map(Math::abs).max().orElseThrow()).isGreaterThan(0.1);
        assertThat(tunable.gradient(inputs, outputs, sweep, real, imaginary)).containsExactly(expected, within(1e-9));
    }
}

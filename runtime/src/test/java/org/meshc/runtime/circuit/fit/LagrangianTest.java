package org.meshc.runtime.circuit.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.CombinedFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Tangles;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;

class LagrangianTest {
    private static final PathEnds ENDS = new PathEnds(OptionalInt.of(0), OptionalInt.of(2));
    private static final List<Band> BANDS = List.of(Band.between(1549e-9, 1550e-9));

    static Stream<FigureOfMerit> figures() {
        List<BandFigure.Term> range = BandFigure.Term.max(BANDS).minus(BandFigure.Term.min(BANDS));
        return Stream.concat(
                FigureOfMerit.standard().stream(),
                Stream.of(
                        new BandFigure("ripple", FigureOfMerit.DisplayUnit.DECIBELS, ENDS, range, 0),
                        new BandFigure("delay_ripple", FigureOfMerit.DisplayUnit.PICOSECONDS, ENDS, range, 2e-4),
                        new CombinedFigure(
                                "worst",
                                FigureOfMerit.DisplayUnit.DECIBELS,
                                Formula.<FigureOfMerit>variable(BandFigure.ripple(ENDS, BANDS))
                                        .times(2)
                                        .apply(Operation.MAX, Formula.variable(BandFigure.attenuation(ENDS, BANDS))))));
    }

    @ParameterizedTest
    @MethodSource("figures")
    void theGradientOfEachFigureAgreesWithFiniteDifferences(FigureOfMerit figure) {
        assertExactGradient(figure, Tangles.random(3, true, 0, Coupler.flat(0.3)));
    }

    /** One modulator stands among the loops, and another in the fibre of both lines. */
    @ParameterizedTest
    @EnumSource(ElectroOpticModulator.Format.class)
    void soDoesThatOfAFigureOverRadioFrequencies(ElectroOpticModulator.Format format) {
        ElectroOpticModulator modulator =
                new ElectroOpticModulator(format, 4, format == ElectroOpticModulator.Format.PHASE ? 0 : 2);
        Circuit tangle = Tangles.random(3, true, 0, Coupler.flat(0.3), modulator);
        Layout layout = tangle.layout();
        Circuit circuit = new Circuit(
                layout.withLasers(layout.lasers().stream()
                        .map(line -> line.through(Optional.of(modulator)))
                        .toList()),
                tangle.settings());
        PathEnds ends = new PathEnds(OptionalInt.empty(), OptionalInt.of(2));
        List<BandFigure.Term> range = BandFigure.Term.range(List.of(new Band(1e11, 6e11, true)));

        assertExactGradient(new BandFigure("ripple", FigureOfMerit.DisplayUnit.DECIBELS, ends, range, 0), circuit);
        assertExactGradient(
                new BandFigure("delay_ripple", FigureOfMerit.DisplayUnit.PICOSECONDS, ends, range, 0), circuit);
    }

    private static void assertExactGradient(FigureOfMerit figure, Circuit circuit) {
        Wiring wiring = circuit.wiring();
        FreeValues heaters = FreeValues.of(circuit, IntStream.range(0, wiring.tunableParts() + 1));
        double length = wiring.part(1).guide().length();
        FreeValues values = FreeValues.join(List.of(
                heaters, Fractions.between(circuit, 1, PartModel.Parameter.LENGTH, length - 1e-7, length + 1e-7)));
        Tunable tunable = new Tunable(circuit, values);
        List<Terminal> inputs = List.of(Terminal.in(0, 0), Terminal.in(1, 1));
        ZMatrixRMaj matrix = new ZMatrixRMaj(new double[][] {{0.6, 0, 0, 0.8}, {0.8, 0, 0, -0.6}});
        UnitaryTarget target =
                new UnitaryTarget(inputs, List.of(Terminal.out(0, 1), Terminal.out(1, 0)), matrix, 1550e-9, 0);
        Specification goal = new Specification(List.of(), Optional.of(new Specification.Goal(figure, false)));
        Lagrangian cost = new Lagrangian(
                List.of(new FitState(tunable, Analysis.of(circuit, List.of(target), Optional.empty()), goal)));
        double[] point = IntStream.range(0, tunable.values().size())
                .mapToDouble(index -> tunable.values().get(index).drawn(new Seed(5).uniform(index)))
                .toArray();
        double[] gradient = cost.at(point).gradient();
        double size = Math.sqrt(Vectors.dot(gradient, gradient));
        assertThat(size).isGreaterThan(0.01);
        for (int index = 0; index < point.length; index++) {
            double[] moved = point.clone();
            moved[index] = point[index] + 1e-4;
            double above = cost.at(moved).value();
            moved[index] = point[index] - 1e-4;
            assertThat(gradient[index]).isCloseTo((above - cost.at(moved).value()) / 2e-4, within(1e-4 * size));
        }
    }
}

package org.meshc.runtime.learn.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.lab.drive.Couplers;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Machines;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.Outcome;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.mesh.DirectSolve;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.mesh.FreeCells;
import org.meshc.runtime.optimize.Objective;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

class GradientDescentTest {
    private static final Workspace QUIET = Workspace.quiet();
    private static final double LINE = 1550e-9;

    /** A cell in the middle of the mesh. */
    private static final int INNER = 12;

    static Circuit with(Circuit circuit, Map<Integer, Modulation> modulations) {
        Layout old = circuit.layout();
        return new Circuit(
                new Layout(
                        old.chip(),
                        old.roles(),
                        old.encoders(),
                        modulations,
                        old.references(),
                        old.lasers(),
                        old.detectors()),
                circuit.settings());
    }

    private static Circuit phased(double... wavelengths) {
        return with(
                Machines.circuit(3, 1e-3, 0, wavelengths),
                Map.of(1, new Modulation(Modulation.NEXT_FEATURE, 3), 3, new Modulation(Modulation.NEXT_FEATURE, 2)));
    }

    /** With a third encoder within the mesh, and perhaps with the last rail led back to the first free cell. */
    private static Circuit layered(boolean looped, double span) {
        Circuit plain = Machines.circuit(3, 1e-3, 0, LINE);
        Layout layout = plain.layout();
        Wiring wiring = plain.wiring();
        List<Terminal> ends = new ArrayList<>(wiring.linkEnds());
        List<Part> parts = wiring.parts();
        if (looped) {
            ends.set(ends.indexOf(Terminal.in(parts.size() - 1, 0)), Terminal.in(6, 1));
            parts = parts.subList(0, parts.size() - 1);
        }
        List<Role> roles = new ArrayList<>(layout.roles());
        roles.set(INNER, Role.ENCODER);
        return new Circuit(
                new Layout(
                        Chip.of("layers", new Wiring(parts, ends)),
                        roles,
                        List.of(1, 3, INNER),
                        Map.of(INNER, new Modulation(0, span)),
                        layout.references(),
                        layout.lasers(),
                        layout.detectors()),
                plain.settings());
    }

    /** Two lasers, with shot noise and intensity noise. */
    private static Circuit flickering() {
        Circuit plain = Machines.circuit(3, 1e-3, 0, LINE);
        Layout layout = plain.layout();
        return new Circuit(
                new Layout(
                        layout.chip(),
                        layout.roles(),
                        layout.encoders(),
                        Map.of(),
                        layout.references(),
                        List.of(new Laser(0, LINE, 1e-3, 1e-13), new Laser(0, 1551e-9, 2e-3, 1e-13)),
                        IntStream.of(1, 2, 3)
                                .mapToObj(port -> new Detector(port, 1e-7, true, 0, false, 1e10, 0.8))
                                .toList()),
                plain.settings());
    }

    private static Arguments machine(String name, Circuit circuit, int frames, Ensemble ensemble) {
        return Arguments.of(Named.of(name, MeshOptics.of(circuit, frames)), ensemble);
    }

    static Stream<Arguments> machines() {
        Circuit colours = Machines.circuit(3, 1e-3, 0, LINE, 1552e-9);
        return Stream.of(
                machine("quadratic", Machines.circuit(3, 1e-3, 0, LINE), 1, Ensemble.STACK),
                machine("stacked wavelengths", colours, 1, Ensemble.STACK),
                machine("joined wavelengths", colours, 1, Ensemble.CONCATENATE),
                machine("converters", Machines.circuit(3, 1e-3, 5, LINE), 1, Ensemble.STACK),
                machine("phases in frames", phased(LINE, 1553e-9), 2, Ensemble.STACK),
                machine("layers", layered(false, 0), 1, Ensemble.STACK),
                machine("a loop through a phase encoder", layered(true, 2), 1, Ensemble.STACK),
                machine("a loop through an amplitude encoder", layered(true, 0), 1, Ensemble.STACK),
                machine("shot noise", flickering(), 1, Ensemble.CONCATENATE),
                machine(
                        "real couplers",
                        Couplers.unbalanced(phased(LINE), coupler -> 0.04 * Math.sin(coupler)),
                        1,
                        Ensemble.STACK));
    }

    private static DataPlan plan(Task task) {
        return Machines.plan(
                new Machines.Points(400, point -> Math.sin(3 * point[0] * point[1]) + point[0] / 5),
                task,
                SplitSizes.DEFAULT);
    }

    @ParameterizedTest
    @MethodSource("machines")
    void theGradientIsTheDerivativeOfTheCostThatEvolutionSees(MeshOptics optics, Ensemble ensemble) {
        Problem problem = plan(Task.REGRESS).problem(0, QUIET);
        MeshOptics mesh = optics.drawn(problem.repeat(), 2);
        Fitness fitness = new Fitness(
                mesh,
                problem,
                new Learner(Regression.ridge(new Penalty.Fixed(1e-2)), ensemble),
                MeshSearch.Cost.GCV,
                circuit -> true);
        FreeCells cells =
                new FreeCells(mesh.circuit(), mesh.solved().responses().get(0));
        Coordinates coordinates = Coordinates.smooth(mesh.frames(), cells);
        Objective objective = fitness.smooth().objective(mesh, coordinates, cells);
        double[] point = coordinates.of(mesh.frames());

        Objective.Evaluation at = objective.at(point);

        boolean rounds = mesh.circuit().layout().detectors().get(0).bits() > 0;
        assertThat(at.value())
                .isCloseTo(
                        Math.log(fitness.assess(List.of(mesh.frames())).get(0).cost()), within(rounds ? 0.05 : 1e-9));
        assertThat(Vectors.dot(at.gradient(), at.gradient())).isGreaterThan(1e-4);
        for (int index = 0; index < point.length; index++) {
            double[] above = point.clone();
            double[] below = point.clone();
            above[index] += 1e-5;
            below[index] -= 1e-5;
            assertThat(at.gradient()[index])
                    .isCloseTo(
                            (objective.at(above).value() - objective.at(below).value()) / 2e-5, within(1e-6));
        }
    }

    @ParameterizedTest
    @MethodSource("machines")
    void theAdjointByTheRowsIsTheirDerivative(MeshOptics optics) {
        SolvedFrames layers = optics.drawn(new Seed(5), 2).solved();
        double[][] values = {{0.3, -0.8, 0.05}, {0.5, 0.1, -0.4}};
        double[][] weights = new double[optics.channels()][];
        Arrays.setAll(weights, channel -> new double[] {1e4 * Math.sin(channel), 1e4 * Math.cos(channel), 1e4});
        ToDoubleFunction<double[][]> cost =
                rows -> Vectors.dot(new DMatrixRMaj(layers.watts(rows)).data, new DMatrixRMaj(weights).data);
        Map<String, double[]> byParameter = new HashMap<>();

        double[][] gradient = layers.forward(values).adjoint().pullBack(weights, byParameter::put);

        assertThat(byParameter).hasSize(2 * layers.frames().size());
        for (int at = 0; at < 6; at++) {
            values[at / 3][at % 3] += 1e-6;
            double above = cost.applyAsDouble(values);
            values[at / 3][at % 3] -= 2e-6;
            assertThat(gradient[at / 3][at % 3]).isCloseTo((above - cost.applyAsDouble(values)) / 2e-6, within(1e-6));
            values[at / 3][at % 3] += 1e-6;
        }
    }

    @ParameterizedTest
    @MethodSource("machines")
    void rowsInLanesReadAsTheWholeCircuitDoes(MeshOptics optics) {
        Seed seed = new Seed(5);
        MeshOptics mesh = optics.drawn(seed, 2);
        Features rows = Features.computed(7, 2, (row, into) -> Arrays.setAll(into, at -> Math.sin(row * (1 + 2 * at))));
        int[] all = IntStream.range(0, 7).toArray();

        double[][] whole = DirectSolve.watts(mesh.frames(), mesh.circuit()::with, rows);

        assertThat(new DMatrixRMaj(mesh.solved().watts(SolvedFrames.columns(rows, all))).data)
                .containsExactly(new DMatrixRMaj(whole).data, within(1e-14));
    }

    private static Results run(Task task, MeshOptics optics, MeshSearch search) {
        return Machines.run(plan(task), optics, Machines.LEARNER, Optional.of(search));
    }

    private static double[] costs(Outcome outcome) {
        return outcome.curve().stream()
                .mapToDouble(Optimizer.Generation::bestCost)
                .toArray();
    }

    private static double finalCost(Results results) {
        return Spread.of(
                        results.repeats(),
                        repeat -> repeat.curve().get(repeat.curve().size() - 1).bestCost())
                .mean();
    }

    @ParameterizedTest
    @EnumSource(Task.class)
    void itEndsBelowEvolutionWithTunableCellsAndGainsWithinTheirSpan(Task task) {
        MeshOptics optics = MeshOptics.of(phased(LINE));

        Results descended = run(task, optics, new GradientDescent(3, 30));

        assertThat(finalCost(descended))
                .isLessThan(finalCost(run(task, optics, new Evolution(10, 20, 1, 0.5, MeshSearch.Cost.GCV))));
        assertThat(costs(descended.first().outcome()))
                .hasSize(31)
                .isSortedAccordingTo(Comparator.<Double>reverseOrder());
        Frame found = descended.first().model().optics().frames().get(0);
        assertThat(Arrays.stream(found.circuit().layout().cellsWith(Role.FREE)))
                .allMatch(cell -> found.circuit().settings().phases(cell).isTunable());
        assertThat(found.gains()[0]).isBetween(-3.0, 3.0);
        assertThat(found.gains()[1]).isBetween(-2.0, 2.0);
    }

    @Test
    void threadsDoNotChangeTheResult() {
        Supplier<double[]> curve = () -> costs(run(Task.CLASSIFY, Machines.optics(2), new GradientDescent(3, 10))
                .first()
                .outcome());

        assertThat(Parallel.limitedTo(3, curve)).containsExactly(Parallel.limitedTo(1, curve));
    }

    @Test
    void theWinnerMeetsWhatTheFirstCandidateMet() {
        Problem problem = plan(Task.REGRESS).problem(0, QUIET);
        MeshOptics mesh = Machines.optics(2).drawn(problem.repeat(), 2);
        Predicate<Circuit> near = circuit -> Arrays.stream(circuit.layout().cellsWith(Role.FREE))
                .allMatch(cell -> Math.abs(circuit.settings().phases(cell).coupling()
                                - mesh.circuit().settings().phases(cell).coupling())
                        < 0.03);
        Function<Predicate<Circuit>, Circuit> winner = allowed -> new GradientDescent(3, 20)
                .on(mesh, allowed)
                .improve(problem, Machines.LEARNER, Progress.SILENT.start("", 20))
                .optics()
                .firstCircuit()
                .orElseThrow();

        assertThat(near).rejects(winner.apply(circuit -> true));
        assertThat(near).accepts(winner.apply(near));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4})
    void theCurveEndsAtTheScoreOfTheRealFit(int detectors) {
        Problem problem = plan(Task.CLASSIFY).problem(0, QUIET);
        Learner learner = new Learner(Regression.ridge(new Penalty.Fixed(0.05)), Ensemble.STACK);
        int[] rows = problem.split().training();

        Optimizer.Search search = new GradientDescent(2, 3)
                .on(Machines.optics(detectors), circuit -> true)
                .improve(problem, learner, Progress.SILENT.start("", 3));

        Learner.Fit fit =
                Machines.fit(learner, search.optics(), problem, problem.split().untested());
        assertThat(search.curve().get(3).training())
                .isEqualTo(Metric.ACCURACY.measure(
                        problem.labels(), rows, fit.model().decide(fit.readings(), rows, Progress.SILENT)));
    }
}

package org.meshc.runtime.learn;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Priors;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.prepare.Scale;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.baseline.Polynomial;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.MeshSearch;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.task.Progress;

/** Small machines and made-up data: two encoders and a reference feed a random mesh of six rails. */
public final class Machines {
    public static final double FLOOR = 1e-7;
    public static final Learner LEARNER = new Learner(Regression.ridge(Penalty.CROSS_VALIDATED), Ensemble.STACK);
    private static final int ARMS = 3;
    private static final int RAILS = 2 * ARMS;

    /** Points of the square [−1, 1]², labelled by a rule: with its value in regression, and else with its sign. */
    public record Points(int rows, ToDoubleFunction<double[]> rule) implements DataSource {
        @Override
        public Dataset load(Task task, Seed seed) {
            Features points = Features.computed(rows, 2, (row, into) -> {
                into[0] = 2 * seed.uniform(2L * row) - 1;
                into[1] = 2 * seed.uniform(2L * row + 1) - 1;
            });
            double[] values = IntStream.range(0, rows)
                    .mapToDouble(row -> rule.applyAsDouble(points.row(row)))
                    .toArray();
            Labels labels = task == Task.REGRESS
                    ? Labels.ofNumbers(values)
                    : Labels.ofNames(rows, row -> values[row] > 0 ? "yes" : "no");
            return new Dataset("points", points, List.of("x", "y"), labels, "rule", List.of(), new int[0]);
        }
    }

    /** No line separates these classes, but one product does. */
    public static final Points QUADRANTS = new Points(400, point -> point[0] * point[1]);

    private Machines() {}

    /** The paths differ in length, so each wavelength sees another mixing. */
    public static Circuit circuit(int detectors, double watts, int bits, double... wavelengths) {
        WiringBuilder builder = new WiringBuilder();
        List<Role> roles = new ArrayList<>();
        Terminal[] rails = new Terminal[RAILS];
        Terminal feed = Terminal.in(builder.add(Part.port("laser")), 0);
        for (int arm = 0; arm < ARMS; arm++) {
            int tap = cell(builder, roles, Role.SPLITTER);
            int encoder = cell(builder, roles, arm < 2 ? Role.ENCODER : Role.REFERENCE);
            builder.link(feed, Terminal.in(tap, 0));
            builder.link(Terminal.out(tap, 1), Terminal.in(encoder, 0));
            feed = Terminal.out(tap, 0);
            rails[2 * arm] = Terminal.out(encoder, 1);
        }
        for (int layer = 0; layer < RAILS; layer++) {
            for (int rail = layer % 2; rail + 1 < RAILS; rail += 2) {
                int cell = cell(builder, roles, Role.FREE);
                for (int side = 0; side < 2; side++) {
                    if (rails[rail + side] != null) {
                        builder.link(rails[rail + side], Terminal.in(cell, side));
                    }
                    rails[rail + side] = Terminal.out(cell, side);
                }
            }
        }
        Arrays.stream(rails).forEach(rail -> builder.link(rail, Terminal.in(builder.add(Part.port("out")), 0)));
        Wiring wiring = builder.build();
        Settings settings = Settings.atRest(wiring);
        IntStream.range(0, ARMS).forEach(arm -> settings.set(2 * arm, Phases.tunable(1.0 / (ARMS - arm), 0)));
        List<Laser> lasers = Arrays.stream(wavelengths)
                .mapToObj(wavelength -> new Laser(0, wavelength, watts, 0))
                .toList();
        List<Detector> readers = IntStream.rangeClosed(1, detectors)
                .mapToObj(port -> new Detector(port, FLOOR, true, bits, false, 0, Detector.USUAL_EFFICIENCY))
                .toList();
        return new Circuit(
                new Layout(Chip.of("rails", wiring), roles, List.of(1, 3), Map.of(), List.of(5), lasers, readers),
                settings);
    }

    private static int cell(WiringBuilder builder, List<Role> roles, Role role) {
        roles.add(role);
        return builder.add(Part.cell("cell" + roles.size(), new Guide(0.1, 1e-4, Index.of(2.35, 4.18))));
    }

    public static MeshOptics optics(int detectors) {
        return MeshOptics.of(circuit(detectors, 1e-2, 0, 1550e-9));
    }

    public static DataPlan plan(DataSource data, Task task, SplitSizes split) {
        return new DataPlan(
                data,
                Optional.empty(),
                task,
                new Splitting(split, Splitting.Order.USUAL, 1),
                Optional.empty(),
                Scale.onto(Frame.ENCODABLE),
                0,
                Priors.OBSERVED);
    }

    public static Results run(DataPlan plan, Optics optics, Learner learner, Optional<MeshSearch> search) {
        Optional<Optimizer> optimizer = search.map(method -> method.on((MeshOptics) optics, circuit -> true));
        List<Baseline> baselines = List.of(new Baseline.Constant(plan.task()), Polynomial.LINEAR);
        return new Experiment(plan, optics, Optional.empty(), learner, optimizer, baselines, 4).run(Workspace.quiet());
    }

    public static Learner.Fit fit(Learner learner, Optics drawn, Problem problem, int[] rows) {
        Optics optics = drawn.ranged(problem.inputs(), rows);
        Readings readings = optics.read(problem.inputs(), problem.noise(), Workspace.quiet());
        return learner.fit(optics, problem, readings, rows, problem.targets(rows), Progress.SILENT);
    }

    public static Results classify(DataSource data, Optics optics) {
        return run(plan(data, Task.CLASSIFY, SplitSizes.DEFAULT), optics, LEARNER, Optional.empty());
    }

    /** A model's answers for the file that it was trained on, with the noise that those rows had in training. */
    public static double[] replay(Model model, Path data) {
        Samples samples = model.preparation().read(data);
        Features inputs = model.preparation().apply(samples);
        Readings readings = model.optics().read(inputs, RowNoise.byPosition(model.noise()), Workspace.quiet());
        return model.predict(readings, samples, Progress.SILENT).values();
    }

    public static double accuracy(Results results) {
        return results.spread(Subject.TEST, Metric.ACCURACY).mean();
    }
}

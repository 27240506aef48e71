package org.meshc.runtime.learn;

import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Split;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.ridge.RidgePlan;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Wording;

/**
 * An extreme learning machine on some data, trained several times over. Each repeat has its own seed.
 *
 * @param measurement what a lab recorded, in place of the optics' simulated readings
 */
public record Experiment(
        DataPlan plan,
        Optics optics,
        Optional<Measurement> measurement,
        Learner learner,
        Optional<Optimizer> optimizer,
        List<Baseline> baselines,
        int repeats) {

    /** From this many prepared values on, a repeat is long enough to show progress of its own and to run alone. */
    private static final long LARGE = 1 << 21;

    /** Up to this many readings or prepared values, and with this much memory for each, the baselines train beside the optics. */
    private static final long SIDE_BY_SIDE = 1 << 24;

    private static final long BYTES_A_VALUE = 256;

    /** A baseline may take as long as the rest of the run does, and in a short run about ten seconds of one core. */
    private static final double SHORT_RUN_OPERATIONS = 10 * RidgePlan.OPERATIONS_A_SECOND;

    /** A split in the order of the file, and the scores of the shuffled one that it replaces. */
    private record Leak(Split lastBlock, Scores shuffled) {}

    public Experiment {
        baselines = List.copyOf(baselines);
    }

    /** How many models are trained: one for each fold of each repeat. */
    private int rounds() {
        return repeats * plan.split().folds();
    }

    /** How many times a run advances its progress. */
    public long steps() {
        return rounds() * (1 + optimizer.map(Optimizer::steps).orElse(0L));
    }

    public Results run(Workspace workspace) {
        try (Progress.Task progress = workspace.progress().start("training", steps())) {
            return run(workspace, progress);
        }
    }

    /** Runs as one part of a longer job. */
    public Results run(Workspace workspace, Progress.Task progress) {
        Problem planned = problem(0, workspace);
        List<String> notes = new ArrayList<>(accept(planned));
        measurement.map(Measurement::note).ifPresent(notes::add);
        boolean alone = optics.heavy()
                || (long) planned.inputs().rows() * planned.inputs().width() > LARGE;
        Workspace inner = alone ? workspace : workspace.silent();
        Optional<Leak> leak = findLeak(planned, inner);
        int stride = leak.isPresent() ? plan.split().folds() : 1;
        IntFunction<Problem> problems = index -> {
            Problem problem = index == 0 ? planned : problem(index * stride, workspace);
            return leak.map(found -> resplit(problem, found.lastBlock)).orElse(problem);
        };
        Problem firstProblem = problems.apply(0);
        notes.addAll(notes(firstProblem));
        leak.ifPresent(found -> notes.add(Leakage.NOTE));
        List<Baseline> baselineModels = affordableBaselines(firstProblem, notes);

        // Only the first trial is kept whole: the others' rows would add up.
        AtomicReference<Trial> first = new AtomicReference<>();
        IntFunction<Outcome> repeat = index -> {
            Trial trial = trial(index == 0 ? firstProblem : problems.apply(index), baselineModels, inner, progress);
            if (index == 0) {
                first.set(trial);
            }
            progress.advance(stride);
            return trial.outcome();
        };
        int count = rounds() / stride;
        List<Outcome> outcomes =
                alone ? IntStream.range(0, count).mapToObj(repeat).toList() : Parallel.map(count, repeat);

        Trial kept = Objects.requireNonNull(first.get());
        Optional<Independence> independence = Independence.of(kept.model().optics(), firstProblem);
        independence
                .flatMap(found -> kept.model()
                        .optics()
                        .remedy(found, firstProblem.inputs().width()))
                .ifPresent(notes::add);
        Splitting splitting =
                leak.isPresent() ? new Splitting(plan.split().sizes(), Splitting.Order.BLOCKS, 1) : plan.split();
        return new Results(kept, outcomes, baselineModels, notes, leak.map(Leak::shuffled), splitting, independence);
    }

    private Optional<Leak> findLeak(Problem problem, Workspace workspace) {
        Optional<Split> lastBlock =
                plan.split().order() == Splitting.Order.USUAL ? Leakage.lastBlock(problem) : Optional.empty();
        return lastBlock.flatMap(block -> {
            Optimizer.Search none = noSearch(problem);
            Function<Problem, Trial> scored =
                    rows -> Trial.of(rows, train(rows, none, workspace), Map.of(), List.of(), workspace.progress());
            Trial shuffled = scored.apply(problem);
            return Leakage.isWorse(scored.apply(problem.with(block)), shuffled)
                    ? Optional.of(new Leak(block, shuffled.outcome().test()))
                    : Optional.empty();
        });
    }

    /** The same data, split otherwise. Rows that were measured must stay prepared exactly as they were. */
    public Problem resplit(Problem problem, Split split) {
        return measurement.isPresent()
                ? problem.with(split)
                : plan.problem(problem.repeat(), problem.data(), problem.test(), split);
    }

    /** The baselines that suit the problem, at sizes that do not more than double a long run. Notes each that shrank. */
    private List<Baseline> affordableBaselines(Problem problem, List<String> notes) {
        int training = fitted(problem).length;
        double ownOperations = ((training + problem.split().test().length) * optics.operationsARow()
                        + new RidgePlan(training, optics.channels(), learner.penalty()).operations())
                * rounds()
                * (1 + optimizer.map(Optimizer::passes).orElse(0L));
        List<Baseline> chosen = new ArrayList<>();
        for (Baseline baseline : baselines) {
            if (baseline.suits(problem)) {
                Baseline sized = baseline.within(Math.max(SHORT_RUN_OPERATIONS, ownOperations) / rounds(), problem);
                if (sized.units() < baseline.units()) {
                    notes.add("the " + baseline.name() + " baseline has " + sized.units() + " hidden units, since "
                            + baseline.units() + " would more than double this run; `elm_units` sets its size");
                }
                chosen.add(sized);
            }
        }
        return chosen;
    }

    /** Trains one model, with no baselines, for a problem that has no test rows. It is scored on its training rows. */
    public Trial fit(Problem problem, Workspace workspace) {
        accept(problem);
        Split split = problem.split();
        try (Progress.Task progress = Progress.SILENT.start("", 0)) {
            Split tested = new Split(split.training(), split.validation(), split.training());
            return trial(problem.with(tested), List.of(), workspace, progress);
        }
    }

    private List<String> notes(Problem problem) {
        List<String> notes = new ArrayList<>();
        problem.preparation().steps().forEach(step -> notes.addAll(step.notes()));
        problem.test()
                .ifPresent(test -> problem.preparation().warnings(test.samples()).stream()
                        .filter(warning -> !test.notes().contains(warning))
                        .forEach(warning -> notes.add(test.source() + ": " + warning)));
        Split split = problem.split();
        DataChecks.saturation(optics, problem.inputs(), split.test(), "test rows")
                .ifPresent(notes::add);
        DataChecks.overlap(problem).ifPresent(notes::add);
        DataChecks.unlearnt(problem).ifPresent(notes::add);
        return notes;
    }

    /** Too many features are often a sign that the wrong column was taken as the label. */
    private List<String> accept(Problem problem) {
        try {
            return optics.accept(problem.inputs().width());
        } catch (InputException tooMany) {
            throw new InputException(
                    tooMany.kind(),
                    tooMany.getMessage() + "\n  features: "
                            + Wording.listed(problem.data().features()) + "; label: "
                            + problem.data().label());
        }
    }

    /** One repeat's data. For heavy optics, points of a study that agree on the plan get the very same object. */
    public Problem problem(int repeat, Workspace workspace) {
        return optics.heavy()
                ? workspace.remembered(Problem.class, List.of(plan, repeat), () -> plan.problem(repeat, workspace))
                : plan.problem(repeat, workspace);
    }

    private Trial trial(Problem problem, List<Baseline> baselineModels, Workspace workspace, Progress.Task progress) {
        Optimizer.Search search = optimizer
                .map(method -> method.improve(problem, learner, progress))
                .orElseGet(() -> noSearch(problem));
        // The optics are the last job. Small jobs run side by side; a large one plans with all the memory.
        Predictions[] answers = new Predictions[baselineModels.size()];
        AtomicReference<Learner.Fit> fit = new AtomicReference<>();
        IntConsumer job = index -> {
            if (index < answers.length) {
                answers[index] = predict(baselineModels.get(index), problem, workspace);
            } else {
                fit.set(train(problem, search, workspace));
            }
        };
        long values = (long) problem.inputs().rows() * Math.max(problem.inputs().width(), optics.channels());
        if (optics.heavy()
                || values > Math.min(SIDE_BY_SIDE, Runtime.getRuntime().maxMemory() / BYTES_A_VALUE)) {
            IntStream.rangeClosed(0, answers.length).forEach(job);
        } else {
            Parallel.forEach(answers.length + 1, job);
        }
        Map<String, Predictions> references = new LinkedHashMap<>();
        IntStream.range(0, answers.length)
                .forEach(index -> references.put(baselineModels.get(index).name(), answers[index]));
        return Trial.of(problem, Objects.requireNonNull(fit.get()), references, search.curve(), workspace.progress());
    }

    private Optimizer.Search noSearch(Problem problem) {
        return new Optimizer.Search(
                optics.drawn(problem.repeat(), problem.inputs().width()), List.of());
    }

    /** Sets the converters' range, reads the rows, and fits the readout. */
    private Learner.Fit train(Problem problem, Optimizer.Search search, Workspace workspace) {
        int[] rows = fitted(problem);
        Optics ranged = search.optics().ranged(problem.inputs(), rows);
        Readings readings = measurement
                .map(recorded -> ranged.measured(recorded, problem.inputs(), workspace.progress()))
                .orElseGet(() -> ranged.read(problem.inputs(), problem.noise(), workspace));
        return learner.fit(ranged, problem, readings, rows, problem.targets(rows), workspace.progress());
    }

    private Predictions predict(Baseline baseline, Problem problem, Workspace workspace) {
        int[] rows = fitted(problem);
        return workspace.remembered(
                Predictions.class,
                List.of(baseline, plan, problem.repeat(), IntBuffer.wrap(rows)),
                () -> baseline.predict(problem, rows, workspace));
    }

    /** Trains a new readout on other readings of these optics, such as an imperfect chip's. */
    public Model retrain(Problem problem, Optics ranged, Readings readings) {
        int[] rows = fitted(problem);
        return learner.fit(ranged, problem, readings, rows, problem.targets(rows), Progress.SILENT)
                .model();
    }

    /** The rows that readouts learn from. */
    public int[] fitted(Problem problem) {
        return optimizer.map(Optimizer::poolsValidation).orElse(false)
                ? problem.split().untested()
                : problem.split().training();
    }
}

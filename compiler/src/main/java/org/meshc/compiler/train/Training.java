package org.meshc.compiler.train;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.compiler.check.Compiled;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.lab.LabCode;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Signature;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.prepare.Recipe;
import org.meshc.runtime.data.text.TextSource;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.learn.Baseline;
import org.meshc.runtime.learn.DataPlan;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.baseline.DigitalElm;
import org.meshc.runtime.learn.baseline.Persistence;
import org.meshc.runtime.learn.baseline.Polynomial;
import org.meshc.runtime.learn.baseline.SparseLinear;
import org.meshc.runtime.learn.bench.BenchOptics;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.learn.mesh.MeshSearch;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.math.Seed;

/** An elaborated {@code train}: settings that agree with each other, not yet joined to their optics. */
public record Training(Arguments settings, SplitSizes split) {
    public static final Signature SETTINGS = new Signature("train", TrainSettings.ALL);

    /** Takes arguments bound to {@link #SETTINGS}. Reads no data. */
    public static Training of(Arguments given) {
        Arguments settings = DataSettings.completed(given);
        ReservoirTraining.requireAgreement(settings);
        SplitSizes split = SplitSetting.of(settings).sizes();
        boolean needsValidation = settings.find(TrainSettings.OPTIMIZE)
                .filter(setting -> setting.search().cost() == MeshSearch.Cost.VALIDATION)
                .isPresent();
        if (needsValidation && split.validation() == 0) {
            throw new CompileError(
                    TrainCode.BAD_SPLIT,
                    settings.spanOf(TrainSettings.OPTIMIZE),
                    "`cost = validation` needs validation rows, and the split has none",
                    "write `split = " + (settings.has(TrainSettings.TEST) ? "[80%, 20%]" : "[70%, 15%, 15%]")
                            + "`, for example");
        }
        if (settings.has(TrainSettings.READINGS)) {
            requireOneState(settings);
        }
        return new Training(settings, split);
    }

    /** Recorded readings are of the phases that were exported, and of no others. */
    private static void requireOneState(Arguments settings) {
        if (settings.has(TrainSettings.OPTIMIZE)) {
            throw new CompileError(
                    LabCode.NOT_MEASURED,
                    settings.spanOf(TrainSettings.OPTIMIZE),
                    "optimisation changes the phases, but the readings were measured with fixed phases",
                    "optimise in simulation, then export the model and use `meshc predict --readings`");
        }
        if (settings.get(TrainSettings.REPEATS) > 1) {
            throw new CompileError(
                    LabCode.NOT_MEASURED,
                    settings.spanOf(TrainSettings.REPEATS),
                    "each repeat draws new phases, and only the first was measured",
                    "remove `repeats`");
        }
    }

    /** What a lab recorded, in place of simulated readings. */
    public Optional<Measurement> measurement() {
        return settings.find(TrainSettings.READINGS);
    }

    /** Whether its rows enter one after another, at a rate. */
    public boolean isStream() {
        return settings.has(ReservoirTraining.RATE);
    }

    /** The program's own seed. */
    public long seed() {
        return settings.get(TrainSettings.SEED);
    }

    /** The experiment on a compiled circuit or bench that has passed {@link TrainChecks}. */
    public Experiment experiment(Compiled setup, long seed) {
        return setup.match(circuit -> onCircuit(circuit, seed), bench -> onBench(bench.bench(), seed));
    }

    private Experiment onBench(Bench bench, long seed) {
        BenchTraining training = new BenchTraining(this, bench);
        BenchOptics optics = BenchOptics.of(bench, training.channels(), Seed.ofRepeat(seed, 0));
        return experiment(
                optics,
                training.encoding(),
                settings.find(TrainSettings.OPTIMIZE).map(setting -> setting.on(optics)),
                seed);
    }

    private Experiment onCircuit(CompiledCircuit compiled, long seed) {
        if (isStream()) {
            return experiment(
                    ReservoirTraining.optics(settings, compiled.circuit()), Optional.empty(), Optional.empty(), seed);
        }
        MeshOptics optics = MeshOptics.of(compiled.circuit(), settings.get(TrainSettings.FRAMES));
        Optional<Optimizer> optimizer = settings.find(TrainSettings.OPTIMIZE)
                .map(setting -> setting.search().on(optics, found -> meetsRequirements(compiled, found)));
        return experiment(optics, settings.find(TrainSettings.ENCODE), optimizer, seed);
    }

    /** Only the bounds depend on the free cells' phases. */
    private static boolean meetsRequirements(CompiledCircuit compiled, Circuit found) {
        return compiled.design().requirements().stream()
                .flatMap(stated -> stated.bound().stream())
                .filter(Requirement::isOfOneChip)
                .allMatch(bound -> bound.isMetBy(compiled.analysis().with(found)));
    }

    /** Those of every run, and then those that were asked for. Tf-idf is too wide to make dense. */
    private List<Baseline> baselines(Optics optics) {
        int channels = optics.channels();
        Regression readout = settings.get(TrainSettings.READOUT);
        Optional<Integer> units = settings.find(TrainSettings.ELM_UNITS);
        List<Baseline> all = new ArrayList<>(List.of(
                new Baseline.Constant(settings.get(TrainSettings.TASK)),
                new Persistence(),
                settings.get(TrainSettings.DATA) instanceof TextSource ? SparseLinear.LINEAR : Polynomial.LINEAR,
                Polynomial.QUADRATIC));
        if (units.orElse(channels) > 0) {
            // With a fixed penalty, only the stack keeps the optics' readout from overfitting, so the baseline needs it
            // too.
            boolean stacked = readout.penalty() instanceof Penalty.Fixed
                    && settings.get(TrainSettings.ENSEMBLE) == Ensemble.STACK
                    && units.isEmpty();
            all.add(new DigitalElm(units.orElse(channels), readout, stacked ? optics.members() : 1, units.isEmpty()));
        }
        settings.find(TrainSettings.BASELINES)
                .orElse(List.of())
                .forEach(extra -> all.add(extra.beside(channels, readout.penalty())));
        return all;
    }

    private Experiment experiment(Optics optics, Optional<Recipe> encoding, Optional<Optimizer> optimizer, long seed) {
        DataPlan plan = DataSettings.plan(settings, encoding, optics, seed);
        return new Experiment(
                plan,
                optics,
                measurement(),
                new Learner(settings.get(TrainSettings.READOUT), settings.get(TrainSettings.ENSEMBLE)),
                optimizer,
                baselines(optics),
                settings.get(TrainSettings.REPEATS));
    }
}

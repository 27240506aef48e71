package org.meshc.compiler;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.Check;
import org.meshc.compiler.check.Compiled;
import org.meshc.compiler.check.CompiledBench;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.DarkDetectorCheck;
import org.meshc.compiler.check.DeadCellCheck;
import org.meshc.compiler.check.EncoderCheck;
import org.meshc.compiler.check.ExtractionCheck;
import org.meshc.compiler.check.GainCheck;
import org.meshc.compiler.check.ImperfectionCheck;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.compiler.check.WavelengthCheck;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.design.Design;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.compiler.fit.ChipCorrection;
import org.meshc.compiler.fit.DeviceYield;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.symbol.NameCheck;
import org.meshc.compiler.train.TrainChecks;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.HeaterPower;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** Compiles each circuit and bench of a program, at each point of its study. */
public final class Compiler {
    private static final List<Check> CHECKS = List.of(
            new WavelengthCheck(),
            new DeadCellCheck(),
            new RequirementCheck(),
            new ImperfectionCheck(),
            new ExtractionCheck(),
            new DarkDetectorCheck(),
            new EncoderCheck(),
            new GainCheck());

    private final Program program;
    private final Request request;
    private final CompilerCache cache;
    private final Progress progress;

    public Compiler(Program program, Request request, CompilerCache cache, Progress progress) {
        this.cache = cache;
        this.progress = progress;
        this.program = program;
        this.request = request;
    }

    /** Gives all that could be placed. It is only fit for use if the log has no errors. */
    public static List<Compilation> compile(Path file, Request request, Log log) {
        return ProgramLoader.load(file, log)
                .map(program -> compile(program, request, log))
                .orElse(List.of());
    }

    public static List<Compilation> compile(Program program, Request request, Log log) {
        return new Compiler(program, request, new CompilerCache(), Progress.SILENT)
                .attempt(key -> true, log).stream()
                        .flatMap(attempt -> attempt.compiled().stream())
                        .toList();
    }

    /** The {@linkplain Attempt#key key} of every point, for which nothing is placed. */
    public List<List<String>> keys(Log log) {
        return Job.all(program, request, log).stream().map(Job::key).toList();
    }

    /** Compiles the points whose {@linkplain Attempt#key keys} are chosen. */
    public List<Attempt> attempt(Predicate<List<String>> chosen, Log log) {
        List<Job> jobs = Job.all(program, request, log).stream()
                .filter(job -> chosen.test(job.key()))
                .toList();
        List<Log> logs = Stream.generate(Log::new).limit(jobs.size()).toList();
        List<Attempt> attempts = Parallel.map(jobs.size(), index -> compile(jobs.get(index), logs.get(index)));
        UnplacedPoints misfits = new UnplacedPoints(jobs, attempts);
        misfits.report(log);
        for (int index = 0; index < jobs.size(); index++) {
            List<Diagnostic> found =
                    misfits.isSkipped(index) ? List.of() : logs.get(index).diagnostics();
            for (Diagnostic diagnostic : found) {
                boolean everywhere =
                        logs.stream().allMatch(other -> other.diagnostics().contains(diagnostic));
                log.report(everywhere ? diagnostic : jobs.get(index).attribute(diagnostic));
            }
        }
        checkUnusedCode(program, log);
        return IntStream.range(0, jobs.size())
                .filter(index -> request.ownStudies() || jobs.get(index).isFirst())
                .mapToObj(attempts::get)
                .toList();
    }

    /** Reports all that can be found without placing or solving anything, which is quick enough for an editor. */
    public static void elaborate(Program program, Log log) {
        Request once = new Request(List.of(), List.of(), OptionalLong.empty(), false, TableChoice.OWN);
        Job.all(program, once, log).forEach(job -> Outline.of(job, program, log));
        checkUnusedCode(program, log);
    }

    private static void checkUnusedCode(Program program, Log log) {
        if (log.diagnostics().stream()
                .noneMatch(diagnostic -> diagnostic.isError() && diagnostic.code() != LanguageCode.NOTHING_TO_DO)) {
            NameCheck.run(program, log);
        }
    }

    Attempt compile(Job job, Log log) {
        Elaborator elaborator = new Elaborator(program, job.point().overrides(), log);
        Optional<Design> design = elaborator.setup(job.setup());
        Optional<Training> training = job.experiment().flatMap(elaborator::training);
        if (log.hasErrors()
                || design.isEmpty()
                || training.isPresent() != job.experiment().isPresent()) {
            return job.failure(log);
        }
        long seed = request.seed().orElse(training.map(Training::seed).orElse(0L));
        Origin origin = new Origin(program.tree(), job.point().overrides(), seed);
        Optional<Compiled> setup = design.get()
                .match(
                        circuit -> compile(circuit, origin, log),
                        bench -> Optional.of(new CompiledBench(bench.name(), bench.span(), bench.bench())));
        if (setup.isEmpty()) {
            return job.failure(log);
        }
        training.ifPresent(experiment -> TrainChecks.run(experiment, setup.get(), log));
        return new Compilation(job.name(), job.point(), seed, setup.get(), training, elaborator.inputs());
    }

    private Optional<Compiled> compile(CircuitDesign design, Origin origin, Log log) {
        Optional<Placement> found = cache.placements().place(design, cache.stored(), log);
        return found.map(placement -> fitAndCheck(design, placement, origin, log));
    }

    private Compiled fitAndCheck(CircuitDesign design, Placement found, Origin origin, Log log) {
        Placement placement = found.withPartNames(design.schematic().partNames());
        Optional<Calibration> table = request.table().read(design);
        HeaterPower heaters = new HeaterPower(design.options().heating().piWatts(), table);
        Analysis analysis = Analysis.of(
                placement.circuit().drawn(Seed.ofRepeat(origin.seed(), 0)),
                placement.unitaries(),
                Optional.of(heaters));
        CircuitDesign ported =
                design.withDeclaredPortsAt(List.copyOf(placement.ports().values()));
        CompiledCircuit placed = new CompiledCircuit(ported, placement, analysis, origin, Optional.empty());
        try {
            CompiledCircuit fitted = DeviceYield.judge(cache.fits().fit(List.of(placed), cache.stored(), progress))
                    .get(0);
            CompiledCircuit real = table.isPresent()
                    ? DeviceYield.judge(List.of(new ChipCorrection(table.get(), progress).apply(fitted)))
                            .get(0)
                    : fitted;
            CHECKS.forEach(check -> check.run(fitted, real, log));
            return real;
        } catch (CompileError fault) {
            fault.diagnostic().ifPresent(log::report);
            return placed;
        }
    }
}

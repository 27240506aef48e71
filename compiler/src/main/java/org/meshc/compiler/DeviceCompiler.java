package org.meshc.compiler;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
import org.meshc.compiler.fit.ChipCorrection;
import org.meshc.compiler.fit.DeviceYield;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.place.SharedHardware;
import org.meshc.compiler.train.TrainChecks;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.lab.drive.HeaterPower;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** Takes the states of one device from their text to their checked circuits. A plain circuit or a bench is one state. */
final class DeviceCompiler {
    private static final List<Check> CHECKS = List.of(
            new WavelengthCheck(),
            new DeadCellCheck(),
            new RequirementCheck(),
            new ImperfectionCheck(),
            new ExtractionCheck(),
            new DarkDetectorCheck(),
            new EncoderCheck(),
            new GainCheck());

    private record Elaborated(Design design, Optional<Training> training, Origin origin, Set<Path> inputs) {}

    private final Request request;
    private final CompilerCache cache;
    private final Progress progress;
    private final List<Job> jobs;
    private final List<Log> logs;

    /** Each state has a job and a log. */
    DeviceCompiler(List<Job> jobs, List<Log> logs, Request request, CompilerCache cache, Progress progress) {
        this.jobs = jobs;
        this.logs = logs;
        this.request = request;
        this.cache = cache;
        this.progress = progress;
    }

    /** One attempt for each state. If any state cannot be elaborated or placed, all fail. */
    List<Attempt> compile(Program program) {
        List<Elaborated> states = states().mapToObj(state -> elaborate(program, jobs.get(state), logs.get(state)))
                .flatMap(Optional::stream)
                .toList();
        List<? extends Compiled> setups = states.size() < jobs.size()
                ? List.of()
                : states.get(0)
                        .design
                        .<List<? extends Compiled>>match(
                                circuit -> circuits(states),
                                bench -> List.of(new CompiledBench(
                                        bench.name(), bench.span(), bench.bench(), bench.imperfections())));
        if (setups.isEmpty()) {
            return states().mapToObj(state -> jobs.get(state).failure(logs.get(state)))
                    .toList();
        }
        Optional<Device> device = jobs.get(0).point().states().isEmpty()
                ? Optional.empty()
                : Optional.of(new Device(
                        jobs.stream().map(Job::point).toList(),
                        setups.stream()
                                .map(setup -> setup.asCircuit().orElseThrow())
                                .toList()));
        Set<Path> inputs = states.stream()
                .flatMap(state -> state.inputs.stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
        return states().<Attempt>mapToObj(index -> {
                    Elaborated state = states.get(index);
                    state.training.ifPresent(
                            experiment -> TrainChecks.run(experiment, setups.get(index), logs.get(index)));
                    return new Compilation(
                            jobs.get(index).name(),
                            jobs.get(index).point(),
                            state.origin.seed(),
                            setups.get(index),
                            state.training,
                            inputs,
                            device);
                })
                .toList();
    }

    private IntStream states() {
        return IntStream.range(0, jobs.size());
    }

    private Optional<Elaborated> elaborate(Program program, Job job, Log log) {
        Elaborator elaborator = new Elaborator(program, job.point().overrides(), log);
        Optional<Design> design = elaborator.setup(job.setup());
        Optional<Training> training = job.experiment().flatMap(elaborator::training);
        long seed = request.seed().orElse(training.map(Training::seed).orElse(0L));
        return design.filter(found -> !log.hasErrors()
                        && training.isPresent() == job.experiment().isPresent())
                .map(found -> new Elaborated(
                        found,
                        training,
                        new Origin(program.tree(), job.point().overrides(), seed),
                        elaborator.inputs()));
    }

    private List<CompiledCircuit> circuits(List<Elaborated> states) {
        List<CircuitDesign> designs = states.stream()
                .map(state -> state.design.asCircuit().orElseThrow())
                .toList();
        List<Placement> placements = place(designs);
        if (placements.isEmpty()) {
            return List.of();
        }
        Optional<Calibration> table = request.table().read(designs.get(0));
        List<CompiledCircuit> placed = states().mapToObj(
                        state -> solved(designs.get(state), placements.get(state), states.get(state).origin, table))
                .toList();
        try {
            List<CompiledCircuit> fitted = DeviceYield.judge(cache.fits().fit(placed, cache.stored(), progress));
            List<CompiledCircuit> real = table.map(known -> DeviceYield.judge(fitted.stream()
                            .map(new ChipCorrection(known, progress)::apply)
                            .toList()))
                    .orElse(fitted);
            Parallel.forEach(
                    jobs.size(),
                    state -> CHECKS.forEach(check -> check.run(fitted.get(state), real.get(state), logs.get(state))));
            return real;
        } catch (CompileError fault) {
            reportToAll(fault);
            return placed;
        }
    }

    private List<Placement> place(List<CircuitDesign> designs) {
        List<String> names =
                jobs.stream().map(job -> job.point().state().toString()).toList();
        SharedHardware hardware = new SharedHardware(designs, names);
        try {
            designs.forEach(this::requireValues);
            hardware.requireOneChip();
            hardware.requirePortsUsed();
            List<Placement> placements = cache.placements().place(designs, names, cache.stored(), logs);
            hardware.requireSamePorts(placements);
            return placements;
        } catch (CompileError fault) {
            reportToAll(fault);
            return List.of();
        }
    }

    private void requireValues(CircuitDesign design) {
        design.unknowns()
                .firstUse()
                .filter(free -> design.fit().isEmpty() && !request.isTuning())
                .ifPresent(free -> {
                    throw new CompileError(
                            FitCode.BAD_FIT,
                            free,
                            "this is `free`, but no fit gives it a value",
                            "add `fit " + design.name() + " { … }`");
                });
    }

    private void reportToAll(CompileError fault) {
        fault.diagnostic().ifPresent(error -> logs.forEach(log -> log.report(error)));
    }

    private static CompiledCircuit solved(
            CircuitDesign design, Placement found, Origin origin, Optional<Calibration> table) {
        Placement placement = found.withPartNames(design.schematic().partNames());
        HeaterPower heaters = new HeaterPower(design.options().heating().piWatts(), table);
        Analysis analysis = Analysis.of(
                placement.circuit().drawn(origin.firstRepeat()), placement.unitaries(), Optional.of(heaters));
        CircuitDesign ported =
                design.withDeclaredPortsAt(List.copyOf(placement.ports().values()));
        return new CompiledCircuit(ported, placement, analysis, origin, Optional.empty(), Optional.empty());
    }
}

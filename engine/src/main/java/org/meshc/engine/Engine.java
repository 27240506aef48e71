package org.meshc.engine;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.meshc.compiler.TableChoice;
import org.meshc.engine.StudyRun.Step;
import org.meshc.engine.output.Destination;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Execution;
import org.meshc.engine.run.Observer;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.lab.model.LabModel;
import org.meshc.runtime.task.Progress;

/**
 * Runs requests, each as the command of the same name does. It may be kept, and shared between threads: it remembers
 * placements and data sets by their content, so that an edited file is never served stale.
 *
 * <p>A fault in a program or its data gives a result that is not {@linkplain Result#ok ok}, and leaves the output folder
 * as it was. A request that makes no sense throws an {@link IllegalArgumentException}.
 */
public final class Engine {
    private static final int OPEN_MODELS = 8;

    private final Observer observer;
    private final Caches caches;
    private final Compilations compilations;
    private final LruCache<ByteBuffer, LabModel> models = new LruCache<>(OPEN_MODELS);

    public Engine() {
        this(new Observer() {}, Caches.lasting());
    }

    /** For front ends, which show results as they come. Engines may share their caches. */
    public Engine(Observer observer, Caches caches) {
        this.observer = observer;
        this.caches = caches;
        compilations = new Compilations(caches);
    }

    /** Finds mistakes, resonances and the loss budget, and writes nothing. */
    public Result check(ProgramRequest program) {
        return execute(
                program.file(),
                execution ->
                        study(execution, program, TableChoice.OWN, Path.of("")).check());
    }

    /** Writes the phase map and the transfer model. */
    public Result compile(ProgramRequest program, Path folder) {
        return run(program, Simulation.DEFAULT, folder, EnumSet.of(Step.CHECK, Step.COMPILE, Step.MODEL));
    }

    /** Writes spectra, or the readings for rows of inputs. */
    public Result simulate(ProgramRequest program, Simulation simulation, Path folder) {
        return run(
                program,
                simulation,
                folder,
                simulation.ports().isEmpty()
                        ? EnumSet.of(Step.CHECK, Step.SIMULATE, Step.MODEL)
                        : EnumSet.of(Step.CHECK, Step.SIMULATE));
    }

    /** Runs the experiments, and saves their models. */
    public Result train(ProgramRequest program, Path folder) {
        return run(program, Simulation.DEFAULT, folder, EnumSet.of(Step.TRAIN, Step.COMPILE, Step.MODEL));
    }

    /** Checks, trains, simulates, compiles and reports. */
    public Result run(ProgramRequest program, Simulation simulation, Path folder) {
        return run(program, simulation, folder, EnumSet.allOf(Step.class));
    }

    /** Gives a saved model's prediction for each row, under {@code predicted}. */
    public Result predict(PredictRequest request) {
        return execute(request.model().toString(), execution -> Predictor.predict(request, execution));
    }

    /** Runs a query. Its arrays go to the destination as they are computed, and all else is in the result. */
    public Result answer(Query query, Destination arrays) {
        return execute(
                query.subject,
                execution -> query.work.accept(new Query.Context(execution, compilations, models, arrays)));
    }

    public Result export(ProgramRequest program, ExportRequest request, Path folder) {
        return write(
                program.file(),
                folder,
                execution -> Exporter.export(
                        study(execution, program, new TableChoice(request.calibration(), true), folder),
                        request,
                        execution));
    }

    /** Exports a saved model, which is a file or the folder that holds it. */
    public Result export(Path model, ExportRequest request, Path folder) {
        return write(model.toString(), folder, execution -> Exporter.export(model, request, folder, execution));
    }

    public Result calibrate(ProgramRequest program, CalibrateRequest request, Path folder) {
        return write(
                program.file(),
                folder,
                execution -> new Calibrator(request, folder, execution)
                        .calibrate(study(execution, program, TableChoice.NONE, folder)
                                .study()));
    }

    /**
     * Each point that {@link #train} would run, as a request that holds the program's sources. Any engine that finds the
     * same data gives it the figures and files that it has in the whole study. A program whose points cannot be listed is
     * its own one point, whose result says why.
     */
    public List<ProgramRequest> points(ProgramRequest request) {
        Log log = new Log();
        List<ProgramRequest> points = new ArrayList<>();
        request.load(log).ifPresent(program -> {
            Map<String, String> sources = ProgramRequest.texts(program);
            for (List<String> key : caches.compiler(program, request.forCompiler(true), Progress.SILENT)
                    .keys(log)) {
                points.add(new ProgramRequest(
                        request.file(), sources, request.set(), request.vary(), request.seed(), key));
            }
        });
        return log.hasErrors() || !request.point().isEmpty() ? List.of(request) : List.copyOf(points);
    }

    private Result run(ProgramRequest program, Simulation simulation, Path folder, Set<Step> steps) {
        return write(
                program.file(),
                folder,
                execution -> new ResumableRun(program, steps, simulation, execution, caches).run(folder));
    }

    private StudyRun study(Execution execution, ProgramRequest program, TableChoice table, Path folder) {
        return new StudyRun(
                program.load(execution.log()),
                program,
                false,
                table,
                Simulation.DEFAULT,
                folder,
                execution,
                caches,
                FinishedPoints.none());
    }

    private Result write(String subject, Path folder, Consumer<Execution> work) {
        return execute(subject, execution -> {
            execution.open(folder);
            execution.reads(List.of(Path.of(subject)));
            work.accept(execution);
        });
    }

    private Result execute(String subject, Consumer<Execution> work) {
        Execution execution = new Execution(observer);
        execution.attempt(subject, () -> work.accept(execution));
        return new Result(execution);
    }
}

package org.meshc.engine;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.meshc.compiler.Outline;
import org.meshc.compiler.Request;
import org.meshc.compiler.TableChoice;
import org.meshc.compiler.elaborate.Program;
import org.meshc.engine.StudyRun.Step;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Execution;
import org.meshc.engine.study.Cluster;
import org.meshc.engine.study.Journal;
import org.meshc.engine.study.Replica;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Wording;

/**
 * A request that writes files. A study keeps each point in a journal as it finishes, and starts from what the journal holds. A
 * cluster only fills the journal beforehand, so its files come from the same code as those of a plain run.
 */
record ResumableRun(
        ProgramRequest request, Set<Step> steps, Simulation simulation, Execution execution, Caches caches) {
    void run(Path folder) {
        Optional<Program> program = request.load(execution.log());
        if (program.filter(this::isStudy).isEmpty()) {
            run(program, folder, FinishedPoints.none());
            return;
        }
        String kind =
                steps.stream().map(step -> step.name().toLowerCase(Locale.ROOT)).collect(Collectors.joining("-"));
        Journal journal = new Journal(folder.resolve(Journal.NAME).resolve(kind));
        Fingerprints fingerprints = new Fingerprints(program.orElseThrow(), request, simulation);
        boolean done = false;
        try {
            Cluster.find().ifPresent(cluster -> distribute(program.orElseThrow(), fingerprints, journal, cluster));
            run(program, folder, new FinishedPoints(Optional.of(journal), fingerprints::of, UnaryOperator.identity()));
            done = !execution.log().hasErrors();
        } finally {
            if (done || !journal.hasPoints()) {
                journal.delete();
            }
        }
    }

    void run(Optional<Program> program, Path folder, FinishedPoints finished) {
        new StudyRun(
                        program,
                        request,
                        steps.contains(Step.TRAIN),
                        TableChoice.OWN,
                        simulation,
                        folder,
                        execution,
                        caches,
                        finished)
                .run(steps);
    }

    private Request forCompiler() {
        return request.forCompiler(steps.contains(Step.TRAIN));
    }

    private boolean isStudy(Program program) {
        return request.point().isEmpty()
                && !execution.log().hasErrors()
                && caches.compiler(program, forCompiler(), Progress.SILENT)
                                .keys(new Log())
                                .size()
                        > 1;
    }

    /** A program with errors is not sent. A point that fails on the cluster runs here, and so gets its usual message. */
    private void distribute(Program program, Fingerprints fingerprints, Journal journal, Cluster cluster) {
        Log log = new Log();
        List<RemotePoint> tasks = new ArrayList<>();
        Set<Path> files = new LinkedHashSet<>();
        for (Outline point : Outline.all(program, forCompiler(), log)) {
            fingerprints.of(point).filter(name -> !journal.has(name)).ifPresent(name -> {
                tasks.add(RemotePoint.of(request, point.key(), steps, simulation, name));
                files.addAll(fingerprints.files(point));
            });
        }
        if (log.hasErrors() || tasks.isEmpty()) {
            return;
        }
        Map<Path, String> texts = new HashMap<>();
        ProgramRequest.texts(program).forEach((name, text) -> texts.put(Path.of(name), text));
        List<String> faults = Collections.synchronizedList(new ArrayList<>());
        Path archive = temporaryArchive();
        try (Progress.Task bar = execution.observer().progress().start("cluster", tasks.size())) {
            Replica.pack(files, texts, archive);
            cluster.run(archive, tasks, delivery -> {
                journal.unpack(delivery.journal());
                faults.addAll(delivery.faults());
                bar.advance(1);
            });
        } finally {
            archive.toFile().delete();
        }
        execution.say(
                "the cluster finished " + (tasks.size() - faults.size()) + " of " + Wording.count(tasks.size(), "point")
                        + (faults.isEmpty() ? "" : ", and the rest run here; one failed with: " + faults.get(0)));
    }

    private static Path temporaryArchive() {
        try {
            Path archive = Files.createTempFile("meshc-inputs-", ".zip");
            archive.toFile().deleteOnExit();
            return archive;
        } catch (IOException failure) {
            throw InputException.unwritable(Path.of(System.getProperty("java.io.tmpdir")), failure);
        }
    }
}

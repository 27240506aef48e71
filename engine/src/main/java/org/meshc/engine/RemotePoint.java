package org.meshc.engine;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.engine.StudyRun.Step;
import org.meshc.engine.option.Drives;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Execution;
import org.meshc.engine.run.Observer;
import org.meshc.engine.study.Cluster;
import org.meshc.engine.study.Journal;
import org.meshc.engine.study.Replica;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Source;

/**
 * One point of a study, to be finished on another machine. The options are those of a {@link Simulation}.
 *
 * @param workingFolder where relative paths start, on the machine that sent it
 */
record RemotePoint(
        ProgramRequest request,
        Set<Step> steps,
        @Nullable String sweep,
        List<String> ports,
        @Nullable String input,
        boolean noise,
        List<String> probes,
        @Nullable String rf,
        @Nullable String drive,
        boolean align,
        String workingFolder,
        String fingerprint)
        implements Cluster.Task<RemotePoint.Delivery> {
    /**
     * @param journal packed, with the point if it was finished
     * @param faults why it was not: one, or none
     */
    record Delivery(byte[] journal, List<String> faults) implements Serializable {}

    /** The points that come to one process share their data and their searches. */
    private static final Caches CACHES = Caches.lasting();

    static RemotePoint of(
            ProgramRequest study, List<String> point, Set<Step> steps, Simulation simulation, String fingerprint) {
        return new RemotePoint(
                new ProgramRequest(study.file(), Map.of(), study.set(), study.vary(), study.seed(), point),
                steps.stream().filter(step -> step != Step.REPORT).collect(Collectors.toUnmodifiableSet()),
                simulation.sweep().orElse(null),
                simulation.ports(),
                simulation.input().map(Path::toString).orElse(null),
                simulation.noise(),
                simulation.probes(),
                simulation.rf().orElse(null),
                simulation.drive().orElse(null),
                simulation.align(),
                Path.of("").toAbsolutePath().toString(),
                fingerprint);
    }

    @Override
    public Delivery run(Path inputs, Path scratch) throws IOException {
        Replica replica = new Replica(inputs.toAbsolutePath(), workingFolder);
        Journal journal = new Journal(scratch.resolve(Journal.NAME));
        Execution execution = new Execution(new Observer() {});
        Stream<String> faults;
        try {
            execution.attempt(request.file(), () -> run(replica, journal, scratch.resolve("out"), execution));
            faults = execution.log().diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .map(Diagnostic::message);
        } catch (UsageException fault) {
            faults = Stream.of(String.valueOf(fault.getMessage()));
        }
        return new Delivery(
                journal.pack(), faults.limit(1).map(replica::original).toList());
    }

    @Override
    public Delivery declined(String reason) {
        return new Delivery(new byte[0], List.of(reason));
    }

    private void run(Replica replica, Journal journal, Path folder, Execution execution) {
        Path file = replica.locate(Path.of(request.file()));
        Optional<Program> program = ProgramLoader.source(file, execution.log())
                .map(read -> new Source(read.name(), file.resolveSibling(""), replica::locate, read.text()))
                .map(source -> ProgramLoader.load(source, execution.log()));
        Simulation simulation = new Simulation(
                Optional.ofNullable(sweep),
                ports,
                Optional.ofNullable(input).map(Path::of).map(replica::locate),
                noise,
                probes,
                Optional.ofNullable(rf),
                Optional.ofNullable(drive)
                        .map(text -> Drives.file(text)
                                .map(own -> replica.locate(own).toString())
                                .orElse(text)),
                align);
        execution.open(folder);
        new ResumableRun(request, steps, simulation, execution, CACHES)
                .run(
                        program,
                        folder,
                        new FinishedPoints(Optional.of(journal), point -> Optional.of(fingerprint), replica::original));
    }
}

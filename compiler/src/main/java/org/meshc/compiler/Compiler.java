package org.meshc.compiler;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.compiler.symbol.NameCheck;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** Compiles each circuit and bench of a program, at each point of its study. */
public final class Compiler {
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
        return Job.all(program, request, log).stream()
                .filter(Job::isAsked)
                .map(Job::key)
                .toList();
    }

    /** Compiles the points whose {@linkplain Attempt#key keys} are chosen, each with all the states of its device. */
    public List<Attempt> attempt(Predicate<List<String>> chosen, Log log) {
        List<List<Job>> devices = Job.all(program, request, log).stream()
                .collect(Collectors.groupingBy(Job::deviceKey, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(states -> states.stream().map(Job::key).anyMatch(chosen))
                .toList();
        List<List<Log>> logs = devices.stream()
                .map(states -> Stream.generate(Log::new).limit(states.size()).toList())
                .toList();
        List<Attempt> attempts = Parallel.map(
                        devices.size(),
                        index -> new DeviceCompiler(devices.get(index), logs.get(index), request, cache, progress)
                                .compile(program))
                .stream()
                .flatMap(List::stream)
                .toList();
        List<Job> jobs = devices.stream().flatMap(List::stream).toList();
        UnplacedPoints unplaced = new UnplacedPoints(jobs, attempts);
        unplaced.report(log);
        Map<Diagnostic, Long> inAll = counts(logs.stream().flatMap(List::stream));
        int index = 0;
        for (List<Log> states : logs) {
            Map<Diagnostic, Long> inDevice = counts(states.stream());
            for (Log state : states) {
                for (Diagnostic diagnostic : unplaced.isSkipped(index) ? List.<Diagnostic>of() : state.diagnostics()) {
                    log.report(
                            inAll.getOrDefault(diagnostic, 0L) == jobs.size()
                                    ? diagnostic
                                    : jobs.get(index)
                                            .attribute(
                                                    diagnostic,
                                                    inDevice.getOrDefault(diagnostic, 0L) == states.size()));
                }
                index++;
            }
        }
        checkUnusedCode(program, log);
        return IntStream.range(0, jobs.size())
                .filter(at -> jobs.get(at).isAsked() && chosen.test(jobs.get(at).key()))
                .mapToObj(attempts::get)
                .toList();
    }

    /** How many of these logs have each diagnostic. */
    private static Map<Diagnostic, Long> counts(Stream<Log> logs) {
        return logs.flatMap(each -> each.diagnostics().stream())
                .collect(Collectors.groupingBy(found -> found, Collectors.counting()));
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
}

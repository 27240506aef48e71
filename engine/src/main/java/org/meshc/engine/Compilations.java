package org.meshc.engine;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.compiler.Attempt;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Request;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.train.TrainSettings;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.CompileError;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.run.Caches;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.io.ContentHash;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Wording;

/** Compiles programs, and does so again only when a request or the content of a file that it reads is new. */
public final class Compilations {
    private static final int CAPACITY = 16;

    private record Key(ProgramRequest program, Request request, String content) {}

    /** What was computed from some files, with the warnings that it gave. */
    private record Known<T>(T value, List<Diagnostic> warnings) {
        static <T> Known<T> of(T value, Log log) {
            return new Known<>(value, List.copyOf(log.diagnostics()));
        }

        T repeat(Log log) {
            warnings.forEach(log::report);
            return value;
        }
    }

    private final Caches caches;
    private final LruCache<String, List<Path>> sourcesByProgram = new LruCache<>(CAPACITY);
    private final LruCache<String, Known<Program>> programs = new LruCache<>(CAPACITY);
    private final LruCache<Key, Known<Compilation>> compilations = new LruCache<>(CAPACITY);

    Compilations(Caches caches) {
        this.caches = caches;
    }

    /** The program's one circuit or bench, with its first experiment. What was compiled while its files changed is not kept. */
    Compilation single(ProgramRequest request, boolean isTuning, Log log) {
        Request asked = isTuning ? request.forCompiler(false).forTuning() : request.forCompiler(false);
        List<Path> expected = sourcesByProgram.find(request.file()).orElse(List.of(Path.of(request.file())));
        Optional<String> before = ContentHash.of(expected);
        Optional<Known<Compilation>> known =
                before.flatMap(content -> compilations.find(new Key(request, asked, content)));
        if (known.isPresent()) {
            return known.get().repeat(log);
        }
        Known<Program> program = before.flatMap(content -> programs.find(request.file() + content))
                .orElseGet(() -> load(request, log));
        List<Compilation> all = compile(program.repeat(log), asked, log);
        if (all.size() > 1) {
            List<String> states = all.get(0).point().states();
            throw new UsageException(
                    states.isEmpty()
                            ? "this function needs a program with one circuit or bench"
                            : "this function needs one state of the device; give a value for "
                                    + Wording.listed(states));
        }
        List<Path> read = sources(all.get(0));
        sourcesByProgram.put(request.file(), read);
        if (before.isPresent() && before.equals(ContentHash.of(read))) {
            programs.put(request.file() + before.get(), program);
            compilations.put(new Key(request, asked, before.get()), Known.of(all.get(0), log));
        }
        return all.get(0);
    }

    /** Every point of every experiment. */
    List<Compilation> study(ProgramRequest request, Log log) {
        return compile(load(request, log).value(), request.forCompiler(true), log);
    }

    private static Known<Program> load(ProgramRequest request, Log log) {
        return Known.of(request.load(log).orElseThrow(CompileError::reported), log);
    }

    private List<Compilation> compile(Program program, Request request, Log log) {

        List<Attempt> attempts =
                caches.compiler(program, request, Progress.SILENT).attempt(key -> true, log);
        if (log.hasErrors()) {
            throw CompileError.reported();
        }
        return attempts.stream().flatMap(attempt -> attempt.compiled().stream()).toList();
    }

    /** The files that the compiler may have read. It never opens an experiment's data, which may be large. */
    private static List<Path> sources(Compilation compilation) {
        List<Path> data = compilation.training().map(Training::settings).stream()
                .flatMap(settings -> Stream.of(TrainSettings.DATA, TrainSettings.TEST)
                        .flatMap(setting -> settings.find(setting).stream()))
                .flatMap(source -> source.files().stream())
                .toList();
        return compilation.inputs().stream()
                .filter(path -> Files.exists(path) && !Files.isDirectory(path) && !data.contains(path))
                .sorted()
                .toList();
    }
}

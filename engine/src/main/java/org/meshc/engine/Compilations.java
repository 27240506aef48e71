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
    private record Cached<T>(T value, List<Diagnostic> warnings) {
        static <T> Cached<T> of(T value, Log log) {
            return new Cached<>(value, List.copyOf(log.diagnostics()));
        }

        T replay(Log log) {
            warnings.forEach(log::report);
            return value;
        }
    }

    private final Caches caches;
    private final LruCache<String, List<Path>> sourcesByProgram = new LruCache<>(CAPACITY);
    private final LruCache<String, Cached<Program>> programs = new LruCache<>(CAPACITY);
    private final LruCache<Key, Cached<List<Compilation>>> compilations = new LruCache<>(CAPACITY);

    Compilations(Caches caches) {
        this.caches = caches;
    }

    /** The program's one circuit or bench, with its first experiment. One compilation of a device serves all its states. */
    Compilation single(ProgramRequest request, boolean isTuning, Log log) {
        Request asked = isTuning ? request.forCompiler(false).forTuning() : request.forCompiler(false);
        List<Path> expected = sourcesByProgram.find(request.file()).orElse(List.of(Path.of(request.file())));
        Optional<String> content = ContentHash.of(expected);
        Cached<Program> program =
                content.flatMap(hash -> programs.find(request.file() + hash)).orElseGet(() -> load(request, log));
        Request device = asked.forAllStates(program.replay(log));
        List<Compilation> all = List.of();
        if (!device.equals(asked)) {
            List<List<String>> keys =
                    caches.compiler(program.value(), asked, Progress.SILENT).keys(new Log());
            all = compiled(request, device, program, content, log).stream()
                    .filter(state -> keys.contains(state.key()))
                    .toList();
        }
        all = all.isEmpty() ? compiled(request, asked, program, content, log) : all;
        if (all.size() > 1) {
            List<String> states = all.get(0).point().states();
            throw new UsageException(
                    states.isEmpty()
                            ? "this function needs a program with one circuit or bench"
                            : "this function needs one state of the device; give a value for "
                                    + Wording.listed(states));
        }
        return all.get(0);
    }

    /** What was compiled while its files changed is not kept. */
    private List<Compilation> compiled(
            ProgramRequest request, Request asked, Cached<Program> program, Optional<String> content, Log log) {
        Optional<Key> key = content.map(hash -> new Key(request.withSet(), asked, hash));
        Optional<Cached<List<Compilation>>> known = key.flatMap(compilations::find);
        if (known.isPresent()) {
            return known.get().replay(log);
        }
        List<Compilation> all = compile(program.value(), asked, log);
        List<Path> read =
                all.stream().flatMap(Compilations::sources).distinct().sorted().toList();
        sourcesByProgram.put(request.file(), read);
        if (key.isPresent() && content.equals(ContentHash.of(read))) {
            programs.put(request.file() + key.get().content(), program);
            compilations.put(key.get(), Cached.of(all, log));
        }
        return all;
    }

    /** Every point of every experiment. */
    List<Compilation> study(ProgramRequest request, Log log) {
        return compile(load(request, log).value(), request.forCompiler(true), log);
    }

    private static Cached<Program> load(ProgramRequest request, Log log) {
        return Cached.of(request.load(log).orElseThrow(CompileError::reported), log);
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
    private static Stream<Path> sources(Compilation compilation) {
        List<Path> data = compilation.training().map(Training::settings).stream()
                .flatMap(settings -> Stream.of(TrainSettings.DATA, TrainSettings.TEST)
                        .flatMap(setting -> settings.find(setting).stream()))
                .flatMap(source -> source.files().stream())
                .toList();
        return compilation.inputs().stream()
                .filter(path -> Files.exists(path) && !Files.isDirectory(path) && !data.contains(path));
    }
}

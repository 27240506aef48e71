package org.meshc.cli.shell;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.value.Limits;
import org.meshc.engine.Engine;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.Result;
import org.meshc.engine.Simulation;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Execution;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.modelfile.ModelFile;

/** One run of a command: what was asked, and what has been found so far. */
public final class Invocation {
    public static final int DONE = 0;
    public static final int PROGRAM_AT_FAULT = 1;
    public static final int WRONG_USAGE = 2;

    private static final int MAX_THREADS = 1024;

    private final CommandLine line;
    private final Streams streams;
    private final Screen screen;
    private final Execution own;
    private @Nullable Result result;

    public Invocation(CommandLine line, Streams streams) {
        this.line = line;
        this.streams = streams;
        screen = new Screen(streams, has(CommonOptions.JSON));
        own = new Execution(screen);
    }

    public List<String> operands() {
        return line.getArgList();
    }

    /** An operand as a path. */
    public Path file(int operand) {
        return path(operands().get(operand));
    }

    /** An operand that must be a program. */
    public Path program(int operand) {
        Path file = file(operand);
        if (Files.isRegularFile(file)
                ? InputFile.hasEnding(file, List.of(".npz"))
                : Files.exists(file.resolve(ModelFile.NAME))) {
            throw new InputException(
                    InputException.Kind.UNREADABLE_FILE,
                    "this is a saved model, which `meshc predict` and `meshc export` take; this command needs a .mesh program",
                    file);
        }
        return file;
    }

    public boolean has(Option option) {
        return line.hasOption(option);
    }

    public List<String> values(Option option) {
        return has(option) ? List.of(line.getOptionValues(option)) : List.of();
    }

    /** The last value given. */
    public Optional<String> value(Option option) {
        return values(option).stream().reduce((earlier, later) -> later);
    }

    public Optional<Path> path(Option option) {
        return value(option).map(Invocation::path);
    }

    /** Every value of an option that may be repeated. */
    public List<Path> paths(Option option) {
        return values(option).stream().map(Invocation::path).toList();
    }

    private static Path path(String text) {
        if (text.isBlank()) {
            throw new UsageException("a file's or a folder's name is empty; `.` is the working directory");
        }
        try {
            return Path.of(text);
        } catch (InvalidPathException failure) {
            throw new UsageException("`" + text + "` is not a valid file name: " + failure.getReason());
        }
    }

    public OptionalLong wholeNumber(Option option, long min, long max) {
        Optional<String> text = value(option);
        if (text.isEmpty()) {
            return OptionalLong.empty();
        }
        if (!text.get().matches("-?\\d{1,18}")
                || Long.parseLong(text.get()) < min
                || Long.parseLong(text.get()) > max) {
            throw UsageException.outside(option.getLongOpt(), min, max, text.get());
        }
        return OptionalLong.of(Long.parseLong(text.get()));
    }

    /** A positive number whose range the engine knows. */
    public OptionalInt count(Option option) {
        return wholeNumber(option, 1, Integer.MAX_VALUE).stream()
                .mapToInt(Math::toIntExact)
                .findFirst();
    }

    /** Refuses options that would otherwise be ignored. The reason follows the option's name. */
    public void forbid(String reason, Option... options) {
        for (Option option : options) {
            if (has(option)) {
                throw new UsageException("--" + option.getLongOpt() + " " + reason);
            }
        }
    }

    /** The first operand, with the options of every command that compiles a program. */
    public ProgramRequest request() {
        ProgramRequest request = new ProgramRequest(
                program(0).toString(),
                Map.of(),
                values(CommonOptions.SET),
                values(CommonOptions.VARY),
                null,
                List.of());
        OptionalLong seed = wholeNumber(CommonOptions.SEED, 0, Limits.WHOLE);
        return seed.isPresent() ? request.withSeed(seed.getAsLong()) : request;
    }

    public Simulation simulation() {
        return new Simulation(
                value(CommonOptions.SWEEP),
                listed(CommonOptions.PORTS),
                path(CommonOptions.INPUT),
                has(CommonOptions.NOISE),
                listed(CommonOptions.PROBE),
                value(CommonOptions.RF),
                value(CommonOptions.DRIVE),
                has(CommonOptions.ALIGN));
    }

    private List<String> listed(Option option) {
        return values(option).stream()
                .flatMap(list -> Arrays.stream(list.split(",", -1)))
                .toList();
    }

    public int threads() {
        return (int) wholeNumber(CommonOptions.THREADS, 1, MAX_THREADS)
                .orElse(Runtime.getRuntime().availableProcessors());
    }

    /** {@code -o}, or else {@code out/} and the first operand's stem. */
    public Path outputFolder() {
        return path(CommonOptions.OUTPUT)
                .orElseGet(() ->
                        Path.of("out", String.valueOf(file(0).getFileName()).replaceFirst("(?<=.)\\.[^.]*$", "")));
    }

    public Streams streams() {
        return streams;
    }

    /** Sends the command's one request to an engine, and shows what it finds. */
    public void ask(Function<Engine, Result> request) {
        result = request.apply(new Engine(screen, Caches.forOneRequest()));
    }

    /** For the commands that need no engine. */
    public Log log() {
        return own.log();
    }

    public void say(String text) {
        own.say(text);
    }

    /** Runs a command to its end, and gives the exit status. */
    public int run(Command command) {
        own.attempt(operands().isEmpty() ? "meshc" : operands().get(0), () -> command.run(this));
        int status = screen.finish();
        if (has(CommonOptions.JSON)) {
            streams.out().println(Json.format(result == null ? own.completedDocument() : result.json()));
        }
        return status;
    }
}

package org.meshc.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;
import org.meshc.cli.command.Commands;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.Help;
import org.meshc.cli.shell.Invocation;
import org.meshc.cli.shell.Streams;
import org.meshc.engine.Result;
import org.meshc.engine.option.UsageException;
import org.meshc.grammar.source.Spelling;
import org.meshc.runtime.cache.UserCache;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.task.Parallel;

/** Chooses the command, runs it, and turns whatever happens into a message and an exit status. */
public final class Main {
    private static final int INTERNAL_ERROR = 70;

    private Main() {}

    public static void main(String[] arguments) {
        System.getProperties().putIfAbsent(UserCache.PROPERTY, UserCache.folder(System.getenv()));
        PrintStream out =
                new PrintStream(new BufferedOutputStream(new StandardOutput()), false, StandardCharsets.UTF_8);
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        // Java cannot tell whether standard error is a terminal, so the launcher says.
        System.exit(run(List.of(arguments), new Streams(out, err, Boolean.getBoolean("meshc.interactive"))));
    }

    /** A reader that closes the pipe, as {@code head} does, has all that it wanted. */
    private static final class StandardOutput extends FilterOutputStream {
        StandardOutput() {
            super(new FileOutputStream(FileDescriptor.out));
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            try {
                out.write(bytes, offset, length);
            } catch (IOException failure) {
                if (!String.valueOf(failure.getMessage()).contains("pipe")) {
                    throw failure;
                }
            }
        }
    }

    /** Runs a command line and gives its exit status. */
    public static int run(List<String> arguments, Streams streams) {
        int status = dispatch(arguments, streams);
        if (!streams.out().checkError()) {
            return status;
        }
        streams.err().println("meshc: cannot write to standard output, so the output is incomplete; is the disk full?");
        return status == Invocation.DONE ? Invocation.PROGRAM_AT_FAULT : status;
    }

    private static int dispatch(List<String> arguments, Streams streams) {
        if (arguments.isEmpty()) {
            streams.err().print(Help.overview(Commands.ALL));
            return Invocation.WRONG_USAGE;
        }
        if (arguments.contains("--version")) {
            streams.out()
                    .println("meshc "
                            + Objects.requireNonNullElse(
                                    Main.class.getPackage().getImplementationVersion(), "(unpackaged)"));
            return Invocation.DONE;
        }
        boolean help = arguments.get(0).equals("help") || arguments.contains("--help") || arguments.contains("-h");
        List<String> words =
                new ArrayList<>(arguments.subList(arguments.get(0).equals("help") ? 1 : 0, arguments.size()));
        Command command = take(words);
        if (help) {
            streams.out().print(command.name().isEmpty() ? Help.overview(Commands.ALL) : Help.of(command));
            return Invocation.DONE;
        }
        try {
            Invocation invocation = new Invocation(parse(command, words), streams);
            return Parallel.limitedTo(invocation.threads(), () -> run(command, invocation));
        } catch (UsageException fault) {
            streams.err()
                    .println("meshc: " + fault.getMessage() + "\nUsage: " + Help.usage(command)
                            + " [options]; see --help");
            if (arguments.contains("--json")) {
                streams.out()
                        .println(Json.format(Result.failure("usage", String.valueOf(fault.getMessage()))
                                .json()));
            }
            return Invocation.WRONG_USAGE;
        }
    }

    /** Removes the command's name from the words, where it is the first that is neither an option nor its value. */
    private static Command take(List<String> words) {
        Options options = options(Commands.ALL.get(0));
        int at = 0;
        while (at < words.size() && words.get(at).startsWith("-")) {
            Option option = options.getOption(words.get(at));
            at += option != null && option.hasArg() ? 2 : 1;
        }
        for (Command command : Commands.ALL) {
            if (at < words.size() && command.name().equals(words.get(at))) {
                words.remove(at);
                return command;
            }
        }
        return Commands.ALL.get(0);
    }

    private static Options options(Command command) {
        Options options = new Options();
        command.options().forEach(options::addOption);
        return options;
    }

    private static CommandLine parse(Command command, List<String> words) {
        try {
            CommandLine line = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(options(command), words.toArray(String[]::new));
            requireOperands(command, line.getArgList());
            return line;
        } catch (UnrecognizedOptionException unknown) {
            List<String> known = command.options().stream()
                    .map(option -> "--" + option.getLongOpt())
                    .toList();
            String word = unknown.getOption().split("=", 2)[0];
            throw new UsageException("this command has no option " + word
                    + Spelling.nearest(word, known)
                            .map(meant -> "; did you mean " + meant + "?")
                            .orElse(""));
        } catch (MissingArgumentException missing) {
            throw new UsageException("--" + missing.getOption().getLongOpt() + " needs a value: "
                    + missing.getOption().getArgName());
        } catch (ParseException other) {
            throw new UsageException(String.valueOf(other.getMessage()));
        }
    }

    private static void requireOperands(Command command, List<String> given) {
        if (command.name().isEmpty()
                && !given.isEmpty()
                && given.get(0).matches("[a-z]+")
                && !Files.isRegularFile(Path.of(given.get(0)))) {
            List<String> names = Commands.ALL.stream().map(Command::name).toList();
            throw new UsageException("`" + given.get(0) + "` is neither a command nor a file"
                    + Spelling.nearest(given.get(0), names)
                            .map(meant -> "; did you mean `" + meant + "`?")
                            .orElse(""));
        }
        List<String> wanted = Arrays.stream(command.operands().split(" ", -1))
                .filter(word -> !word.isEmpty())
                .toList();
        if (given.size() < wanted.size() && !wanted.get(given.size()).startsWith("[")) {
            throw new UsageException(wanted.get(given.size()).replace("...", "") + " is missing");
        }
        if (given.size() > wanted.size() && !command.operands().contains("...")) {
            throw new UsageException(
                    "did not expect `" + given.get(wanted.size()) + "`; put quotes around a value with spaces");
        }
    }

    private static int run(Command command, Invocation invocation) {
        try {
            return invocation.run(command);
        } catch (UsageException fault) {
            throw fault;
        } catch (RuntimeException | StackOverflowError bug) {
            invocation
                    .streams()
                    .err()
                    .println("meshc: internal error, which is a bug in meshc: " + bug
                            + "\nMESHC_DEBUG=1 shows where it happened.");
            if (System.getenv("MESHC_DEBUG") != null) {
                bug.printStackTrace(invocation.streams().err());
            }
            return INTERNAL_ERROR;
        }
    }
}

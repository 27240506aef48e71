package org.meshc.cli.shell;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;

/** The text of {@code --help}. */
public final class Help {
    private static final String ROW = "  %-28s %s\n";

    private Help() {}

    public static String usage(Command command) {
        return Stream.of("meshc", command.name(), command.operands())
                .filter(word -> !word.isEmpty())
                .collect(Collectors.joining(" "));
    }

    /** Every command, and the options of the first. */
    public static String overview(List<Command> commands) {
        StringBuilder text = new StringBuilder("meshc: a language and compiler for photonic meshes\n\nCommands:\n");
        commands.forEach(command -> text.append(ROW.formatted(usage(command), command.summary())));
        return text + options(commands.get(0)) + ROW.formatted("--version", "Show the version")
                + "\n`meshc COMMAND --help` lists a command's own options.\nExit status: 0 success, 1 error in"
                + " the program or its data, 2 usage error.\n";
    }

    public static String of(Command command) {
        return "Usage: " + usage(command) + " [options]\n\n" + command.summary() + "\n" + options(command);
    }

    /** As {@code -o, --output DIR}. */
    public static String spelling(Option option) {
        return (option.getOpt() == null ? "" : "-" + option.getOpt() + ", ") + "--" + option.getLongOpt()
                + (option.hasArg() ? " " + option.getArgName() : "");
    }

    private static String options(Command command) {
        return Stream.concat(command.options().stream(), Stream.of(CommonOptions.HELP))
                .map(option -> ROW.formatted(spelling(option), option.getDescription()))
                .collect(Collectors.joining("", "\nOptions:\n", ""));
    }
}

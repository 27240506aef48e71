package org.meshc.cli.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.Invocation;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.io.OutputFolder;
import org.meshc.runtime.io.Resource;

/** {@code meshc init [DIR]} */
final class InitCommand {
    private static final String PROGRAM = "iris.mesh";
    private static final List<String> FILES = List.of(PROGRAM, "data/iris.csv", "data/README.md");

    static final Command COMMAND = new Command(
            "init", "[DIR]", "Write a working program and its data to start from", List.of(), InitCommand::run);

    private InitCommand() {}

    private static void run(Invocation invocation) {
        Path folder = invocation.operands().isEmpty() ? Path.of("") : invocation.file(0);
        for (String name : FILES) {
            if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                throw InputException.unwritable(
                        folder.resolve(name), new IOException("it exists already; give `meshc init` a new folder"));
            }
        }
        Path home = invocation.operands().isEmpty() ? Path.of(".") : folder;
        try (OutputFolder output = OutputFolder.open(home)) {
            for (String name : FILES) {
                OutputFile.writeString(
                        output.staged(home.resolve(name)),
                        Resource.text(InitCommand.class, "/org/meshc/starter/" + name));
            }
            output.handOver();
        }
        invocation.say("wrote " + String.join(", ", FILES) + "\nNext: meshc " + folder.resolve(PROGRAM));
    }
}

package org.meshc.cli.command;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.cli.Option;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.CommonOptions;
import org.meshc.cli.shell.Invocation;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.compiler.value.InputCode;
import org.meshc.grammar.format.SourceFormatter;
import org.meshc.grammar.parse.SyntaxCode;
import org.meshc.grammar.source.Location;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.OutputFile;

/** {@code meshc fmt FILE...} */
final class FormatCommand {
    private static final Option CHECK =
            CommonOptions.flag("check", "Change nothing, and fail if a file is not formatted");

    static final Command COMMAND =
            new Command("fmt", "FILE...", "Format programs in place", List.of(CHECK), FormatCommand::run);

    private FormatCommand() {}

    private static void run(Invocation invocation) {
        for (int operand = 0; operand < invocation.operands().size(); operand++) {
            Path file = invocation.program(operand);
            ProgramLoader.source(file, invocation.log())
                    .ifPresent(source -> SourceFormatter.format(source, invocation.log())
                            .filter(text -> !text.equals(source.text()))
                            .ifPresent(text -> rewrite(file, source, text, invocation)));
        }
    }

    private static void rewrite(Path file, Source source, String text, Invocation invocation) {
        if (invocation.has(CHECK)) {
            int offset = Math.min(
                    source.length(),
                    Arrays.mismatch(
                            source.text().codePoints().toArray(),
                            text.codePoints().toArray()));
            invocation
                    .log()
                    .report(SyntaxCode.UNFORMATTED.at(
                            new Span(source, offset, offset),
                            "the formatting differs from the standard here",
                            "run `meshc fmt` on this file"));
        } else {
            try {
                OutputFile.rewrite(file, text);
                invocation.say("formatted " + file);
            } catch (InputException fault) {
                invocation.log().report(InputCode.diagnose(fault, Location.of(file)));
            }
        }
    }
}

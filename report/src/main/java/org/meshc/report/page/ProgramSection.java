package org.meshc.report.page;

import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.Compilation;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.report.drawing.Ellipsis;

/** What the page was made from, so that its reader can make it again. */
final class ProgramSection {
    private static final int MAX_LETTERS = 40_000;

    private ProgramSection() {}

    static Section warnings(List<Diagnostic> diagnostics) {
        return new Section(
                "Warnings",
                diagnostics.stream()
                        .<Block>map(found ->
                                new Block.Note(fileName(found.location().file()) + ", line "
                                        + found.location().line() + ": " + found.message()
                                        + (found.help().isEmpty() ? "" : "; " + found.help()) + " ("
                                        + found.code().id() + ")"))
                        .toList());
    }

    static Section of(List<String> arguments, Compilation first) {
        String command = Stream.concat(Stream.of("meshc"), arguments.stream())
                .map(ProgramSection::quoted)
                .collect(Collectors.joining(" "));
        return new Section(
                "Program",
                List.of(
                        new Block.Note("The same command gives the same results."),
                        new Block.Listing(Ellipsis.to(command, MAX_LETTERS)),
                        new Block.Listing(
                                Ellipsis.to(first.setup().span().source().text().strip(), MAX_LETTERS))));
    }

    /** The folders of the author's machine are no business of the page's readers. */
    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }

    private static String quoted(String word) {
        return word.matches("[\\w.,:=/%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}

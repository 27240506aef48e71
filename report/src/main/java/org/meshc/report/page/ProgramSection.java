package org.meshc.report.page;

import java.io.File;
import java.util.ArrayList;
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
        List<PageBlock> notes = new ArrayList<>();
        for (Diagnostic found : diagnostics) {
            String place = fileName(found.location().file()) + ", line "
                    + found.location().line();
            String help = found.help().isEmpty() ? "" : "; " + found.help();
            notes.add(new PageBlock.Note(
                    place + ": " + found.message() + help + " (" + found.code().id() + ")"));
        }
        return new Section("Warnings", notes);
    }

    static Section of(List<String> arguments, Compilation first) {
        String command = Stream.concat(Stream.of("meshc"), arguments.stream())
                .map(ProgramSection::quoted)
                .collect(Collectors.joining(" "));
        return new Section(
                "Program",
                List.of(
                        new PageBlock.Note("The same command gives the same results."),
                        new PageBlock.Listing(Ellipsis.to(command, MAX_LETTERS)),
                        new PageBlock.Listing(
                                Ellipsis.to(first.setup().span().source().text().strip(), MAX_LETTERS))));
    }

    /** Leaves out the folders, which would show the page's readers the paths on the author's machine. */
    private static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf(File.separatorChar)) + 1);
    }

    private static String quoted(String word) {
        return word.matches("[\\w.,:=/%+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}

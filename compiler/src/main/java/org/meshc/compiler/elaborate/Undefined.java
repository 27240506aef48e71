package org.meshc.compiler.elaborate;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** Explains a name that is not defined. */
public final class Undefined {
    private Undefined() {}

    public static Diagnostic diagnose(Name name, Collection<String> known) {
        String word = name.text();
        String help = StandardLibrary.moduleOf(word)
                .map(module -> "add `use " + module + "` at the top of the file")
                .orElseGet(() -> advice(word).orElseGet(() -> Spelling.hint(word, known, "")));
        return LanguageCode.UNKNOWN_NAME.at(name.span(), "`" + word + "` is not defined", help);
    }

    /** The error to raise, which is silent if an earlier mistake may have lost the definition. */
    static CompileError in(Program program, Name name, Collection<String> known) {
        if (mayBeLost(program, name)) {
            return CompileError.reported();
        }
        Diagnostic undefined = diagnose(name, known);
        return new CompileError(
                definedLater(name, program.files()).map(undefined::withHelp).orElse(undefined));
    }

    /** The same for the name of a train block. */
    static CompileError setup(Program program, Name name) {
        if (mayBeLost(program, name)) {
            return CompileError.reported();
        }
        List<String> setups =
                Elaborator.setupNames(program.tree()).stream().map(Name::text).toList();
        String otherwise =
                setups.isEmpty() ? "declare the one to train" : "name the one to train: " + String.join(", ", setups);
        String message = "this file has no circuit or bench `" + name.text() + "`";
        return new CompileError(
                LanguageCode.UNKNOWN_NAME, name.span(), message, Spelling.hint(name.text(), setups, otherwise));
    }

    private static boolean mayBeLost(Program program, Name name) {
        return !program.isWhole()
                || program.files().stream().anyMatch(file -> isMentionedByBrokenText(name.text(), file.statements()));
    }

    private static Optional<String> definedLater(Name name, List<SyntaxTree> files) {
        return files.stream()
                .filter(file -> file.source().equals(name.span().source()))
                .flatMap(file -> Stream.concat(
                        file.all(Statement.Param.class).stream().map(Statement.Param::name),
                        file.all(Statement.Let.class).stream().map(Statement.Let::name)))
                .filter(defined -> defined.text().equals(name.text()))
                .findFirst()
                .map(defined -> "it is defined on line " + defined.span().line() + ", but must come before this use");
    }

    private static Optional<String> advice(String word) {
        return switch (word) {
            case "chip" -> Optional.of("only a `circuit … on CHIP` has a chip");
            case "range", "arange" -> Optional.of("write 0..n for the integers from 0 to n - 1");
            case "np", "numpy", "math" -> Optional.of("functions and pi need no prefix");
            default ->
                Unit.of(word)
                        .filter(unit -> word.length() > 1)
                        .map(unit -> "a unit follows a number, as in 1 " + word + "; dB/cm has no spaces");
        };
    }

    private static boolean isMentionedByBrokenText(String word, List<Statement> statements) {
        return statements.stream()
                .anyMatch(statement -> statement instanceof Statement.Broken broken
                        ? broken.words().contains(word)
                        : isMentionedByBrokenText(word, statement.body()));
    }
}

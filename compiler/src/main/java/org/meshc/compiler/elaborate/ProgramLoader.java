package org.meshc.compiler.elaborate;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Types;
import org.meshc.grammar.parse.SourceParser;
import org.meshc.grammar.source.Location;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Utf8;

/** Reads and parses a file and all that it uses. */
public final class ProgramLoader {
    private final Log log;
    private final Map<String, String> texts;
    private final Map<String, Program> loaded = new HashMap<>();
    private final Set<String> underWay = new HashSet<>();

    private ProgramLoader(Map<String, String> texts, Log log) {
        this.texts = texts;
        this.log = log;
    }

    /** Empty, with an error in the log, if the file cannot be read. */
    public static Optional<Program> load(Path file, Log log) {
        return load(file, Map.of(), log);
    }

    /** Takes the texts of files by their names, and reads only those that are not among them. */
    public static Optional<Program> load(Path file, Map<String, String> texts, Log log) {
        return Optional.ofNullable(texts.get(file.toString()))
                .map(text -> Source.of(file, text))
                .or(() -> source(file, log))
                .map(source -> load(source, texts, log));
    }

    /** The text of a file alone. */
    public static Optional<Source> source(Path file, Log log) {
        try {
            return Optional.of(Source.of(file, read(file)));
        } catch (CharacterCodingException failure) {
            log.report(SourceParser.notText(Source.of(file, "")));
        } catch (IOException failure) {
            log.report(InputCode.diagnose(InputException.unreadable(file, failure), Location.of(file)));
        }
        return Optional.empty();
    }

    /** Takes a source that may differ from its file, as in an editor. */
    public static Program load(Source source, Log log) {
        return load(source, Map.of(), log);
    }

    private static Program load(Source source, Map<String, String> texts, Log log) {
        return DeepStack.run(() -> new ProgramLoader(texts, log).parse(identity(Path.of(source.name())), source));
    }

    private static String read(Path file) throws IOException {
        if (Files.size(file) > Limits.SOURCE_BYTES) {
            throw new IOException("it is above the limit of " + (Limits.SOURCE_BYTES >> 20) + " MB for a program");
        }
        return Utf8.read(file);
    }

    private static String identity(Path file) {
        return file.toAbsolutePath().normalize().toString();
    }

    private Program parse(String identity, Source source) {
        underWay.add(identity);
        SyntaxTree tree = SourceParser.parse(source, log);
        List<Statement.Use> statements = tree.all(Statement.Use.class);
        List<Program> uses = new ArrayList<>();
        for (Statement.Use use : statements) {
            try {
                uses.add(use.isFile() ? file(use.target(), source) : module(use.target()));
            } catch (CompileError fault) {
                fault.diagnostic().ifPresent(log::report);
            }
        }
        underWay.remove(identity);
        boolean whole = uses.size() == statements.size()
                && uses.stream().allMatch(Program::isWhole)
                && tree.all(Statement.Broken.class).stream()
                        .noneMatch(broken ->
                                broken.words().isEmpty() || broken.words().contains("use"));
        Program program = new Program(tree, List.copyOf(uses), whole);
        loaded.put(identity, program);
        return program;
    }

    private Program module(Expression.Name name) {
        if (!StandardLibrary.MODULES.contains(name.text())) {
            List<String> modules = StandardLibrary.MODULES;
            String all = "the modules are " + String.join(", ", modules) + "; a file's name goes in quotes";
            String help = modules.contains("std." + name.text())
                    ? "did you mean `std." + name.text() + "`?"
                    : Spelling.hint(name.text(), modules, all);
            throw new CompileError(LanguageCode.BAD_USE, name.span(), "there is no module `" + name.text() + "`", help);
        }
        Program known = loaded.get(name.text());
        return known != null ? known : parse(name.text(), StandardLibrary.source(name.text()));
    }

    private Program file(Expression.Name name, Source user) {
        Path file = Types.PATH.convert(new Text(name.text(), user), name.span());
        if (underWay.contains(identity(file))) {
            String help = "move the shared definitions into a third file";
            throw new CompileError(
                    LanguageCode.CIRCULAR_USE,
                    name.span(),
                    file + " uses itself, directly or through other files",
                    help);
        }
        try {
            Program known = loaded.get(identity(file));
            if (known != null) {
                return known;
            }
            String text = texts.containsKey(file.toString()) ? texts.get(file.toString()) : read(file);
            return parse(identity(file), user.beside(file.toString(), file.resolveSibling(""), text));
        } catch (IOException failure) {
            String message = "cannot read " + file + ": " + InputException.reason(failure);
            throw new CompileError(LanguageCode.BAD_USE, name.span(), message, "the path is relative to this file");
        }
    }
}

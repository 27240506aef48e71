package org.meshc.compiler.symbol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.elaborate.Builtins;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.elaborate.Requirements;
import org.meshc.compiler.elaborate.StandardLibrary;
import org.meshc.compiler.symbol.Symbol.Kind;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.parse.SourceParser;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.syntax.Lexeme;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** What a word can mean at a place in a program's own file. The text there may be half written. */
public final class Symbols {
    private final Program program;
    private final List<Lexeme> lexemes;

    public Symbols(Program program) {
        this.program = program;
        this.lexemes = SourceParser.lexemes(program.tree().source());
    }

    /** What the word at this offset refers to. */
    public Optional<Symbol> at(int offset) {
        int index = IntStream.range(0, lexemes.size())
                .filter(at -> isWordAt(at, offset))
                .findFirst()
                .orElse(-1);
        if (index < 0) {
            return Optional.empty();
        }
        Lexeme word = lexemes.get(index);
        String next = index + 1 < lexemes.size() ? lexemes.get(index + 1).text() : "";
        return candidates(index, word.span().start(), next.equals("=")).stream()
                .filter(symbol -> symbol.name().equals(word.text()) && symbol.kind() != Kind.KEYWORD)
                .min(Comparator.comparing(symbol -> symbol.kind() != Kind.CALLABLE || !next.equals("(")));
    }

    /** What could be written at this offset, the likeliest first. */
    public List<Symbol> completions(int offset) {
        int index = 0;
        while (index < lexemes.size() && lexemes.get(index).span().start() < offset && !isWordAt(index, offset)) {
            index++;
        }
        Lexeme.Kind before = index > 0 && lexemes.get(index - 1).span().touches(offset)
                ? lexemes.get(index - 1).kind()
                : Lexeme.Kind.SIGN;
        if (before == Lexeme.Kind.COMMENT || before == Lexeme.Kind.STRING) {
            return List.of();
        }
        Set<String> seen = new HashSet<>();
        return candidates(index, offset, true).stream()
                .filter(symbol -> seen.add(symbol.name() + (symbol.kind() == Kind.PARAMETER)))
                .toList();
    }

    private boolean isWordAt(int index, int offset) {
        Lexeme lexeme = lexemes.get(index);
        return (lexeme.kind() == Lexeme.Kind.WORD || lexeme.kind() == Lexeme.Kind.UNIT)
                && lexeme.span().touches(offset);
    }

    /** Takes the index that the word has, or would have, among the lexemes. */
    private List<Symbol> candidates(int index, int offset, boolean mayNameArgument) {
        Source source = program.tree().source();
        String before =
                source.slice(source.line(source.lineOf(offset)).start(), offset).stripLeading();
        boolean first = before.matches("\\w*");
        List<Symbol> visible = visibleAt(offset);
        if (before.matches("use\\s[\\w.\\s]*")) {
            int skipped = before.contains(".") ? "std.".length() : 0;
            return StandardLibrary.MODULES.stream()
                    .map(module -> Symbol.plain(module.substring(skipped), Kind.MODULE, module, ""))
                    .toList();
        } else if (before.matches("train\\s+\\w*")) {
            return Elaborator.setupNames(program.tree()).stream()
                    .map(name -> Symbol.declared(
                            name, Kind.SETUP, source.line(name.span().line()).text(), ""))
                    .toList();
        } else if (!first && lexemes.get(index - 1).kind() == Lexeme.Kind.NUMBER) {
            return Arrays.stream(Unit.values()).map(Symbols::unit).toList();
        } else if (!first && lexemes.get(index - 1).is(".")) {
            return members(index - 2, visible);
        }
        List<Symbol> found = new ArrayList<>();
        int opener = enclosingBracket(index);
        String bracket = mayNameArgument && opener >= 0 ? lexemes.get(opener).text() : "";
        if (bracket.equals("(")
                && opener > 0
                && (opener == index - 1 || lexemes.get(index - 1).is(","))) {
            callable(lexemes.get(opener - 1).text(), visible).ifPresent(callee -> found.addAll(callee.parameters()));
        } else if (first && bracket.equals("{") && isWithin(Statement.FitBlock.class, offset)) {
            return Symbol.of(FitSettings.SIGNATURE.parameters());
        } else if (first && bracket.equals("{") && isWithin(Statement.TrainBlock.class, offset)) {
            return Symbol.of(Training.SETTINGS.parameters());
        } else if (before.startsWith("require")) {
            Requirements.WORDS.forEach((word, help) -> found.add(Symbol.plain(word, Kind.VALUE, word, help)));
        }
        found.addAll(visible);
        if (first) {
            Lexeme.OPENERS.forEach(word -> found.add(Symbol.plain(word, Kind.KEYWORD, word, "")));
        }
        return found;
    }

    private static Symbol unit(Unit unit) {
        return Symbol.plain(
                unit.symbol(),
                Kind.UNIT,
                unit.symbol(),
                "The unit of " + unit.dimension().describe() + ".");
    }

    private boolean isWithin(Class<? extends Statement> kind, int offset) {
        return program.tree().all(kind).stream().anyMatch(block -> block.span().touches(offset));
    }

    /** The ports of what ends at this lexeme: a name, which may be indexed or called. */
    private List<Symbol> members(int last, List<Symbol> visible) {
        int index = last;
        while (index > 0 && lexemes.get(index).closes()) {
            index = enclosingBracket(index) - 1;
        }
        String name = index < 0 ? "" : lexemes.get(index).text();
        return visible.stream()
                .filter(symbol -> symbol.name().equals(name))
                .findFirst()
                .flatMap(symbol -> symbol.maker() == null ? Optional.of(symbol) : callable(symbol.maker(), visible))
                .map(Symbol::ports)
                .orElse(List.of());
    }

    private static Optional<Symbol> callable(String name, List<Symbol> visible) {
        return visible.stream()
                .filter(symbol ->
                        symbol.kind() == Kind.CALLABLE && symbol.name().equals(name))
                .findFirst();
    }

    /** The index of the innermost bracket that is still open before this lexeme, or -1. */
    private int enclosingBracket(int index) {
        int closed = 0;
        for (int at = index - 1; at >= 0; at--) {
            closed += lexemes.get(at).closes() ? 1 : lexemes.get(at).opens() ? -1 : 0;
            if (closed < 0) {
                return at;
            }
        }
        return -1;
    }

    /** The innermost first. */
    private List<Symbol> visibleAt(int offset) {
        List<Symbol> visible = new ArrayList<>();
        for (SyntaxTree file : program.files()) {
            boolean own = file.source().equals(program.tree().source());
            collect(new Declarations(file), file.statements(), own ? offset : -1, visible);
        }
        Builtins.SECTIONS.forEach(section -> section.builtins().forEach(builtin -> visible.add(Symbol.of(builtin))));
        return visible;
    }

    private static void collect(Declarations declarations, List<Statement> block, int offset, List<Symbol> visible) {
        for (Statement statement : block) {
            if (statement.span().touches(offset)) {
                boolean settings = statement instanceof Statement.TrainBlock || statement instanceof Statement.FitBlock;
                collect(declarations, settings ? List.of() : statement.body(), offset, visible);
                visible.addAll(declarations.within(statement));
            }
        }
        declarations.by(block).forEach(visible::add);
    }
}

package org.meshc.grammar.parse;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.meshc.grammar.antlr.MeshParser;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Lexeme;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** Parses a source. It always gives a tree, and reports what it had to leave out. */
public final class SourceParser {
    private SourceParser() {}

    public static SyntaxTree parse(Source source, Log log) {
        if (source.text().indexOf('\0') >= 0) {
            log.report(notText(source));
            return unreadable(source);
        }
        List<CommonToken> code = Tokens.of(source).stream()
                .filter(token -> token.getType() != MeshParser.COMMENT)
                .toList();
        try {
            List<Token> tokens = new TokenLayout(source, log).arrange(code);
            MeshParser parser = new BoundedParser(source, tokens);
            parser.removeErrorListeners();
            parser.setErrorHandler(new Recovery(source, log));
            parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
            List<Statement> statements =
                    new StatementBuilder(source, tokens).build(parser.file().line());
            return new SyntaxTree(source, statements);
        } catch (TooDeep failure) {
            log.report(failure.diagnostic());
            return unreadable(source);
        }
    }

    /** Everything in a source but its spaces and line breaks. */
    public static List<Lexeme> lexemes(Source source) {
        return Tokens.of(source).stream()
                .filter(token -> token.getType() != MeshParser.NEWLINE && token.getType() != Token.EOF)
                .map(token -> new Lexeme(kind(token), token.getText(), Tokens.span(source, token)))
                .toList();
    }

    private static Lexeme.Kind kind(Token token) {
        return switch (token.getType()) {
            case MeshParser.NAME -> Lexeme.Kind.WORD;
            case MeshParser.NUMBER -> Lexeme.Kind.NUMBER;
            case MeshParser.UNIT -> Lexeme.Kind.UNIT;
            case MeshParser.STRING, MeshParser.OPEN_STRING -> Lexeme.Kind.STRING;
            case MeshParser.COMMENT -> Lexeme.Kind.COMMENT;
            default -> Character.isLetter(token.getText().charAt(0)) ? Lexeme.Kind.WORD : Lexeme.Kind.SIGN;
        };
    }

    /** The diagnostic for a file that is not UTF-8 text. */
    public static Diagnostic notText(Source source) {
        Span nowhere = new Span(new Source(source.name(), Path.of(""), ""), 0, 0);
        return SyntaxCode.NOT_TEXT.at(nowhere, "this file is not UTF-8 text", "if it is a program, save it as UTF-8");
    }

    private static SyntaxTree unreadable(Source source) {
        return new SyntaxTree(source, List.of(new Statement.Broken(Set.of(), new Span(source, 0, source.length()))));
    }

    /** Refuses the nesting that needs no brackets: long runs of prefix operators, powers and {@code else if}. */
    private static final class BoundedParser extends MeshParser {
        private final Source source;

        BoundedParser(Source source, List<Token> tokens) {
            super(new CommonTokenStream(new ListTokenSource(tokens)));
            this.source = source;
        }

        @Override
        public void enterRecursionRule(ParserRuleContext rule, int state, int ruleIndex, int precedence) {
            Supplier<Span> place = () -> Tokens.span(source, getCurrentToken());
            TooDeep.check(rule.depth(), 2 * TooDeep.MAX_OPERATIONS, "operations nest", place);
            super.enterRecursionRule(rule, state, ruleIndex, precedence);
        }
    }
}

package org.meshc.grammar.parse;

import java.util.Map;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.RuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.meshc.grammar.antlr.MeshParser;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.source.Spelling;
import org.meshc.grammar.syntax.Lexeme;

/** Says why a statement did not parse, in the words of the language. */
final class SyntaxMessages {
    private static final Map<String, String> LOOK_ALIKES = Map.ofEntries(
            Map.entry("“”„‘’", "use a plain \" around a string"),
            Map.entry("−–—", "write a plain -"),
            Map.entry("→⟶", "write ->"),
            Map.entry("×·", "write *"),
            Map.entry("°", "write deg"),
            Map.entry("≥", "write >="),
            Map.entry("≤", "write <="),
            Map.entry(";", "a newline ends a statement"),
            Map.entry(":", "use = to give a value, and a..b for a range"),
            Map.entry("%", "% only follows a number; for a remainder write mod(a, b)"),
            Map.entry("&", "write `and`"),
            Map.entry("|", "write `or`"),
            Map.entry("!", "write `not`"));

    private SyntaxMessages() {}

    static Diagnostic describe(Source source, TokenStream tokens, Token first, RecognitionException failure) {
        Token found = failure.getOffendingToken();
        Span span = Tokens.span(source, found);
        if (found.getType() == MeshParser.OPEN_STRING) {
            char quote = found.getText().charAt(0);
            return SyntaxCode.UNCLOSED_STRING.at(span, "this string is never closed", "end it with " + quote);
        }
        if (found.getType() == MeshParser.UNKNOWN) {
            return unknown(found, span);
        }
        if (found.getTokenIndex() == first.getTokenIndex()) {
            String help = Tokens.is(found, "/") ? "comments start with #" : "";
            return SyntaxCode.SYNTAX.at(span, "a statement cannot start with " + name(found), help);
        }
        Token previous = tokens.get(found.getTokenIndex() - 1);
        if (previous.getTokenIndex() == first.getTokenIndex() && first.getType() == MeshParser.NAME && isWord(found)) {
            return SyntaxCode.SYNTAX.at(
                    Tokens.span(source, first), "no statement starts with " + name(first), opener(first.getText()));
        }
        String expected = expected(failure, previous);
        String message = expected.isEmpty() ? "did not expect " : "expected " + expected + ", found ";
        return SyntaxCode.SYNTAX.at(span, message + name(found), help(previous, found));
    }

    private static String opener(String word) {
        String general = "statements start with " + String.join(", ", Lexeme.OPENERS) + ", or assign or connect";
        return switch (word) {
            case "import", "from", "include" -> "write `use std.rings` or `use \"file.mesh\"`, for example";
            case "def", "function" -> "write `let f(x) = …` for a formula, or `component` for a netlist";
            case "var", "const" -> "write `let` or `param`";
            default -> Spelling.hint(word, Lexeme.OPENERS, general);
        };
    }

    private static Diagnostic unknown(Token found, Span span) {
        int bracket = Tokens.bracket(found);
        if (bracket >= 0) {
            String partner = "`" + ")]}([{".charAt(bracket) + "`";
            String message = "this " + name(found) + (bracket < 3 ? " is never closed" : " has no opening bracket");
            return SyntaxCode.UNBALANCED_BRACKET.at(
                    span, message, (bracket < 3 ? "add its " : "remove it, or add its ") + partner);
        }
        String help = LOOK_ALIKES.keySet().stream()
                .filter(characters -> characters.contains(found.getText()))
                .map(LOOK_ALIKES::get)
                .findFirst()
                .orElse("");
        int code = found.getText().codePointAt(0);
        String number = code > ' ' && code < 127 ? "" : String.format(" (U+%04X)", code);
        return SyntaxCode.UNEXPECTED_CHARACTER.at(span, name(found) + number + " is not a valid character here", help);
    }

    /** What should have come next, or nothing if that is not one thing. */
    private static String expected(RecognitionException failure, Token previous) {
        RuleContext rule = failure.getCtx();
        boolean isName = rule instanceof MeshParser.NameContext;
        if (previous.getText().matches("->|[-+*/^=<>,(\\[]|[<>=!]=|\\.\\.|and|or|not|if")) {
            String value = Tokens.is(previous, "->") ? "a part or a terminal" : "a value";
            return (isName ? "a name" : value) + " after " + name(previous);
        }
        if (isName
                || rule instanceof MeshParser.WordContext
                || previous.getText().matches("param|let|for|\\.")) {
            return "a name after " + name(previous);
        }
        if (rule instanceof MeshParser.CallContext || rule instanceof MeshParser.ParametersContext) {
            return "`,` or `)`";
        }
        if (rule instanceof MeshParser.ListContext || rule instanceof MeshParser.IndexContext) {
            return "`,` or `]`";
        }
        if (!(failure instanceof InputMismatchException)
                || failure.getExpectedTokens().size() != 1) {
            return "";
        }
        int type = failure.getExpectedTokens().getMinElement();
        String literal = String.valueOf(MeshParser.VOCABULARY.getLiteralName(type));
        return type == MeshParser.NEWLINE ? "the end of the statement" : literal.replace('\'', '`');
    }

    private static String help(Token previous, Token found) {
        if (Lexeme.RESERVED.contains(found.getText()) && previous.getText().matches("param|let|for|port|,")) {
            return name(found) + " is a reserved word; choose another name";
        }
        if (found.getType() == MeshParser.NAME && previous.getType() == MeshParser.NAME) {
            return "put a comma or an operator between them; a name takes a unit as in " + previous.getText()
                    + " * 1 um";
        }
        return switch (previous.getText() + (found.getType() == MeshParser.NUMBER ? "0" : found.getText())) {
            case "**" -> "write ^ for a power";
            case "//" -> "comments start with #";
            case "=>", "-->", "->>" -> "write ->";
            case "%0" -> "for a remainder write mod(a, b)";
            default ->
                found.getType() == MeshParser.NAME && Tokens.is(previous, ")")
                        ? "a unit follows a plain number only: multiply, as in (a + b) * 1 um"
                        : Tokens.is(found, "=") && !Tokens.is(previous, "->") ? "to compare, write ==" : "";
        };
    }

    private static boolean isWord(Token token) {
        return token.getType() == MeshParser.NAME
                || token.getType() == MeshParser.STRING
                || Tokens.is(token, "chip")
                || Tokens.is(token, "in");
    }

    private static String name(Token token) {
        if (token.getType() == MeshParser.NEWLINE || token.getType() == Token.EOF) {
            return "the end of the line";
        }
        return token.getType() == MeshParser.STRING ? "a string" : "`" + token.getText() + "`";
    }
}

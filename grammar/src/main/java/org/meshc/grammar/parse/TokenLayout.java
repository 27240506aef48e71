package org.meshc.grammar.parse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.meshc.grammar.antlr.MeshParser;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;

/**
 * Decides where statements end. Brackets are paired first, so that one that is never closed spoils only its own
 * statement: it becomes an unknown token, on which the parser fails.
 */
record TokenLayout(Source source, Log log) {
    static final int MAX_NESTING = 100;
    private static final int BRACE = 2;
    private static final int KINDS = 3;

    /** The tokens for the parser, with exactly the newlines that end a statement. Comments must be gone. */
    List<Token> arrange(List<CommonToken> tokens) {
        List<CommonToken> unclosedBraces = pairBrackets(tokens);
        List<Token> arranged = new ArrayList<>();
        int depth = 0;
        int indent = 0;
        int brokenIndent = Integer.MAX_VALUE;
        Token newline = null;
        for (CommonToken token : tokens) {
            if (token.getType() == MeshParser.NEWLINE) {
                newline = newline == null ? token : newline;
                continue;
            }
            int bracket = Tokens.bracket(token);
            boolean last = token.getType() == Token.EOF;
            boolean continued = depth > 0 || token.getCharPositionInLine() > brokenIndent || joins(arranged, token);
            if (last || bracket == BRACE + KINDS || (newline != null && !continued)) {
                arranged.add(newline == null ? inserted(token, MeshParser.NEWLINE) : newline);
                indent = token.getCharPositionInLine();
                brokenIndent = Integer.MAX_VALUE;
            }
            newline = null;
            if (bracket >= 0 && bracket % KINDS != BRACE) {
                if (token.getType() != MeshParser.UNKNOWN) {
                    depth += bracket < KINDS ? 1 : -1;
                } else if (bracket < KINDS) {
                    brokenIndent = indent;
                }
            }
            if (last) {
                closeBlocks(unclosedBraces, token, arranged);
            }
            arranged.add(token);
        }
        return arranged;
    }

    private static boolean joins(List<Token> before, Token next) {
        return Tokens.is(next, "->")
                || Tokens.is(next, "else")
                || Tokens.is(next, "{")
                || (!before.isEmpty() && Tokens.is(before.get(before.size() - 1), "->"));
    }

    private void closeBlocks(List<CommonToken> braces, Token end, List<Token> arranged) {
        for (CommonToken brace : braces) {
            Span span = Tokens.span(source, brace);
            log.report(SyntaxCode.UNBALANCED_BRACKET.at(
                    span, "this `{` is never closed", "add a `}` where the block ends"));
            arranged.add(inserted(end, Recovery.typeOf("}")));
            arranged.add(inserted(end, MeshParser.NEWLINE));
        }
    }

    private static Token inserted(Token before, int type) {
        CommonToken token = new CommonToken(before);
        token.setType(type);
        token.setStopIndex(before.getStartIndex() - 1);
        token.setText("");
        return token;
    }

    /** Marks every bracket without a partner as unknown, except for the opening braces, which it returns. */
    private List<CommonToken> pairBrackets(List<CommonToken> tokens) {
        Deque<CommonToken> open = new ArrayDeque<>();
        for (CommonToken token : tokens) {
            int bracket = Tokens.bracket(token);
            boolean block = bracket % KINDS == BRACE || token.getType() == Token.EOF;
            int partner = bracket - KINDS;
            if (block || (partner >= 0 && open.stream().anyMatch(opener -> Tokens.bracket(opener) == partner))) {
                while (!open.isEmpty() && Tokens.bracket(open.element()) != (block ? BRACE : partner)) {
                    open.pop().setType(MeshParser.UNKNOWN);
                }
            }
            if (partner >= 0 && !open.isEmpty() && Tokens.bracket(open.element()) == partner) {
                open.pop();
            } else if (partner >= 0) {
                token.setType(MeshParser.UNKNOWN);
            } else if (bracket >= 0) {
                open.push(token);
                TooDeep.check(open.size(), MAX_NESTING, "brackets nest", () -> Tokens.span(source, token));
            }
        }
        return List.copyOf(open);
    }
}

package org.meshc.grammar.parse;

import java.util.stream.IntStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.meshc.grammar.antlr.MeshParser;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;

/** After a mistake, skips the statement that holds it and goes on with the next, so that it gets one message. */
final class Recovery extends DefaultErrorStrategy {
    private static final int OPEN_BLOCK = typeOf("{");
    private static final int CLOSE_BLOCK = typeOf("}");

    private final Source source;
    private final Log log;

    Recovery(Source source, Log log) {
        this.source = source;
        this.log = log;
    }

    static int typeOf(String literal) {
        return IntStream.rangeClosed(1, MeshParser.VOCABULARY.getMaxTokenType())
                .filter(type -> ("'" + literal + "'").equals(MeshParser.VOCABULARY.getLiteralName(type)))
                .findFirst()
                .orElseThrow();
    }

    @Override
    public void reportError(Parser parser, RecognitionException failure) {}

    @Override
    public Token recoverInline(Parser parser) {
        throw new InputMismatchException(parser);
    }

    @Override
    public void recover(Parser parser, RecognitionException failure) {
        ParserRuleContext rule = parser.getContext();
        if (!(rule instanceof MeshParser.LineContext)) {
            throw failure;
        }
        log.report(SyntaxMessages.describe(source, parser.getTokenStream(), rule.getStart(), failure));
        skipStatement(parser);
    }

    /** Between statements, skips any line that starts with a token that no statement starts with. */
    @Override
    public void sync(Parser parser) {
        ParserRuleContext rule = parser.getContext();
        if (rule instanceof MeshParser.BlockContext || rule instanceof MeshParser.FileContext) {
            while (!parser.getATN()
                    .nextTokens(parser.getATN().states.get(parser.getState()))
                    .contains(parser.getTokenStream().LA(1))) {
                ((MeshParser) parser).line();
            }
        }
    }

    private static void skipStatement(Parser parser) {
        TokenStream tokens = parser.getTokenStream();
        int blocks = 0;
        for (int type = tokens.LA(1); type != Token.EOF; type = tokens.LA(1)) {
            parser.consume();
            blocks += type == OPEN_BLOCK ? 1 : type == CLOSE_BLOCK ? -1 : 0;
            if (type == MeshParser.NEWLINE && blocks <= 0) {
                return;
            }
        }
    }
}

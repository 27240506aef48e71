package org.meshc.grammar.parse;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.meshc.grammar.antlr.MeshBaseVisitor;
import org.meshc.grammar.antlr.MeshParser;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Operator;

/** Turns ANTLR's parse of an expression into an {@link Expression}. */
final class ExpressionBuilder extends MeshBaseVisitor<Expression> {
    private final Source source;
    private int depth;

    ExpressionBuilder(Source source) {
        this.source = source;
    }

    Expression build(MeshParser.ExpressionContext rule) {
        TooDeep.check(depth++, TooDeep.MAX_OPERATIONS, "operations nest", () -> span(rule));
        Expression expression = rule.accept(this);
        depth--;
        return expression;
    }

    List<Expression> build(List<MeshParser.ExpressionContext> contexts) {
        List<Expression> built = new ArrayList<>(contexts.size());
        contexts.forEach(rule -> built.add(build(rule)));
        return List.copyOf(built);
    }

    @Nullable
    Expression buildIfPresent(MeshParser.@Nullable ExpressionContext rule) {
        return rule == null ? null : build(rule);
    }

    Span span(ParserRuleContext rule) {
        int start = rule.getStart().getStartIndex();
        return new Span(source, start, Math.max(start, rule.getStop().getStopIndex() + 1));
    }

    Name name(ParserRuleContext word) {
        return new Name(word.getStart().getText(), span(word));
    }

    Expression.Binding binding(MeshParser.BindingContext rule) {
        return new Expression.Binding(name(rule.name()), build(rule.expression()));
    }

    static String unquoted(Token string) {
        return string.getText().substring(1, string.getText().length() - 1);
    }

    @Override
    public Expression visitNumber(MeshParser.NumberContext rule) {
        Name unit = rule.UNIT() == null ? null : new Name(rule.UNIT().getText(), Tokens.span(source, rule.getStop()));
        return new Expression.Numeral(Double.parseDouble(rule.NUMBER().getText()), unit, span(rule));
    }

    @Override
    public Expression visitText(MeshParser.TextContext rule) {
        return new Expression.Quoted(unquoted(rule.getStart()), span(rule));
    }

    @Override
    public Expression visitReference(MeshParser.ReferenceContext rule) {
        return name(rule);
    }

    @Override
    public Expression visitGroup(MeshParser.GroupContext rule) {
        return build(rule.expression());
    }

    @Override
    public Expression visitList(MeshParser.ListContext rule) {
        return rule.binding() == null
                ? new Expression.ListOf(build(rule.expression()), span(rule))
                : new Expression.Comprehension(build(rule.expression(0)), binding(rule.binding()), span(rule));
    }

    @Override
    public Expression visitCall(MeshParser.CallContext rule) {
        List<Expression.Argument> arguments = rule.argument().stream()
                .map(argument -> new Expression.Argument(
                        argument.word() == null ? null : name(argument.word()), build(argument.expression())))
                .toList();
        return new Expression.Call(build(rule.expression()), arguments, span(rule));
    }

    @Override
    public Expression visitIndex(MeshParser.IndexContext rule) {
        List<Expression> all = build(rule.expression());
        return new Expression.Index(all.get(0), all.subList(1, all.size()), span(rule));
    }

    @Override
    public Expression visitMember(MeshParser.MemberContext rule) {
        return new Expression.Member(build(rule.expression()), name(rule.word()), span(rule));
    }

    @Override
    public Expression visitUnary(MeshParser.UnaryContext rule) {
        return new Expression.Unary(operator(rule.operator), build(rule.expression()), span(rule));
    }

    @Override
    public Expression visitBinary(MeshParser.BinaryContext rule) {
        return new Expression.Binary(
                operator(rule.operator), build(rule.expression(0)), build(rule.expression(1)), span(rule));
    }

    @Override
    public Expression visitChoice(MeshParser.ChoiceContext rule) {
        List<Expression> all = build(rule.expression());
        return new Expression.Choice(all.get(0), all.get(1), all.get(2), span(rule));
    }

    private static Operator operator(Token token) {
        return Operator.of(token.getText()).orElseThrow();
    }
}

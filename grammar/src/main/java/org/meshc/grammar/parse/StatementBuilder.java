package org.meshc.grammar.parse;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;
import org.meshc.grammar.antlr.MeshBaseVisitor;
import org.meshc.grammar.antlr.MeshParser;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;

/** Turns ANTLR's parse of a statement into a {@link Statement}. */
final class StatementBuilder extends MeshBaseVisitor<Statement> {
    private final ExpressionBuilder expressions;
    private final List<Token> tokens;

    StatementBuilder(Source source, List<Token> tokens) {
        this.expressions = new ExpressionBuilder(source);
        this.tokens = tokens;
    }

    List<Statement> build(List<MeshParser.LineContext> lines) {
        return lines.stream().map(this::line).toList();
    }

    private Statement line(MeshParser.LineContext line) {
        if (line.exception == null) {
            return line.statement().accept(this);
        }
        List<Token> skipped = tokens.subList(line.start.getTokenIndex(), line.stop.getTokenIndex() + 1);
        return new Statement.Broken(
                Set.copyOf(skipped.stream().map(Token::getText).toList()), span(line));
    }

    private List<Statement> body(MeshParser.@Nullable BlockContext block) {
        return block == null ? List.of() : build(block.line());
    }

    private Span span(ParserRuleContext rule) {
        return expressions.span(rule);
    }

    private Name name(ParserRuleContext word) {
        return expressions.name(word);
    }

    @Override
    public Statement visitUse(MeshParser.UseContext rule) {
        Span span = span(rule);
        boolean isFile = !rule.STRING().isEmpty();
        Stream<String> pieces = isFile
                ? rule.STRING().stream().map(piece -> ExpressionBuilder.unquoted(piece.getSymbol()))
                : rule.word().stream().map(MeshParser.WordContext::getText);
        Token first = isFile ? rule.STRING(0).getSymbol() : rule.word(0).start;
        Span target = Tokens.span(span.source(), first).through(span);
        return new Statement.Use(new Name(pieces.collect(Collectors.joining(isFile ? "" : ".")), target), isFile, span);
    }

    @Override
    public Statement visitParam(MeshParser.ParamContext rule) {
        return new Statement.Param(name(rule.name()), expressions.build(rule.expression()), span(rule));
    }

    @Override
    public Statement visitLet(MeshParser.LetContext rule) {
        Expression value = expressions.build(rule.expression());
        return rule.parameters() == null
                ? new Statement.Let(name(rule.name()), value, span(rule))
                : new Statement.Formula(name(rule.name()), formals(rule.parameters()), value, span(rule));
    }

    @Override
    public Statement visitDefinition(MeshParser.DefinitionContext rule) {
        List<Statement.Formal> formals = rule.parameters() == null ? List.of() : formals(rule.parameters());
        boolean isChip = Tokens.is(rule.kind, "chip");
        return new Statement.Definition(isChip, name(rule.name()), formals, body(rule.block()), span(rule));
    }

    private List<Statement.Formal> formals(MeshParser.ParametersContext rule) {
        return rule.parameter().stream()
                .map(each -> new Statement.Formal(name(each.name()), expressions.buildIfPresent(each.expression())))
                .toList();
    }

    @Override
    public Statement visitCircuit(MeshParser.CircuitContext rule) {
        Expression chip = expressions.buildIfPresent(rule.expression());
        return new Statement.CircuitBlock(name(rule.name()), chip, axes(rule.study()), body(rule.block()), span(rule));
    }

    @Override
    public Statement visitBench(MeshParser.BenchContext rule) {
        return new Statement.BenchBlock(name(rule.name()), body(rule.block()), span(rule));
    }

    @Override
    public Statement visitTrain(MeshParser.TrainContext rule) {
        return new Statement.TrainBlock(name(rule.name()), axes(rule.study()), body(rule.block()), span(rule));
    }

    private List<Expression.Binding> axes(MeshParser.@Nullable StudyContext study) {
        return study == null
                ? List.of()
                : study.binding().stream().map(expressions::binding).toList();
    }

    @Override
    public Statement visitFit(MeshParser.FitContext rule) {
        return new Statement.FitBlock(name(rule.name()), body(rule.block()), span(rule));
    }

    @Override
    public Statement visitPorts(MeshParser.PortsContext rule) {
        Stream<Statement.PortName> names = rule.portName().stream()
                .map(each -> new Statement.PortName(name(each.name()), expressions.buildIfPresent(each.expression())));
        return new Statement.Ports(names.toList(), span(rule));
    }

    @Override
    public Statement visitLoop(MeshParser.LoopContext rule) {
        return new Statement.Loop(expressions.binding(rule.binding()), body(rule.block()), span(rule));
    }

    @Override
    public Statement visitConditional(MeshParser.ConditionalContext rule) {
        List<Statement> otherwise =
                rule.conditional() == null ? body(rule.block(1)) : List.of(visit(rule.conditional()));
        return new Statement.Branch(expressions.build(rule.expression()), body(rule.block(0)), otherwise, span(rule));
    }

    @Override
    public Statement visitPin(MeshParser.PinContext rule) {
        List<Expression> sides = expressions.build(rule.expression());
        return new Statement.Pin(sides.get(0), sides.get(1), span(rule));
    }

    @Override
    public Statement visitRequire(MeshParser.RequireContext rule) {
        return new Statement.Require(expressions.build(rule.expression()), span(rule));
    }

    @Override
    public Statement visitAssignmentOrChain(MeshParser.AssignmentOrChainContext rule) {
        List<Expression> all = expressions.build(rule.expression());
        return rule.assign == null
                ? new Statement.Connection(all, span(rule))
                : new Statement.Assignment(all.get(0), all.get(1), span(rule));
    }
}

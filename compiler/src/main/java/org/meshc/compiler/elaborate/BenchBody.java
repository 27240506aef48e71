package org.meshc.compiler.elaborate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.bench.BenchBuilder;
import org.meshc.compiler.bench.BenchCode;
import org.meshc.compiler.design.BenchDesign;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Statement;
import org.meshc.runtime.freespace.bench.Bench;

/** Runs the body of a bench, or of a component within one. Its light follows one path, which may be written in several statements. Each place in the path is an element of its own, also where a name is used twice. */
final class BenchBody extends Body {
    static final String IMPERFECTIONS = "imperfections";

    /** A component's port. */
    private record Port(String name) implements Value {
        @Override
        public String describe() {
            return "the port `" + name + "`";
        }
    }

    /** The elements, in the order that light meets them. */
    private final List<Located<Value>> path = new ArrayList<>();

    private @Nullable Value lastLink;

    private BenchBody(Evaluator evaluator) {
        super(evaluator);
    }

    static BenchDesign bench(Statement.BenchBlock block, Evaluator evaluator, Scope scope, Log log) {
        BenchBody body = new BenchBody(evaluator);
        evaluator.calls.inBench = true;
        try {
            body.executeOrFail(block.body(), scope);
        } finally {
            evaluator.calls.inBench = false;
        }
        Optional<Located<Value>> imperfections = Optional.ofNullable(scope.located(IMPERFECTIONS));
        return BenchBuilder.build(
                new Located<>(block.name().text(), block.name().span()), body.path, imperfections, log);
    }

    /** A component's value is the list of the elements between its two ports. */
    static Value component(Closure closure, Evaluator evaluator, Scope scope, Span call) {
        BenchBody body = new BenchBody(evaluator);
        body.executeOrFail(closure.declaration.body(), scope);
        List<Value> values = body.path.stream().map(Located::value).toList();
        List<Value> elements =
                values.stream().filter(value -> !(value instanceof Port)).toList();
        if (values.size() != elements.size() + 2
                || !values.subList(1, values.size() - 1).equals(elements)) {
            throw new CompileError(
                    LanguageCode.MISPLACED,
                    call,
                    "in a bench, a component is one chain from one port to another",
                    "write `port in, out`, and then a chain such as in -> lens(150 mm) -> out");
        }
        return ListValue.of(elements);
    }

    @Override
    void executeOwn(Statement statement, Scope scope) {
        if (statement instanceof Statement.Assignment assignment) {
            new NetlistBody(evaluator).assign(assignment, scope);
        } else if (statement instanceof Statement.Connection connection) {
            extend(evaluator.each(connection.links(), scope));
        } else if (statement instanceof Statement.Ports ports
                && ports.names().stream().allMatch(port -> port.width() == null)) {
            ports.names()
                    .forEach(port -> define(
                            port.name(),
                            scope.owner(true),
                            () -> new Port(port.name().text())));
        } else if (statement instanceof Statement.Require require) {
            check(require.condition(), scope);
        } else {
            throw misplaced(statement, "in a bench", "a bench is one chain, such as laser -> slm -> lens -> cameras");
        }
    }

    private void extend(List<Located<Value>> links) {
        if (lastLink != null && !lastLink.equals(links.get(0).value())) {
            String help = "continue from the last element of the previous chain";
            throw new CompileError(
                    LanguageCode.MISPLACED, links.get(0).span(), "a bench can have only one light path", help);
        }
        links.subList(lastLink == null ? 0 : 1, links.size()).forEach(link -> add(link.value(), link.span()));
        lastLink = links.get(links.size() - 1).value();
    }

    /** The light passes a list's elements in turn. */
    private void add(Value value, Span span) {
        run.spend(1, span);
        if (value instanceof ListValue list) {
            list.elements().forEach(element -> add(element, span));
        } else if (path.size() < Bench.MAX_ELEMENTS) {
            path.add(new Located<>(value, span));
        } else {
            throw new CompileError(
                    BenchCode.BENCH_TOO_LARGE, span, "a bench may have at most " + Bench.MAX_ELEMENTS + " elements");
        }
    }
}

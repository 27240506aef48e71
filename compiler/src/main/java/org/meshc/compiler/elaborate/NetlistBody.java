package org.meshc.compiler.elaborate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.meshc.compiler.netlist.Face;
import org.meshc.compiler.netlist.Instance;
import org.meshc.compiler.netlist.Joints;
import org.meshc.compiler.netlist.Netlist;
import org.meshc.compiler.netlist.Pinning;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Operator;
import org.meshc.grammar.syntax.Statement;

/** Runs the body of a component, a chip or a circuit. */
final class NetlistBody extends Body {
    NetlistBody(Evaluator evaluator) {
        super(evaluator);
    }

    @Override
    void executeOwn(Statement statement, Scope scope) {
        Scope.Site site = Objects.requireNonNull(scope.site());
        if (statement instanceof Statement.Connection connection) {
            connect(connection, site.netlist(), scope);
        } else if (statement instanceof Statement.Assignment assignment) {
            assign(assignment, scope);
        } else if (statement instanceof Statement.Ports ports) {
            ports.names().forEach(port -> define(port.name(), scope.owner(true), () -> port(port, site, scope)));
        } else if (statement instanceof Statement.Pin pin) {
            List<Located<Value>> sides = evaluator.each(List.of(pin.target(), pin.state()), scope);
            run.spend(sides.get(0).value().weight(), pin.span());
            Pinning.set(site.netlist(), sides.get(0), sides.get(1));
        } else if (statement instanceof Statement.Require require) {
            require(require.condition(), site.netlist(), scope);
        } else {
            throw misplaced(statement, "inside a block", "move it to the top level of the file");
        }
    }

    private void connect(Statement.Connection connection, Netlist netlist, Scope scope) {
        List<Located<Value>> links = new ArrayList<>();
        for (Located<Value> link : evaluator.each(connection.links(), scope)) {
            run.spend(link.value().weight(), link.span());
            Span span = link.span();
            links.add(new Located<>(evaluator.calls.instantiate(link.value(), scope, span.text(), span), span));
        }
        boolean makesPart = connection.links().get(0) instanceof Expression.Call
                && links.get(0).value() instanceof Instance;
        if (links.size() == 1 && !makesPart) {
            String help = "connect it with ->, or name it with `let`";
            throw new CompileError(LanguageCode.MISPLACED, connection.span(), "this value is not used", help);
        }
        for (int link = 1; link < links.size(); link++) {
            Joints.connect(netlist, links.get(link - 1), links.get(link));
        }
    }

    void assign(Statement.Assignment assignment, Scope scope) {
        if (!(assignment.root() instanceof Name name)) {
            String message = "an instance can only be assigned to a name";
            String help = "to give a cell a state, start with `set`";
            throw new CompileError(LanguageCode.MISPLACED, assignment.target().span(), message, help);
        }
        if (assignment.target() instanceof Name) {
            define(name, scope.owner(false), () -> instance(assignment.value(), name.text(), scope));
            return;
        }
        Scope owner = scope.owner(true);
        if (!run.attempt(() -> assignElement(assignment, name, owner, scope))) {
            owner.markFailed(name);
        }
    }

    private void assignElement(Statement.Assignment assignment, Name name, Scope owner, Scope scope) {
        List<Integer> path = new ArrayList<>();
        for (Expression target = assignment.target();
                target instanceof Expression.Index index;
                target = index.target()) {
            if (index.indices().size() > 1) {
                String message = "an assignment takes only one index";
                throw new CompileError(LanguageCode.BAD_INDEX, index.span(), message, "for a grid, write name[i][j]");
            }
            path.add(0, evaluator.evaluate(index.indices().get(0), Types.atLeast(0), scope));
        }
        Value existing = owner.own(name.text());
        if (Scope.FAILED.equals(existing)) {
            throw CompileError.reported();
        }
        InstanceArray array = existing instanceof InstanceArray known ? known : new InstanceArray();
        if (!array.equals(existing)) {
            owner.define(name, array);
        }
        String element = path.stream().map(index -> "[" + index + "]").collect(Collectors.joining("", name.text(), ""));
        array.put(
                path,
                instance(assignment.value(), element, scope),
                assignment.target().span());
    }

    private Value instance(Expression value, String name, Scope scope) {
        return value instanceof Expression.Call call
                ? evaluator.calls.call(call, scope, name)
                : evaluator.calls.instantiate(evaluator.evaluate(value, scope), scope, name, value.span());
    }

    /** Declares a port or an array of them, and gives the inner faces. */
    private Value port(Statement.PortName port, Scope.Site site, Scope scope) {
        String name = port.name().text();
        Span span = port.name().span();
        Expression width = port.width();
        int count = width == null ? 1 : evaluator.evaluate(width, Types.between(0, Limits.PARTS), scope);
        Function<List<Face>, Value> bus = all -> width == null ? all.get(0) : ListValue.of(all);
        Map<String, Value> members = site.ports();
        List<Face> faces = new ArrayList<>();
        for (int index = 0; index < count; index++) {
            String own = width == null ? name : name + "[" + index + "]";
            faces.add(
                    members != null
                            ? site.netlist().addComponentPort(span)
                            : site.netlist().addPort(own, span));
        }
        if (members != null) {
            members.put(name, bus.apply(faces.stream().map(Face::outer).toList()));
        }
        return bus.apply(faces);
    }

    private void require(Expression condition, Netlist netlist, Scope scope) {
        if (condition instanceof Expression.Binary both && both.operator() == Operator.AND) {
            require(both.left(), netlist, scope);
            require(both.right(), netlist, scope);
            return;
        }
        Requirements.read(condition, evaluator, scope, netlist.unknowns)
                .ifPresentOrElse(
                        requirement -> netlist.require(requirement, condition.span(), scope.context()),
                        () -> check(condition, scope));
    }
}

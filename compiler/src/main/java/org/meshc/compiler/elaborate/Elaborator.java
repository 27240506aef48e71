package org.meshc.compiler.elaborate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.Design;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.netlist.Assembly;
import org.meshc.compiler.netlist.Netlist;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Signature;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;
import org.meshc.runtime.lab.imperfect.Imperfections;

/** A program under one set of parameter values. Each question gives an answer, or else errors in the log. */
public final class Elaborator {
    private final Program program;
    private final Log log;
    private final ElaborationState run;
    private final Evaluator evaluator;
    private final FileBody file;
    private final Scope globals;

    /** Runs the top level. */
    public Elaborator(Program program, Map<String, Value> overrides, Log log) {
        this.program = program;
        this.log = log;
        run = new ElaborationState(program, log);
        evaluator = new Evaluator(run);
        file = new FileBody(evaluator, overrides);
        globals = DeepStack.run(() -> file.scopeOf(program));
    }

    /** The names of a file's circuits and benches, in order. */
    public static List<Name> setupNames(SyntaxTree tree) {
        List<Name> names = new ArrayList<>();
        tree.all(Statement.CircuitBlock.class).forEach(circuit -> names.add(circuit.name()));
        tree.all(Statement.BenchBlock.class).forEach(bench -> names.add(bench.name()));
        names.sort(Comparator.comparingInt(name -> name.span().start()));
        return names;
    }

    /** The value of each {@code param}. */
    public Map<String, Value> parameters() {
        return Collections.unmodifiableMap(file.parameters);
    }

    /** Every file or folder that the answers so far may depend on. Not all need exist. */
    public Set<Path> inputs() {
        return run.inputs();
    }

    public <T> Optional<T> evaluate(Expression expression, Type<T> type) {
        return answer(() -> evaluator.evaluate(expression, type, globals));
    }

    /** The circuit or bench of this name. */
    public Optional<Design> setup(Name name) {
        return answer(() -> {
            for (Statement statement : program.tree().statements()) {
                if (statement instanceof Statement.CircuitBlock circuit
                        && circuit.name().text().equals(name.text())) {
                    return circuit(circuit);
                } else if (statement instanceof Statement.BenchBlock bench
                        && bench.name().text().equals(name.text())) {
                    return BenchBody.bench(bench, evaluator, globals.nested(Scope.Kind.BODY), log);
                }
            }
            throw Undefined.setup(program, name);
        });
    }

    public Optional<Training> training(Statement.TrainBlock block) {
        return answer(() -> Training.of(settings(Training.SETTINGS, block, block.name(), globals)));
    }

    private Arguments settings(Signature signature, Statement block, Name name, Scope outer) {
        Scope scope = new Scope(outer, Scope.Kind.BODY, null);
        return new SettingsBody(evaluator, signature).read(block.body(), name.span(), scope);
    }

    private <T> Optional<T> answer(Supplier<T> question) {
        return DeepStack.run(() -> {
            List<T> answers = new ArrayList<>();
            run.attempt(() -> answers.add(question.get()));
            return answers.stream().findFirst();
        });
    }

    private Design circuit(Statement.CircuitBlock block) {
        Name name = block.name();
        Expression on = block.chip();
        Value target = on == null ? null : chip(on);
        Optional<Netlist.BuiltChip> built = Opaque.content(target, Netlist.BuiltChip.class);
        ChipOptions options = built.map(Netlist.BuiltChip::options)
                .or(() -> Opaque.content(target, ChipOptions.class))
                .orElseGet(() -> ChipOptions.of(new Arguments(Map.of(), name.span())));
        Netlist netlist =
                new Netlist(built.isPresent() ? Netlist.Purpose.ON_CHIP : Netlist.Purpose.PURPOSE_BUILT, options);
        netlist.isState = !block.states().isEmpty();
        Scope scope = new Scope(globals, Scope.Kind.BODY, new Scope.Site(netlist, "", null));
        Optional<Span> chipText = built.map(chip -> Objects.requireNonNull(on).span());
        chipText.ifPresent(span -> scope.define(new Name("chip", span), netlist.mount(built.orElseThrow(), span)));
        new NetlistBody(evaluator).executeOrFail(block.body(), scope);
        Optional.ofNullable(scope.located(BenchBody.IMPERFECTIONS))
                .filter(stated ->
                        Opaque.content(stated.value(), Imperfections.class).isPresent())
                .ifPresent(stated -> log.report(CircuitCode.IDLE_IMPERFECTION.at(
                        stated.span(),
                        "a circuit's imperfections belong to its chip",
                        "write them in the first line, as in `on custom(imperfections = imperfect(…))`")));
        Optional<FitSettings> fit = program.tree().all(Statement.FitBlock.class).stream()
                .filter(each -> each.name().text().equals(name.text()))
                .findFirst()
                .map(each -> FitSettings.of(
                        settings(FitSettings.SIGNATURE, each, each.name(), scope), netlist.unknowns::figure));
        scope.visible().forEach(netlist.unknowns::derive);
        return Assembly.circuit(name.text(), name.span(), chipText, netlist, fit, log);
    }

    /** A built chip, or the options of a purpose-built one. A chip whose defaults suffice needs no parentheses. */
    private Value chip(Expression on) {
        Value value = evaluator.evaluate(on, globals);
        if (value instanceof Closure closure && closure.isChip()) {
            Calls calls = evaluator.calls;
            value = calls.invoke(
                    closure, calls.bind(closure.signature(), List.of(), on.span(), globals), globals, null);
        }
        if (Opaque.content(value, Netlist.BuiltChip.class).isPresent()
                || Opaque.content(value, ChipOptions.class).isPresent()) {
            return value;
        }
        throw Types.mismatch("a chip", value, on.span());
    }
}

package org.meshc.compiler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.meshc.compiler.elaborate.Elaborator;
import org.meshc.compiler.elaborate.Program;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.grammar.syntax.Expression;
import org.meshc.grammar.syntax.Expression.Name;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/**
 * One thing to compile: a circuit or bench, with one experiment on it if it has any, at one point.
 *
 * @param isAsked whether the request wants its results. If not, it is only checked, or is a state that others depend on
 */
record Job(String name, Name setup, Optional<Statement.TrainBlock> experiment, StudyPoint point, boolean isAsked) {
    /** In the order of the file: each experiment, then each circuit or bench that has none. */
    static List<Job> all(Program program, Request request, Log log) {
        List<Job> targets = targets(program.tree());
        if (targets.isEmpty()) {
            reportEmpty(program, log);
        }
        List<Job> jobs = new ArrayList<>();
        try {
            Study study = new Study(program, request, log);
            for (Job target : targets) {
                List<Expression.Binding> axes =
                        target.experiment.map(Statement.TrainBlock::study).orElse(List.of());
                List<Expression.Binding> states = program.tree().all(Statement.CircuitBlock.class).stream()
                        .filter(circuit -> circuit.name().text().equals(target.setup.text()))
                        .findFirst()
                        .map(Statement.CircuitBlock::states)
                        .orElse(List.of());
                List<StudyPoint> own = study.points(axes, states, target.setup.span());
                boolean isAsked = request.ownStudies() || target.isFirst();
                for (StudyPoint point :
                        request.ownStudies() ? own : study.points(List.of(), states, target.setup.span())) {
                    jobs.add(new Job(
                            target.name, target.setup, target.experiment, point, isAsked && study.asksFor(point)));
                }
            }
        } catch (CompileError fault) {
            fault.diagnostic().ifPresent(log::report);
            return List.of();
        }
        return jobs;
    }

    private static List<Job> targets(SyntaxTree tree) {
        List<Job> targets = new ArrayList<>();
        Map<String, Integer> experiments = new HashMap<>();
        for (Statement.TrainBlock block : tree.all(Statement.TrainBlock.class)) {
            int number = experiments.merge(block.name().text(), 1, Integer::sum);
            String name = block.name().text() + (number > 1 ? "-" + number : "");
            targets.add(new Job(name, block.name(), Optional.of(block), StudyPoint.DEFAULTS, true));
        }
        for (Name name : Elaborator.setupNames(tree)) {
            if (experiments.putIfAbsent(name.text(), 0) == null) {
                targets.add(new Job(name.text(), name, Optional.empty(), StudyPoint.DEFAULTS, true));
            }
        }
        return targets;
    }

    private static void reportEmpty(Program program, Log log) {
        new Elaborator(program, Map.of(), log).parameters();
        if (!log.hasErrors()) {
            Span start = new Span(program.tree().source(), 0, 0);
            Diagnostic empty = LanguageCode.NOTHING_TO_DO.at(start, "this file declares no circuit and no bench");
            log.report(empty.withHelp("add `circuit name { … }`"));
        }
    }

    List<String> key() {
        return point.key(name);
    }

    /** What all the states of its device have in common. */
    List<String> deviceKey() {
        return point.device().key(name);
    }

    /** Whether no earlier experiment is on the same circuit or bench. */
    private boolean isFirst() {
        return name.equals(setup.text());
    }

    Attempt failure(Log log) {
        return new Attempt.Failure(name, point, log.diagnostics());
    }

    /** Says which point of the study a diagnostic is about, and which state unless it is about the whole device. */
    Diagnostic attribute(Diagnostic diagnostic, boolean isOfDevice) {
        StudyPoint about = isOfDevice ? point.device() : point;
        String message =
                about.varied().isEmpty() ? diagnostic.message() : "with " + about + ", " + diagnostic.message();
        return new Diagnostic(diagnostic.code(), message, diagnostic.location(), diagnostic.help(), diagnostic.notes());
    }
}

package org.meshc.compiler;

import java.util.List;
import java.util.OptionalLong;
import org.meshc.compiler.elaborate.Program;
import org.meshc.grammar.syntax.Statement;

/**
 * What a user asks of a program.
 *
 * @param set each as {@code name=value}
 * @param vary each as {@code name=[…]}
 * @param seed replaces the seed of every experiment
 * @param ownStudies whether to take every {@code train} with its {@code for}, and not each circuit or bench once
 * @param isTuning whether the caller gives the free values, so that they need no fit
 */
public record Request(
        List<String> set,
        List<String> vary,
        OptionalLong seed,
        boolean ownStudies,
        TableChoice table,
        boolean isTuning) {
    public static final String SET = "--set";
    public static final String VARY = "--vary";

    /** The program as it is written, with its own studies. */
    public static final Request AS_WRITTEN =
            new Request(List.of(), List.of(), OptionalLong.empty(), true, TableChoice.OWN);

    public Request(List<String> set, List<String> vary, OptionalLong seed, boolean ownStudies, TableChoice table) {
        this(set, vary, seed, ownStudies, table, false);
    }

    public Request forTuning() {
        return new Request(set, vary, seed, ownStudies, table, true);
    }

    public Request with(TableChoice other) {
        return new Request(set, vary, seed, ownStudies, other, isTuning);
    }

    /** The same request, where it chooses no state of a device. */
    public Request forAllStates(Program program) {
        List<String> prefixes = program.tree().all(Statement.CircuitBlock.class).stream()
                .flatMap(circuit -> circuit.states().stream())
                .map(axis -> axis.name().text() + "=")
                .toList();
        List<String> others = set.stream()
                .filter(text -> prefixes.stream().noneMatch(text::startsWith))
                .toList();
        return new Request(others, vary, seed, ownStudies, table, isTuning);
    }
}

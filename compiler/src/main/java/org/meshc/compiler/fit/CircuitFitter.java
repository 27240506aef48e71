package org.meshc.compiler.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.compiler.design.FitCode;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Fitter;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;
import org.meshc.runtime.text.Wording;

/** Runs the {@code fit} of a placed circuit. Each problem is fitted once, whichever point or program it comes from. */
public final class CircuitFitter {
    private static final int CAPACITY = 64;

    /** All that a search depends on. */
    private record Key(
            Circuit circuit,
            List<FreeValue> values,
            List<UnitaryTarget> unitaries,
            Specification specification,
            int starts,
            long seed) {}

    /** A search's result, without what its problem holds. */
    private record StoredFit(double[] point, List<FitResult.StartResult> starts, long evaluations) {}

    private final LruCache<Key, FitResult> results = new LruCache<>(CAPACITY);

    /** The circuit with the best values that were found, whether or not they meet its requirements. */
    public CompiledCircuit fit(CompiledCircuit compiled, Memo stored, Progress progress) {
        FitSettings settings = compiled.design().fit().orElse(null);
        if (settings == null) {
            return compiled;
        }
        Specification specification = specification(compiled, settings);
        List<FreeValue> free = free(compiled);
        List<FreeValue> values = free.isEmpty() ? ofUnitaries(compiled) : free;
        if (values.isEmpty()) {
            String help = "make a cell, a coupling or a phase `free`";
            throw new CompileError(FitCode.BAD_FIT, settings.span(), "this circuit has nothing to choose", help);
        }
        Tunable tunable = new Tunable(settled(compiled.circuit()), values);
        int starts = settings.starts().orElse(free.isEmpty() ? 1 : Fitter.defaultStarts(values.size()));
        long seed = compiled.origin().seed();
        Key problem = new Key(tunable.circuit(), values, compiled.placement().unitaries(), specification, starts, seed);
        return compiled.fitted(
                settings.result().isPresent()
                        ? given(tunable, specification, settings.result().get())
                        : results.get(problem, () -> recall(problem, tunable, compiled.analysis(), stored, progress)));
    }

    private static FitResult recall(Key problem, Tunable tunable, Analysis analysis, Memo stored, Progress progress) {
        StoredFit found = stored.recall(StoredFit.class, problem, List.of(), () -> {
            Fitter fitter = new Fitter(tunable, analysis.with(tunable.circuit()), problem.specification);
            FitResult result =
                    fitter.search(problem.starts, Seed.ofRepeat(problem.seed, 0).split("fit"), progress);
            return new StoredFit(result.fitted().standing(), result.starts(), result.evaluations());
        });
        // A circuit that needed no search stays as it is, to the last bit.
        Tunable fitted = found.evaluations == 0 ? tunable : tunable.movedTo(found.point);
        return new FitResult(problem.specification, fitted, found.starts, found.evaluations);
    }

    private static Specification specification(CompiledCircuit compiled, FitSettings settings) {
        BiConsumer<FigureOfMerit, Span> require =
                (figure, span) -> CompileError.throwIfPresent(RequirementCheck.lack(figure, compiled.analysis(), span));
        for (Located<Requirement> required : compiled.design().requirements()) {
            if (required.value() instanceof Requirement.Bound bound) {
                require.accept(bound.figure(), required.span());
            }
        }
        settings.goal().ifPresent(goal -> require.accept(goal.value().figure(), goal.span()));
        Specification specification = compiled.specification();
        if (specification.figures().isEmpty()) {
            String help = "give it `minimize` or `maximize`, or the circuit a `require` on a figure";
            throw new CompileError(FitCode.BAD_FIT, settings.span(), "this fit has nothing to reach", help);
        }
        return specification;
    }

    /** What the program leaves free. */
    public static List<FreeValue> free(CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        IntStream parts = IntStream.concat(
                Arrays.stream(circuit.layout().cellsWith(Role.FREE)),
                compiled.design().freeParts().stream().mapToInt(Integer::intValue));
        Stream<FreeValue> placed = compiled.placement().knobs().stream()
                .map(knob -> knob.isCoupling()
                        ? FreeValue.ofCoupling(circuit, knob.part())
                        : FreeValue.ofPhase(circuit, knob.part()));
        return Stream.concat(FreeValue.of(circuit, parts).stream(), placed).toList();
    }

    /** Every heater that the compiler has set between a unitary's two buses. */
    public static List<FreeValue> ofUnitaries(CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        List<Role> roles = circuit.layout().roles();
        Set<Role> placed = Set.of(Role.UNITARY, Role.ROUTE, Role.SPLITTER);
        IntStream parts = compiled.placement().unitaries().stream()
                .flatMapToInt(unitary -> unitary.litParts(circuit))
                .filter(part -> part < circuit.wiring().tunableParts())
                .filter(part -> part >= roles.size() || placed.contains(roles.get(part)));
        return FreeValue.of(circuit, parts.distinct().sorted());
    }

    /** Fixes the free cells, so that repeats do not draw them again. */
    private static Circuit settled(Circuit circuit) {
        List<Role> roles = new ArrayList<>(circuit.layout().roles());
        Collections.replaceAll(roles, Role.FREE, Role.FIXED);
        return new Circuit(circuit.layout().withRoles(roles), circuit.settings());
    }

    private static FitResult given(Tunable tunable, Specification specification, Located<List<Double>> result) {
        double[] point =
                result.value().stream().mapToDouble(Double::doubleValue).toArray();
        if (point.length != tunable.values().size()) {
            String free = Wording.count(tunable.values().size(), "free value");
            String message = "this circuit has " + free + ", and the result has " + point.length;
            throw new CompileError(FitCode.BAD_FIT, result.span(), message, "remove `result` to fit it again");
        }
        return new FitResult(specification, tunable.movedTo(point), List.of(), 0);
    }
}

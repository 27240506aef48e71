package org.meshc.compiler.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.check.RequirementCheck;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.design.Unknowns;
import org.meshc.compiler.figure.HeaterPowerFigure;
import org.meshc.compiler.place.Origin;
import org.meshc.compiler.place.Placement;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.FitCode;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.ChipYield;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.UnitaryTarget;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FitState;
import org.meshc.runtime.circuit.fit.Fitter;
import org.meshc.runtime.circuit.fit.FreeValues;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.fit.Uncertainty;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.lab.imperfect.ImperfectChip;
import org.meshc.runtime.lab.imperfect.Imperfections;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** Runs the {@code fit} of a placed device. Each problem is fitted once, whichever point or program it comes from. */
public final class CircuitFitter {
    private static final int CAPACITY = 64;

    /** With more free values than this, a fit to a table skips {@link Extraction}, unless the program names or bounds one. */
    private static final int MAX_UNNAMED = 16;

    /** All that a search depends on in one state. The heaters' power and the imperfections count only if a figure needs them. */
    private record StateKey(
            Circuit circuit,
            FreeValues free,
            List<UnitaryTarget> unitaries,
            Specification specification,
            Optional<Analysis.HeaterLoad> heaters) {}

    private record Key(
            List<StateKey> states, Optional<Imperfections> imperfections, boolean extracts, int starts, long seed) {}

    /** A search's result, without what its problem holds. */
    private record StoredFit(Fitter.Outcome outcome, Optional<Uncertainty> uncertainty) {}

    private final LruCache<Key, StoredFit> results = new LruCache<>(CAPACITY);

    /** The states with the best values that were found, whether or not they meet their requirements. */
    public List<CompiledCircuit> fit(List<CompiledCircuit> states, Memo stored, Progress progress) {
        if (states.get(0).design().fit().isEmpty()) {
            return states;
        }
        List<FitState> problems = states.stream().map(CircuitFitter::problem).toList();
        if (states.get(0).design().fit().orElseThrow().result().isPresent()) {
            return IntStream.range(0, states.size())
                    .mapToObj(index -> given(states.get(index), problems.get(index)))
                    .toList();
        }
        boolean areCoupled = problems.stream()
                .anyMatch(problem -> problem.specification().namesYield()
                        || JointFit.values(problem.tunable(), false).findAny().isPresent());
        return FewestMoves.of(
                areCoupled
                        ? search(states, problems, stored, progress)
                        : Parallel.map(
                                states.size(),
                                index -> search(
                                                List.of(states.get(index)),
                                                List.of(problems.get(index)),
                                                stored,
                                                progress)
                                        .get(0)));
    }

    private static FitState problem(CompiledCircuit compiled) {
        FitSettings settings = compiled.design().fit().orElseThrow();
        FreeValues free = free(compiled);
        FreeValues values = free.values().isEmpty() ? ofUnitaries(compiled) : free;
        Tunable tunable = new Tunable(settled(compiled.circuit(), values), values);
        Analysis analysis = tunable.analysis(compiled.analysis());
        Analysis standing = compiled.hasYield() ? analysis.withYield(0) : analysis;
        BiConsumer<FigureOfMerit, Span> require =
                (figure, span) -> CompileError.throwIfPresent(RequirementCheck.missingFigure(figure, standing, span));
        compiled.design()
                .requirements()
                .forEach(stated -> stated.bound().ifPresent(bound -> require.accept(bound.figure(), stated.span())));
        settings.goal().ifPresent(goal -> require.accept(goal.value().figure(), goal.span()));
        if (compiled.specification().figures().isEmpty() && settings.result().isEmpty()) {
            String help = "add `minimize` or `maximize` to the fit, or add a `require` on a figure to the circuit";
            throw new CompileError(FitCode.BAD_FIT, settings.span(), "this fit has no goal and no requirement", help);
        }
        if (values.values().isEmpty()) {
            String help =
                    "make a cell, a coupling or a phase `free`, or write free(low, high) for a numeric argument of a part";
            throw new CompileError(FitCode.BAD_FIT, settings.span(), "this circuit has no free values to fit", help);
        }
        return new FitState(tunable, standing, compiled.specification());
    }

    private List<CompiledCircuit> search(
            List<CompiledCircuit> states, List<FitState> problems, Memo stored, Progress progress) {
        CompiledCircuit first = states.get(0);
        JointFit joint = new JointFit(problems);
        int values = joint.states.get(0).tunable().values().size();
        Key key = new Key(
                problems.stream().map(CircuitFitter::key).toList(),
                first.design()
                        .options()
                        .imperfections()
                        .filter(errors -> first.specification().namesYield()),
                values <= MAX_UNNAMED || hasChosen(first),
                first.design()
                        .fit()
                        .orElseThrow()
                        .starts()
                        .orElse(free(first).values().isEmpty() ? 1 : Fitter.defaultStarts(values)),
                first.origin().seed());
        StoredFit found = results.get(
                key, () -> stored.recall(StoredFit.class, key, List.of(), () -> search(key, joint.states, progress)));
        Fitter.Outcome outcome = found.outcome;
        return IntStream.range(0, states.size())
                .mapToObj(state -> {
                    int[] own = joint.indices(state);
                    FitState problem = problems.get(state);
                    // A circuit that needed no search stays as it is, to the last bit.
                    Tunable fitted = outcome.evaluations() == 0
                            ? problem.tunable()
                            : problem.tunable().movedTo(JointFit.select(outcome.point(), own));
                    FitResult result = new FitResult(
                            problem.specification(),
                            fitted,
                            outcome.starts(),
                            outcome.evaluations(),
                            found.uncertainty.filter(all -> hasChosen(first)).map(all -> JointFit.select(all, own)));
                    boolean isFinal =
                            states.size() == 1 || key.imperfections.isPresent() || found.uncertainty.isPresent();
                    // Only the worst state decides a joint goal, so each may still do better with its own heaters.
                    return states.get(state)
                            .fitted(
                                    isFinal
                                            ? result
                                            : withValues(
                                                    result, refitHeaters(result, problem.analysis(), first.origin())));
                })
                .toList();
    }

    /** Fits the heaters again from where they stand, with one start. */
    static Tunable refitHeaters(FitResult fit, Analysis analysis, Origin origin) {
        Seed seed = origin.firstRepeat().split("refit");
        return fit.refit(fit.fitted().analysis(analysis), 1, seed, Progress.SILENT)
                .fitted();
    }

    static FitResult withValues(FitResult fit, Tunable values) {
        return new FitResult(fit.specification(), values, fit.starts(), fit.evaluations(), fit.uncertainty());
    }

    /** Without a value that the program names or bounds, a table is the target of a design, and gives no errors. */
    private static boolean hasChosen(CompiledCircuit compiled) {
        return !compiled.design().unknowns().chosen().isEmpty();
    }

    private static StateKey key(FitState state) {
        Analysis.Context context = state.analysis().context();
        boolean needsHeaters = state.specification().allFigures().contains(HeaterPowerFigure.HEATER_POWER);
        return new StateKey(
                state.tunable().circuit(),
                state.tunable().free(),
                context.unitaries(),
                state.specification(),
                context.heaters().filter(load -> needsHeaters));
    }

    private static StoredFit search(Key key, List<FitState> states, Progress progress) {
        Seed seed = Seed.ofRepeat(key.seed, 0).split("fit");
        // These are never the chips that the yield is then reported on.
        List<UnaryOperator<Circuit>> chips = key.imperfections.stream()
                .flatMap(errors -> IntStream.range(0, errors.chips())
                        .mapToObj(ImperfectChip.series(key.states.get(0).circuit, errors, seed)))
                .<UnaryOperator<Circuit>>map(chip -> chip.drifted()::madeAs)
                .toList();
        List<FitState> aimed = states.stream()
                .map(state -> new FitState(
                        state.tunable(), state.analysis(), withYieldMargin(state.specification(), chips.size())))
                .toList();
        Fitter.Outcome outcome = new Fitter(aimed, chips).search(key.starts, seed, progress);
        return Extraction.of(states)
                .filter(extraction -> key.extracts)
                .map(extraction -> extraction.finish(outcome))
                .map(result -> new StoredFit(
                        new Fitter.Outcome(result.point(), outcome.starts(), outcome.evaluations()),
                        Optional.of(result.uncertainty())))
                .orElse(new StoredFit(outcome, Optional.empty()));
    }

    /** A yield is fitted on some chips and judged on others, so a bound on it is raised by twice the error of their difference. */
    private static Specification withYieldMargin(Specification specification, int chips) {
        List<Requirement> raised = new ArrayList<>(specification.requirements());
        raised.replaceAll(each -> each instanceof Requirement.Bound bound
                        && bound.figure() == ChipYield.YIELD
                        && !bound.isUpper()
                ? new Requirement.Bound(
                        bound.figure(),
                        false,
                        false,
                        Math.min(1, bound.limit() + 2 * Math.sqrt(2 * bound.limit() * (1 - bound.limit()) / chips)))
                : each);
        return new Specification(raised, specification.goal());
    }

    /** What the program leaves free: whole cells, and then its unknowns. */
    public static FreeValues free(CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        Unknowns unknowns = compiled.design().unknowns();
        List<FreeValues.Effect> placed = new ArrayList<>();
        for (Placement.Knob knob : compiled.placement().knobs()) {
            Formula<String> formula = Objects.requireNonNull(unknowns.placed().get(knob.name()));
            placed.addAll(
                    knob.isCoupling()
                            ? FreeValues.Effect.onCoupling(circuit, knob.part(), formula, knob.isCrossed())
                            : FreeValues.Effect.onPhase(circuit, knob.part(), formula));
        }
        FreeValues cells = FreeValues.of(circuit, Arrays.stream(circuit.layout().cellsWith(Role.FREE)));
        return FreeValues.join(List.of(cells, unknowns.free(), new FreeValues(List.of(), placed)));
    }

    /** Every heater that the compiler has set between a unitary's two buses. */
    static FreeValues ofUnitaries(CompiledCircuit compiled) {
        return FreeValues.of(compiled.circuit(), unitaryParts(compiled));
    }

    static IntStream unitaryParts(CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        List<Role> roles = circuit.layout().roles();
        Set<Role> placed = Set.of(Role.UNITARY, Role.ROUTE, Role.SPLITTER);
        return compiled.placement().unitaries().stream()
                .flatMapToInt(unitary -> unitary.litParts(circuit))
                .filter(part -> part < circuit.wiring().tunableParts())
                .filter(part -> part >= roles.size() || placed.contains(roles.get(part)))
                .distinct()
                .sorted();
    }

    /** Marks the cells that the fit sets, so that repeats do not draw them again. A placed cell keeps its role. */
    private static Circuit settled(Circuit circuit, FreeValues values) {
        List<Role> roles = new ArrayList<>(circuit.layout().roles());
        Collections.replaceAll(roles, Role.FREE, Role.FIXED);
        values.effects().stream()
                .map(FreeValues.Effect::variable)
                .filter(variable -> variable.parameter() == PartModel.Parameter.THETA1)
                .mapToInt(Sensitivities.Variable::part)
                .filter(part -> part < roles.size() && roles.get(part) == Role.FIXED)
                .forEach(cell -> roles.set(cell, Role.FITTED));
        return new Circuit(circuit.layout().withRoles(roles), circuit.settings());
    }

    private static CompiledCircuit given(CompiledCircuit compiled, FitState problem) {
        double[] point = FitSource.read(
                compiled.design().fit().orElseThrow().result().orElseThrow(),
                problem.tunable().values());
        Optional<Uncertainty> uncertainty = Extraction.of(List.of(problem))
                .filter(extraction -> hasChosen(compiled))
                .map(extraction -> extraction.at(point).uncertainty());
        return compiled.fitted(
                new FitResult(problem.specification(), problem.tunable().movedTo(point), List.of(), 0, uncertainty));
    }
}

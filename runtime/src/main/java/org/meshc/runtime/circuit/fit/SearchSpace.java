package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.DoubleFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Operation;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.optimize.Bounds;
import org.meshc.runtime.optimize.Lbfgs;
import org.meshc.runtime.optimize.Objective;

/**
 * The coordinates of a fit's search. Each free value counts in steps that turn no phase by more than a radian.
 *
 * <p>A length or an index may turn a phase many times, and each turn is then a local minimum. Such a value gets a
 * <em>twin</em>, an auxiliary variable as in variable splitting. The twin alone sets the phases in the middle of the bands, and the value itself all that changes
 * slowly: the delays and the losses. This relaxed problem has no such minima. Afterwards the two are joined again, at a
 * nearby value that has the twin's phase. A point lists the values, and then the twins. Immutable.
 */
final class SearchSpace {

    /** A symmetric circuit under a symmetric specification would otherwise stay on its saddle points. */
    private static final double JITTER = 0.01;

    /** A value is split if its range turns the phases by more than this, and mostly by the same at all wavelengths. */
    private static final double MANY_TURNS = 2 * Phases.FULL_TURN;

    /** So that one round can cross the range, even where the phases that a value turns cancel each other. */
    private static final double MAX_STEPS_A_RANGE = 200;

    private static final int MAX_ORDERS = 24;

    /**
     * The value with this index has a twin.
     *
     * @param phase the sum of the phases that the twin turns, each with the sign of its slope
     * @param orders how many of that sum's turns to try, to each side
     */
    private record Twin(int value, Formula<Integer> phase, int orders, double step) {}

    /** The phase of a free guide in the middle of the bands, and at their ends. */
    private record GuidePhase(int part, Formula<String> middle, List<Formula<String>> ends) {}

    private final List<FreeValue> values;
    private final List<Twin> twins = new ArrayList<>();
    private final double[] steps;

    /** With the twins. */
    final List<FitState> states;

    /** About how many local minima the slow parts have. */
    final double basins;

    SearchSpace(List<FitState> given) {
        Tunable first = given.get(0).tunable();
        values = first.values();
        steps = values.stream()
                .mapToDouble(value -> value.kind() == FreeValue.Kind.BOUNDED ? value.range() : 1)
                .toArray();
        List<List<GuidePhase>> guides = guidePhases(given);
        Map<String, Double> standing = first.free().byName();
        ToDoubleFunction<String> at = name -> standing.getOrDefault(name, 0.0);
        Map<String, Formula<String>> turned = new LinkedHashMap<>();
        double minima = 1;
        for (int index = 0; index < values.size(); index++) {
            FreeValue value = values.get(index);
            String name = value.name();
            if (value.kind() != FreeValue.Kind.BOUNDED) {
                continue;
            }
            ToDoubleFunction<Formula<String>> slope =
                    formula -> formula.trace(at).derivative(name);
            List<GuidePhase> own = guides.stream()
                    .map(each -> each.stream()
                            .filter(guide -> guide.middle.variables().contains(name))
                            .toList())
                    .max(Comparator.comparingInt(List::size))
                    .orElseThrow();
            double fast = own.stream()
                    .mapToDouble(guide -> Math.abs(slope.applyAsDouble(guide.middle)))
                    .sum();
            double slow = own.stream()
                    .mapToDouble(guide -> guide.ends.stream()
                            .mapToDouble(end -> Math.abs(slope.applyAsDouble(end.minus(guide.middle))))
                            .max()
                            .orElse(0))
                    .sum();
            if (fast * value.range() > MANY_TURNS && fast > 4 * slow) {
                turned.put(
                        name,
                        own.stream()
                                .map(guide -> guide.middle.times(Math.signum(slope.applyAsDouble(guide.middle))))
                                .reduce(Formula::plus)
                                .orElseThrow());
                twins.add(new Twin(index, Formula.of(0), Math.min(MAX_ORDERS, 2 + own.size()), 1 / fast));
            } else {
                slow += fast;
            }
            double heated = first.free().effects().stream()
                    .filter(effect -> effect.variable().parameter().isHeater())
                    .mapToDouble(effect -> Math.abs(slope.applyAsDouble(effect.formula())))
                    .max()
                    .orElse(0);
            steps[index] /= Math.max(1, Math.min(MAX_STEPS_A_RANGE, (slow + heated) * value.range()));
            minima *= 1 + slow * value.range() / Math.PI;
        }
        basins = minima;
        states = IntStream.range(0, given.size())
                .mapToObj(index -> relaxed(given.get(index), guides.get(index), turned.keySet()))
                .toList();
        twins.replaceAll(twin -> {
            Formula<String> phase =
                    Objects.requireNonNull(turned.get(values.get(twin.value).name()));
            return new Twin(
                    twin.value,
                    states.get(0).tunable().byIndex(byTwins(phase, turned.keySet())),
                    twin.orders,
                    twin.step);
        });
    }

    /** For each state, the free guides whose phase matters. */
    private static List<List<GuidePhase>> guidePhases(List<FitState> states) {
        if (states.stream()
                .flatMap(state -> state.tunable().variables().stream())
                .noneMatch(variable -> variable.parameter().isOfGuide())) {
            return Collections.nCopies(states.size(), List.of());
        }
        Lagrangian sampled = new Lagrangian(states);
        DoubleSummaryStatistics band = Arrays.stream(sampled.wavelengths()).summaryStatistics();
        return sampled.states.stream()
                .map(state -> {
                    Map<Sensitivities.Variable, Formula<String>> formulas = new HashMap<>();
                    state.tunable.free().effects().forEach(effect -> formulas.put(effect.variable(), effect.formula()));
                    Wiring wiring = state.tunable.circuit().wiring();
                    double middle = band.getCount() == 0
                            ? state.tunable.circuit().layout().workingWavelength()
                            : (band.getMin() + band.getMax()) / 2;
                    List<GuidePhase> guides = new ArrayList<>();
                    for (int part : state.tunable.variables().stream()
                            .filter(variable -> variable.parameter().isOfGuide())
                            .mapToInt(Sensitivities.Variable::part)
                            .distinct()
                            .filter(state.fields()::interferes)
                            .toArray()) {
                        Function<Double, Formula<String>> phase = wavelength -> wiring.part(part)
                                .guide()
                                .phase(
                                        wavelength,
                                        (by, now) -> formulas.getOrDefault(
                                                new Sensitivities.Variable(part, by), Formula.of(now)));
                        guides.add(new GuidePhase(
                                part,
                                phase.apply(middle),
                                band.getCount() == 0
                                        ? List.of()
                                        : List.of(phase.apply(band.getMin()), phase.apply(band.getMax()))));
                    }
                    return List.copyOf(guides);
                })
                .toList();
    }

    /** No program can write such a name. */
    private static String twinOf(String name) {
        return name + " twin";
    }

    private static Formula<String> byTwins(Formula<String> formula, Set<String> split) {
        return formula.map(name -> split.contains(name) ? twinOf(name) : name);
    }

    /** A change of the effective index alone turns a guide's phase by the same at every wavelength. */
    private FitState relaxed(FitState state, List<GuidePhase> guides, Set<String> split) {
        if (twins.isEmpty()) {
            return state;
        }
        Tunable tunable = state.tunable();
        Map<Sensitivities.Variable, FreeValues.Effect> ofGuides = new LinkedHashMap<>();
        List<FreeValues.Effect> effects = new ArrayList<>();
        for (FreeValues.Effect effect : tunable.free().effects()) {
            if (effect.variable().parameter().isOfGuide()) {
                ofGuides.put(effect.variable(), effect);
            } else {
                effects.add(effect);
            }
        }
        for (GuidePhase guide : guides) {
            Map<Parameter, Double> now = tunable.circuit().parameters(guide.part);
            Function<Parameter, Formula<String>> own =
                    by -> Optional.ofNullable(ofGuides.get(new Sensitivities.Variable(guide.part, by)))
                            .map(FreeValues.Effect::formula)
                            .orElse(Formula.of(now.getOrDefault(by, 0.0)));
            double turn = Phases.FULL_TURN
                    / tunable.circuit()
                            .wiring()
                            .part(guide.part)
                            .guide()
                            .index()
                            .wavelength();
            Formula<String> length = own.apply(Parameter.LENGTH).apply(Operation.MAX, Formula.of(1e-12));
            Formula<String> rise =
                    byTwins(guide.middle, split).minus(guide.middle).over(length.times(turn));
            FreeValues.Effect index = FreeValues.Effect.on(
                    guide.part, Parameter.NEFF, own.apply(Parameter.NEFF).plus(rise));
            ofGuides.put(index.variable(), index);
        }
        effects.addAll(ofGuides.values());
        List<FreeValue> all = new ArrayList<>(tunable.values());
        twins.forEach(twin -> all.add(
                values.get(twin.value).named(twinOf(values.get(twin.value).name()))));
        return new FitState(
                new Tunable(tunable.circuit(), new FreeValues(all, effects)), state.analysis(), state.specification());
    }

    /** The point whose twins equal these values. */
    double[] joined(double[] given) {
        double[] point = Arrays.copyOf(given, values.size() + twins.size());
        for (int twin = 0; twin < twins.size(); twin++) {
            point[values.size() + twin] = given[twins.get(twin).value];
        }
        return states.get(0).tunable().clamp(point);
    }

    double[] drawn(Seed seed) {
        return joined(IntStream.range(0, values.size())
                .mapToDouble(index -> values.get(index).drawn(seed.uniform(index)))
                .toArray());
    }

    /**
     * Searches the relaxed problem, and joins each twin to its value again.
     *
     * @param rank which of the nearby turns to take: 0 for the best, 1 for the next
     */
    double[] changeOrders(Lbfgs method, Lagrangian cost, double[] start, int rank) {
        if (twins.isEmpty()) {
            return start;
        }
        double[] point = minimise(method, cost, start, true, null);
        for (int twin = 0; twin < twins.size(); twin++) {
            List<Map.Entry<Double, double[]>> tried = new ArrayList<>();
            for (double[] candidate : orders(twin, point)) {
                tried.add(Map.entry(cost.cost(candidate), candidate));
            }
            tried.sort(Map.Entry.comparingByKey());
            point = tried.get(Math.min(rank, tried.size() - 1)).getValue();
        }
        return point;
    }

    /** Points at which a twin and its value are equal, near the value and with the twin's phase, by Newton's method. */
    private List<double[]> orders(int index, double[] point) {
        Twin twin = twins.get(index);
        int slot = values.size() + index;
        FreeValue value = values.get(twin.value);
        DoubleFunction<Formula.Trace<Integer>> phase = x -> twin.phase.trace(each -> each == slot ? x : point[each]);
        double wanted = phase.apply(point[slot]).value();
        double nearest = Math.rint((phase.apply(point[twin.value]).value() - wanted) / Phases.FULL_TURN);
        List<double[]> candidates = new ArrayList<>();
        for (int order = -twin.orders; order <= twin.orders; order++) {
            double x = point[twin.value];
            for (int step = 0; step < 4; step++) {
                Formula.Trace<Integer> now = phase.apply(x);
                x += (wanted + (nearest + order) * Phases.FULL_TURN - now.value()) / now.derivative(slot);
            }
            boolean within = x >= value.low() && x <= value.high();
            if (within || (order == twin.orders && candidates.isEmpty())) {
                double[] candidate = point.clone();
                candidate[slot] = within ? x : point[slot];
                candidate[twin.value] = candidate[slot];
                candidates.add(candidate);
            }
        }
        return candidates;
    }

    /** Searches the true problem, from a point that is first jittered if there is a source of randomness. */
    double[] minimise(Lbfgs method, Objective cost, double[] start, @Nullable SplittableRandom random) {
        return minimise(method, cost, start, false, random);
    }

    private double[] minimise(
            Lbfgs method, Objective cost, double[] start, boolean relaxed, @Nullable SplittableRandom random) {
        // Each entry of a point is one coordinate times that coordinate's step.
        int[] sources = IntStream.range(0, start.length).toArray();
        double[] sizes = Arrays.copyOf(steps, relaxed ? start.length : steps.length);
        for (int twin = 0; twin < twins.size(); twin++) {
            sources[steps.length + twin] = relaxed ? steps.length + twin : twins.get(twin).value;
            sizes[sources[steps.length + twin]] = twins.get(twin).step;
        }
        List<FreeValue> all = states.get(0).tunable().values();
        Bounds bounds = Bounds.open(sizes.length, Tunable.MAX_STEP);
        double[] from = new double[sizes.length];
        for (int index = 0; index < sizes.length; index++) {
            bounds.lower()[index] = all.get(index).low() / sizes[index];
            bounds.upper()[index] = all.get(index).high() / sizes[index];
            from[index] = start[index] / sizes[index] + (random == null ? 0 : random.nextDouble(-JITTER, JITTER));
        }
        UnaryOperator<double[]> point = coordinates -> {
            double[] mapped = new double[start.length];
            Arrays.setAll(mapped, index -> coordinates[sources[index]] * sizes[sources[index]]);
            return mapped;
        };
        Objective scaled = coordinates -> {
            Objective.Evaluation found = cost.at(point.apply(coordinates));
            double[] gradient = new double[sizes.length];
            for (int index = 0; index < sources.length; index++) {
                gradient[sources[index]] += found.gradient()[index] * sizes[sources[index]];
            }
            return new Objective.Evaluation(coordinates, found.value(), gradient);
        };
        return point.apply(method.minimise(scaled, bounds.clamp(from), bounds).parameters());
    }
}

package org.meshc.runtime.lab.imperfect;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * How imperfect chips fare against a circuit's requirements, once they have drifted.
 *
 * @param met {@code [chip][requirement]}, for those that are {@linkplain Requirement#isOfOneChip of one chip}
 * @param figures each that the circuit has or its specification names, over the chips
 */
public record Yield(List<List<Boolean>> met, Map<FigureOfMerit, Spread> figures) {
    private record Verdict(List<Boolean> met, double[] figures) {}

    /** With the ideal circuit's phases. */
    public static Yield of(Analysis ideal, Imperfections imperfections, Specification specification, Seed repeat) {
        Function<ImperfectChip, Circuit> state = chip -> chip.drifted().circuit();
        return of(ideal, imperfections, specification, repeat, state);
    }

    /** With phases that are fitted again on each chip, before it drifts. */
    public static Yield refitted(Analysis ideal, Imperfections imperfections, FitResult fit, Seed repeat) {
        return of(ideal, imperfections, fit.specification(), repeat, chip -> {
            FitResult again = fit.refit(ideal.imperfect(chip.circuit()), 1, repeat.split("refit"), Progress.SILENT);
            return chip.drifted().circuit().with(again.fitted().circuit().settings());
        });
    }

    private static Yield of(
            Analysis ideal,
            Imperfections imperfections,
            Specification specification,
            Seed repeat,
            Function<ImperfectChip, Circuit> state) {
        List<FigureOfMerit> known = Stream.concat(
                        FigureOfMerit.standard().stream(), specification.onOneChip().figures().stream())
                .distinct()
                .filter(figure -> figure.of(ideal).isPresent())
                .toList();

        IntFunction<ImperfectChip> chips = ImperfectChip.series(ideal.circuit(), imperfections, repeat);
        List<Verdict> verdicts = Parallel.map(imperfections.chips(), number -> {
            Analysis chip = ideal.imperfect(state.apply(chips.apply(number)));
            Stream<Boolean> met =
                    specification.onOneChip().requirements().stream().map(each -> Tolerance.meets(chip, each));
            return new Verdict(
                    met.toList(),
                    known.stream()
                            .mapToDouble(figure -> figure.of(chip).orElseThrow())
                            .toArray());
        });
        Map<FigureOfMerit, Spread> figures = new LinkedHashMap<>();
        known.forEach(figure ->
                figures.put(figure, Spread.of(verdicts, chip -> chip.figures()[known.indexOf(figure)])));
        return new Yield(verdicts.stream().map(Verdict::met).toList(), figures);
    }

    public Optional<Spread> spread(FigureOfMerit figure) {
        return Optional.ofNullable(figures.get(figure));
    }

    /** The share of the chips that meet the requirement with this index. */
    public double share(int requirement) {
        return Spread.of(met, chip -> chip.get(requirement) ? 1 : 0).mean();
    }

    /** Empty where nothing is required. */
    public OptionalDouble shareMeetingAll() {
        return shareMeetingAll(List.of(this));
    }

    /** The same for the states of one device, each on the same chips. */
    public static OptionalDouble shareMeetingAll(List<Yield> states) {
        return states.stream().allMatch(state -> state.met.get(0).isEmpty())
                ? OptionalDouble.empty()
                : IntStream.range(0, states.get(0).met.size())
                        .mapToDouble(chip -> states.stream()
                                        .anyMatch(state -> state.met.get(chip).contains(false))
                                ? 0
                                : 1)
                        .average();
    }
}

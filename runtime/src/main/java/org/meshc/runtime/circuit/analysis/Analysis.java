package org.meshc.runtime.circuit.analysis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Reduction;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.circuit.solve.Sensitivities;

/** What is known about one circuit before it sees any data. Each part is computed when it is first asked for. */
public final class Analysis {
    /** The electrical power that a chip's heaters take. */
    public interface HeaterLoad {
        double watts(Circuit circuit);

        /** The phase on a heater's arm while it takes no power. */
        double offset(Sensitivities.Variable heater);

        double wattsARadian(Sensitivities.Variable heater);
    }

    /**
     * What some figures need to know beyond the light.
     *
     * @param commanded the circuit as it was asked for, of which the analysed one may be an imperfect copy
     * @param freeValues each by its name, in SI units
     * @param chipYield the share of imperfect chips that meet the requirements, where that has been found
     */
    public record Context(
            Circuit commanded,
            List<UnitaryTarget> unitaries,
            Optional<HeaterLoad> heaters,
            Map<String, Double> freeValues,
            OptionalDouble chipYield) {}

    private final Circuit circuit;
    private final Context context;
    private final Lazy<Reduction> reduction;
    private final Lazy<Response> response;
    private final Lazy<List<Loop>> loops;
    private final Lazy<Budget> budget;
    private final Lazy<List<UnitaryTarget.Realised>> unitaries;
    private final BandScan bands;

    private Analysis(Circuit circuit, Context context, BandScan bands) {
        this.circuit = circuit;
        this.context = context;
        this.bands = bands;
        reduction = new Lazy<>(() -> new Reduction(circuit));
        response = new Lazy<>(() -> reduction().respond(circuit));
        loops = new Lazy<>(() -> Loops.of(circuit));
        budget = new Lazy<>(() -> Budgets.of(circuit, response()));
        unitaries = new Lazy<>(() ->
                context.unitaries.stream().map(unitary -> unitary.in(circuit)).toList());
    }

    public static Analysis of(Circuit circuit, List<UnitaryTarget> unitaries, Optional<HeaterLoad> heaters) {
        return new Analysis(
                circuit,
                new Context(circuit, unitaries, heaters, Map.of(), OptionalDouble.empty()),
                new BandScan(circuit));
    }

    /** For a circuit that has no program. */
    public static Analysis of(Circuit circuit) {
        return of(circuit, List.of(), Optional.empty());
    }

    /** The same analysis of another state of this circuit. */
    public Analysis with(Circuit other) {
        return with(other, context.freeValues);
    }

    /** The same, where a fit has given it these values. */
    public Analysis with(Circuit other, Map<String, Double> freeValues) {
        Context moved = new Context(other, context.unitaries, context.heaters, freeValues, OptionalDouble.empty());
        return new Analysis(other, moved, new BandScan(other));
    }

    /** The same analysis of what a real chip does when it is asked for this circuit. */
    public Analysis imperfect(Circuit copy) {
        return new Analysis(copy, context, new BandScan(copy));
    }

    public Analysis withYield(double share) {
        return new Analysis(
                circuit,
                new Context(
                        context.commanded,
                        context.unitaries,
                        context.heaters,
                        context.freeValues,
                        OptionalDouble.of(share)),
                bands);
    }

    public Circuit circuit() {
        return circuit;
    }

    public Context context() {
        return context;
    }

    public Reduction reduction() {
        return reduction.get();
    }

    public Response response() {
        return response.get();
    }

    public List<Loop> loops() {
        return loops.get();
    }

    public Budget budget() {
        return budget.get();
    }

    public List<UnitaryTarget.Realised> unitaries() {
        return unitaries.get();
    }

    public BandScan bands() {
        return bands;
    }
}

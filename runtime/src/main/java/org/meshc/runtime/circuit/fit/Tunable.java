package org.meshc.runtime.circuit.fit;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.optimize.Bounds;

/** A circuit as a function of its free values. Immutable. */
public final class Tunable {
    /** A coupler's amplitudes have no finite slope by its coupling at 0 and 1, so its angle keeps this far from them. */
    private static final double COUPLER_MARGIN = 1e-6;

    /** Radians. A longer step leaps to couplings of 0 and 1, where many a figure has a saddle. */
    private static final double LONGEST_STEP = 0.25;

    private final Circuit circuit;
    private final List<FreeValue> values;

    /** By part, so that those of one part can share their work. */
    private final List<Sensitivities.Variable> variables;

    /** For each effect of each value, the index of its variable. */
    private final int[][] slots;

    private final Bounds bounds;

    public Tunable(Circuit circuit, List<FreeValue> values) {
        this.circuit = circuit;
        this.values = List.copyOf(values);
        this.variables = values.stream()
                .flatMap(value -> value.effects().stream())
                .map(FreeValue.Effect::variable)
                .distinct()
                .sorted(Comparator.comparingInt(Sensitivities.Variable::part))
                .toList();
        Map<Sensitivities.Variable, Integer> indices =
                IntStream.range(0, variables.size()).boxed().collect(Collectors.toMap(variables::get, index -> index));
        this.slots = values.stream()
                .map(value -> value.effects().stream()
                        .map(FreeValue.Effect::variable)
                        .mapToInt(indices::get)
                        .toArray())
                .toArray(int[][]::new);
        this.bounds = Bounds.open(values.size(), LONGEST_STEP);
        for (int index = 0; index < values.size(); index++) {
            if (values.get(index).mixes()) {
                bounds.lower()[index] = values.get(index).isHeated() ? 0 : COUPLER_MARGIN;
                bounds.upper()[index] = Math.PI / 2 - bounds.lower()[index];
            }
        }
    }

    public Circuit circuit() {
        return circuit;
    }

    public List<FreeValue> values() {
        return values;
    }

    public List<Sensitivities.Variable> variables() {
        return variables;
    }

    public Bounds bounds() {
        return bounds;
    }

    /** The values at which the circuit stands. */
    public double[] standing() {
        return bounds.clamp(values.stream().mapToDouble(FreeValue::value).toArray());
    }

    /** Couplings from U[0, 1] and phases from U[0, 2π]. */
    double[] drawn(Seed seed) {
        return bounds.clamp(IntStream.range(0, values.size())
                .mapToDouble(index -> values.get(index).mixes()
                        ? Math.acos(Math.sqrt(seed.uniform(index)))
                        : Phases.FULL_TURN * seed.uniform(index))
                .toArray());
    }

    /** The same function, standing at these values. */
    public Tunable movedTo(double[] angles) {
        double[] within = bounds.clamp(angles.clone());
        return new Tunable(
                at(within),
                IntStream.range(0, within.length)
                        .mapToObj(index -> values.get(index).at(within[index]))
                        .toList());
    }

    public Circuit at(double[] angles) {
        Settings settings = circuit.settings().copy();
        Map<Integer, Double> couplings = new HashMap<>();
        for (int index = 0; index < angles.length; index++) {
            for (FreeValue.Effect effect : values.get(index).effects()) {
                int part = effect.variable().part();
                if (effect.variable().parameter() == PartModel.Parameter.COUPLING) {
                    couplings.put(part, Math.pow(Math.cos(angles[index]), 2));
                } else {
                    double[] phases = effect.variable().parameter() == PartModel.Parameter.THETA1
                            ? settings.theta1()
                            : settings.theta2();
                    phases[part] = Phases.wrap(phases[part]
                            + effect.weight()
                                    * (angles[index] - values.get(index).value()));
                }
            }
        }
        return (couplings.isEmpty()
                        ? circuit
                        : circuit.rebuilt(index -> coupled(circuit.wiring().part(index), couplings.get(index))))
                .with(settings);
    }

    private static Part coupled(Part part, @Nullable Double coupling) {
        return coupling != null && part.model() instanceof Coupler coupler
                ? new Part(part.name(), part.guide(), coupler.with(coupling))
                : part;
    }

    /** Takes a gradient by the {@link #variables} to one by the free values. */
    public double[] pullBack(double[] angles, double[] byVariable) {
        double[] gradient = new double[angles.length];
        for (int index = 0; index < angles.length; index++) {
            List<FreeValue.Effect> effects = values.get(index).effects();
            for (int each = 0; each < effects.size(); each++) {
                boolean coupler = effects.get(each).variable().parameter() == PartModel.Parameter.COUPLING;
                gradient[index] += byVariable[slots[index][each]]
                        * (coupler
                                ? -Math.sin(2 * angles[index])
                                : effects.get(each).weight());
            }
        }
        return gradient;
    }
}

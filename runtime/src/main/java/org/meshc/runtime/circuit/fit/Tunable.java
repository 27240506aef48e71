package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.Bounds;
import org.meshc.runtime.task.Parallel;

/** A circuit as a function of its free values, with the derivatives of its transfer. Immutable. */
public final class Tunable {
    /** A longer step leaps to couplings of 0 and 1, where many figures have a saddle point. */
    private static final double MAX_STEP = 0.25;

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
        Map<Sensitivities.Variable, Integer> indices = new HashMap<>();
        variables.forEach(variable -> indices.put(variable, indices.size()));
        this.slots = new int[values.size()][];
        this.bounds = Bounds.open(values.size(), MAX_STEP);
        for (int index = 0; index < values.size(); index++) {
            FreeValue value = values.get(index);
            slots[index] = value.effects().stream()
                    .map(FreeValue.Effect::variable)
                    .mapToInt(indices::get)
                    .toArray();
            bounds.lower()[index] = value.kind().lower;
            bounds.upper()[index] = value.kind().upper;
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

    double[] drawn(Seed seed) {
        double[] point = new double[values.size()];
        Arrays.setAll(point, index -> values.get(index).kind().drawn(seed.uniform(index)));
        return bounds.clamp(point);
    }

    /** The same function, standing at these values. */
    public Tunable movedTo(double[] point) {
        double[] within = bounds.clamp(point.clone());
        List<FreeValue> moved = new ArrayList<>();
        values.forEach(value -> moved.add(new FreeValue(within[moved.size()], value.kind(), value.effects())));
        return new Tunable(at(within), moved);
    }

    public Circuit at(double[] point) {
        Settings settings = circuit.settings().copy();
        Map<Integer, Map<Parameter, Double>> changed = new HashMap<>();
        for (int index = 0; index < point.length; index++) {
            FreeValue value = values.get(index);
            for (FreeValue.Effect effect : value.effects()) {
                int part = effect.variable().part();
                Parameter parameter = effect.variable().parameter();
                double change = effect.weight() * (point[index] - value.value());
                if (parameter.isHeater()) {
                    double[] phases = parameter == Parameter.THETA1 ? settings.theta1() : settings.theta2();
                    phases[part] = Phases.wrap(phases[part] + change);
                } else if (value.kind() == FreeValue.Kind.COUPLER_ANGLE) {
                    changed.computeIfAbsent(part, circuit::parameters)
                            .put(parameter, Math.pow(Math.cos(point[index]), 2));
                } else {
                    changed.computeIfAbsent(part, circuit::parameters).merge(parameter, change, Double::sum);
                }
            }
        }
        IntFunction<Part> parts = part -> circuit.wiring().part(part).with(changed.getOrDefault(part, Map.of()));
        return (changed.isEmpty() ? circuit : circuit.rebuilt(parts)).with(settings);
    }

    /** Takes a gradient by the {@link #variables} to one by the free values. */
    public double[] pullBack(double[] point, double[] byVariable) {
        double[] gradient = new double[point.length];
        for (int index = 0; index < point.length; index++) {
            FreeValue value = values.get(index);
            double scale = value.kind() == FreeValue.Kind.COUPLER_ANGLE ? -Math.sin(2 * point[index]) : 1;
            for (int each = 0; each < slots[index].length; each++) {
                gradient[index] += byVariable[slots[index][each]]
                        * scale
                        * value.effects().get(each).weight();
            }
        }
        return gradient;
    }

    /** Hands over the transfer's derivatives in order, as real, imaginary pairs {@code [wavelength, out, in, value]}. */
    public void jacobian(int[] inputs, int[] outputs, double[] wavelengths, Parallel.Emitter<double[]> sink) {
        double[] point = standing();
        int paths = inputs.length * outputs.length;
        SampledFields.BlockTask task = (fields, first, count) -> {
            double[] block = new double[2 * count * paths * point.length];
            for (int in = 0; in < inputs.length; in++) {
                for (int out = 0; out < outputs.length; out++) {
                    double[][][] byVariable = fields.derivatives(inputs[in], outputs[out]);
                    for (int lane = 0; lane < count; lane++) {
                        int at = 2 * (lane * paths + out * inputs.length + in) * point.length;
                        interleave(pullBack(point, byVariable[0][lane]), block, at);
                        interleave(pullBack(point, byVariable[1][lane]), block, at + 1);
                    }
                }
            }
            return block;
        };
        fields(inputs, outputs).sweep(wavelengths, point.length, task, sink);
    }

    private static void interleave(double[] values, double[] pairs, int first) {
        for (int index = 0; index < values.length; index++) {
            pairs[first + 2 * index] = values[index];
        }
    }

    /** The gradient of a real function, from its derivatives by the parts of the transfer {@code [wavelength, out, in]}. */
    public double[] gradient(int[] inputs, int[] outputs, double[] wavelengths, double[] real, double[] imaginary) {
        int paths = inputs.length * outputs.length;
        SampledFields.BlockTask task = (fields, first, count) -> {
            for (int path = 0; path < paths; path++) {
                SampledFields.PathField field =
                        fields.path(inputs[path % inputs.length], outputs[path / inputs.length]);
                for (int lane = 0; lane < count; lane++) {
                    int at = (first + lane) * paths + path;
                    field.addWeight(lane, real[at], imaginary[at]);
                }
            }
            double[] share = new double[variables.size()];
            fields.addGradient(share);
            return share;
        };
        double[] sum = new double[variables.size()];
        fields(inputs, outputs).sweep(wavelengths, 0, task, share -> Vectors.addScaled(sum, 1, share));
        return pullBack(standing(), sum);
    }

    private SampledFields fields(int[] inputs, int[] outputs) {
        SampledFields fields = new SampledFields(circuit, variables);
        Arrays.stream(inputs).forEach(in -> Arrays.stream(outputs).forEach(out -> fields.path(in, out)));
        return fields;
    }
}

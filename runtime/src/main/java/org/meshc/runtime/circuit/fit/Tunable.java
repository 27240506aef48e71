package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel.Parameter;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.math.Formula;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/** A circuit as a function of its free values, with the derivatives of its transfer. Immutable. */
public final class Tunable {
    /** In radians. A longer step leaps to couplings of 0 and 1, where many figures have a saddle point. */
    public static final double MAX_STEP = 0.25;

    private final Circuit circuit;
    private final FreeValues free;
    private final Map<String, Integer> indices = new HashMap<>();

    /** By part, so that those of one part can share their work. */
    private final List<Sensitivities.Variable> variables;

    /** An effect, with its formula by the values' indices, and that formula's value where the circuit stands. */
    private record Link(int variable, Formula<Integer> formula, double standing) {}

    private final List<Link> links = new ArrayList<>();

    public Tunable(Circuit circuit, FreeValues free) {
        this.circuit = circuit;
        this.free = free;
        free.values().forEach(value -> indices.put(value.name(), indices.size()));
        variables = free.effects().stream()
                .map(FreeValues.Effect::variable)
                .distinct()
                .sorted(Comparator.comparingInt(Sensitivities.Variable::part))
                .toList();
        Map<Sensitivities.Variable, Integer> slots = new HashMap<>();
        variables.forEach(variable -> slots.put(variable, slots.size()));
        for (FreeValues.Effect effect : free.effects()) {
            Formula<Integer> formula = byIndex(effect.formula());
            links.add(new Link(
                    slots.getOrDefault(effect.variable(), -1),
                    formula,
                    formula.value(index -> values().get(index).value())));
        }
    }

    /** A formula of the natural values by their names, as one of the values themselves by their indices. */
    public Formula<Integer> byIndex(Formula<String> formula) {
        return formula.substitute(name -> {
            int index = Objects.requireNonNull(indices.get(name));
            return values().get(index).natural(Formula.variable(index));
        });
    }

    boolean has(String name) {
        return indices.containsKey(name);
    }

    public Circuit circuit() {
        return circuit;
    }

    public FreeValues free() {
        return free;
    }

    public List<FreeValue> values() {
        return free.values();
    }

    public List<Sensitivities.Variable> variables() {
        return variables;
    }

    /** The values at which the circuit stands. */
    public double[] standing() {
        return clamp(values().stream().mapToDouble(FreeValue::value).toArray());
    }

    /** The nearest point within the bounds, as a new array. */
    public double[] clamp(double[] point) {
        double[] within = new double[values().size()];
        Arrays.setAll(
                within,
                index -> Math.max(
                        values().get(index).low(), Math.min(values().get(index).high(), point[index])));
        return within;
    }

    /** The same function, standing at these values. */
    public Tunable movedTo(double[] point) {
        double[] within = clamp(point);
        List<FreeValue> moved = IntStream.range(0, within.length)
                .mapToObj(index -> values().get(index).at(within[index]))
                .toList();
        return new Tunable(at(within), new FreeValues(moved, free.effects()));
    }

    /** The analysis of the circuit as it stands, from that of any other state of it. */
    public Analysis analysis(Analysis other) {
        Map<String, Double> all = new HashMap<>(other.context().freeValues());
        all.putAll(free.byName());
        return other.with(circuit, all);
    }

    public Circuit at(double[] point) {
        Settings settings = circuit.settings().copy();
        Map<Integer, Map<Parameter, Double>> changed = new HashMap<>();
        for (Link link : links) {
            int part = variables.get(link.variable).part();
            Parameter parameter = variables.get(link.variable).parameter();
            double value = link.formula.value(index -> point[index]);
            if (parameter.isHeater()) {
                double[] phases = parameter == Parameter.THETA1 ? settings.theta1() : settings.theta2();
                phases[part] = Phases.wrap(phases[part] + (value - link.standing));
            } else {
                changed.computeIfAbsent(part, unseen -> new EnumMap<>(Parameter.class))
                        .put(parameter, parameter.clamp(value));
            }
        }
        IntFunction<Part> parts = part -> circuit.wiring().part(part).with(changed.getOrDefault(part, Map.of()));
        return (changed.isEmpty() ? circuit : circuit.rebuilt(parts)).with(settings);
    }

    /** Takes gradients by the {@link #variables} to those by the free values, at this point. */
    public UnaryOperator<double[]> pullBack(double[] point) {
        record Slope(int variable, int value, double derivative) {}
        List<Slope> slopes = new ArrayList<>();
        for (Link link : links) {
            link.formula
                    .trace(index -> point[index])
                    .pullBack(1, (index, derivative) -> slopes.add(new Slope(link.variable, index, derivative)));
        }
        return byVariable -> {
            double[] gradient = new double[point.length];
            for (Slope slope : slopes) {
                gradient[slope.value] += byVariable[slope.variable] * slope.derivative;
            }
            return gradient;
        };
    }

    /** Hands over the transfer's derivatives in order, as real, imaginary pairs {@code [wavelength, out, in, value]}. */
    public void jacobian(int[] inputs, int[] outputs, double[] wavelengths, Parallel.Emitter<double[]> sink) {
        double[] point = standing();
        UnaryOperator<double[]> pullBack = pullBack(point);
        int paths = inputs.length * outputs.length;
        SampledFields.BlockTask task = (fields, first, count) -> {
            double[] block = new double[2 * count * paths * point.length];
            for (int in = 0; in < inputs.length; in++) {
                for (int out = 0; out < outputs.length; out++) {
                    double[][][] byVariable = fields.derivatives(inputs[in], outputs[out]);
                    for (int lane = 0; lane < count; lane++) {
                        int at = 2 * (lane * paths + out * inputs.length + in) * point.length;
                        interleave(pullBack.apply(byVariable[0][lane]), block, at);
                        interleave(pullBack.apply(byVariable[1][lane]), block, at + 1);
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
        return pullBack(standing()).apply(sum);
    }

    private SampledFields fields(int[] inputs, int[] outputs) {
        SampledFields fields = new SampledFields(circuit, variables);
        Arrays.stream(inputs).forEach(in -> Arrays.stream(outputs).forEach(out -> fields.path(in, out)));
        return fields;
    }
}

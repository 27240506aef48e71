package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/**
 * The fields along some paths of a circuit at some wavelengths, and their derivatives by its variables, by the adjoint
 * method. All paths are requested first. One thread then solves them for any values of the variables, under one plan.
 */
public final class SampledFields {
    static final double MIN_POWER = Decibels.toRatio(-Spectrum.DARK_DB);

    /** One path's field in each lane, and a function's derivative by it: {@code df = Re(weight × d field)}. */
    public static final class PathField implements SampledResponse {
        private Lanes field = new Lanes(0);
        private Lanes weight = new Lanes(0);

        @Override
        public double real(int lane) {
            return field.real[lane];
        }

        @Override
        public double imaginary(int lane) {
            return field.imaginary[lane];
        }

        @Override
        public void addWeight(int lane, double byReal, double byImaginary) {
            weight.real[lane] += byReal;
            weight.imaginary[lane] -= byImaginary;
        }
    }

    private record Workspace(Solver solver, Sensitivities adjoint) {}

    private final Circuit circuit;
    private final Wiring wiring;
    private final List<Sensitivities.Variable> variables;
    private final Map<Double, Integer> lanes = new LinkedHashMap<>();
    /** By source wave, and then by sink wave. */
    private final Map<Integer, Map<Integer, PathField>> paths = new LinkedHashMap<>();

    private final List<SampledFields> cuts = new ArrayList<>();
    private double[] wavelengths = {};
    private @Nullable Plan plan;
    private @Nullable Workspace workspace;
    /** The input whose fields are in the solver. */
    private int launched = -1;

    private Circuit state;

    public SampledFields(Circuit circuit, List<Sensitivities.Variable> variables) {
        this.circuit = circuit;
        this.wiring = circuit.wiring();
        this.variables = variables;
        this.state = circuit;
    }

    public List<Sensitivities.Variable> variables() {
        return variables;
    }

    /** The circuit that was last solved. */
    public Circuit state() {
        return state;
    }

    /** Whether a part's phase changes the power along some path: it lies on a loop, or other light goes past it. */
    public boolean interferes(int part) {
        SignalFlow flow = plan().flow;
        SignalFlow without = flow.without(List.of(part));
        for (Map.Entry<Integer, Map<Integer, PathField>> input : paths.entrySet()) {
            int[] source = {input.getKey()};
            for (int out : input.getValue().keySet()) {
                int[] sink = {out};
                int[] own = wiring.terminalsOf(part)
                        .filter(flow.between(source, sink)::get)
                        .toArray();
                boolean loops = IntStream.of(own)
                        .anyMatch(wave ->
                                flow.downstream(flow.next(wave).toArray()).get(wave));
                if (loops || (own.length > 0 && !without.between(source, sink).isEmpty())) {
                    return true;
                }
            }
        }
        return cuts.stream().anyMatch(cut -> cut.interferes(part));
    }

    /** The circuit before any variable has changed. */
    public Circuit circuit() {
        return circuit;
    }

    /** Between two ports. */
    public PathField path(int in, int out) {
        return path(WavePair.between(wiring, in, out));
    }

    public PathField path(WavePair waves) {
        Map<Integer, PathField> outputs = paths.computeIfAbsent(waves.source(), wave -> new LinkedHashMap<>());
        if (plan != null && !outputs.containsKey(waves.sink())) {
            throw new IllegalStateException("every path must be requested before the first solve");
        }
        return outputs.computeIfAbsent(waves.sink(), wave -> new PathField());
    }

    /** The lane of a wavelength. More may be requested between solves. */
    public int lane(double wavelength) {
        return lanes.computeIfAbsent(wiring.range().clamp(wavelength), unused -> lanes.size());
    }

    /** By lane. Nobody may change the array. */
    public double[] wavelengths() {
        if (wavelengths.length < lanes.size()) {
            wavelengths =
                    lanes.keySet().stream().mapToDouble(Double::doubleValue).toArray();
        }
        return wavelengths;
    }

    /** The fields of this circuit as {@link Circuit#between} has cut it, which are solved along with these. */
    public SampledFields within(Circuit cut) {
        cuts.add(new SampledFields(cut, variables));
        return cuts.get(cuts.size() - 1);
    }

    /** Overwrites every path's field with that in this state of the circuit, and clears its weights. */
    public void solve(Circuit next) {
        state = next;
        if (!paths.isEmpty()) {
            factor(new Scattering(state), wavelengths());
        }
        paths.forEach((in, outputs) -> {
            Solver solver = launch(in).solver();
            outputs.forEach((out, path) -> path.field = solver.field(out).copy());
        });
        cuts.forEach(cut -> cut.solve(state));
    }

    /** Adds the gradient by the variables that follows from the paths' weights. Each input takes one adjoint solve. */
    public void addGradient(double[] gradient) {
        List<Map.Entry<Integer, Map<Integer, PathField>>> inputs = new ArrayList<>(paths.entrySet());
        // The last input is still in the solver.
        Collections.reverse(inputs);
        for (Map.Entry<Integer, Map<Integer, PathField>> input : inputs) {
            Map<Integer, Lanes> weights = new HashMap<>();
            input.getValue().forEach((out, path) -> weights.put(out, path.weight));
            Sensitivities adjoint = launch(input.getKey()).adjoint();
            adjoint.observe(weights);
            adjoint.addGradient(gradient);
        }
        cuts.forEach(cut -> cut.addGradient(gradient));
    }

    /** One path's derivatives, {@code [real or imaginary][lane][variable]}, by one adjoint solve. */
    public double[][][] derivatives(int in, int out) {
        Workspace ready = launch(SignalFlow.launchedBy(wiring, in));
        ready.adjoint().observe(SignalFlow.arrivingAt(wiring, out));
        double[][][] derivatives = new double[2][ready.solver().lanes()][variables.size()];
        for (int variable = 0; variable < variables.size(); variable++) {
            double[][] byLane = ready.adjoint().byVariable(variable);
            for (int lane = 0; lane < byLane[0].length; lane++) {
                derivatives[0][lane][variable] = byLane[0][lane];
                derivatives[1][lane][variable] = byLane[1][lane];
            }
        }
        return derivatives;
    }

    /** Works on the wavelengths with these indices, one in each lane. The fields take weights and give derivatives. */
    @FunctionalInterface
    public interface BlockTask {
        double[] run(SampledFields fields, int first, int count);
    }

    /** Runs a task on blocks of a long sweep, on all threads. It keeps so many complex numbers for each path and lane. */
    public void sweep(double[] wavelengths, long numbers, BlockTask task, Parallel.Emitter<double[]> sink) {
        wiring.requireKnownAt(wavelengths);
        Scattering scattering = new Scattering(circuit);
        long pathCount = paths.values().stream().mapToLong(Map::size).sum();
        int size = Solver.lanesFor(plan(), wavelengths.length, pathCount * (1 + numbers));
        BiFunction<SampledFields, Integer, double[]> work = (own, block) -> {
            own.factor(scattering, Lanes.block(wavelengths, block * size, size));
            return task.run(own, block * size, Math.min(size, wavelengths.length - block * size));
        };
        Parallel.stream((wavelengths.length + size - 1) / size, this::copy, work, sink);
    }

    private SampledFields copy() {
        SampledFields copy = new SampledFields(circuit, variables);
        paths.forEach((in, outputs) -> outputs.keySet().forEach(out -> copy.path(new WavePair(in, out))));
        copy.plan = plan;
        return copy;
    }

    private void factor(Scattering scattering, double[] wavelengths) {
        if (workspace == null || workspace.solver().lanes() != wavelengths.length) {
            Solver solver = new Solver(plan(), wavelengths.length);
            workspace = new Workspace(solver, new Sensitivities(solver, variables));
        }
        workspace.solver().factor(scattering, wavelengths, 0);
        launched = -1;
        paths.values()
                .forEach(outputs -> outputs.values().forEach(path -> path.weight = new Lanes(wavelengths.length)));
    }

    private Workspace launch(int in) {
        Workspace ready = Objects.requireNonNull(workspace);
        if (in != launched) {
            ready.adjoint().launch(in);
            launched = in;
        }
        return ready;
    }

    /** Made once, with every passage open that a variable could open. */
    Plan plan() {
        if (plan == null) {
            BitSet varied = new BitSet();
            variables.forEach(variable -> varied.set(variable.part()));
            IntPredicate open =
                    part -> varied.get(part) || wiring.part(part).model().isDispersive();
            SignalFlow flow = SignalFlow.openingToo(circuit, open);
            Stream<Integer> outputs = paths.values().stream().flatMap(each -> each.keySet().stream());
            int[] sources = paths.keySet().stream().mapToInt(wave -> wave).toArray();
            plan = Plan.between(flow, sources, outputs.mapToInt(wave -> wave).toArray());
        }
        return plan;
    }
}

package org.meshc.runtime.circuit.fit;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.math.Decibels;

/**
 * The field along some paths of a circuit at some wavelengths, and the way back from a function of those fields to its
 * gradient. Paths and wavelengths are asked for first; then it is solved again and again, by one thread.
 */
final class SampledFields {
    /** One path's field in each lane, and a function's derivative by it: {@code df = Re(weight × d field)}. */
    static final class Path {
        double[] real = {};
        double[] imaginary = {};
        double[] weightReal = {};
        double[] weightImaginary = {};

        double power(int lane) {
            return real[lane] * real[lane] + imaginary[lane] * imaginary[lane] + Decibels.toRatio(-BandScan.DARK_DB);
        }

        /** Adds the derivative of {@code byLevel × ln |field| + byPhase × arg field}. */
        void addWeight(int lane, double byLevel, double byPhase) {
            weightReal[lane] += (byLevel * real[lane] - byPhase * imaginary[lane]) / power(lane);
            weightImaginary[lane] -= (byLevel * imaginary[lane] + byPhase * real[lane]) / power(lane);
        }
    }

    /** The paths from one port. */
    private record Launch(int source, int[] sinks, List<Path> paths) {}

    private final Circuit circuit;
    private final List<Sensitivities.Variable> variables;
    private final Map<Double, Integer> lanes = new LinkedHashMap<>();
    private final Map<Integer, Map<Integer, Path>> paths = new LinkedHashMap<>();

    private double[] wavelengths = {};
    private List<Launch> launches = List.of();
    private @Nullable Plan plan;
    private @Nullable Solver solver;
    private @Nullable Sensitivities sensitivities;

    SampledFields(Circuit circuit, List<Sensitivities.Variable> variables) {
        this.circuit = circuit;
        this.variables = variables;
    }

    Path path(int in, int out) {
        return paths.computeIfAbsent(in, port -> new LinkedHashMap<>()).computeIfAbsent(out, port -> new Path());
    }

    /** More may be asked for between solves. */
    int lane(double wavelength) {
        return lanes.computeIfAbsent(circuit.wiring().range().clamp(wavelength), unused -> lanes.size());
    }

    /** Overwrites every path's field, and clears its weights. */
    void solve(Circuit state) {
        if (paths.isEmpty()) {
            return;
        }
        if (lanes.size() != wavelengths.length) {
            prepare();
        }
        Solver ready = Objects.requireNonNull(solver);
        ready.factor(new Scattering(state), wavelengths, 0);
        for (Launch launch : launches) {
            Objects.requireNonNull(sensitivities).launch(launch.source());
            for (int index = 0; index < launch.sinks().length; index++) {
                Path path = launch.paths().get(index);
                path.real = ready.real(launch.sinks()[index]).clone();
                path.imaginary = ready.imaginary(launch.sinks()[index]).clone();
                path.weightReal = new double[wavelengths.length];
                path.weightImaginary = new double[wavelengths.length];
            }
        }
    }

    /** Adds the gradient by the variables that follows from the paths' weights. The last launch is still in the solver. */
    void addGradient(double[] gradient) {
        for (int index = launches.size() - 1; index >= 0; index--) {
            Launch launch = launches.get(index);
            Sensitivities adjoint = Objects.requireNonNull(sensitivities);
            if (index < launches.size() - 1) {
                adjoint.launch(launch.source());
            }
            adjoint.observe(
                    launch.sinks(),
                    launch.paths().stream().map(path -> path.weightReal).toArray(double[][]::new),
                    launch.paths().stream().map(path -> path.weightImaginary).toArray(double[][]::new));
            adjoint.addGradient(gradient);
        }
    }

    private void prepare() {
        Wiring wiring = circuit.wiring();
        wavelengths = wavelengths();
        if (plan == null) {
            launches = paths.entrySet().stream()
                    .map(from -> new Launch(
                            SignalFlow.launchedBy(wiring, from.getKey()),
                            from.getValue().keySet().stream()
                                    .mapToInt(port -> SignalFlow.arrivingAt(wiring, port))
                                    .toArray(),
                            List.copyOf(from.getValue().values())))
                    .toList();
            Set<Integer> changing =
                    variables.stream().map(Sensitivities.Variable::part).collect(Collectors.toSet());
            SignalFlow flow = SignalFlow.openingToo(
                    circuit,
                    part -> changing.contains(part) || wiring.part(part).model().isDispersive());
            int[] sources = launches.stream().mapToInt(Launch::source).toArray();
            int[] sinks = launches.stream()
                    .flatMapToInt(launch -> Arrays.stream(launch.sinks()))
                    .toArray();
            plan = new Plan(flow, sources, flow.between(sources, sinks).stream().toArray());
        }
        solver = new Solver(plan, wavelengths.length);
        sensitivities = new Sensitivities(solver, variables);
    }

    double[] wavelengths() {
        return lanes.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    }
}

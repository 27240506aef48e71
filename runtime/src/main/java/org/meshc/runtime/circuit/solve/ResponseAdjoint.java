package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Laser;

/**
 * Takes the derivatives of a cost by the watts of a {@link Response} back to the free cells and the encoders, by the adjoint
 * method. The rows are summed up at the cut, so the circuit itself is solved once for each arm however many they are.
 * One thread uses it.
 */
public final class ResponseAdjoint {
    /** The derivatives by the real and by the imaginary part of each input, {@code [encoder][row]}. */
    public record ByInput(double[][] real, double[][] imaginary) {}

    private final Reduction reduction;
    private final double[] wavelengths;
    private final int lanes;
    private final Solver solver;
    private final Sensitivities sensitivities;

    /** Serves every response of the same {@link Reduction} as this one. */
    public ResponseAdjoint(Response any, List<Sensitivities.Variable> variables) {
        reduction = any.reduction;
        wavelengths = reduction.lineWavelengths();
        Plan plan = reduction.planForDerivatives();
        lanes = Solver.lanesFor(plan, wavelengths.length, plan.size());
        solver = new Solver(plan, lanes);
        sensitivities = new Sensitivities(solver, variables);
    }

    /**
     * Adds the derivatives by the variables to the gradient, and gives those by the inputs.
     *
     * @param real the inputs, as {@link Response#watts} takes them
     * @param byWatts {@code [channel][row]}
     */
    public ByInput pullBack(
            Circuit circuit,
            Response response,
            double[][] real,
            double @Nullable [][] imaginary,
            double[][] byWatts,
            double[] gradient) {
        int rows = byWatts[0].length;
        ByInput byInput = new ByInput(new double[real.length][rows], new double[real.length][rows]);
        double[][][] byResponse =
                new double[wavelengths.length][reduction.passages.size() + 1][2 * reduction.sinks.length];
        for (int line = 0; line < wavelengths.length; line++) {
            int step = response.lines.get(line).lanesFor(rows);
            for (int first = 0; first < rows; first += step) {
                ReducedRows block =
                        response.lines.get(line).solve(real, imaginary, first, Math.min(step, rows - first));
                Lanes[] weights = byField(line, block, byWatts, first);
                Lanes[] byFactor = block.pullBack(weights, byResponse[line]);
                response.lines.get(line).pullBack(real, imaginary, first, byFactor, byInput);
            }
        }
        Scattering scattering = new Scattering(circuit);
        for (int first = 0; first < wavelengths.length; first += lanes) {
            solver.factor(scattering, wavelengths, first);
            int end = Math.min(first + lanes, wavelengths.length);
            addGradient(Arrays.copyOfRange(byResponse, first, end), first, gradient);
        }
        return byInput;
    }

    /** A power changes by twice the real part of its field's conjugate times the field's change. */
    private Lanes[] byField(int line, ReducedRows block, double[][] byWatts, int first) {
        Lanes[] weights = new Lanes[reduction.unitWatts[line].length];
        for (int detector = 0; detector < weights.length; detector++) {
            Lanes field = block.field(detector);
            double[] byPower = byWatts[reduction.firstChannels[line] + detector];
            double unit = 2 * reduction.unitWatts[line][detector];
            for (int lane = 0; lane < field.real.length; lane++) {
                field.real[lane] *= unit * byPower[first + lane];
                field.imaginary[lane] *= -unit * byPower[first + lane];
            }
            weights[detector] = field;
        }
        return weights;
    }

    /** For a block of lines, with the weights {@code [lane][source][sink]}. */
    private void addGradient(double[][][] weights, int first, double[] gradient) {
        int count = reduction.passages.size();
        for (int passage = 0; passage < count; passage++) {
            addGradient(reduction.passages.get(passage).leaving(), passage, weights, lane -> true, gradient);
        }
        List<Laser> lasers = reduction.layout.lasers().subList(first, first + weights.length);
        for (int port : lasers.stream().mapToInt(Laser::port).distinct().toArray()) {
            int wave = SignalFlow.launchedBy(reduction.layout.wiring(), port);
            addGradient(wave, count, weights, lane -> lasers.get(lane).port() == port, gradient);
        }
    }

    private void addGradient(int wave, int source, double[][][] weights, IntPredicate lit, double[] gradient) {
        Map<Integer, Lanes> byWave = new HashMap<>();
        for (int sink = 0; sink < reduction.sinks.length; sink++) {
            Lanes weight = byWave.computeIfAbsent(reduction.sinks[sink], unused -> new Lanes(lanes));
            for (int lane = 0; lane < weights.length; lane++) {
                if (lit.test(lane)) {
                    weight.real[lane] += weights[lane][source][2 * sink];
                    weight.imaginary[lane] += weights[lane][source][2 * sink + 1];
                }
            }
        }
        sensitivities.launch(wave);
        sensitivities.observe(byWave);
        sensitivities.addGradient(gradient);
    }
}

package org.meshc.runtime.circuit.fit;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Collectors;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.Sensitivities;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/** How the transfer between some ports changes with a circuit's free values, where they stand, by the adjoint method. */
public final class Derivatives {
    private final Tunable tunable;
    private final double[] angles;
    private final int[] sources;
    private final int[] sinks;
    private final Plan plan;
    private final Scattering scattering;

    private record Workspace(Solver solver, Sensitivities adjoint, int lanes) {}

    /** Works on a block that is already factorised: so many wavelengths, from the first on. */
    @FunctionalInterface
    private interface BlockTask {
        double[] run(Workspace workspace, int first, int count);
    }

    public Derivatives(Tunable tunable, int[] inputs, int[] outputs) {
        Wiring wiring = tunable.circuit().wiring();
        this.tunable = tunable;
        angles = tunable.standing();
        sources = Arrays.stream(inputs)
                .map(port -> SignalFlow.launchedBy(wiring, port))
                .toArray();
        sinks = Arrays.stream(outputs)
                .map(port -> SignalFlow.arrivingAt(wiring, port))
                .toArray();
        Set<Integer> changing =
                tunable.variables().stream().map(Sensitivities.Variable::part).collect(Collectors.toSet());
        SignalFlow flow = SignalFlow.openingToo(
                tunable.circuit(),
                part -> changing.contains(part) || wiring.part(part).model().isDispersive());
        plan = new Plan(flow, sources, flow.between(sources, sinks).stream().toArray());
        scattering = new Scattering(tunable.circuit());
    }

    /** Hands over real, imaginary pairs {@code [wavelength, out, in, value]}, in order. Each path takes one adjoint solve. */
    public void jacobian(double[] wavelengths, Parallel.Emitter<double[]> sink) {
        int each = sinks.length * sources.length * angles.length;
        sweep(
                wavelengths,
                each,
                (workspace, first, count) -> {
                    double[] block = new double[2 * count * each];
                    for (int in = 0; in < sources.length; in++) {
                        workspace.adjoint.launch(sources[in]);
                        for (int out = 0; out < sinks.length; out++) {
                            workspace.adjoint.observe(sinks[out]);
                            store(workspace.adjoint, count, block, 2 * (out * sources.length + in) * angles.length);
                        }
                    }
                    return block;
                },
                sink);
    }

    private void store(Sensitivities adjoint, int count, double[] block, int offset) {
        int variables = tunable.variables().size();
        double[][][] slopes = new double[2][count][variables];
        for (int variable = 0; variable < variables; variable++) {
            double[][] lanes = adjoint.byVariable(variable);
            for (int lane = 0; lane < count; lane++) {
                slopes[0][lane][variable] = lanes[0][lane];
                slopes[1][lane][variable] = lanes[1][lane];
            }
        }
        for (int part = 0; part < 2; part++) {
            for (int lane = 0; lane < count; lane++) {
                double[] byValue = tunable.pullBack(angles, slopes[part][lane]);
                for (int value = 0; value < byValue.length; value++) {
                    block[lane * (block.length / count) + offset + 2 * value + part] = byValue[value];
                }
            }
        }
    }

    /**
     * The gradient of a real function of the transfer. Each input takes one adjoint solve.
     *
     * @param real the function's derivatives by the real parts of {@code [wavelength, out, in]}
     * @param imaginary those by the imaginary parts
     */
    public double[] gradient(double[] wavelengths, double[] real, double[] imaginary) {
        double[] sum = new double[tunable.variables().size()];
        sweep(
                wavelengths,
                sinks.length,
                (workspace, first, count) -> {
                    double[] share = new double[sum.length];
                    double[][][] weights = new double[2][sinks.length][workspace.lanes];
                    for (int in = 0; in < sources.length; in++) {
                        for (int out = 0; out < sinks.length; out++) {
                            for (int lane = 0; lane < count; lane++) {
                                int at = ((first + lane) * sinks.length + out) * sources.length + in;
                                weights[0][out][lane] = real[at];
                                weights[1][out][lane] = -imaginary[at];
                            }
                        }
                        workspace.adjoint.launch(sources[in]);
                        workspace.adjoint.observe(sinks, weights[0], weights[1]);
                        workspace.adjoint.addGradient(share);
                    }
                    return share;
                },
                share -> Vectors.addScaled(sum, 1, share));
        return tunable.pullBack(angles, sum);
    }

    private void sweep(double[] wavelengths, long furtherNumbers, BlockTask task, Parallel.Emitter<double[]> sink) {
        tunable.circuit().wiring().requireKnownAt(wavelengths);
        int lanes = Solver.lanesFor(plan, wavelengths.length, furtherNumbers);
        Parallel.stream(
                (wavelengths.length + lanes - 1) / lanes,
                () -> {
                    Solver solver = new Solver(plan, lanes);
                    return new Workspace(solver, new Sensitivities(solver, tunable.variables()), lanes);
                },
                (workspace, block) -> {
                    workspace.solver.factor(scattering, wavelengths, block * lanes);
                    return task.run(workspace, block * lanes, Math.min(lanes, wavelengths.length - block * lanes));
                },
                sink);
    }
}

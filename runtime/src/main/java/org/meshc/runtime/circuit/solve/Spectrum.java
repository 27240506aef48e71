package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/** Power, phase and group delay along chosen paths through a circuit, without the fibre coupling loss. */
public final class Spectrum {
    /** From one port to another. */
    public record PortPair(int in, int out) {}

    /**
     * One path at one wavelength. Where no light arrives, the power is minus infinity and the rest is NaN.
     *
     * @param groupDelay seconds
     */
    public record Sample(double powerDb, double phase, double groupDelay) {}

    /**
     * A run of consecutive wavelengths, with {@code samples[wavelength - first][path]}.
     *
     * @param logDeterminants of {@code I − A}, by the same index, or NaN; only valid while the block is converted
     */
    public record Block(int first, Sample[][] samples, IntFunction<Complex_F64> logDeterminants) {}

    /** The room that a sample takes, with its text, in complex numbers. */
    private static final long NUMBERS_PER_SAMPLE = 16;

    private final Wiring wiring;
    private final List<PortPair> paths;
    private final int[] inputs;
    private final Network network;
    private final Scattering scattering;

    public Spectrum(Circuit circuit, List<PortPair> paths) {
        this.wiring = circuit.wiring();
        this.paths = List.copyOf(paths);
        this.inputs = paths.stream()
                .mapToInt(path -> SignalFlow.launchedBy(wiring, path.in()))
                .distinct()
                .toArray();
        int[] outputs = paths.stream()
                .mapToInt(path -> SignalFlow.arrivingAt(wiring, path.out()))
                .distinct()
                .toArray();
        this.network = Network.forSlopes(SignalFlow.swept(circuit), inputs, outputs);
        this.scattering = new Scattering(circuit);
    }

    /** Solves and converts blocks on all threads, and hands over the results in order. */
    public <T> void sweep(double[] wavelengths, Function<Block, T> convert, Parallel.Emitter<T> sink) {
        Sweep sweep = network.sweep(scattering, wavelengths, NUMBERS_PER_SAMPLE * paths.size());
        Parallel.stream(
                sweep.blocks(),
                sweep.solutions(),
                (solution, index) -> convert.apply(solve(sweep, solution, index)),
                sink);
    }

    private Block solve(Sweep sweep, Solution solution, int block) {
        Sample[][] samples = new Sample[sweep.tune(solution, block)][paths.size()];
        for (int input : inputs) {
            int[] chosen = IntStream.range(0, paths.size())
                    .filter(path ->
                            SignalFlow.launchedBy(wiring, paths.get(path).in()) == input)
                    .toArray();
            solution.launch(input);
            Lanes[] fields = arriving(solution, chosen);
            solution.differentiate();
            Lanes[] slopes = arriving(solution, chosen);
            for (int index = 0; index < chosen.length; index++) {
                for (int lane = 0; lane < samples.length; lane++) {
                    samples[lane][chosen[index]] = sample(fields[index], slopes[index], lane);
                }
            }
        }
        return new Block(block * sweep.lanes(), samples, solution::logDeterminant);
    }

    private Lanes[] arriving(Solution solution, int[] chosen) {
        return Arrays.stream(chosen)
                .mapToObj(path -> solution.field(
                                SignalFlow.arrivingAt(wiring, paths.get(path).out()))
                        .copy())
                .toArray(Lanes[]::new);
    }

    private static Sample sample(Lanes field, Lanes slope, int lane) {
        double real = field.real[lane];
        double imaginary = field.imaginary[lane];
        double power = real * real + imaginary * imaginary;
        return new Sample(
                Decibels.ofRatio(power),
                power == 0 ? Double.NaN : Math.atan2(imaginary, real),
                (real * slope.imaginary[lane] - imaginary * slope.real[lane]) / power);
    }
}

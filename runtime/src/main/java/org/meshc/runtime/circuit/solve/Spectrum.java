package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.task.Parallel;

/** Power, phase and group delay along chosen paths through a circuit, without the fibre coupling loss. */
public final class Spectrum implements SweptResponse {
    /** Stands in for the loss where no light arrives, so that differences stay finite. */
    public static final double DARK_DB = 300;

    /** From one port to another. */
    public record PortPair(int in, int out) {}

    /**
     * One path at one wavelength. Where no light arrives, the power is minus infinity and the rest is NaN.
     *
     * @param groupDelay seconds
     * @param levelSlope the derivative of {@code ln |field|} by the angular frequency
     */
    public record Sample(double powerDb, double phase, double groupDelay, double levelSlope) {
        /** From a field and its derivative by the angular frequency. */
        public static Sample of(double real, double imaginary, double realSlope, double imaginarySlope) {
            double power = real * real + imaginary * imaginary;
            return new Sample(
                    Decibels.ofRatio(power),
                    power == 0 ? Double.NaN : Math.atan2(imaginary, real),
                    (real * imaginarySlope - imaginary * realSlope) / power,
                    (real * realSlope + imaginary * imaginarySlope) / power);
        }

        public Complex_F64 field() {
            double size = Decibels.amplitudeAfter(-powerDb);
            return size == 0 ? new Complex_F64() : new Complex_F64(size * Math.cos(phase), size * Math.sin(phase));
        }
        /** At most {@link #DARK_DB}. */
        public double lossDb() {
            return Math.min(DARK_DB, -powerDb);
        }
    }

    /**
     * A run of consecutive wavelengths, with {@code samples[wavelength - first][path]}.
     *
     * @param logDeterminants of {@code I − A}, by the same index, or NaN; only valid while the block is converted
     */
    public record Block(int first, Sample[][] samples, IntFunction<Complex_F64> logDeterminants) {}

    /** The room that a sample takes, with its text, in complex numbers. */
    private static final long NUMBERS_PER_SAMPLE = 16;

    // The two waves of each path.
    private final int[] sources;
    private final int[] sinks;

    private final Network network;
    private final Scattering scattering;

    public Spectrum(Circuit circuit, List<PortPair> paths) {
        this(
                circuit,
                paths.stream()
                        .map(path -> WavePair.between(circuit.wiring(), path.in, path.out))
                        .toArray(WavePair[]::new));
    }

    public Spectrum(Circuit circuit, WavePair[] paths) {
        this.sources = Arrays.stream(paths).mapToInt(WavePair::source).toArray();
        this.sinks = Arrays.stream(paths).mapToInt(WavePair::sink).toArray();
        this.network = new Network(SignalFlow.swept(circuit), distinct(sources), distinct(sinks), true);
        this.scattering = new Scattering(circuit);
    }

    private static int[] distinct(int[] waves) {
        return Arrays.stream(waves).distinct().toArray();
    }

    /** Works on all threads. */
    @Override
    public <T> void sweep(double[] wavelengths, Function<Block, T> convert, Parallel.Emitter<T> sink) {
        Sweep sweep = network.sweep(scattering, wavelengths, NUMBERS_PER_SAMPLE * sinks.length);
        BiFunction<Solution, Integer, T> work = (solution, index) -> convert.apply(solve(sweep, solution, index));
        Parallel.stream(sweep.blocks(), sweep.solutions(), work, sink);
    }

    private Block solve(Sweep sweep, Solution solution, int block) {
        Sample[][] samples = new Sample[sweep.factor(solution, block)][sinks.length];
        for (int source : network.sources) {
            solution.launch(source);
            Map<Integer, Lanes> fields = new HashMap<>();
            for (int path = 0; path < sinks.length; path++) {
                if (sources[path] == source) {
                    fields.put(path, solution.field(sinks[path]).copy());
                }
            }
            solution.differentiate();
            fields.forEach((path, field) -> {
                Lanes derivative = solution.field(sinks[path]);
                for (int lane = 0; lane < samples.length; lane++) {
                    samples[lane][path] = Sample.of(
                            field.real[lane], field.imaginary[lane], derivative.real[lane], derivative.imaginary[lane]);
                }
            });
        }
        return new Block(block * sweep.lanes(), samples, solution::logDeterminant);
    }
}

package org.meshc.runtime.circuit.solve;

import java.io.IOException;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.task.Parallel;

/** The scattering matrix {@code S[out, in]} between a circuit's ports, without the fibre coupling loss. */
public final class Transfer {
    /** Takes the matrices of consecutive wavelengths. */
    @FunctionalInterface
    public interface Sink {
        /** The first {@code length} values are real, imaginary pairs, {@code [wavelength, out, in]}, valid in this call. */
        void accept(double[] values, int length) throws IOException;
    }

    private static final int BLOCK_VALUES = 1 << 17;

    private final Network network;
    private final Scattering scattering;
    private final MatrixLayout layout;

    /** Between all ports. */
    public Transfer(Circuit circuit) {
        this(circuit, allPorts(circuit), allPorts(circuit));
    }

    public Transfer(Circuit circuit, int[] inputs, int[] outputs) {
        this(
                circuit,
                flow -> Arrays.equals(inputs, outputs) && isReciprocal(circuit)
                        ? MatrixLayout.symmetric(flow, inputs)
                        : MatrixLayout.whole(launched(circuit, inputs), arriving(circuit, outputs), false));
    }

    /** From any waves to any others. */
    public static Transfer betweenWaves(Circuit circuit, int[] sources, int[] sinks) {
        return new Transfer(circuit, flow -> MatrixLayout.whole(sources, sinks, false));
    }

    /** From ports to any waves, stored as {@code [in, out]}. */
    static Transfer byInput(Circuit circuit, int[] inputs, int[] waves) {
        return new Transfer(circuit, flow -> MatrixLayout.whole(launched(circuit, inputs), waves, true));
    }

    private Transfer(Circuit circuit, Function<SignalFlow, MatrixLayout> layouts) {
        SignalFlow flow = SignalFlow.swept(circuit);
        layout = layouts.apply(flow);
        network = new Network(flow, layout.sources, layout.sinks, false);
        scattering = new Scattering(circuit);
    }

    private static int[] launched(Circuit circuit, int[] ports) {
        return SignalFlow.launchedBy(circuit.wiring(), IntStream.of(ports));
    }

    private static int[] arriving(Circuit circuit, int[] ports) {
        return SignalFlow.arrivingAt(circuit.wiring(), IntStream.of(ports));
    }

    private static int[] allPorts(Circuit circuit) {
        return IntStream.range(0, circuit.wiring().ports()).toArray();
    }

    private static boolean isReciprocal(Circuit circuit) {
        return circuit.wiring().parts().stream().allMatch(part -> part.model().isReciprocal());
    }

    /** The matrix at one wavelength: the real part of {@code S[out, in]} is at {@code 2 (out × inputs + in)}. */
    public double[] at(double wavelength) {
        return new Buffer(network.sweep(scattering, new double[] {wavelength}, layout.size / 2)).solve(0).values;
    }

    /** Solves on all threads and hands over the matrices in order. Memory does not grow with the sweep. */
    public void sweep(double[] wavelengths, Sink sink) {
        network.echoesToTransform(scattering, wavelengths)
                .ifPresentOrElse(echoes -> transform(echoes, wavelengths, sink), () -> solve(wavelengths, sink));
    }

    private void transform(ImpulseResponse echoes, double[] wavelengths, Sink sink) {
        record Matrices(double[] values, int count) {}
        EchoSpectrum spectrum = echoes.spectrum();
        int each = Math.max(1, Math.min(wavelengths.length, BLOCK_VALUES / layout.size));
        BiFunction<double[], Integer, Matrices> read = (values, block) -> {
            int count = Math.min(each, wavelengths.length - block * each);
            double[] pairs = new double[2 * layout.sources.length * layout.sinks.length];
            for (int index = 0; index < count; index++) {
                spectrum.at(echoes.phase(wavelengths[block * each + index]), pairs);
                layout.store(pairs, values, index * layout.size);
            }
            return new Matrices(values, count);
        };
        Parallel.stream(
                (wavelengths.length + each - 1) / each,
                () -> new double[each * layout.size],
                read,
                block -> sink.accept(block.values(), block.count() * layout.size));
    }

    void solve(double[] wavelengths, Sink sink) {
        Sweep sweep = network.sweep(scattering, wavelengths, layout.size / 2);
        Parallel.stream(
                sweep.blocks(), () -> new Buffer(sweep), Buffer::solve, own -> sink.accept(own.values, own.length));
    }

    /** One thread's solution, and the matrices of its last block. */
    private final class Buffer {
        private final Sweep sweep;
        private final Solution solution;
        private final double[] values;
        private int length;

        Buffer(Sweep sweep) {
            this.sweep = sweep;
            this.solution = sweep.solutions().get();
            this.values = new double[sweep.lanes() * layout.size];
        }

        Buffer solve(int block) {
            length = sweep.factor(solution, block) * layout.size;
            for (int source = 0; source < layout.sources.length; source++) {
                solution.launch(layout.sources[source]);
                for (int sink = 0; sink < layout.sinks.length; sink++) {
                    layout.store(source, sink, solution.field(layout.sinks[sink]), values);
                }
            }
            return this;
        }
    }
}

package org.meshc.runtime.circuit.solve;

import java.io.IOException;
import java.util.Arrays;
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
    private final int[] launched;
    private final int[] arriving;
    private final boolean symmetric;

    /** Between all ports. */
    public Transfer(Circuit circuit) {
        this(
                circuit,
                IntStream.range(0, circuit.wiring().ports()).toArray(),
                IntStream.range(0, circuit.wiring().ports()).toArray());
    }

    public Transfer(Circuit circuit, int[] inputs, int[] outputs) {
        launched = Arrays.stream(inputs)
                .map(port -> SignalFlow.launchedBy(circuit.wiring(), port))
                .toArray();
        arriving = Arrays.stream(outputs)
                .map(port -> SignalFlow.arrivingAt(circuit.wiring(), port))
                .toArray();
        network = Network.between(SignalFlow.swept(circuit), launched, arriving);
        scattering = new Scattering(circuit);
        symmetric = Arrays.equals(inputs, outputs)
                && circuit.wiring().parts().stream()
                        .allMatch(part -> part.model().isReciprocal());
    }

    /** The matrix at one wavelength: the real part of {@code S[out, in]} is at {@code 2 (out × inputs + in)}. */
    public double[] at(double wavelength) {
        return new Block(sweepOver(wavelength)).solve(0).values;
    }

    /** Solves on all threads and hands over the matrices in order. Memory does not grow with the sweep. */
    public void sweep(double[] wavelengths, Sink sink) {
        network.echoesToTransform(scattering, wavelengths)
                .ifPresentOrElse(echoes -> transform(echoes, wavelengths, sink), () -> solve(wavelengths, sink));
    }

    private void transform(ImpulseResponse echoes, double[] wavelengths, Sink sink) {
        record Matrices(double[] values, double[] scratch, int count) {}
        EchoSpectrum spectrum = echoes.spectrum();
        int size = 2 * launched.length * arriving.length;
        int each = Math.max(1, Math.min(wavelengths.length, BLOCK_VALUES / size));
        Parallel.stream(
                (wavelengths.length + each - 1) / each,
                () -> new Matrices(new double[each * size], new double[size], 0),
                (own, block) -> {
                    int count = Math.min(each, wavelengths.length - block * each);
                    for (int index = 0; index < count; index++) {
                        spectrum.at(
                                echoes.phase(wavelengths[block * each + index]),
                                own.scratch(),
                                own.values(),
                                index * size);
                    }
                    return new Matrices(own.values(), own.scratch(), count);
                },
                block -> sink.accept(block.values(), block.count() * size));
    }

    private void solve(double[] wavelengths, Sink sink) {
        Sweep sweep = sweepOver(wavelengths);
        Parallel.stream(
                sweep.blocks(), () -> new Block(sweep), Block::solve, block -> sink.accept(block.values, block.length));
    }

    private Sweep sweepOver(double... wavelengths) {
        return network.sweep(scattering, wavelengths, (long) launched.length * arriving.length);
    }

    private final class Block {
        private final Sweep sweep;
        private final Solution solution;
        private final double[] values;
        private int length;

        Block(Sweep sweep) {
            this.sweep = sweep;
            this.solution = sweep.solutions().get();
            this.values = new double[2 * sweep.lanes() * launched.length * arriving.length];
        }

        Block solve(int index) {
            int stride = 2 * launched.length * arriving.length;
            length = sweep.tune(solution, index) * stride;
            for (int in = 0; in < launched.length; in++) {
                solution.launch(launched[in]);
                // Rows lie together in memory, and in a symmetric matrix this column is also a row.
                for (int out = 0; out < arriving.length; out++) {
                    store(
                            solution.field(arriving[out]),
                            2 * (symmetric ? in * launched.length + out : out * launched.length + in),
                            stride);
                }
            }
            return this;
        }

        private void store(Lanes field, int offset, int stride) {
            for (int lane = 0; lane < field.real.length; lane++) {
                values[offset + lane * stride] = field.real[lane];
                values[offset + lane * stride + 1] = field.imaginary[lane];
            }
        }
    }
}

package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * Which elements of a transfer matrix are solved for, and where they are stored. The others are zero, or equal to their
 * transposed elements. Offsets count the numbers of real, imaginary pairs. Immutable.
 */
final class MatrixLayout {
    /** The waves to launch, and those to read. */
    final int[] sources;

    final int[] sinks;

    /** How many numbers the whole matrix takes. */
    final int size;

    private final int[] sourceOffsets;
    private final int[] sinkOffsets;

    /** By source and by sink, their parts in the offset of the transposed element. Empty unless the matrix is symmetric. */
    private final int[] mirroredSources;

    private final int[] mirroredSinks;

    private MatrixLayout(int[] inputs, int[] outputs, int[] columns, int[] rows, boolean byInput, boolean symmetric) {
        sources = IntStream.of(columns).map(column -> inputs[column]).toArray();
        sinks = IntStream.of(rows).map(row -> outputs[row]).toArray();
        size = 2 * inputs.length * outputs.length;
        sourceOffsets = times(columns, byInput ? 2 * outputs.length : 2);
        sinkOffsets = times(rows, byInput ? 2 : 2 * inputs.length);
        mirroredSources = symmetric ? times(columns, 2) : new int[0];
        mirroredSinks = symmetric ? times(rows, 2 * outputs.length) : new int[0];
    }

    private static int[] times(int[] indices, int stride) {
        return IntStream.of(indices).map(index -> index * stride).toArray();
    }

    /** Every element between these waves, stored as {@code [out, in]} or else by input. */
    static MatrixLayout whole(int[] inputs, int[] outputs, boolean byInput) {
        int[] columns = IntStream.range(0, inputs.length).toArray();
        return new MatrixLayout(
                inputs, outputs, columns, IntStream.range(0, outputs.length).toArray(), byInput, false);
    }

    /**
     * For ports of a reciprocal circuit. Ports that light neither themselves nor each other need not be launched. That is
     * half of them in a feed-forward mesh.
     */
    static MatrixLayout symmetric(SignalFlow flow, int[] ports) {
        int[] inputs = SignalFlow.launchedBy(flow.wiring(), IntStream.of(ports));
        int[] outputs = SignalFlow.arrivingAt(flow.wiring(), IntStream.of(ports));
        BitSet launched = new BitSet();
        BitSet litBySkipped = new BitSet();
        // Outputs usually come last, and outnumber the inputs.
        for (int port = ports.length - 1; port >= 0; port--) {
            if (reaches(litBySkipped, outputs[port])) {
                launched.set(port);
                continue;
            }
            BitSet lit = flow.downstream(inputs[port]);
            if (reaches(lit, outputs[port])) {
                launched.set(port);
            } else {
                litBySkipped.or(lit);
            }
        }
        BitSet lit = flow.downstream(launched.stream().map(port -> inputs[port]).toArray());
        int[] rows = IntStream.range(0, ports.length)
                .filter(port -> reaches(lit, outputs[port]))
                .toArray();
        return new MatrixLayout(inputs, outputs, launched.stream().toArray(), rows, true, true);
    }

    private static boolean reaches(BitSet lit, int wave) {
        return wave != SignalFlow.NONE && lit.get(wave);
    }

    /** Writes one element for each lane, into consecutive matrices. */
    void store(int source, int sink, Lanes field, double[] matrices) {
        store(field, matrices, sourceOffsets[source] + sinkOffsets[sink]);
        if (isMirrored(sink)) {
            store(field, matrices, mirroredSources[source] + mirroredSinks[sink]);
        }
    }

    private void store(Lanes field, double[] matrices, int offset) {
        for (int lane = 0; lane < field.real.length; lane++) {
            matrices[offset + lane * size] = field.real[lane];
            matrices[offset + lane * size + 1] = field.imaginary[lane];
        }
    }

    /** Writes the pairs {@code [sink, source]} into the matrix that starts at {@code first}. */
    void store(double[] pairs, double[] matrices, int first) {
        for (int sink = 0; sink < sinks.length; sink++) {
            store(pairs, 2 * sink * sources.length, matrices, first + sinkOffsets[sink], sourceOffsets);
            if (isMirrored(sink)) {
                store(pairs, 2 * sink * sources.length, matrices, first + mirroredSinks[sink], mirroredSources);
            }
        }
    }

    private static void store(double[] pairs, int from, double[] matrices, int to, int[] offsets) {
        for (int source = 0; source < offsets.length; source++) {
            matrices[to + offsets[source]] = pairs[from + 2 * source];
            matrices[to + offsets[source] + 1] = pairs[from + 2 * source + 1];
        }
    }

    /** A sink's elements are mirrored unless its own port is launched. */
    private boolean isMirrored(int sink) {
        return mirroredSinks.length > 0 && Arrays.binarySearch(mirroredSources, sinkOffsets[sink]) < 0;
    }
}

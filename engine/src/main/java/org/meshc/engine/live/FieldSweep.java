package org.meshc.engine.live;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.Destination;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.solve.Probes;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyWriter;

/**
 * The light that some ports of a circuit launch, over some wavelengths. Each answer is streamed as {@value #FIELDS}.
 *
 * @param wavelengths in metres
 */
public record FieldSweep(Circuit circuit, double[] wavelengths, int[] inputs) {
    public static final String FIELDS = "fields.npy";

    /** The fields of one wavelength are held whole, and so many are 1.6 GB. */
    private static final long MAX_FIELDS = 100_000_000;

    public FieldSweep {
        if (wavelengths.length == 0
                || !Arrays.stream(wavelengths).allMatch(metres -> metres > 1e-30 && metres < 1e30)) {
            throw new UsageException("a sweep is one or more wavelengths above zero, in metres");
        }
    }

    /** {@code [wavelength, out, in]} */
    public void transfer(int[] outputs, Destination destination) {
        int[] shape = shape(outputs.length, inputs.length);
        Transfer transfer = new Transfer(circuit, inputs, outputs);
        stream(destination, shape, array -> transfer.sweep(wavelengths, array::append));
    }

    /** {@code [wavelength, in, terminal, entering or leaving]} */
    public void probe(List<Terminal> terminals, Destination destination) {
        int[] shape = shape(inputs.length, terminals.size(), 2);
        Probes probes = new Probes(circuit, Arrays.stream(inputs).boxed().toList(), terminals);
        stream(destination, shape, array -> probes.sweep(wavelengths, array::append));
    }

    /** {@code [wavelength, out, in, value]}, where the tunable stands at this circuit. */
    public void jacobian(Tunable tunable, int[] outputs, Destination destination) {
        int[] shape = shape(outputs.length, inputs.length, tunable.values().size());
        stream(destination, shape, array -> tunable.jacobian(inputs, outputs, wavelengths, array::append));
    }

    /** A real function's gradient by the values, from its gradient by each element of the {@link #transfer}. */
    public double[] gradient(Tunable tunable, int[] outputs, NpyArray weights) {
        List<Integer> shape =
                Arrays.stream(shape(outputs.length, inputs.length)).boxed().toList();
        if (!weights.shape().equals(shape)) {
            throw new UsageException("the weights have the shape " + weights.describeShape() + ", but the transfer has "
                    + new NpyArray(shape, new double[0], null).describeShape());
        }
        double[] imaginary =
                Objects.requireNonNullElseGet(weights.imaginary(), () -> new double[weights.real().length]);
        return tunable.gradient(inputs, outputs, wavelengths, weights.real(), imaginary);
    }

    private int[] shape(int... further) {
        double fields = Arrays.stream(further).asDoubleStream().reduce(1, (product, extent) -> product * extent);
        if (fields == 0 || fields > MAX_FIELDS) {
            throw new UsageException("this asks for " + (long) fields
                    + " fields at each wavelength; choose ports that give from 1 to " + MAX_FIELDS);
        }
        return IntStream.concat(IntStream.of(wavelengths.length), Arrays.stream(further))
                .toArray();
    }

    private static void stream(Destination destination, int[] shape, Consumer<NpyWriter> fill) {
        destination.write(FIELDS, bytes -> fill.accept(new NpyWriter(bytes, NpyWriter.Type.COMPLEX128, shape)));
    }
}

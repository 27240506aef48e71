package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.task.Parallel;

/** The complex light at terminals inside a circuit, for a field of 1 at a port and without the fibre coupling loss. */
public final class Probes {
    private final Transfer transfer;

    public Probes(Circuit circuit, List<Integer> ports, List<Terminal> terminals) {
        Wiring wiring = circuit.wiring();
        IntStream waves = terminals.stream().mapToInt(wiring::id).flatMap(id -> IntStream.of(wiring.mate(id), id));
        transfer =
                Transfer.byInput(circuit, ports.stream().mapToInt(port -> port).toArray(), waves.toArray());
    }

    /** Hands over real, imaginary pairs {@code [wavelength, port, terminal, entering or leaving]}, in order. */
    public void sweep(double[] wavelengths, Parallel.Emitter<double[]> sink) {
        transfer.solve(wavelengths, (values, length) -> sink.accept(Arrays.copyOf(values, length)));
    }
}

package org.meshc.runtime.circuit.solve;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.task.Parallel;

/** The complex light at terminals inside a circuit, for a field of 1 at a port and without the fibre coupling loss. */
public final class Probes {
    private final Wiring wiring;
    private final int[] launched;
    private final int[] waves;
    private final Network network;
    private final Scattering scattering;

    public Probes(Circuit circuit, List<Integer> ports, List<Terminal> terminals) {
        wiring = circuit.wiring();
        launched = ports.stream()
                .mapToInt(port -> SignalFlow.launchedBy(wiring, port))
                .toArray();
        waves = terminals.stream()
                .mapToInt(wiring::id)
                .flatMap(id -> IntStream.of(wiring.mate(id), id))
                .toArray();
        network = Network.between(SignalFlow.swept(circuit), launched, waves);
        scattering = new Scattering(circuit);
    }

    /** Hands over real, imaginary pairs {@code [wavelength, port, terminal, entering or leaving]}, in order. */
    public void sweep(double[] wavelengths, Parallel.Emitter<double[]> sink) {
        int each = launched.length * waves.length;
        Sweep sweep = network.sweep(scattering, wavelengths, each);
        Parallel.stream(
                sweep.blocks(),
                sweep.solutions(),
                (solution, block) -> {
                    int lanes = sweep.tune(solution, block);
                    double[] values = new double[2 * lanes * each];
                    for (int source = 0; source < launched.length; source++) {
                        solution.launch(launched[source]);
                        for (int wave = 0; wave < waves.length; wave++) {
                            Lanes field = solution.field(waves[wave]);
                            for (int lane = 0; lane < lanes; lane++) {
                                int at = 2 * (lane * each + source * waves.length + wave);
                                values[at] = field.real[lane];
                                values[at + 1] = field.imaginary[lane];
                            }
                        }
                    }
                    return values;
                },
                sink);
    }
}

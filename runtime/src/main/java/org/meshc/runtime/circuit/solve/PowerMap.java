package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Wiring;

/** The power that leaves each terminal of a circuit, summed over sources that do not interfere with each other. */
public final class PowerMap {
    private final Wiring wiring;
    private final double[] watts;

    public PowerMap(Wiring wiring) {
        this.wiring = wiring;
        watts = new double[wiring.terminals()];
    }

    /** With the encoders at full scale, and each laser at its first wavelength. */
    public PowerMap(Circuit circuit) {
        this(circuit.wiring());
        SignalFlow flow = SignalFlow.of(circuit);
        Scattering scattering = new Scattering(circuit);
        for (Laser laser : circuit.layout().firstLines()) {
            double[] launched = new double[watts.length];
            launched[SignalFlow.launchedBy(wiring, laser.port())] =
                    circuit.layout().launchedWatts(laser);
            add(flow, scattering, laser.wavelength(), launched);
        }
    }

    /** Adds the power that follows from the watts launched in each wave, one wave at a time. */
    public void add(SignalFlow flow, Scattering scattering, double wavelength, double[] launched) {
        int[] sources = IntStream.range(0, launched.length)
                .filter(wave -> launched[wave] > 0)
                .toArray();
        Solver solver = new Solver(Plan.everywhere(flow, sources), 1);
        solver.factor(scattering, new double[] {wavelength}, 0);
        for (int source : sources) {
            solver.launch(source);
            Arrays.setAll(
                    watts,
                    wave -> watts[wave] + launched[source] * solver.field(wave).power(0));
        }
    }

    public double wattsLeaving(int id) {
        return watts[id];
    }

    public double wattsEntering(int id) {
        return wiring.mate(id) == Wiring.OPEN ? 0 : watts[wiring.mate(id)];
    }

    /** The power that enters a part at all its terminals. */
    public double wattsInto(int part) {
        return wiring.terminalsOf(part).mapToDouble(this::wattsEntering).sum();
    }
}

package org.meshc.runtime.circuit.solve;

import java.util.HashSet;
import java.util.Set;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/** The power throughout a circuit, with its encoders at full scale and each laser at its first wavelength. */
public final class PowerMap {
    private final Wiring wiring;
    private final double[] watts;

    public PowerMap(Circuit circuit) {
        wiring = circuit.wiring();
        watts = new double[wiring.terminals()];
        SignalFlow flow = SignalFlow.of(circuit);
        Scattering scattering = new Scattering(circuit);
        Set<Integer> ports = new HashSet<>();
        for (Laser laser : circuit.layout().lasers()) {
            if (ports.add(laser.port())) {
                int source = SignalFlow.launchedBy(wiring, laser.port());
                Solver solver = new Solver(Plan.everywhere(flow, source), 1);
                solver.factor(scattering, new double[] {laser.wavelength()}, 0);
                solver.launch(source);
                solver.addWatts(
                        laser.watts()
                                * Decibels.toRatio(-circuit.layout().chip().couplingLossDb()),
                        watts);
            }
        }
    }

    public double wattsLeaving(int id) {
        return watts[id];
    }

    public double wattsEntering(int id) {
        int wave = wiring.mate(id);
        return wave == SignalFlow.NONE ? 0 : watts[wave];
    }

    /** The power that enters a part at all its terminals. */
    public double wattsInto(int part) {
        return wiring.terminalsOf(part).mapToDouble(this::wattsEntering).sum();
    }
}

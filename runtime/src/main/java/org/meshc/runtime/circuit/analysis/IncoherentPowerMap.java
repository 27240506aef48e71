package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.PowerMap;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.Decibels;

/**
 * The power throughout a circuit at one wavelength, as a {@link Budget} counts it: the arms' own powers add up without
 * interfering. Light that returns through an arm, which the budget does include, is left out.
 */
public final class IncoherentPowerMap {
    private final PowerMap power;

    public IncoherentPowerMap(Circuit circuit, double wavelength) {
        Layout layout = circuit.layout();
        Wiring wiring = circuit.wiring();
        SignalFlow whole = SignalFlow.of(circuit);
        SignalFlow cut = whole.without(layout.arms());
        Scattering scattering = new Scattering(circuit).at(wavelength);
        double[] launched = new double[wiring.terminals()];
        for (Laser laser : layout.lasers()) {
            if (laser.wavelength() == wavelength) {
                launched[SignalFlow.launchedBy(wiring, laser.port())] += layout.launchedWatts(laser);
            }
        }
        power = new PowerMap(wiring);
        power.add(cut, scattering, wavelength, launched);
        Arrays.fill(launched, 0);
        for (int cell : layout.arms()) {
            for (int passage : wiring.terminalsOf(cell).flatMap(whole::feeding).toArray()) {
                double entering = power.wattsLeaving(whole.feeder(passage));
                launched[whole.fed(passage)] += entering * Decibels.toRatio(-scattering.lossDb(passage));
            }
        }
        power.add(cut, scattering, wavelength, launched);
    }

    /** The watts that leave a terminal, by its id. */
    public double watts(int wave) {
        return power.wattsLeaving(wave);
    }
}

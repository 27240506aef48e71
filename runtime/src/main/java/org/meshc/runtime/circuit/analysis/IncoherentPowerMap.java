package org.meshc.runtime.circuit.analysis;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.math.Decibels;

/**
 * The power throughout a circuit at one wavelength, as a {@link Budget} counts it: the arms' own powers add up without
 * interfering. Light that returns through an arm, which the budget does include, is left out.
 */
public final class IncoherentPowerMap {
    private final SignalFlow cut;
    private final Scattering scattering;
    private final double wavelength;
    private final double[] watts;

    public IncoherentPowerMap(Circuit circuit, double wavelength) {
        Layout layout = circuit.layout();
        Wiring wiring = circuit.wiring();
        SignalFlow whole = SignalFlow.of(circuit);
        this.cut = whole.without(layout.arms());
        this.scattering = new Scattering(circuit).at(wavelength);
        this.wavelength = wavelength;
        this.watts = new double[wiring.terminals()];

        double[] launched = new double[watts.length];
        layout.lasers().stream()
                .filter(laser -> laser.wavelength() == wavelength)
                .forEach(laser -> launched[SignalFlow.launchedBy(wiring, laser.port())] +=
                        laser.watts() * Decibels.toRatio(-layout.chip().couplingLossDb()));
        spread(launched);

        Arrays.fill(launched, 0);
        for (int cell : layout.arms()) {
            wiring.terminalsOf(cell)
                    .flatMap(whole::feeding)
                    .forEach(passage -> launched[whole.fed(passage)] +=
                            watts[whole.feeder(passage)] * Decibels.toRatio(-scattering.lossDb(passage)));
        }
        spread(launched);
    }

    /** Adds the power that follows from the watts launched in each wave, one wave at a time. */
    private void spread(double[] launched) {
        int[] sources = IntStream.range(0, launched.length)
                .filter(wave -> launched[wave] > 0)
                .toArray();
        Solver solver = new Solver(Plan.everywhere(cut, sources), 1);
        solver.factor(scattering, new double[] {wavelength}, 0);
        for (int source : sources) {
            solver.launch(source);
            solver.addWatts(launched[source], watts);
        }
    }

    /** The watts that leave a terminal, by its id. */
    public double watts(int wave) {
        return watts[wave];
    }
}

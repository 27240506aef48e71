package org.meshc.report.page;

import java.util.ArrayList;
import java.util.List;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.IncoherentPowerMap;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/**
 * A place on the way from the laser to a detector, and the power that goes on from it.
 *
 * @param lossesOnlyDbm as if nothing split or interfered
 * @param solvedDbm in the solved circuit, as the budget counts it
 */
record BudgetStep(String name, double lossesOnlyDbm, double solvedDbm) {
    /** The laser, the fibre coupling if it loses light, each part of a detector's path, and the detector. */
    static List<BudgetStep> along(Circuit circuit, Budget.Entry detector) {
        Wiring wiring = circuit.wiring();
        IncoherentPowerMap light = new IncoherentPowerMap(circuit, detector.wavelength());
        double dbm = detector.powerDbm() + detector.lossDb();
        List<BudgetStep> steps = new ArrayList<>(List.of(new BudgetStep("laser", dbm, dbm)));
        double couplingDb = circuit.layout().chip().couplingLossDb();
        if (couplingDb > 0) {
            dbm -= couplingDb;
            steps.add(new BudgetStep("fibre coupling", dbm, dbm));
        }
        List<Integer> path = detector.path();
        for (int step = 0; step < path.size(); step++) {
            int part = path.get(step);
            int next = step + 1 < path.size()
                    ? path.get(step + 1)
                    : wiring.portTerminal(detector.port()).part();
            double watts = wiring.terminalsBetween(part, next)
                    .mapToDouble(light::watts)
                    .sum();
            dbm -= wiring.part(part).guide().lossDb();
            steps.add(new BudgetStep(
                    part < wiring.cells() ? "cell " + part : wiring.part(part).name(), dbm, Decibels.dbm(watts)));
        }

        steps.add(new BudgetStep("port " + detector.port(), detector.pathDbm(), detector.powerDbm()));
        return steps;
    }
}

package org.meshc.runtime.lab.drive;

import java.util.function.IntToDoubleFunction;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Sensitivities;

/**
 * Numbers a wiring's couplers: the first and the second of each cell, then the lone ones. So those of a cell have the
 * numbers of its {@link Heaters}.
 */
public record Couplers(Wiring wiring) {
    /** Keeps a share off 0 and 1, where the amplitudes have no finite derivative. */
    private static final double MARGIN = 1e-6;

    public int count() {
        return 2 * wiring.cells()
                + (int) wiring.parts().stream()
                        .filter(part -> part.kind() == Part.Kind.COUPLER)
                        .count();
    }

    public boolean isInCell(int coupler) {
        return coupler < 2 * wiring.cells();
    }

    public int partOf(int coupler) {
        return isInCell(coupler) ? coupler / 2 : coupler - 2 * wiring.cells() + wiring.tunableParts();
    }

    /** The name of its row in a table: that of a heater of its cell, or a numbered one of its own. */
    public String row(int coupler) {
        return isInCell(coupler) ? new Heaters(wiring).name(coupler) : "coupler" + (coupler - 2 * wiring.cells());
    }

    /** The share of the power that it sends across. */
    public double coupling(int coupler) {
        Part part = wiring.part(partOf(coupler));
        return part.model() instanceof Cell cell
                ? (coupler % 2 == 0 ? cell.first() : cell.second()).coupling()
                : part.coupling();
    }

    public Sensitivities.Variable variable(int coupler) {
        return new Sensitivities.Variable(
                partOf(coupler),
                isInCell(coupler) && coupler % 2 == 1
                        ? PartModel.Parameter.SECOND_COUPLING
                        : PartModel.Parameter.COUPLING);
    }

    /** The circuit with each coupler's share greater by its imbalance. */
    public static Circuit unbalanced(Circuit circuit, IntToDoubleFunction imbalance) {
        Wiring wiring = circuit.wiring();
        return circuit.rebuilt(index -> {
            Part part = wiring.part(index);
            PartModel model = part.model();
            if (model instanceof Cell cell) {
                model = new Cell(
                        shifted(cell.first(), imbalance.applyAsDouble(2 * index)),
                        shifted(cell.second(), imbalance.applyAsDouble(2 * index + 1)));
            } else if (model instanceof Coupler lone) {
                model = shifted(lone, imbalance.applyAsDouble(index - wiring.tunableParts() + 2 * wiring.cells()));
            }
            return new Part(part.name(), part.guide(), model);
        });
    }

    private static Coupler shifted(Coupler coupler, double by) {
        return by == 0 ? coupler : coupler.with(Math.max(MARGIN, Math.min(1 - MARGIN, coupler.coupling() + by)));
    }
}

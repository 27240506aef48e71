package org.meshc.runtime.circuit.solve;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/** The wavelength and the state of the parts in each lane of a solve. With one state, it serves all lanes. */
record Tuning(List<Scattering> states, double[] wavelengths) {
    /** Lanes past the end of the states repeat the last one. */
    Scattering state(int lane) {
        return states.get(Math.min(lane, states.size() - 1));
    }

    /** The parts of each state, or of the first alone if the states differ only in their heaters. */
    List<Wiring> wirings() {
        Wiring first = state(0).circuit.wiring();
        for (Scattering state : states) {
            if (!state.circuit.wiring().equals(first)) {
                return states.stream().map(each -> each.circuit.wiring()).toList();
            }
        }
        return List.of(first);
    }

    /** The element for each of a part's passages, or with a parameter of its model the derivative of that. */
    Lanes[] matrix(int part, PartModel.@Nullable Parameter by) {
        PartModel any = state(0).circuit.wiring().part(part).model();
        Lanes[] matrix = Lanes.array(any.passages().size(), wavelengths.length);
        double[] values = new double[2 * matrix.length];
        boolean dispersive = any.isDispersive() || (by != null && by.isDispersive());
        PartModel.Dispersion sole = any.dispersion(state(0).circuit.settings().phases(part));
        for (int lane = 0; lane < wavelengths.length; lane++) {
            if (by == null && dispersive && states.size() == 1) {
                sole.scatter(wavelengths[lane], values);
            } else if (lane < states.size() || dispersive) {
                Circuit circuit = state(lane).circuit;
                PartModel model = circuit.wiring().part(part).model();
                if (by == null) {
                    model.scatter(circuit.settings().phases(part), wavelengths[lane], values, 0);
                } else {
                    Arrays.fill(values, 0);
                    model.differentiate(by, circuit.settings().phases(part), wavelengths[lane], values, 0);
                }
            }
            for (int passage = 0; passage < matrix.length; passage++) {
                matrix[passage].set(lane, values[2 * passage], values[2 * passage + 1]);
            }
        }
        return matrix;
    }

    /** The derivative of the logarithm of a part's guide factor, by a parameter of the guide. */
    Lanes guideDerivative(int part, PartModel.Parameter by) {
        Lanes derivative = new Lanes(wavelengths.length);
        double nepers = by == PartModel.Parameter.LOSS ? -1 / Decibels.PER_NEPER : 0;
        for (int lane = 0; lane < wavelengths.length; lane++) {
            Guide guide = state(lane).circuit.wiring().part(part).guide();
            derivative.set(lane, nepers, guide.phaseDerivative(by, wavelengths[lane]));
        }
        return derivative;
    }
}

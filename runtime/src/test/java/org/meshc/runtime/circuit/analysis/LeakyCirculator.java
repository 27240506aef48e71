package org.meshc.runtime.circuit.analysis;

import de.bwaldvogel.liblinear.Parameter;
import java.util.List;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;

/** Sends light on from each of three terminals to the next, and reflects a little. Terminal 2 lies behind a delay. */
record LeakyCirculator(double delay) implements PartModel {
    private static final double[] AMPLITUDES = {0.8, 0.7, 0.6, 0.1, -0.15, 0.2};

    @Override
    public int inputs() {
        return 1;
    }

    @Override
    public int outputs() {
        return 2;
    }

    @Override
    public List<Passage> passages() {
        return List.of(
                new Passage(0, 1),
                new Passage(1, 2),
                new Passage(2, 0),
                new Passage(0, 0),
                new Passage(1, 1),
                new Passage(2, 2));
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        for (int index = 0; index < AMPLITUDES.length; index++) {
            double phase = index + delayOf(index) * Guide.angularFrequency(wavelength);
            values[at + 2 * index] = AMPLITUDES[index] * Math.cos(phase);
            values[at + 2 * index + 1] = AMPLITUDES[index] * Math.sin(phase);
        }
    }

    @Override
    public void differentiate(Parameter by, Phases heaters, double wavelength, double[] values, int at) {
        double[] matrix = new double[2 * AMPLITUDES.length];
        scatter(heaters, wavelength, matrix, 0);
        for (int index = 0; index < AMPLITUDES.length && by == Parameter.FREQUENCY; index++) {
            values[at + 2 * index] = -delayOf(index) * matrix[2 * index + 1];
            values[at + 2 * index + 1] = delayOf(index) * matrix[2 * index];
        }
    }

    private double delayOf(int index) {
        Passage passage = passages().get(index);
        return delay * (passage.from() / 2 + passage.to() / 2);
    }

    @Override
    public boolean isDispersive() {
        return delay != 0;
    }

    @Override
    public boolean isReciprocal() {
        return false;
    }
}

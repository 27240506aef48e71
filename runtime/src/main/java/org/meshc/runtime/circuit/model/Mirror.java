package org.meshc.runtime.circuit.model;

import java.util.List;
import java.util.Map;

/**
 * A lossless partial mirror between {@code in[0]} and {@code out[0]}, with {@code t = √(1 − r²)}.
 *
 * @param reflection r, of the field that comes from the {@code in} end
 * @param isStep whether it is a step of the index, {@code [[r, t], [t, −r]]}, and not the symmetric {@code [[r, it], [it, r]]}
 */
public record Mirror(double reflection, boolean isStep) implements BuiltInModel {
    private static final List<Passage> PASSAGES =
            List.of(new Passage(0, 0), new Passage(0, 1), new Passage(1, 0), new Passage(1, 1));

    @Override
    public List<Passage> passages() {
        return PASSAGES;
    }

    @Override
    public Map<Parameter, Double> parameters(Phases heaters) {
        return Map.of(Parameter.REFLECTION, reflection);
    }

    @Override
    public Mirror with(Map<Parameter, Double> changed) {
        return new Mirror(changed.getOrDefault(Parameter.REFLECTION, reflection), isStep);
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        putMatrix(reflection, Math.sqrt(1 - reflection * reflection), values, at);
    }

    @Override
    public void differentiate(Parameter by, Phases heaters, double wavelength, double[] values, int at) {
        if (by == Parameter.REFLECTION) {
            putMatrix(1, -reflection / Math.sqrt(1 - reflection * reflection), values, at);
        }
    }

    private void putMatrix(double r, double t, double[] values, int at) {
        double[] matrix = isStep ? new double[] {r, 0, t, 0, t, 0, -r, 0} : new double[] {r, 0, 0, t, 0, t, r, 0};
        System.arraycopy(matrix, 0, values, at, matrix.length);
    }
}

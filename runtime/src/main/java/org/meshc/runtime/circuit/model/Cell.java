package org.meshc.runtime.circuit.model;

import de.bwaldvogel.liblinear.Parameter;
import java.util.EnumMap;
import java.util.Map;

/** A Mach-Zehnder interferometer: a coupler, two arms with a heater on each, and another coupler. */
public record Cell(Coupler first, Coupler second) implements BuiltInModel {
    public static final Cell BALANCED = new Cell(Coupler.flat(0.5), Coupler.flat(0.5));

    @Override
    public Part.Kind kind() {
        return Part.Kind.CELL;
    }

    @Override
    public int inputs() {
        return 2;
    }

    @Override
    public boolean isDispersive() {
        return first.isDispersive() || second.isDispersive();
    }

    @Override
    public Map<Parameter, Double> parameters(Phases heaters) {
        Map<Parameter, Double> values = new EnumMap<>(first.parameters(heaters));
        values.putAll(Map.of(Parameter.THETA1, heaters.theta1(), Parameter.THETA2, heaters.theta2()));
        values.put(Parameter.SECOND_COUPLING, second.coupling());
        values.put(Parameter.SECOND_COUPLING_SLOPE, second.slope());
        return values;
    }

    @Override
    public Cell with(Map<Parameter, Double> changed) {
        double share = changed.getOrDefault(Parameter.SECOND_COUPLING, second.coupling());
        double slope = changed.getOrDefault(Parameter.SECOND_COUPLING_SLOPE, second.slope());
        return new Cell(first.with(changed), second.with(share, slope));
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        multiply(first.amplitudes(wavelength), arms(heaters), second.amplitudes(wavelength), values, at);
    }

    @Override
    public Dispersion dispersion(Phases heaters) {
        double[] arms = arms(heaters);
        boolean areEqual = first.equals(second);
        return (wavelength, values) -> {
            Coupler.Amplitudes in = first.amplitudes(wavelength);
            multiply(in, arms, areEqual ? in : second.amplitudes(wavelength), values, 0);
        };
    }

    /** The matrix is linear in each of its three factors, so one of them is replaced by its derivative. */
    @Override
    public void differentiate(Parameter by, Phases heaters, double wavelength, double[] values, int at) {
        Coupler.Amplitudes in = first.amplitudes(wavelength);
        Coupler.Amplitudes out = second.amplitudes(wavelength);
        double[] arms = arms(heaters);
        switch (by) {
            case THETA1 -> multiply(in, new double[] {-arms[1], arms[0], 0, 0}, out, values, at);
            case THETA2 -> multiply(in, new double[] {0, 0, -arms[3], arms[2]}, out, values, at);
            case COUPLING, COUPLING_SLOPE -> multiply(first.derivative(by, wavelength), arms, out, values, at);
            case SECOND_COUPLING, SECOND_COUPLING_SLOPE ->
                multiply(in, arms, second.derivative(by, wavelength), values, at);
            case FREQUENCY -> {
                double[] other = new double[2 * passages().size()];
                multiply(first.derivative(by, wavelength), arms, out, values, at);
                multiply(in, arms, second.derivative(by, wavelength), other, 0);
                for (int index = 0; index < other.length; index++) {
                    values[at + index] += other[index];
                }
            }
            default -> {}
        }
    }

    /** The factor of each arm, as a real, imaginary pair. */
    private static double[] arms(Phases heaters) {
        double upper = heaters.theta1();
        double lower = heaters.theta2();
        return new double[] {Math.cos(upper), Math.sin(upper), Math.cos(lower), Math.sin(lower)};
    }

    private void multiply(Coupler.Amplitudes in, double[] arms, Coupler.Amplitudes out, double[] values, int at) {
        double barBar = in.bar() * out.bar();
        double barCross = in.bar() * out.cross();
        double crossBar = in.cross() * out.bar();
        double crossCross = in.cross() * out.cross();
        put(values, at, 0, barBar * arms[0] - crossCross * arms[2], barBar * arms[1] - crossCross * arms[3]);
        put(values, at, 1, -crossBar * arms[1] - barCross * arms[3], crossBar * arms[0] + barCross * arms[2]);
        put(values, at, 2, -barCross * arms[1] - crossBar * arms[3], barCross * arms[0] + crossBar * arms[2]);
        put(values, at, 3, barBar * arms[2] - crossCross * arms[0], barBar * arms[3] - crossCross * arms[1]);
    }
}

package org.meshc.runtime.circuit.sparams;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;

/**
 * One element of a scattering matrix at each of a part's frequencies. The phase is unwrapped, since real and imaginary
 * parts would make a delay look like loss between the samples. Nobody may change its arrays.
 *
 * @param statedDelay the seconds of delay that its file gave apart from the samples. The phases include it
 */
public record SampledElement(PartModel.Passage passage, double[] magnitudes, double[] phases, double statedDelay) {
    /** Takes each step of the phase the shortest way round. A sample of magnitude 0 has its neighbour's phase. */
    static SampledElement unwrapped(PartModel.Passage passage, double[] magnitudes, double[] wrapped) {
        double[] phases = new double[wrapped.length];
        IntStream lit = IntStream.range(0, wrapped.length).filter(at -> magnitudes[at] != 0);
        double before = lit.mapToDouble(at -> wrapped[at]).findFirst().orElse(0);
        for (int at = 0; at < phases.length; at++) {
            double phase = wrapped[at] + (magnitudes[at] < 0 ? Math.PI : 0);
            before = magnitudes[at] == 0
                    ? before
                    : phase + Phases.FULL_TURN * Math.rint((before - phase) / Phases.FULL_TURN);
            phases[at] = before;
        }
        return new SampledElement(
                passage, Arrays.stream(magnitudes).map(Math::abs).toArray(), phases, 0);
    }

    static SampledElement ofComplex(PartModel.Passage passage, double[] real, double[] imaginary) {
        double[] magnitudes = new double[real.length];
        double[] phases = new double[real.length];
        Arrays.setAll(magnitudes, at -> Math.hypot(real[at], imaginary[at]));
        Arrays.setAll(phases, at -> Math.atan2(imaginary[at], real[at]));
        return unwrapped(passage, magnitudes, phases);
    }

    /** Converts phases that are still as the file wrote them to meshc's sign. */
    SampledElement readAs(Convention convention) {
        double[] negated = Arrays.stream(phases).map(phase -> -phase).toArray();
        return convention == Convention.OPTICS ? this : new SampledElement(passage, magnitudes, negated, statedDelay);
    }

    /** The same values for the opposite direction. */
    SampledElement reversed() {
        return new SampledElement(new PartModel.Passage(passage.to(), passage.from()), magnitudes, phases, statedDelay);
    }

    /** With a delay added, which turns the phase by nothing at the middle frequency. */
    SampledElement delayed(double seconds, double[] hertz) {
        double middle = (hertz[0] + hertz[hertz.length - 1]) / 2;
        double[] whole = new double[hertz.length];
        Arrays.setAll(whole, at -> phases[at] + Phases.FULL_TURN * seconds * (hertz[at] - middle));
        return new SampledElement(passage, magnitudes, whole, seconds);
    }

    /** How far the phase turns on the way to a sample, beyond the stated delay. */
    double turn(int sample, double[] hertz) {
        double stated = Phases.FULL_TURN * statedDelay * (hertz[sample] - hertz[sample - 1]);
        return phases[sample] - phases[sample - 1] - stated;
    }

    boolean isZero() {
        return Arrays.stream(magnitudes).allMatch(magnitude -> magnitude == 0);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof SampledElement element
                && passage.equals(element.passage)
                && Arrays.equals(magnitudes, element.magnitudes)
                && Arrays.equals(phases, element.phases);
    }

    @Override
    public int hashCode() {
        return 31 * passage.hashCode() + Arrays.hashCode(phases);
    }
}

package org.meshc.runtime.circuit.sparams;

import de.bwaldvogel.liblinear.Parameter;
import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.WavelengthRange;

/**
 * A part that is known at some frequencies. Between them, magnitude and phase each follow a cubic Hermite curve, whose
 * slope at a sample is that of the parabola through it and its neighbours, so the group delay has no jumps. The samples
 * are taken as they are, even where they are slightly active or not quite reciprocal. Immutable.
 */
public final class SampledPart implements PartModel {
    public static final int MAX_PORTS = 256;

    static final Convention.Choice OWN_CONVENTION = new Convention.Choice(Convention.OPTICS, Convention.Basis.FORMAT);

    private final int ports;
    private final double[] hertz;
    private final List<SampledElement> elements;
    private final List<Passage> passages;
    private final int hash;
    private final SampleQuality quality;
    private final Convention.Choice sign;

    /** Restores a part that meshc saved. Its frequencies rise strictly. */
    public static SampledPart restored(int ports, double[] hertz, List<SampledElement> elements) {
        return new SampledPart(ports, hertz, elements, OWN_CONVENTION);
    }

    /** The elements already have meshc's sign. */
    SampledPart(int ports, double[] hertz, List<SampledElement> elements, Convention.Choice sign) {
        this.sign = sign;
        this.ports = ports;
        this.hertz = hertz.clone();
        this.elements = elements.stream().filter(element -> !element.isZero()).toList();
        this.passages = this.elements.stream().map(SampledElement::passage).toList();
        this.hash = this.elements.hashCode();
        this.quality = SampleQuality.of(ports, hertz, this.elements);
    }

    public double[] hertz() {
        return hertz.clone();
    }

    public List<SampledElement> elements() {
        return elements;
    }

    /** How its file was read. */
    public Convention.Choice sign() {
        return sign;
    }

    public SampleQuality quality() {
        return quality;
    }

    @Override
    public int inputs() {
        return Math.max(1, ports / 2);
    }

    @Override
    public int outputs() {
        return ports - inputs();
    }

    @Override
    public List<Passage> passages() {
        return passages;
    }

    @Override
    public void scatter(Phases heaters, double wavelength, double[] values, int at) {
        Interpolation interpolation = interpolation(wavelength);
        for (int index = 0; index < elements.size(); index++) {
            double magnitude = interpolation.value(elements.get(index).magnitudes());
            double phase = interpolation.value(elements.get(index).phases());
            values[at + 2 * index] = magnitude * Math.cos(phase);
            values[at + 2 * index + 1] = magnitude * Math.sin(phase);
        }
    }

    @Override
    public void differentiate(Parameter by, Phases heaters, double wavelength, double[] values, int at) {
        Interpolation interpolation = interpolation(wavelength);
        for (int index = 0; index < elements.size() && by == Parameter.FREQUENCY; index++) {
            SampledElement element = elements.get(index);
            double phase = interpolation.value(element.phases());
            double outwards = interpolation.derivative(element.magnitudes()) / Phases.FULL_TURN;
            double around = interpolation.value(element.magnitudes())
                    * interpolation.derivative(element.phases())
                    / Phases.FULL_TURN;
            values[at + 2 * index] = outwards * Math.cos(phase) - around * Math.sin(phase);
            values[at + 2 * index + 1] = outwards * Math.sin(phase) + around * Math.cos(phase);
        }
    }

    private Interpolation interpolation(double wavelength) {
        double frequency = Math.max(hertz[0], Math.min(hertz[hertz.length - 1], Guide.SPEED_OF_LIGHT / wavelength));
        int found = Arrays.binarySearch(hertz, frequency);
        int low = Math.max(0, Math.min(hertz.length - 2, found >= 0 ? found : -found - 2));
        return new Interpolation(hertz, low, frequency - hertz[low]);
    }

    /** So many hertz above the sample {@code low}. */
    private record Interpolation(double[] hertz, int low, double above) {
        double value(double[] samples) {
            if (samples.length == 1) {
                return samples[0];
            }
            double share = above / (hertz[low + 1] - hertz[low]);
            double chord = chord(samples, low);
            double bend = (1 - share) * (tangent(samples, low) - chord) - share * (tangent(samples, low + 1) - chord);
            return samples[low] + above * (chord + (1 - share) * bend);
        }

        double derivative(double[] samples) {
            if (samples.length == 1) {
                return 0;
            }
            double share = above / (hertz[low + 1] - hertz[low]);
            double chord = chord(samples, low);
            return chord
                    + (1 - share) * (1 - 3 * share) * (tangent(samples, low) - chord)
                    - share * (2 - 3 * share) * (tangent(samples, low + 1) - chord);
        }

        private double chord(double[] samples, int from) {
            return (samples[from + 1] - samples[from]) / (hertz[from + 1] - hertz[from]);
        }

        private double tangent(double[] samples, int at) {
            if (at == 0 || at == samples.length - 1) {
                return chord(samples, Math.max(0, at - 1));
            }
            double share = (hertz[at] - hertz[at - 1]) / (hertz[at + 1] - hertz[at - 1]);
            return (1 - share) * chord(samples, at - 1) + share * chord(samples, at);
        }
    }

    @Override
    public boolean isDispersive() {
        return true;
    }

    @Override
    public boolean isReciprocal() {
        return quality.asymmetry() == 0;
    }

    @Override
    public double maxGain() {
        return quality.isPassive() ? 1 : quality.gain();
    }

    @Override
    public WavelengthRange range() {
        return new WavelengthRange(
                Guide.SPEED_OF_LIGHT / hertz[hertz.length - 1], Guide.SPEED_OF_LIGHT / Math.max(1, hertz[0]));
    }

    @Override
    public boolean equals(Object other) {
        return other == this
                || (other instanceof SampledPart part
                        && ports == part.ports
                        && Arrays.equals(hertz, part.hertz)
                        && elements.equals(part.elements));
    }

    @Override
    public int hashCode() {
        return hash;
    }
}

package org.meshc.runtime.circuit.radio;

import static org.meshc.runtime.circuit.radio.RadioSpectrum.conjugate;
import static org.meshc.runtime.circuit.radio.RadioSpectrum.conjugateBelow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.SampledResponse;
import org.meshc.runtime.circuit.solve.WavePair;

/** The gain of a {@link RadioSpectrum} at one detector, as a differentiable function of a fit's fields. One thread uses it. */
public final class SampledRadio implements SampledResponse {
    /** One field in one lane. */
    private record Entry(SampledFields.PathField path, int lane) {
        Complex_F64 value() {
            return new Complex_F64(path.real(lane), path.imaginary(lane));
        }

        /** For a function that changes by the real part of this weight times the field's change. */
        void addWeight(Complex_F64 weight) {
            path.addWeight(lane, weight.real, -weight.imaginary);
        }
    }

    /** {@code scale × conj(carrier) × entering × sideband}, which is conjugated for the lower side. */
    private record Beat(Complex_F64 scale, int side, Entry carrier, Entry entering, Entry sideband) {}

    private final SampledFields fields;
    private final PhotonicLink link;
    private final Detector detector;
    private final Map<Double, Integer> lanes = new HashMap<>();
    private final List<List<Beat>> beats = new ArrayList<>();

    /** Takes a link to one detector. */
    public SampledRadio(SampledFields fields, PhotonicLink link) {
        this.fields = fields;
        this.link = link;
        detector = link.detectors().get(0);
    }

    /** The lane of the frequency at which the first line's upper sideband has this wavelength. */
    public int lane(double wavelength) {
        return lanes.computeIfAbsent(wavelength, unseen -> {
            beats.add(beats(Guide.angularFrequency(wavelength)
                    - Guide.angularFrequency(link.lines().get(0).wavelength())));
            return beats.size() - 1;
        });
    }

    private List<Beat> beats(double frequency) {
        List<Beat> all = new ArrayList<>();
        for (Laser line : link.lines()) {
            for (PhotonicLink.Site site : link.sites(line)) {
                for (int side : new int[] {1, -1}) {
                    Complex_F64 filter = conjugateBelow(detector.response(frequency), side)
                            .times(new Complex_F64(line.restingFactor(), 0));
                    if (site.modulator().sideband(side) > 0) {
                        all.add(new Beat(
                                RadioSpectrum.scale(link, line, site, detector, side)
                                        .times(filter),
                                side,
                                entry(link.source(line), link.sink(detector), line.wavelength()),
                                entry(link.source(line), site.entering(), line.wavelength()),
                                entry(
                                        site.leaving(),
                                        link.sink(detector),
                                        PhotonicLink.sideband(line, side * frequency))));
                    }
                }
            }
        }
        return all;
    }

    private Entry entry(int source, int sink, double wavelength) {
        return new Entry(fields.path(new WavePair(source, sink)), fields.lane(wavelength));
    }

    private Complex_F64 gain(int lane) {
        Complex_F64 sum = new Complex_F64();
        for (Beat beat : beats.get(lane)) {
            sum = sum.plus(conjugateBelow(
                    beat.scale
                            .times(conjugate(beat.carrier.value()))
                            .times(beat.entering.value())
                            .times(beat.sideband.value()),
                    beat.side));
        }
        return sum;
    }

    @Override
    public double real(int lane) {
        return gain(lane).real;
    }

    @Override
    public double imaginary(int lane) {
        return gain(lane).imaginary;
    }

    @Override
    public void addWeight(int lane, double byReal, double byImaginary) {
        for (Beat beat : beats.get(lane)) {
            Complex_F64 weight = conjugateBelow(new Complex_F64(byReal, -byImaginary), beat.side)
                    .times(beat.scale);
            Complex_F64 withCarrier = weight.times(conjugate(beat.carrier.value()));
            beat.sideband.addWeight(withCarrier.times(beat.entering.value()));
            beat.entering.addWeight(withCarrier.times(beat.sideband.value()));
            beat.carrier.addWeight(conjugate(weight.times(beat.entering.value()).times(beat.sideband.value())));
        }
    }
}

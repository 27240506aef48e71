package org.meshc.runtime.circuit.radio;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.radio.PhotonicLink.Carrier;
import org.meshc.runtime.circuit.radio.PhotonicLink.Site;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.SweptResponse;
import org.meshc.runtime.circuit.solve.WavePair;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/**
 * The small-signal gain {@code V out / V in} of a link at each of its detectors: the beat {@code E* U + E L*} of the carrier E
 * with the upper and the lower sideband, through the detector's response. A delay is {@code exp(+iΩτ)}, as it is for light.
 */
public final class RadioSpectrum implements SweptResponse {
    /** How many frequencies are solved at once, which bounds the memory. */
    private static final int BLOCK = 4096;
    /** How far above its rounding error a gain must lie to be trusted. */
    private static final double MARGIN = 30;

    private final PhotonicLink link;
    private final List<Detector> detectors;
    private final List<Carrier> carriers;
    /** From each site to each detector in turn. */
    private final Map<List<Site>, Spectrum> spectra = new HashMap<>();

    public RadioSpectrum(PhotonicLink link) {
        this.link = link;
        detectors = link.detectors();
        carriers = link.lines().stream().map(link::carrier).toList();
        carriers.forEach(carrier -> spectra.computeIfAbsent(
                carrier.sites(),
                sites -> new Spectrum(
                        link.circuit(),
                        sites.stream()
                                .flatMap(site -> detectors.stream()
                                        .map(detector -> new WavePair(site.leaving(), link.sink(detector))))
                                .toArray(WavePair[]::new))));
    }

    /** Takes the wavelengths of the first line's upper sideband. */
    @Override
    public <T> void sweep(double[] wavelengths, Function<Spectrum.Block, T> convert, Parallel.Emitter<T> sink) {
        double carrier = Guide.angularFrequency(link.lines().get(0).wavelength());
        over(
                Arrays.stream(wavelengths)
                        .map(wavelength -> Guide.angularFrequency(wavelength) - carrier)
                        .toArray(),
                block -> sink.accept(convert.apply(block)));
    }

    /** Hands over the samples {@code [frequency][detector]} in order, for angular frequencies of the drive. */
    public void over(double[] frequencies, Parallel.Emitter<Spectrum.Block> sink) {
        try {
            for (int first = 0; first < frequencies.length; first += BLOCK) {
                sink.accept(solve(
                        Arrays.copyOfRange(frequencies, first, Math.min(frequencies.length, first + BLOCK)), first));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Spectrum.Block solve(double[] frequencies, int first) {
        // For each frequency and detector, the gain and its derivative by the frequency, as real, imaginary pairs.
        double[][][] sums = new double[frequencies.length][detectors.size()][4];
        Complex_F64[] logDeterminants =
                Stream.generate(Complex_F64::new).limit(frequencies.length).toArray(Complex_F64[]::new);
        for (Carrier carrier : carriers) {
            for (int side : new int[] {1, -1}) {
                if (carrier.sites().stream().anyMatch(site -> site.modulator().sideband(side) > 0)) {
                    addSideband(carrier, side, frequencies, sums, logDeterminants);
                }
            }
        }
        Spectrum.Sample[][] samples = new Spectrum.Sample[frequencies.length][detectors.size()];
        for (int at = 0; at < samples.length; at++) {
            for (int detector = 0; detector < detectors.size(); detector++) {
                samples[at][detector] = filtered(sums[at][detector], detectors.get(detector), frequencies[at]);
            }
        }
        return new Spectrum.Block(first, samples, at -> logDeterminants[at]);
    }

    private void addSideband(
            Carrier carrier, int side, double[] frequencies, double[][][] sums, Complex_F64[] logDeterminants) {
        double[] wavelengths = Arrays.stream(frequencies)
                .map(frequency -> PhotonicLink.sideband(carrier.line(), side * frequency))
                .toArray();
        Complex_F64[] factors = factors(carrier, side);
        Function<Spectrum.Block, Integer> add = block -> {
            for (int lane = 0; lane < block.samples().length; lane++) {
                int at = block.first() + lane;
                logDeterminants[at] = logDeterminants[at].plus(
                        conjugateBelow(block.logDeterminants().apply(lane), side));
                for (int path = 0; path < factors.length; path++) {
                    Spectrum.Sample sample = block.samples()[lane][path];
                    if (Double.isFinite(sample.powerDb())) {
                        Complex_F64 term = conjugateBelow(factors[path].times(sample.field()), side);
                        Complex_F64 slope =
                                term.times(new Complex_F64(side * sample.levelSlope(), sample.groupDelay()));
                        Vectors.addScaled(sums[at][path % detectors.size()], 1, new double[] {
                            term.real, term.imaginary, slope.real, slope.imaginary
                        });
                    }
                }
            }
            return block.first();
        };
        Objects.requireNonNull(spectra.get(carrier.sites())).sweep(wavelengths, add, added -> {});
    }

    /** For each path, what multiplies its transfer at a sideband. */
    private Complex_F64[] factors(Carrier carrier, int side) {
        Complex_F64[] factors = new Complex_F64[carrier.sites().size() * detectors.size()];
        Arrays.setAll(factors, path -> {
            int site = path / detectors.size();
            int detector = path % detectors.size();
            return scale(link, carrier.line(), carrier.sites().get(site), detectors.get(detector), side)
                    .times(carrier.entering().get(site))
                    .times(conjugate(carrier.detected().get(detector)));
        });
        return factors;
    }

    /** The part of a beat that does not depend on the circuit. */
    static Complex_F64 scale(PhotonicLink link, Laser line, Site site, Detector detector, int side) {
        return site.modulator()
                .derivative()
                .times(new Complex_F64(site.modulator().sideband(side) * link.unitVolts(line, detector), 0));
    }

    static Complex_F64 conjugate(Complex_F64 value) {
        return conjugateBelow(value, -1);
    }

    /** A lower sideband beats with the carrier at a negative frequency, so its term is conjugated. */
    static Complex_F64 conjugateBelow(Complex_F64 value, int side) {
        return new Complex_F64(value.real, side * value.imaginary);
    }

    private static Spectrum.Sample filtered(double[] sums, Detector detector, double frequency) {
        Complex_F64 response = detector.response(frequency);
        Complex_F64 gain = new Complex_F64(sums[0], sums[1]).times(response);
        Complex_F64 slope = new Complex_F64(sums[2], sums[3])
                .times(response)
                .plus(gain.times(new Complex_F64(0, detector.delay(frequency))));
        return Spectrum.Sample.of(gain.real, gain.imaginary, slope.real, slope.imaginary);
    }

    /** Where two beats cancel, the rounding error of their phases remains. */
    @Override
    public double floorDb() {
        double beats = 0;
        for (Carrier carrier : carriers) {
            for (int site = 0; site < carrier.sites().size(); site++) {
                for (int detector = 0; detector < detectors.size(); detector++) {
                    beats += scale(link, carrier.line(), carrier.sites().get(site), detectors.get(detector), 0)
                                    .getMagnitude()
                            * carrier.detected().get(detector).getMagnitude2();
                }
            }
        }
        return Math.max(SweptResponse.super.floorDb(), 2 * Decibels.ofRatio(MARGIN * link.phaseRounding() * beats));
    }

    /**
     * In decibels, where a detector has this gain. Its noise passes the same filter as the signal. A detector with no bandwidth
     * has no density for its floor, which is then left out.
     */
    public double noiseFigureDb(int index, double frequency, double gainDb) {
        Detector own = detectors.get(index);
        Detector detector =
                own.bandwidth() > 0 ? own : new Detector(own.port(), 0, true, 0, own.external(), 1, own.efficiency());
        double variance = 0;
        for (int line = 0; line < carriers.size(); line++) {
            Laser laser = carriers.get(line).line();
            DetectorNoise noise = DetectorNoise.of(detector, laser.wavelength(), laser.rin());
            double watts = link.unitWatts(laser, detector)
                    * carriers.get(line).detected().get(index).getMagnitude2();
            double counted = line == 0 ? 0 : noise.darkWatts() * noise.darkWatts();
            variance += (Math.pow(noise.rms(watts), 2) - counted)
                    * Math.pow(DetectorNoise.voltsAWatt(detector, laser.wavelength()), 2);
        }
        double gain = Decibels.toRatio(gainDb) / own.response(frequency).getMagnitude2();
        return Decibels.ofRatio(1 + variance / detector.bandwidth() / gain / DetectorNoise.sourceDensity());
    }
}

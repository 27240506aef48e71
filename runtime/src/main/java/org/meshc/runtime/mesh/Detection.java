package org.meshc.runtime.mesh;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.math.Seed;

/**
 * What detectors do to the power that reaches them: they add Gaussian noise, and then quantise. The dark and the shot
 * noise are each detector's own. The laser's intensity noise is common to all that read it at one time.
 */
public final class Detection {
    /** How far a simulation follows the real instruments. */
    public enum Realism {
        NOISY,
        NOISELESS,
        /** No converters either. */
        ANALOGUE
    }

    /** Standard normal values for one channel's rows. Either is empty where it plays no part. */
    public record Draws(double[] own, double[] common) {}

    private final List<Detector> detectors;
    private final Channels channels;
    private final Realism realism;
    private final RowNoise noise;

    /** By wavelength, and within that by detector. */
    private final List<DetectorNoise> models;

    public Detection(Layout layout, Channels channels, Realism realism, RowNoise noise) {
        this.detectors = layout.detectors();
        this.channels = channels;
        this.realism = realism;
        this.noise = noise;
        Map<Double, Double> rins = Laser.rins(layout.lasers());
        models = Arrays.stream(layout.wavelengths())
                .boxed()
                .flatMap(wavelength -> detectors.stream()
                        .map(detector -> DetectorNoise.of(detector, wavelength, rins.getOrDefault(wavelength, 0.0))))
                .toList();
    }

    private Detector detector(int channel) {
        return detectors.get(channel % detectors.size());
    }

    private DetectorNoise model(int channel) {
        return models.get(channels.wavelength(channel) * detectors.size() + channel % detectors.size());
    }

    public Draws draws(int channel, int[] rows) {
        boolean noisy = realism == Realism.NOISY && detector(channel).noisy();
        return new Draws(
                noisy ? normals(noise.seed().split(channel), rows) : new double[0],
                noisy && model(channel).relative() > 0
                        ? normals(noise.seed().split("intensity").split(channel / detectors.size()), rows)
                        : new double[0]);
    }

    private double[] normals(Seed sequence, int[] rows) {
        double[] normals = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            normals[i] = sequence.gaussian(noise.key(rows[i]));
        }
        return normals;
    }

    /** Adds one channel's noise in place. */
    public void addNoise(int channel, Draws draws, double[] watts) {
        DetectorNoise model = model(channel);
        for (int i = 0; i < draws.common.length; i++) {
            watts[i] *= Math.max(0, 1 + model.relative() * draws.common[i]);
        }
        for (int i = 0; i < draws.own.length; i++) {
            watts[i] += model.ownRms(watts[i]) * draws.own[i];
        }
    }

    /** The adjoint of {@link #addNoise}: turns a gradient by the noisy watts, in place, into that by these clean ones. */
    public void pullBack(int channel, Draws draws, double[] watts, double[] gradient) {
        DetectorNoise model = model(channel);
        for (int i = 0; i < draws.own.length && model.shotWatts() > 0; i++) {
            double gain = draws.common.length == 0 ? 1 : Math.max(0, 1 + model.relative() * draws.common[i]);
            gradient[i] *= gain * (1 + model.shotWatts() * draws.own[i] / (2 * model.ownRms(gain * watts[i])));
        }
    }

    /** What rounding adds to each row, as a share of the full scale, if it is taken for uniform noise. */
    public double[] roundingNoise(int channel, int rows) {
        Seed draws = noise.seed().split("rounding").split(channel);
        double top = Math.pow(2, detector(channel).bits()) - 1;
        return IntStream.range(0, quantises(channel) ? rows : 0)
                .mapToDouble(row -> (draws.uniform(row) - 0.5) / top)
                .toArray();
    }

    public boolean quantises(int channel) {
        return realism != Realism.ANALOGUE && detector(channel).bits() > 0;
    }

    /**
     * Overwrites channels {@code from..to} of the watts {@code [channel][i]} with what the detectors report, and copies them
     * into a block {@code [row, channel]}, from the row {@code first} on.
     */
    public void read(double[][] watts, int[] rows, double[] fullScale, int from, int to, double[] block, int first) {
        for (int channel = from; channel < to; channel++) {
            addNoise(channel, draws(channel, rows), watts[channel]);
            quantise(channel, fullScale[channel], watts[channel]);
            for (int i = 0; i < rows.length; i++) {
                block[(first + i) * (to - from) + channel - from] = watts[channel][i];
            }
        }
    }

    /** Rounds one channel in place to its converter's levels, which run from 0 to the full scale, and saturates it. */
    public void quantise(int channel, double fullScale, double[] watts) {
        if (quantises(channel)) {
            double top = Math.pow(2, detector(channel).bits()) - 1;
            double step = fullScale / top;
            for (int i = 0; i < watts.length; i++) {
                watts[i] = step > 0 ? step * Math.max(0, Math.min(top, Math.rint(watts[i] / step))) : 0;
            }
        }
    }
}

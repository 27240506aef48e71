package org.meshc.runtime.circuit.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.PathDelays;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;

/** A sum of smooth extremes over samples of bands. A group delay is the turn of the phase between two close samples. */
final class SmoothBandFigure implements SmoothFigure {
    private static final int MIN_SAMPLES = 7;
    private static final int MAX_SAMPLES = 200;

    /**
     * One term's lanes. For a delay they come in pairs.
     *
     * @param offsets for each pair, what the common guides add to its turn beyond their dispersion
     */
    private record Extreme(BandFigure.Term term, List<Integer> lanes, List<Double> offsets) {}

    private final BandFigure figure;
    private final Spectrum.PortPair ports;
    private final SampledFields fields;
    private final SampledFields.Path path;
    private final List<Extreme> extremes;
    private final double[][] shares;
    private final boolean delay;
    private final WavelengthRange range;

    /** Their phase is taken out of each turn, since that of a long fibre would wrap, and its rounding would swamp the rest. */
    private final List<Guide> common;

    /** The distance between a delay's two samples, in radians a second. */
    private final double gap;

    /** The seconds of delay that count as a decibel. */
    private final double scale;

    SmoothBandFigure(BandFigure figure, Circuit circuit, SampledFields fields) {
        this.figure = figure;
        this.fields = fields;
        this.ports = figure.ends().in(circuit.layout()).orElseThrow();
        this.path = fields.path(ports.in(), ports.out());
        this.delay = figure.measure() == FigureOfMerit.Measure.SECONDS;
        this.extremes = figure.terms().stream()
                .map(term -> new Extreme(term, new ArrayList<>(), new ArrayList<>()))
                .toList();
        this.shares = new double[extremes.size()][];
        PathDelays delays = new PathDelays(circuit, SignalFlow.openingToo(circuit, part -> true), ports);
        double step = figure.terms().stream()
                .flatMap(term -> term.bands().stream())
                .mapToDouble(delays::step)
                .min()
                .orElseThrow();
        this.range = circuit.wiring().range();
        this.common = delay ? delays.quickest() : List.of();
        this.gap = Math.min(step, 1e12) / 1000;
        this.scale = delay ? 0.1 / Math.min(step, 1e12) : 1;
        for (Extreme extreme : extremes) {
            extreme.term()
                    .bands()
                    .forEach(band -> Arrays.stream(band.samples(step, MIN_SAMPLES, MAX_SAMPLES))
                            .forEach(at -> add(extreme, at)));
        }
    }

    double scale() {
        return scale;
    }

    private void add(Extreme extreme, double frequency) {
        double wavelength = Guide.angularFrequency(frequency);
        if (!delay) {
            extreme.lanes().add(fields.lane(wavelength));
            return;
        }
        double below = range.clamp(Guide.angularFrequency(frequency - gap / 2));
        double above = range.clamp(Guide.angularFrequency(frequency + gap / 2));
        double reference = Guide.angularFrequency(extreme.term().bands().get(0).low());
        extreme.lanes().addAll(List.of(fields.lane(below), fields.lane(above)));
        extreme.offsets()
                .add(common.stream()
                        .mapToDouble(guide -> guide.phase(above)
                                - guide.phase(below)
                                - gap * (guide.delay(wavelength) - guide.delay(reference)))
                        .sum());
    }

    @Override
    public double value(double sharpness) {
        double sum = 0;
        for (int index = 0; index < shares.length; index++) {
            Extreme extreme = extremes.get(index);
            int side = extreme.term().greatest() ? 1 : -1;
            double[] values = new double[extreme.lanes().size() / (delay ? 2 : 1)];
            Arrays.setAll(
                    values,
                    at -> side
                            * (delay
                                    ? turn(extreme, at) / gap
                                    : -Decibels.ofRatio(
                                            path.power(extreme.lanes().get(at)))));
            sum += extreme.term().sign() * side * SmoothFigure.softMax(values, sharpness / scale);
            shares[index] = values;
        }
        return sum;
    }

    private double turn(Extreme extreme, int pair) {
        int from = extreme.lanes().get(2 * pair);
        int to = extreme.lanes().get(2 * pair + 1);
        double turn = Math.atan2(
                path.real[from] * path.imaginary[to] - path.imaginary[from] * path.real[to],
                path.real[from] * path.real[to] + path.imaginary[from] * path.imaginary[to]);
        return Math.IEEEremainder(turn - extreme.offsets().get(pair), Phases.FULL_TURN);
    }

    @Override
    public void addWeights(double factor) {
        for (int index = 0; index < shares.length; index++) {
            List<Integer> lanes = extremes.get(index).lanes();
            for (int at = 0; at < shares[index].length; at++) {
                double weight = factor * extremes.get(index).term().sign() * shares[index][at];
                if (delay) {
                    path.addWeight(lanes.get(2 * at), 0, -weight / gap);
                    path.addWeight(lanes.get(2 * at + 1), 0, weight / gap);
                } else {
                    path.addWeight(lanes.get(at), -Decibels.PER_NEPER * weight, 0);
                }
            }
        }
    }

    @Override
    public void refine(Analysis analysis) {
        for (Extreme extreme : extremes) {
            double frequency = analysis.bands()
                    .extreme(ports, figure.measure(), extreme.term())
                    .frequency();
            if (delay || !extreme.lanes().contains(fields.lane(Guide.angularFrequency(frequency)))) {
                add(extreme, frequency);
            }
        }
    }
}

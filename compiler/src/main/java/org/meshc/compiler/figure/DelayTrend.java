package org.meshc.compiler.figure;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.value.Unit;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Measure;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.PathFigure;
import org.meshc.runtime.circuit.analysis.SampledPath;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.analysis.SpectralMask;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Vectors;

/**
 * The best straight line through one path's group delay against wavelength, with all frequencies of a band weighted
 * alike: its mean, or its slope. Both are integrals, taken by Gauss–Legendre quadrature over intervals in which the
 * spectrum changes little.
 */
record DelayTrend(PathEnds ends, List<Band> bands, boolean isSlope) implements PathFigure {
    private static final DisplayUnit PICOSECONDS_A_NANOMETRE =
            Unit.PICOSECOND_PER_NANOMETRE.times(1).displayUnit();

    /** A narrower band is widened to this share of the light's frequency, so that it has a slope. */
    private static final double MIN_WIDTH = 1e-8;

    private static final int MIN_SAMPLES = 5;
    private static final int MAX_SAMPLES = 100;

    /** Nodes in radians a second, and their weights. */
    private record Rule(double[] frequencies, double[] weights) {
        /** The three-point rule on each interval between the edges of each band. */
        static Rule over(Stream<double[]> bands) {
            DoubleStream.Builder frequencies = DoubleStream.builder();
            DoubleStream.Builder weights = DoubleStream.builder();
            bands.forEach(edges -> IntStream.range(1, edges.length)
                    .filter(at -> edges[at] > edges[at - 1])
                    .forEach(at -> {
                        double half = (edges[at] - edges[at - 1]) / 2;
                        for (int node = -1; node <= 1; node++) {
                            frequencies.add(edges[at - 1] + half * (1 + node * Math.sqrt(0.6)));
                            weights.add(half * (node == 0 ? 8 : 5));
                        }
                    }));
            return new Rule(frequencies.build().toArray(), weights.build().toArray());
        }

        double[] wavelengths() {
            return Arrays.stream(frequencies).map(Guide::angularFrequency).toArray();
        }
    }

    @Override
    public String label() {
        return isSlope ? "dispersion" : "delay";
    }

    @Override
    public DisplayUnit unit() {
        return isSlope ? PICOSECONDS_A_NANOMETRE : DisplayUnit.PICOSECONDS;
    }

    @Override
    public boolean isRadio() {
        return bands.get(0).isRadio();
    }

    private Stream<Band> widened() {
        return bands.stream().map(band -> {
            double half =
                    MIN_WIDTH / 2 * (band.isRadio() ? Guide.angularFrequency(Guide.REFERENCE_WAVELENGTH) : band.low());
            return band.width() > 2 * half ? band : new Band(band.low() - half, band.low() + half, band.isRadio());
        });
    }

    /** The figure is the sum of the delays at the rule's nodes, each times its coefficient. */
    private double[] coefficients(Rule rule) {
        double[] weights = rule.weights;
        double total = Arrays.stream(weights).sum();
        double[] offsets = Vectors.centred(rule.wavelengths());
        double mean = Vectors.dot(weights, offsets) / total;
        double variance = IntStream.range(0, weights.length)
                .mapToDouble(at -> weights[at] * Math.pow(offsets[at] - mean, 2))
                .sum();
        return IntStream.range(0, weights.length)
                .mapToDouble(at -> weights[at] * (isSlope ? (offsets[at] - mean) / variance : 1 / total))
                .toArray();
    }

    /** Takes the delays' mean out first, since a fibre's would swamp the slope in rounding. */
    private double sum(double[] coefficients, double[] delays) {
        return Vectors.dot(coefficients, isSlope ? Vectors.centred(delays) : delays);
    }

    /** Light that is dark has no delay, and is left out. */
    @Override
    public double along(Spectrum.PortPair path, BandScan scan) {
        Rule rule = Rule.over(widened().map(band -> scan.resolved(path, band)));
        double[] delays = scan.samples(path, isRadio(), rule.wavelengths()).stream()
                .mapToDouble(Spectrum.Sample::groupDelay)
                .toArray();
        int[] lit = IntStream.range(0, delays.length)
                .filter(at -> Double.isFinite(delays[at]))
                .toArray();
        UnaryOperator<double[]> kept =
                values -> IntStream.of(lit).mapToDouble(at -> values[at]).toArray();
        return lit.length < 2
                ? 0
                : sum(
                        coefficients(new Rule(kept.apply(rule.frequencies), kept.apply(rule.weights))),
                        kept.apply(delays));
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        SampledPath path = new SampledPath(source.fields(), path(source.fields().circuit()), bands);
        Rule rule = Rule.over(widened()
                .map(band -> band.optical(source.fields().circuit().layout())
                        .samples(2 * path.step(), MIN_SAMPLES, MAX_SAMPLES)));
        List<SampledPath.Probe> probes = Arrays.stream(rule.frequencies)
                .mapToObj(at -> path.probe(Measure.DELAY, at))
                .toList();
        double[] coefficients = coefficients(rule);
        return new SmoothFigure() {
            @Override
            public double value(double sharpness) {
                return sum(coefficients, probes.stream().mapToDouble(path::read).toArray());
            }

            @Override
            public void addWeights(double factor) {
                for (int at = 0; at < coefficients.length; at++) {
                    path.addWeight(probes.get(at), factor * coefficients[at]);
                }
            }

            @Override
            public double scale() {
                return path.delayScale()
                        * Arrays.stream(coefficients).map(Math::abs).sum();
            }
        };
    }

    @Override
    public Optional<SpectralMask> mask(Analysis analysis, List<Double> limits) {
        return Optional.of(new SpectralMask(path(analysis.circuit()), Measure.DELAY, bands, List.of()));
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new DelayTrend(ends.renumbered(ports), bands, isSlope);
    }
}

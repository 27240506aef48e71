package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;

/** A sum of extremes of one path's loss over bands, without the fibre coupling; or of its group delay, if the unit is a time. */
public record BandFigure(String label, DisplayUnit unit, PathEnds ends, List<Term> terms) implements PathFigure {
    /** The greatest or the least value within a union of bands, added or subtracted. */
    public record Term(int sign, boolean isMax, List<Band> bands) {
        public static Term max(List<Band> bands) {
            return new Term(1, true, bands);
        }

        public static Term min(List<Band> bands) {
            return new Term(1, false, bands);
        }

        /** The greatest value less the least. */
        public static List<Term> range(List<Band> bands) {
            return max(bands).minus(min(bands));
        }

        public List<Term> minus(Term other) {
            return List.of(this, new Term(-other.sign, other.isMax, other.bands));
        }
    }

    public static BandFigure attenuation(PathEnds ends, List<Band> bands) {
        return new BandFigure("attenuation", DisplayUnit.DECIBELS, ends, List.of(Term.min(bands)));
    }

    public static BandFigure ripple(PathEnds ends, List<Band> bands) {
        return new BandFigure("ripple", DisplayUnit.DECIBELS, ends, Term.range(bands));
    }

    private boolean isDelay() {
        return unit.equals(DisplayUnit.PICOSECONDS);
    }

    private List<Band> bands() {
        return terms.stream().flatMap(term -> term.bands().stream()).toList();
    }

    @Override
    public double along(Spectrum.PortPair path, BandScan bands) {
        return terms.stream()
                .mapToDouble(term -> term.sign() * extreme(term, path, bands).value())
                .sum();
    }

    private BandScan.Extreme extreme(Term term, Spectrum.PortPair path, BandScan bands) {
        return bands.extreme(path, isDelay(), term.isMax(), term.bands());
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new BandFigure(label, unit, ends.renumbered(ports), terms);
    }

    /** A ripple may go either way, since a large one is an extinction ratio. */
    @Override
    public Optional<String> insteadOfPushing(boolean upwards) {
        boolean isMax = terms.get(0).isMax();
        boolean singleWavelengths = terms.stream()
                .allMatch(term -> Set.copyOf(term.bands()).size() == 1
                        && term.bands().get(0).width() == 0);
        if (singleWavelengths || (terms.size() > 1 && isMax) || isMax != upwards) {
            return Optional.empty();
        }
        String other = upwards
                ? "to block the whole band, use attenuation, which is its least loss"
                : "to pass the whole band, use insertion_loss, which is its greatest loss";
        return Optional.of(terms.size() > 1 ? "to keep two bands at one level, use ripple([pass, stop])" : other);
    }

    /** The first term may reach the limit plus whatever the second subtracts. A ripple's second term is an edge too. */
    @Override
    public Optional<SpectralMask> mask(Analysis analysis, List<Double> limits) {
        Spectrum.PortPair path = path(analysis.circuit());
        List<SpectralMask.Limit> edges = new ArrayList<>();
        for (double limit : isDelay() ? List.<Double>of() : limits) {
            double other = terms.size() > 1
                    ? extreme(terms.get(1), path, analysis.bands()).value()
                    : 0;
            for (Band band : terms.get(0).bands()) {
                edges.add(new SpectralMask.Limit(band, -limit - other));
                if (terms.size() > 1 && terms.get(0).bands().equals(terms.get(1).bands())) {
                    edges.add(new SpectralMask.Limit(band, -other));
                }
            }
        }
        return Optional.of(new SpectralMask(path, bands(), edges, List.of(), List.of()));
    }

    @Override
    public SmoothFigure smooth(Analysis analysis, SampledFields fields) {
        return new Smooth(this, fields);
    }

    /** A log-sum-exp over samples of each term's bands. A group delay is the change of phase between two close samples. */
    private static final class Smooth implements SmoothFigure {
        private static final int MIN_SAMPLES = 7;
        private static final int MAX_SAMPLES = 200;

        /** A delay takes a second lane, and an offset: what the common guides add to the phase beyond their dispersion. */
        private record Sample(int lane, int upperLane, double offset) {}

        private final BandFigure figure;
        private final Spectrum.PortPair ports;
        private final SampledFields fields;
        private final SampledFields.PathField path;
        private final boolean delay;
        /** By term. */
        private final List<List<Sample>> samples = new ArrayList<>();
        /** By term, each sample's share in the last value. */
        private final double[][] shares;
        /** Their phase is subtracted, since that of a long fibre would wrap, and its rounding would swamp the rest. */
        private final List<Guide> common;
        /** The distance between a delay's two samples, in radians a second. */
        private final double gap;

        private final double scale;

        Smooth(BandFigure figure, SampledFields fields) {
            Circuit circuit = fields.circuit();
            this.figure = figure;
            this.fields = fields;
            ports = figure.path(circuit);
            path = fields.path(ports.in(), ports.out());
            delay = figure.isDelay();
            shares = new double[figure.terms.size()][];
            PathDelays delays = new PathDelays(circuit, SignalFlow.openingToo(circuit, part -> true), ports);
            double step =
                    figure.bands().stream().mapToDouble(delays::step).min().orElseThrow();
            common = delay ? delays.quickest() : List.of();
            gap = Math.min(step, 1e12) / 1000;
            scale = delay ? 0.1 / Math.min(step, 1e12) : 1;
            for (Term term : figure.terms) {
                List<Sample> own = new ArrayList<>();
                for (Band band : term.bands()) {
                    Arrays.stream(band.samples(step, MIN_SAMPLES, MAX_SAMPLES))
                            .forEach(at -> own.add(sample(term, at)));
                }
                samples.add(own);
            }
        }

        @Override
        public double scale() {
            return scale;
        }

        private Sample sample(Term term, double frequency) {
            double wavelength = Guide.angularFrequency(frequency);
            if (!delay) {
                return new Sample(fields.lane(wavelength), -1, 0);
            }
            WavelengthRange range = fields.circuit().wiring().range();
            double below = range.clamp(Guide.angularFrequency(frequency - gap / 2));
            double above = range.clamp(Guide.angularFrequency(frequency + gap / 2));
            double reference = Guide.angularFrequency(term.bands().get(0).low());
            ToDoubleFunction<Guide> offset = guide ->
                    guide.phase(above) - guide.phase(below) - gap * (guide.delay(wavelength) - guide.delay(reference));
            return new Sample(
                    fields.lane(below),
                    fields.lane(above),
                    common.stream().mapToDouble(offset).sum());
        }

        @Override
        public double value(double sharpness) {
            double sum = 0;
            for (int index = 0; index < shares.length; index++) {
                Term term = figure.terms.get(index);
                List<Sample> own = samples.get(index);
                int side = term.isMax() ? 1 : -1;
                shares[index] = new double[own.size()];
                Arrays.setAll(shares[index], at -> side * read(own.get(at)));
                sum += term.sign() * side * SmoothFigure.softMax(shares[index], sharpness / scale);
            }
            return sum;
        }

        private double read(Sample sample) {
            int from = sample.lane();
            int to = sample.upperLane();
            if (!delay) {
                return -Decibels.ofRatio(path.power(from));
            }
            double sine = path.real(from) * path.imaginary(to) - path.imaginary(from) * path.real(to);
            double cosine = path.real(from) * path.real(to) + path.imaginary(from) * path.imaginary(to);
            return Math.IEEEremainder(Math.atan2(sine, cosine) - sample.offset(), Phases.FULL_TURN) / gap;
        }

        @Override
        public void addWeights(double factor) {
            for (int index = 0; index < shares.length; index++) {
                for (int at = 0; at < shares[index].length; at++) {
                    Sample sample = samples.get(index).get(at);
                    double weight = factor * figure.terms.get(index).sign() * shares[index][at];
                    if (delay) {
                        path.addPolarWeight(sample.lane(), 0, -weight / gap);
                        path.addPolarWeight(sample.upperLane(), 0, weight / gap);
                    } else {
                        path.addPolarWeight(sample.lane(), -Decibels.PER_NEPER * weight, 0);
                    }
                }
            }
        }

        @Override
        public void refine(Analysis analysis) {
            for (int index = 0; index < shares.length; index++) {
                Term term = figure.terms.get(index);
                Sample worst = sample(
                        term, figure.extreme(term, ports, analysis.bands()).frequency());
                if (delay || !samples.get(index).contains(worst)) {
                    samples.get(index).add(worst);
                }
            }
        }
    }
}

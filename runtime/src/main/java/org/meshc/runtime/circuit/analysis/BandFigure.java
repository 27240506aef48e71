package org.meshc.runtime.circuit.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.meshc.runtime.circuit.solve.SampledFields;
import org.meshc.runtime.circuit.solve.Spectrum;

/** A sum of extremes of one path's loss over bands, without the fibre coupling; or of its group delay, if the unit is a time.
 *
 * @param slope of a line against wavelength that is taken from the delay, in seconds a metre
 */
public record BandFigure(String label, DisplayUnit unit, PathEnds ends, List<Term> terms, double slope)
        implements PathFigure {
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
        return new BandFigure("attenuation", DisplayUnit.DECIBELS, ends, List.of(Term.min(bands)), 0);
    }

    public static BandFigure ripple(PathEnds ends, List<Band> bands) {
        return new BandFigure("ripple", DisplayUnit.DECIBELS, ends, Term.range(bands), 0);
    }

    @Override
    public boolean isRadio() {
        return bands().get(0).isRadio();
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
        return bands.extreme(path, new BandScan.Criterion(isDelay(), term.isMax(), slope), term.bands());
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new BandFigure(label, unit, ends.renumbered(ports), terms, slope);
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
                ? "to block the whole band, use attenuation, which is its minimum loss"
                : "to pass the whole band, use insertion_loss, which is its maximum loss";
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
        return Optional.of(new SpectralMask(path, isDelay() ? Measure.DELAY : Measure.LOSS, bands(), edges));
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        return new Smooth(this, source.fields());
    }

    /** A log-sum-exp over samples of each term's bands. */
    private static final class Smooth implements SmoothFigure {
        private static final int MIN_SAMPLES = 7;
        private static final int MAX_SAMPLES = 200;

        private final BandFigure figure;
        private final Spectrum.PortPair ports;
        private final SampledPath path;

        /** By term. */
        private final List<List<SampledPath.Probe>> probes = new ArrayList<>();

        /** By term, each sample's share in the last value. */
        private final double[][] shares;

        Smooth(BandFigure figure, SampledFields fields) {
            this.figure = figure;
            ports = figure.path(fields.circuit());
            path = new SampledPath(fields, ports, figure.bands());
            shares = new double[figure.terms.size()][];
            for (Term term : figure.terms) {
                probes.add(term.bands().stream()
                        .flatMapToDouble(band -> Arrays.stream(
                                band.optical(fields.circuit().layout()).samples(path.step(), MIN_SAMPLES, MAX_SAMPLES)))
                        .mapToObj(this::probe)
                        .collect(Collectors.toCollection(ArrayList::new)));
            }
        }

        @Override
        public double scale() {
            return figure.isDelay() ? path.delayScale() : 1;
        }

        private SampledPath.Probe probe(double frequency) {
            return path.probe(figure.isDelay() ? Measure.DELAY : Measure.LOSS, frequency);
        }

        @Override
        public double value(double sharpness) {
            double sum = 0;
            for (int index = 0; index < shares.length; index++) {
                Term term = figure.terms.get(index);
                List<SampledPath.Probe> own = probes.get(index);
                int side = term.isMax() ? 1 : -1;
                shares[index] = new double[own.size()];
                Arrays.setAll(shares[index], at -> side * height(own.get(at)));
                sum += term.sign() * side * SmoothFigure.softMax(shares[index], sharpness / scale());
            }
            return sum;
        }

        private double height(SampledPath.Probe probe) {
            return path.read(probe) - figure.slope * (probe.below() + probe.above()) / 2;
        }

        @Override
        public void addWeights(double factor) {
            for (int index = 0; index < shares.length; index++) {
                for (int at = 0; at < shares[index].length; at++) {
                    path.addWeight(
                            probes.get(index).get(at),
                            factor * figure.terms.get(index).sign() * shares[index][at]);
                }
            }
        }

        @Override
        public void refine(Analysis analysis) {
            for (int index = 0; index < shares.length; index++) {
                SampledPath.Probe worst = probe(figure.extreme(figure.terms.get(index), ports, analysis.bands())
                        .frequency());
                if (!probes.get(index).contains(worst)) {
                    probes.get(index).add(worst);
                }
            }
        }
    }
}

package org.meshc.compiler.figure;

import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandScan;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Measure;
import org.meshc.runtime.circuit.analysis.MeasuredCurve;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.PathFigure;
import org.meshc.runtime.circuit.analysis.SampledPath;
import org.meshc.runtime.circuit.analysis.SmoothFigure;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;

/**
 * The rms distance in decibels between one path and a table, at the table's wavelengths. A radian of phase counts as
 * a neper does, so that it is the distance between the logarithms of the two fields.
 *
 * @param wavelengths rising
 */
public record Mismatch(PathEnds ends, List<Double> wavelengths, List<Target> targets) implements PathFigure {
    /** A fit thins a longer table to this many of its rows, or to more if it must follow a phase from row to row. */
    private static final int MAX_SAMPLES = 512;

    private static final int MAX_PHASE_SAMPLES = 4096;

    /**
     * One column of the table: decibels of loss, radians or seconds.
     *
     * @param degree of the polynomial that is taken out of its residuals; −1 for none
     */
    public record Target(Measure measure, List<Double> values, int degree) {}

    @Override
    public String label() {
        return "mismatch";
    }

    @Override
    public DisplayUnit unit() {
        return DisplayUnit.DECIBELS;
    }

    private double[] at(int[] rows) {
        return IntStream.of(rows).mapToDouble(wavelengths::get).toArray();
    }

    /** A delay counts as the phase of a ripple that has one period across the table. */
    private double decibelsPer(Measure measure) {
        double hertz = extent().width() / Phases.FULL_TURN;
        return measure == Measure.LOSS ? 1 : Decibels.PER_NEPER * (measure == Measure.PHASE ? 1 : hertz);
    }

    /** One column at some rows, each of which stands for its share of the table. */
    private final class Column {
        private final Target target;
        private final double[] wanted;
        private final double[] factors;
        private final PolynomialBaseline baseline;

        Column(Target target, int[] rows, double[] shares) {
            double[] roots = Arrays.stream(shares).map(Math::sqrt).toArray();
            this.target = target;
            wanted = IntStream.of(rows).mapToDouble(target.values::get).toArray();
            factors = Arrays.stream(roots)
                    .map(root -> root * decibelsPer(target.measure))
                    .toArray();
            // A common delay is linear in frequency.
            double[] places = target.measure == Measure.PHASE
                    ? Arrays.stream(at(rows)).map(Guide::angularFrequency).toArray()
                    : at(rows);
            baseline = new PolynomialBaseline(places, roots, target.degree);
        }

        /** The squares of the residuals sum to this column's share of the squared figure. */
        double[] residuals(IntToDoubleFunction model) {
            double[] errors = new double[wanted.length];
            for (int at = 0; at < errors.length; at++) {
                double error = model.applyAsDouble(at) - wanted[at];
                errors[at] = Double.isFinite(error) ? error : 0;
            }
            if (target.measure == Measure.PHASE) {
                unwrap(errors);
            }
            for (int at = 0; at < errors.length; at++) {
                errors[at] *= factors[at];
            }
            return baseline.remove(errors);
        }
    }

    /** In place. Each step is taken to be the one nearest to the mean step, which is that of a common delay. */
    private static void unwrap(double[] phases) {
        double sines = 0;
        double cosines = 0;
        for (int at = 1; at < phases.length; at++) {
            sines += Math.sin(phases[at] - phases[at - 1]);
            cosines += Math.cos(phases[at] - phases[at - 1]);
        }
        double usual = Math.atan2(sines, cosines);
        for (int at = 1; at < phases.length; at++) {
            phases[at] =
                    phases[at - 1] + usual + Math.IEEEremainder(phases[at] - phases[at - 1] - usual, Phases.FULL_TURN);
        }
    }

    /** The residuals of every row, for each column. Their squares sum to the square of the figure. */
    public Function<BandScan, List<double[]>> residuals(Spectrum.PortPair path) {
        int[] rows = IntStream.range(0, wavelengths.size()).toArray();
        double[] shares =
                IntStream.of(rows).mapToDouble(row -> 1.0 / rows.length).toArray();
        List<Column> columns =
                targets.stream().map(target -> new Column(target, rows, shares)).toList();
        double[] places = at(rows);
        return scan -> {
            List<Spectrum.Sample> samples = scan.samples(path, places);
            return columns.stream()
                    .map(column -> column.residuals(row -> column.target.measure.of(samples.get(row))))
                    .toList();
        };
    }

    @Override
    public double along(Spectrum.PortPair path, BandScan bands) {
        return Math.sqrt(sumOfSquares(residuals(path).apply(bands)));
    }

    public static double sumOfSquares(List<double[]> columns) {
        return columns.stream().mapToDouble(each -> Vectors.dot(each, each)).sum();
    }

    /** How likely each row is to be taken. Half of the samples go where the level is far from its median, as in a narrow dip. */
    private double[] densities(boolean hasPhase) {
        double[] levels =
                targets.get(0).values.stream().mapToDouble(Double::doubleValue).toArray();
        double median = Arrays.stream(levels)
                .sorted()
                .skip(levels.length / 2)
                .findFirst()
                .orElseThrow();
        double mean = Arrays.stream(levels)
                .map(level -> Math.abs(level - median))
                .average()
                .orElseThrow();
        return Arrays.stream(levels)
                .map(level -> mean > 0 && !hasPhase ? 1 + Math.abs(level - median) / mean : 2)
                .toArray();
    }

    /** Rows, each with the share of the table that it stands for. They are unevenly spaced, so that no fringe aliases. */
    private SortedMap<Integer, Double> thinned() {
        SortedMap<Integer, Double> shares = new TreeMap<>();
        boolean hasPhase = targets.stream().anyMatch(target -> target.measure == Measure.PHASE);
        int count = hasPhase ? MAX_PHASE_SAMPLES : MAX_SAMPLES;
        double[] densities = densities(hasPhase);
        double reached = 0;
        int taken = 0;
        for (int row = 0; row < densities.length; row++) {
            reached += densities[row] * count / (2.0 * densities.length);
            if (densities.length <= count) {
                shares.put(row, 1.0 / densities.length);
            }
            for (;
                    densities.length > count && taken + (hasPhase ? 0.5 : new Seed(0).uniform(taken)) < reached;
                    taken++) {
                shares.merge(row, 2 / (densities[row] * count), Double::sum);
            }
        }
        return shares;
    }

    private Band extent() {
        return Band.between(wavelengths.get(0), wavelengths.get(wavelengths.size() - 1));
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        SampledPath path = new SampledPath(source.fields(), path(source.fields().circuit()), List.of(extent()));
        SortedMap<Integer, Double> thinned = thinned();
        int[] rows = thinned.keySet().stream().mapToInt(Integer::intValue).toArray();
        double[] shares =
                thinned.values().stream().mapToDouble(Double::doubleValue).toArray();
        List<Column> columns =
                targets.stream().map(target -> new Column(target, rows, shares)).toList();
        List<List<SampledPath.Probe>> probes = targets.stream()
                .map(target -> Arrays.stream(at(rows))
                        .mapToObj(wavelength -> path.probe(target.measure, Guide.angularFrequency(wavelength)))
                        .toList())
                .toList();
        double[][] residuals = new double[columns.size()][];
        return new SmoothFigure() {
            private double rms;

            @Override
            public double value(double sharpness) {
                Arrays.setAll(
                        residuals,
                        column -> columns.get(column)
                                .residuals(row -> path.read(probes.get(column).get(row))));
                // The square root is not differentiable at zero, so a small term is added.
                rms = Math.sqrt(sumOfSquares(List.of(residuals)) + 1e-4 / (sharpness * sharpness));
                return rms;
            }

            @Override
            public void addWeights(double factor) {
                for (int column = 0; column < residuals.length; column++) {
                    for (int row = 0; row < rows.length; row++) {
                        path.addWeight(
                                probes.get(column).get(row),
                                factor * residuals[column][row] * columns.get(column).factors[row] / rms);
                    }
                }
            }
        };
    }

    @Override
    public List<MeasuredCurve> comparisons(Analysis analysis) {
        Spectrum.PortPair path = path(analysis.circuit());
        List<double[]> residuals = residuals(path).apply(analysis.bands());
        double[] places = at(IntStream.range(0, wavelengths.size()).toArray());
        return IntStream.range(0, targets.size())
                .mapToObj(column -> {
                    Measure measure = targets.get(column).measure;
                    double[] measured = targets.get(column).values.stream()
                            .mapToDouble(value -> measure.shown * value)
                            .toArray();
                    double[] model = measured.clone();
                    Vectors.addScaled(
                            model,
                            measure.shown * Math.sqrt(places.length) / decibelsPer(measure),
                            residuals.get(column));
                    return new MeasuredCurve(path, measure, places, measured, model);
                })
                .toList();
    }

    @Override
    public FigureOfMerit renumbered(IntUnaryOperator ports) {
        return new Mismatch(ends.renumbered(ports), wavelengths, targets);
    }
}

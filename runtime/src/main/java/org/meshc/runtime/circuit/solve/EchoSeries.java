package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Parallel;

/**
 * Finds a network's echoes as Chebyshev series in the frequency. They are constant where all parts have one delay and none is dispersive.
 * Otherwise pulses are followed at Chebyshev–Lobatto nodes, whose number is doubled until the series has converged at every sink.
 */
final class EchoSeries {
    /** The last two terms must be this small, as fields and relative to all that their sink receives. */
    private static final double TOLERANCE = 3e-10;

    private static final int FIRST_DEGREE = 4;

    /** The domain reaches at least this share of its frequency to either side, so that derivatives keep their digits. */
    private static final double MIN_REACH = 1e-5;

    /** Angular frequencies, of which the series takes {@code (ω − centre) / reach}. */
    record Domain(double centre, double reach) {
        static Domain of(double[] wavelengths) {
            DoubleSummaryStatistics ends =
                    Arrays.stream(wavelengths).map(Guide::angularFrequency).summaryStatistics();
            double centre = (ends.getMin() + ends.getMax()) / 2;
            return new Domain(centre, Math.max(ends.getMax() - centre, MIN_REACH * centre));
        }

        double place(double wavelength) {
            return (Guide.angularFrequency(wavelength) - centre) / reach;
        }
    }

    final Domain domain;

    /** The propagation that every step has in common. */
    final Guide step;

    final boolean isConstant;

    private final SignalFlow flow;
    private final BitSet lit;
    private final Scattering scattering;

    /** Empty if a wave has more than two passages, or none has any. */
    static Optional<EchoSeries> of(SignalFlow flow, BitSet lit, Scattering scattering, double[] wavelengths) {
        int[] waves = lit.stream().filter(wave -> flow.before(wave).length > 0).toArray();
        return waves.length == 0 || IntStream.of(waves).anyMatch(wave -> flow.before(wave).length > 2)
                ? Optional.empty()
                : Optional.of(new EchoSeries(flow, lit, waves, scattering, Domain.of(wavelengths)));
    }

    private EchoSeries(SignalFlow flow, BitSet lit, int[] waves, Scattering scattering, Domain domain) {
        this.flow = flow;
        this.lit = lit;
        this.scattering = scattering;
        this.domain = domain;
        List<Guide> guides =
                IntStream.of(waves).mapToObj(flow.wiring()::guideAt).toList();
        Guide first = guides.get(0);
        boolean areEqual = guides.stream()
                .allMatch(guide ->
                        guide.length() == first.length() && guide.index().equals(first.index()));
        double length = guides.stream()
                        .mapToDouble(guide -> guide.length() * guide.index().ng())
                        .average()
                        .orElseThrow()
                / first.index().ng();
        step = new Guide(0, areEqual ? first.length() : length, first.index());
        isConstant = areEqual
                && IntStream.of(waves)
                        .noneMatch(wave -> flow.wiring().modelAt(wave).isDispersive());
    }

    int waves() {
        return lit.cardinality();
    }

    /** By source, term and step, the real and imaginary field at each sink. Empty if all the nodes of a source would take more steps than these. */
    Optional<List<List<List<double[]>>>> terms(int[] sources, int[] sinks, long maxSteps) {
        List<List<List<double[]>>> nodes = new ArrayList<>();
        AtomicBoolean failed = new AtomicBoolean();
        for (int degree = isConstant ? 0 : FIRST_DEGREE; ; degree *= 2) {
            // The nodes of half the degree are the even ones of this.
            int stride = nodes.isEmpty() ? 1 : 2;
            int[] fresh = IntStream.rangeClosed(0, degree)
                    .filter(node -> node % stride == stride - 1)
                    .toArray();
            double angle = Math.PI / Math.max(1, degree);
            // The first degree seldom suffices, so its nodes leave room for those of the next.
            long each = maxSteps / ((degree == FIRST_DEGREE ? 2 * degree : degree) + 1);
            List<Optional<List<List<double[]>>>> found = Parallel.map(
                    fresh.length, index -> arrivals(Math.cos(angle * fresh[index]), sources, sinks, each, failed));
            if (found.stream().anyMatch(Optional::isEmpty)) {
                return Optional.empty();
            }
            IntStream.range(0, fresh.length)
                    .forEach(index -> nodes.add(fresh[index], found.get(index).orElseThrow()));
            List<List<List<double[]>>> terms = Parallel.map(
                    sources.length,
                    source -> transform(
                            nodes.stream().map(node -> node.get(source)).toList(), 2 * sinks.length));
            double tail = degree == 0
                    ? 0
                    : terms.stream().mapToDouble(EchoSeries::tail).max().orElse(0);
            if (tail <= TOLERANCE) {
                return Optional.of(terms);
            }
            // The terms fall at least geometrically, which bounds the degree that is needed.
            double needed = Math.max(2 * degree, degree * Math.log(TOLERANCE) / Math.log(Math.min(tail, 0.99)) / 2);
            if (needed
                            * terms.stream()
                                    .mapToInt(series -> series.get(0).size())
                                    .max()
                                    .orElse(0)
                    > maxSteps) {
                return Optional.empty();
            }
        }
    }

    /** Once one pulse has lasted too long, no other is followed. */
    private Optional<List<List<double[]>>> arrivals(
            double place, int[] sources, int[] sinks, long maxSteps, AtomicBoolean failed) {
        Pulse pulse =
                new Pulse(flow, lit, scattering, step, Guide.angularFrequency(domain.centre + place * domain.reach));
        List<List<double[]>> arrivals = Parallel.map(sources.length, index -> {
            Optional<List<double[]>> found = pulse.arrivals(sources[index], sinks, failed.get() ? 0 : maxSteps);
            failed.compareAndSet(false, found.isEmpty());
            return found.orElse(List.of());
        });
        return failed.get() ? Optional.empty() : Optional.of(arrivals);
    }

    /** From the values at the nodes to the terms, by a discrete cosine transform. */
    private static List<List<double[]>> transform(List<List<double[]>> nodes, int width) {
        int degree = nodes.size() - 1;
        if (degree == 0) {
            return nodes;
        }
        int steps = nodes.stream().mapToInt(List::size).max().orElseThrow();
        IntToDoubleFunction halvedAtEnds = index -> index == 0 || index == degree ? 0.5 : 1;
        return Parallel.map(degree + 1, term -> {
            double[][] sums = new double[steps][width];
            for (int node = 0; node <= degree; node++) {
                double weight = 2.0
                        / degree
                        * halvedAtEnds.applyAsDouble(term)
                        * halvedAtEnds.applyAsDouble(node)
                        * Math.cos(Math.PI * term * node / degree);
                for (int step = 0; step < nodes.get(node).size(); step++) {
                    Vectors.addScaled(sums[step], weight, nodes.get(node).get(step));
                }
            }
            return List.of(sums);
        });
    }

    /** The greatest share of any sink's field that lies in the last two terms. */
    private static double tail(List<List<double[]>> terms) {
        double[] all = new double[terms.get(0).get(0).length / 2];
        double[] last = new double[all.length];
        for (int term = 0; term < terms.size(); term++) {
            for (double[] fields : terms.get(term)) {
                for (int sink = 0; sink < all.length; sink++) {
                    double power = fields[2 * sink] * fields[2 * sink] + fields[2 * sink + 1] * fields[2 * sink + 1];
                    all[sink] += power;
                    last[sink] += term < terms.size() - 2 ? 0 : power;
                }
            }
        }
        return IntStream.range(0, all.length)
                .filter(sink -> all[sink] > 0)
                .mapToDouble(sink -> Math.sqrt(last[sink] / all[sink]))
                .max()
                .orElse(0);
    }
}

package org.meshc.report.chart;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Points in the order that a line joins them. One that is not finite is a gap. */
public record Curve(double[] x, double[] y) {
    /** Values against their index, thinned if they are many. */
    public static Curve of(double[] values) {
        Envelope envelope = new Envelope(values.length);
        IntStream.range(0, values.length).forEach(index -> envelope.add(index, values[index]));
        return envelope.curve(index -> index);
    }

    public static <T> Curve of(List<T> items, ToDoubleFunction<T> x, ToDoubleFunction<T> y) {
        return new Curve(
                items.stream().mapToDouble(x).toArray(),
                items.stream().mapToDouble(y).toArray());
    }

    /** So many points, by their indices. */
    public static Curve of(int size, ToDoubleFunction<Integer> x, ToDoubleFunction<Integer> y) {
        return of(IntStream.range(0, size).boxed().toList(), x, y);
    }

    /** Out along one curve and back along another, without their gaps. */
    static Curve outline(Curve out, Curve back) {
        Curve both = out.followedBy(back);
        IntStream order =
                IntStream.range(0, both.size()).map(at -> at < out.size() ? at : both.size() + out.size() - 1 - at);
        return both.select(order.filter(at -> Double.isFinite(both.x[at]) && Double.isFinite(both.y[at]))
                .boxed());
    }

    /** The points of both, from left to right. */
    public Curve merged(Curve other) {
        Curve both = followedBy(other);
        return both.select(
                IntStream.range(0, both.size()).boxed().sorted(Comparator.comparingDouble(at -> both.x[at])));
    }

    private Curve followedBy(Curve other) {
        double[] allX =
                DoubleStream.concat(Arrays.stream(x), Arrays.stream(other.x)).toArray();
        return new Curve(
                allX,
                DoubleStream.concat(Arrays.stream(y), Arrays.stream(other.y)).toArray());
    }

    private Curve select(Stream<Integer> indices) {
        return of(indices.toList(), index -> x[index], index -> y[index]);
    }

    public int size() {
        return x.length;
    }

    /** Each x and its y in turn. */
    double[] corners() {
        return IntStream.range(0, 2 * size())
                .mapToDouble(at -> (at % 2 == 0 ? x : y)[at / 2])
                .toArray();
    }

    /**
     * Drops points, so that the line strays from none by more than the tolerance in y. Dips and peaks stay. The swinging
     * door method: a segment grows while its slope lies among those that pass near enough to every point on the way. O(n).
     *
     * @param longest the maximum extent of a segment in x
     */
    Curve simplified(double tolerance, double longest) {
        List<Integer> kept = new ArrayList<>(List.of(0));
        double minSlope = Double.NEGATIVE_INFINITY;
        double maxSlope = Double.POSITIVE_INFINITY;
        for (int index = 1; index + 1 < size(); index++) {
            int start = kept.get(kept.size() - 1);
            double run = x[index] - x[start];
            minSlope = Math.max(minSlope, (y[index] - tolerance - y[start]) / run);
            maxSlope = Math.min(maxSlope, (y[index] + tolerance - y[start]) / run);
            double next = (y[index + 1] - y[start]) / (x[index + 1] - x[start]);
            boolean onward = run > 0 && x[index + 1] > x[index] && x[index + 1] - x[start] <= longest;
            boolean turns = (y[index] - y[index - 1]) * (y[index + 1] - y[index]) < 0;
            if (turns || !(onward && next >= minSlope && next <= maxSlope)) {
                kept.add(index);
                minSlope = Double.NEGATIVE_INFINITY;
                maxSlope = Double.POSITIVE_INFINITY;
            }
        }
        kept.add(size() - 1);
        return select(kept.stream());
    }

    public Curve mapped(DoubleUnaryOperator change) {
        return new Curve(x, Arrays.stream(y).map(change).toArray());
    }

    /** The extent of the finite values. */
    public DoubleSummaryStatistics extent() {
        return Arrays.stream(y).filter(Double::isFinite).summaryStatistics();
    }
}

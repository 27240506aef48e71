package org.meshc.report.page;

import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.runtime.circuit.solve.Spectrum;

/**
 * Curves of power in decibels against the wavelength, which share one axis.
 *
 * @param floorDb where nulls are cut off
 */
record Traces(List<Trace> all, double floorDb) {
    /** A perfect null is as deep as rounding makes it, which would flatten everything else. */
    static final int DEPTH_DB = 100;

    /** Stands in for no light at all, so that an exact null is a dip and not a gap. */
    static final double DARK_DB = -Spectrum.DARK_DB;

    /**
     * The light along one path.
     *
     * @param index its place among those that were solved
     * @param other its phase or its delay
     */
    record Trace(int index, String name, Curve powerDb, Curve other) {
        double peakDb() {
            return powerDb.extent().getMax();
        }
    }

    static Traces of(List<Trace> all) {
        return new Traces(all, all.stream().mapToDouble(Trace::peakDb).max().orElse(0) - DEPTH_DB);
    }

    /** As many of the brightest items as there are colours, in their own order. */
    static <T> List<T> brightest(List<T> items, IntToDoubleFunction brightness) {
        return greatest(items.size(), Ink.SERIES, brightness).stream()
                .map(items::get)
                .toList();
    }

    /** The indices with the greatest values, in their own order. */
    static List<Integer> greatest(int count, int max, IntToDoubleFunction value) {
        Comparator<Integer> descending = Comparator.comparingDouble(index -> -value.applyAsDouble(index));
        return IntStream.range(0, count)
                .boxed()
                .sorted(descending)
                .limit(max)
                .sorted()
                .toList();
    }

    /** Without those that stay below the floor. */
    Traces lit() {
        double dark = Math.max(floorDb, DARK_DB);
        return new Traces(all.stream().filter(trace -> trace.peakDb() > dark).toList(), floorDb);
    }

    Chart powerChart(String title, int height) {
        return chart(title, height, floorDb, Trace::powerDb);
    }

    Chart otherChart(String title) {
        return chart(title, Chart.HEIGHT - 50, Double.NEGATIVE_INFINITY, Trace::other);
    }

    private Chart chart(String title, int height, double floor, Function<Trace, Curve> curve) {
        Chart chart = new Chart(AxisScale.tight("Wavelength (nm)"), AxisScale.linear(title))
                .wide(height)
                .cutOffAt(floor);
        for (int index = 0; index < Math.min(Ink.SERIES, all.size()); index++) {
            chart.line(all.get(index).name, Ink.ofSeries(index), curve.apply(all.get(index)));
        }
        return chart;
    }

    /** Ends the caption of the chart of power. */
    String remark() {
        boolean cut =
                lit().all.stream().anyMatch(trace -> trace.powerDb.extent().getMin() < floorDb);
        return cut ? " Nulls are clipped " + DEPTH_DB + " dB below the peak." : "";
    }
}

package org.meshc.report.chart;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A long curve thinned for drawing. Each run of neighbouring samples keeps its lowest and its highest, so a dip or a
 * peak that is one sample wide survives. Memory does not grow with the samples.
 */
public final class Envelope {
    /** Two samples for each pixel across a wide figure. */
    public static final int MAX_KEPT = 1800;

    private final int samples;
    private final int runs;
    private final int[] kept;
    private final double[] values;

    public Envelope(int samples) {
        this.samples = samples;
        runs = Math.min(samples, MAX_KEPT / 2);
        kept = new int[2 * runs];
        values = new double[2 * runs];
        Arrays.fill(values, Double.NaN);
    }

    /** Takes the samples in any order. Those that are not finite leave a gap, where a whole run is so. */
    public void add(int index, double value) {
        int low = 2 * (int) ((long) index * runs / samples);
        double finite = Double.isFinite(value) ? value : Double.NaN;
        if (Double.isNaN(values[low]) || finite < values[low]) {
            kept[low] = index;
            values[low] = finite;
        }
        if (Double.isNaN(values[low + 1]) || finite > values[low + 1]) {
            kept[low + 1] = index;
            values[low + 1] = finite;
        }
    }

    /** The samples that were kept, in order, each at the place that its index gives. */
    public Curve curve(IntToDoubleFunction place) {
        IntStream ordered =
                IntStream.range(0, kept.length).map(slot -> kept[slot & ~1] > kept[slot | 1] ? slot ^ 1 : slot);
        IntStream distinct = ordered.filter(slot -> slot % 2 == 0 || kept[slot] != kept[slot - 1]);
        return Curve.of(distinct.boxed().toList(), slot -> place.applyAsDouble(kept[slot]), slot -> values[slot]);
    }
}

package org.meshc.runtime.data.prepare;

import java.util.Arrays;
import java.util.List;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.task.Parallel;

/**
 * Maps the range that each feature has in the training rows onto the range that the optics encode.
 *
 * @param keepsZero whether features are only divided by their largest magnitude, which then maps to the target's top
 */
public record Scale(Interval target, boolean keepsZero) implements Recipe {
    /** Fewer values than this are not worth a second thread. */
    private static final int MIN_VALUES_PER_TASK = 1 << 18;

    public static Scale onto(Interval target) {
        return new Scale(target, false);
    }

    @Override
    public Scaling fit(Samples samples, int[] training) {
        Features features = (Features) samples;
        List<Interval> ranges = features.sharesOneScale()
                ? List.of(features.range().orElseGet(() -> rangeOfAll(features, training)))
                : ranges(features, training);
        double[] origins = new double[ranges.size()];
        double[] gains = new double[ranges.size()];
        for (int feature = 0; feature < gains.length; feature++) {
            Interval range = ranges.get(feature);
            double reach = keepsZero ? Math.max(-range.low(), range.high()) : range.high() / 2 - range.low() / 2;
            origins[feature] = keepsZero ? 0 : range.low() / 2 + range.high() / 2;
            gains[feature] = reach > 0 ? (keepsZero ? target.high() : target.length() / 2) / reach : 0;
        }
        return new Scaling(origins, gains, keepsZero ? 0 : (target.low() + target.high()) / 2, target);
    }

    /** The range of all features together, over some rows. */
    public static Interval rangeOfAll(Features features, int[] rows) {
        return ranges(features, rows).stream().reduce(Interval::union).orElseThrow();
    }

    private static List<Interval> ranges(Features features, int[] rows) {
        long values = (long) rows.length * features.width();
        int tasks = (int) Math.max(1, Math.min(Parallel.threads(), values / MIN_VALUES_PER_TASK));
        List<Interval[]> parts = Parallel.map(tasks, task -> ranges(features, rows, task, tasks));
        Interval[] all = parts.get(0);
        parts.forEach(part -> Arrays.setAll(all, feature -> all[feature].union(part[feature])));
        return List.of(all);
    }

    private static Interval[] ranges(Features features, int[] rows, int first, int stride) {
        double[] values = new double[features.width()];
        double[] lows =
                Arrays.stream(values).map(unused -> Double.POSITIVE_INFINITY).toArray();
        double[] highs =
                Arrays.stream(values).map(unused -> Double.NEGATIVE_INFINITY).toArray();
        for (int index = first; index < rows.length; index += stride) {
            features.fill(rows[index], values);
            for (int feature = 0; feature < lows.length; feature++) {
                lows[feature] = Math.min(lows[feature], values[feature]);
                highs[feature] = Math.max(highs[feature], values[feature]);
            }
        }
        Interval[] ranges = new Interval[lows.length];
        Arrays.setAll(ranges, feature -> new Interval(lows[feature], highs[feature]));
        return ranges;
    }
}

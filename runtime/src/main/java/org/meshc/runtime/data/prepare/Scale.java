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
    private static final int VALUES_A_TASK = 1 << 18;

    public static Scale onto(Interval target) {
        return new Scale(target, false);
    }

    @Override
    public Scaling fit(Samples samples, int[] training) {
        Features features = (Features) samples;
        List<Interval> ranges = features.range().map(List::of).orElseGet(() -> ranges(features, training));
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

    /** One range for each feature, or one in all if they share a scale. */
    private static List<Interval> ranges(Features features, int[] rows) {
        long values = (long) rows.length * features.width();
        int tasks = (int) Math.max(1, Math.min(Parallel.threads(), values / VALUES_A_TASK));
        Extremes all = new Extremes(features);
        for (Extremes part : Parallel.map(tasks, task -> new Extremes(features).scan(rows, task, tasks))) {
            all.add(part.lows);
            all.add(part.highs);
        }
        return all.ranges();
    }

    private static final class Extremes {
        private final Features features;
        private final double[] lows;
        private final double[] highs;

        Extremes(Features features) {
            this.features = features;
            lows = new double[features.width()];
            highs = new double[features.width()];
            Arrays.fill(lows, Double.POSITIVE_INFINITY);
            Arrays.fill(highs, Double.NEGATIVE_INFINITY);
        }

        Extremes scan(int[] rows, int first, int stride) {
            double[] values = new double[lows.length];
            for (int index = first; index < rows.length; index += stride) {
                features.fill(rows[index], values);
                add(values);
            }
            return this;
        }

        void add(double[] values) {
            for (int feature = 0; feature < lows.length; feature++) {
                lows[feature] = Math.min(lows[feature], values[feature]);
                highs[feature] = Math.max(highs[feature], values[feature]);
            }
        }

        List<Interval> ranges() {
            if (features.sharesOneScale()) {
                return List.of(new Interval(
                        Arrays.stream(lows).min().orElseThrow(),
                        Arrays.stream(highs).max().orElseThrow()));
            }
            Interval[] ranges = new Interval[lows.length];
            Arrays.setAll(ranges, feature -> new Interval(lows[feature], highs[feature]));
            return List.of(ranges);
        }
    }
}

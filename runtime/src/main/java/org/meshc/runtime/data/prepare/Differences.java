package org.meshc.runtime.data.prepare;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * Measures each window of a series from its last value. A model with this step predicts the change from that value, so it
 * works at levels that training never reached.
 *
 * @param lastValues for each label, the feature that is its target's last value
 */
public record Differences(int lags, int[] lastValues) implements Preparation {
    public static final String KIND = "differences";

    @Override
    public Features apply(Samples samples) {
        Features windows = (Features) samples;
        return Features.computed(windows.rows(), windows.width(), (row, into) -> {
            windows.fill(row, into);
            for (int at = 0; at < windows.width(); at++) {
                into[at] -= into[at / lags * lags + lags - 1];
            }
        });
    }

    /** What each label of each window is measured from, row after row. */
    public double[] origins(Features windows) {
        return IntStream.range(0, windows.rows())
                .mapToObj(windows::row)
                .flatMapToDouble(window -> Arrays.stream(lastValues).mapToDouble(at -> window[at]))
                .toArray();
    }

    @Override
    public List<String> notes() {
        return List.of("the series drifts, so the model learns its changes: each window and label is relative to"
                + " the window's last value");
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putInts("lags", lags).putInts("last_values", lastValues);
    }

    public static Differences load(Archive archive) {
        return new Differences(archive.integer("lags"), archive.indices("last_values", Integer.MAX_VALUE));
    }
}

package org.meshc.report.chart;

import java.util.List;
import java.util.stream.IntStream;

/** Picks a few items to stand for many. */
public final class EvenSample {
    private EvenSample() {}

    /** At most this many, equally spaced, with the first and the last among them. */
    public static <T> List<T> chosen(List<T> items, int max) {
        return indices(items.size(), max).stream().map(items::get).toList();
    }

    public static List<Integer> indices(int size, int max) {
        int count = Math.min(max, size);
        return IntStream.range(0, count)
                .mapToObj(index -> (int) ((long) index * (size - 1) / Math.max(1, count - 1)))
                .toList();
    }
}

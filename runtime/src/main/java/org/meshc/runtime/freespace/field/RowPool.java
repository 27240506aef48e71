package org.meshc.runtime.freespace.field;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lends arrays to the layers that one thread runs, so that a batch allocates none. */
public final class RowPool {
    private final Map<Integer, List<float[]>> byLength = new HashMap<>();
    private final Map<Integer, Integer> lent = new HashMap<>();

    /** Arrays of any content. */
    public float[][] take(int count, int length) {
        List<float[]> rows = byLength.computeIfAbsent(length, unseen -> new ArrayList<>());
        int end = lent.merge(length, count, Integer::sum);
        while (rows.size() < end) {
            rows.add(new float[length]);
        }
        return rows.subList(end - count, end).toArray(float[][]::new);
    }

    /** Takes back all that was lent. */
    public void release() {
        lent.clear();
    }
}

package org.meshc.runtime.freespace.field;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.meshc.runtime.freespace.fourier.ComplexRows;

/** Lends arrays to the layers that one thread runs, so that a batch allocates none. */
public final class RowPool {
    /** The arrays of one length. The last to come back is lent first, since it is still in the cache. */
    private record Stock(List<float[]> all, Deque<float[]> idle) {}

    private final Map<Integer, Stock> byLength = new HashMap<>();

    private Stock stock(int length) {
        return byLength.computeIfAbsent(length, unseen -> new Stock(new ArrayList<>(), new ArrayDeque<>()));
    }

    /** Arrays of any content. */
    public float[][] take(int count, int length) {
        Stock stock = stock(length);
        float[][] rows = new float[count][];
        for (int row = 0; row < count; row++) {
            if (stock.idle.isEmpty()) {
                rows[row] = new float[length];
                stock.all.add(rows[row]);
            } else {
                rows[row] = stock.idle.pop();
            }
        }
        return rows;
    }

    ComplexRows takeComplex(int count, int length) {
        return new ComplexRows(take(count, length), take(count, length));
    }

    /** Takes back the rows from this one on, which nothing may use again. */
    void giveBack(ComplexRows rows, int from) {
        Deque<float[]> idle = stock(rows.real()[0].length).idle;
        for (int row = from; row < rows.real().length; row++) {
            idle.push(rows.real()[row]);
            idle.push(rows.imaginary()[row]);
        }
    }

    /** Takes back all that was lent. */
    public void release() {
        byLength.values().forEach(stock -> {
            stock.idle.clear();
            stock.idle.addAll(stock.all);
        });
    }
}

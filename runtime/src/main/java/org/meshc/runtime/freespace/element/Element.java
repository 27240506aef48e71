package org.meshc.runtime.freespace.element;

import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.meshc.runtime.math.Seed;

/** What the light passes between a bench's laser and its cameras: a lens, a distance or a {@link Screen}. Lengths are in metres. */
public interface Element {
    /** The elements of one type, by their places in a chain. */
    static <E extends Element> NavigableMap<Integer, E> among(List<? extends Element> chain, Class<E> type) {
        NavigableMap<Integer, E> found = new TreeMap<>();
        for (int index = 0; index < chain.size(); index++) {
            if (type.isInstance(chain.get(index))) {
                found.put(index, type.cast(chain.get(index)));
            }
        }
        return found;
    }

    /** Its name in programs and saved models. */
    String kind();

    /** The numbers that a saved model keeps of it. */
    double[] values();

    /** What it does to a ray. */
    default RayMatrix rays() {
        return RayMatrix.IDENTITY;
    }

    /** Its random or trainable numbers, as one repeat starts. */
    default double[] draw(Seed seed) {
        return new double[0];
    }
}

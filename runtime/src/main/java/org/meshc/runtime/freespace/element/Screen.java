package org.meshc.runtime.freespace.element;

import java.util.Optional;
import org.meshc.runtime.freespace.field.FieldBatch;
import org.meshc.runtime.layer.Layer;

/** An element that acts on the samples of the field in one plane. Light that misses it is lost. */
public interface Screen extends Element {
    /**
     * How many samples of this pitch hold the light that it takes.
     *
     * @param lit how many hold all the light
     */
    default int samples(int axis, double pitch, int lit) {
        return lit;
    }

    /** How many samples it needs across a lens's picture of this width, which {@code count} samples fix. */
    default int resolution(int axis, int count, double width) {
        return count;
    }

    /** Why it cannot act on this grid, if it cannot. */
    default Optional<SamplingFault> check(SampleGrid arriving) {
        return Optional.empty();
    }

    default SampleGrid leaving(SampleGrid arriving) {
        return arriving;
    }

    /** Whether it sets phases, which on a real bench have errors. */
    default boolean setsPhases() {
        return false;
    }

    /** What it does to the light, with these {@linkplain #draw numbers}. It may overwrite the field. */
    Layer<FieldBatch, FieldBatch> layer(SampleGrid arriving, double[] drawn);
}

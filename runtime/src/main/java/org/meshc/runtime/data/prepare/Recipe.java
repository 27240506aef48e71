package org.meshc.runtime.data.prepare;

import org.meshc.runtime.data.Samples;

/** A step of preparation before it has seen data. Recipes that are equal give the same preparation. */
public interface Recipe {
    /** Whether such samples need the step at all. */
    default boolean appliesTo(Samples samples) {
        return true;
    }

    /** Learns the step from the training rows, and looks at no others. */
    Preparation fit(Samples samples, int[] training);
}

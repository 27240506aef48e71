package org.meshc.runtime.learn;

import java.util.Locale;

/** The two questions that a verdict answers, each against the best of some of the baselines. */
public enum Comparison {
    /** Do the optics add anything to the features? Against constant, linear and quadratic models. */
    SIMPLE,
    /** Are they a good hidden layer? Against a digital one. */
    DIGITAL_LAYER;

    public boolean includes(Baseline baseline) {
        return (baseline.units() > 0) == (this == DIGITAL_LAYER);
    }

    /** The name in files. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}

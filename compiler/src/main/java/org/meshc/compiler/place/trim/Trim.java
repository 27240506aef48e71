package org.meshc.compiler.place.trim;

import org.meshc.compiler.place.graph.Embedding;
import org.meshc.runtime.circuit.model.Settings;

/**
 * A placement with its heaters set. Nobody may change the arrays.
 *
 * @param settings those of the whole chip
 * @param offsets each group's phase offset
 * @param phases what each joint adds at its wavelength, less the offsets at its ends
 */
public record Trim(Embedding embedding, Settings settings, SplitRatios ratios, double[] offsets, double[] phases) {}

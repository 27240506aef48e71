package org.meshc.runtime.lab.drive;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * One heater's thermal crosstalk onto other arms, each as a share of the phase that it gives that arm.
 *
 * @param twin on the other arm of its cell
 * @param neighbour on each heater of the parts that are linked to its own
 * @param others on further heaters, by number; these add to the shares above
 */
public record ThermalCoupling(double twin, double neighbour, Map<Integer, Double> others) {
    public static final ThermalCoupling NONE = new ThermalCoupling(0, 0, Map.of());

    public ThermalCoupling {
        others = Collections.unmodifiableMap(new TreeMap<>(others));
    }
}

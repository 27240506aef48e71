package org.meshc.runtime.lab.drive;

import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.io.InputException;

/**
 * What is known about the heaters and the couplers of one chip. The heaters of dead cells are left out, and are never driven.
 *
 * @param file the table or model that it came from, for messages
 * @param actuators by heater, in order
 * @param imbalances by {@linkplain Couplers coupler}, the share of the power that crosses less the program's. Zeros are left out
 */
public record Calibration(
        Path file, Heaters heaters, Map<Integer, Actuator> actuators, Map<Integer, Double> imbalances) {
    public Calibration {
        Map<Integer, Double> nonzero = new TreeMap<>(imbalances);
        nonzero.values().removeIf(imbalance -> imbalance == 0);
        imbalances = Collections.unmodifiableMap(nonzero);
        actuators = Collections.unmodifiableMap(new TreeMap<>(actuators));
    }

    public Couplers couplers() {
        return new Couplers(heaters.wiring());
    }

    /** The same phases on the real chip. */
    public Circuit onChip(Circuit designed) {
        return Couplers.unbalanced(designed, this::imbalance);
    }

    public double imbalance(int coupler) {
        return imbalances.getOrDefault(coupler, 0.0);
    }

    public boolean drives(int heater) {
        return actuators.containsKey(heater);
    }

    public Actuator actuator(int heater) {
        return Objects.requireNonNull(actuators.get(heater));
    }

    public Crosstalk crosstalk() {
        return new Crosstalk(
                heaters, heater -> drives(heater) ? actuator(heater).thermalCoupling() : ThermalCoupling.NONE);
    }

    /** The phase that each heater adds to its own arm at these voltages. */
    public double[] ownPhases(double[] volts) {
        double[] own = new double[volts.length];
        actuators.forEach((heater, actuator) -> own[heater] = actuator.ownPhase(volts[heater]));
        return own;
    }

    /** What all the heaters draw at these voltages. */
    public double watts(double[] volts) {
        return actuators.entrySet().stream()
                .mapToDouble(each -> each.getValue().output().watts(volts[each.getKey()]))
                .sum();
    }

    public InputException fault(String message) {
        return new InputException(InputException.Kind.BAD_CALIBRATION, message, file);
    }
}

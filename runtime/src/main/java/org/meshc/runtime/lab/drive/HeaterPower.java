package org.meshc.runtime.lab.drive;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Sensitivities;

/**
 * What a chip's heaters draw. A calibration gives each heater's own power. Without one, a heater takes its phase in
 * [0, 2π) at the nominal rate.
 *
 * @param piWatts the nominal power that adds a phase of π
 */
public record HeaterPower(double piWatts, Optional<Calibration> calibration) implements Analysis.HeaterLoad {
    @Override
    public double watts(Circuit circuit) {
        return of(circuit).applyAsDouble(circuit.settings());
    }

    /** For any state of this circuit's free cells and encoders. */
    public ToDoubleFunction<Settings> of(Circuit circuit) {
        if (calibration.isEmpty()) {
            Heaters heaters = new Heaters(circuit.wiring());
            return settings -> Arrays.stream(heaters.phases(settings)).sum() / Math.PI * piWatts;
        }
        Driver driver = new Driver(calibration.get(), circuit);
        return settings -> calibration.get().watts(driver.volts(settings));
    }

    @Override
    public double offset(Sensitivities.Variable heater) {
        return actuator(heater).map(actuator -> actuator.offset().orElse(0)).orElse(0.0);
    }

    @Override
    public double wattsARadian(Sensitivities.Variable heater) {
        return actuator(heater).map(Actuator::piWatts).orElse(piWatts) / Math.PI;
    }

    private Optional<Actuator> actuator(Sensitivities.Variable heater) {
        int side = heater.parameter() == PartModel.Parameter.THETA1 ? 0 : 1;
        return calibration.map(table -> table.actuators().get(table.heaters().on(heater.part())[side]));
    }
}

package org.meshc.runtime.lab.drive;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Sensitivities;

/** Numbers a wiring's heaters: two for each cell, then one for each lone shifter. */
public record Heaters(Wiring wiring) {
    /** A phase that changes by less than this, in radians, is not worth driving. */
    private static final double STILL = 1e-3;

    public int count() {
        return 2 * wiring.cells() + wiring.shifters();
    }

    public boolean isOnCell(int heater) {
        return heater < 2 * wiring.cells();
    }

    public int partOf(int heater) {
        return isOnCell(heater) ? heater / 2 : heater - wiring.cells();
    }

    /** The heaters of a part, which may have none. */
    public int[] on(int part) {
        if (part < wiring.cells()) {
            return new int[] {2 * part, 2 * part + 1};
        }
        return part < wiring.tunableParts() ? new int[] {part + wiring.cells()} : new int[0];
    }

    /** The heaters of the parts that are linked straight to this heater's own. */
    public int[] neighbours(int heater) {
        int part = partOf(heater);
        return wiring.terminalsOf(part)
                .map(wiring::mate)
                .filter(mate -> mate != Wiring.OPEN)
                .map(wiring::partOf)
                .filter(other -> other != part)
                .distinct()
                .flatMap(other -> Arrays.stream(on(other)))
                .toArray();
    }

    /** The name in files and messages: {@code cell7.theta2} or {@code shifter3}. */
    public String name(int heater) {
        return isOnCell(heater)
                ? "cell" + heater / 2 + ".theta" + (heater % 2 + 1)
                : "shifter" + (heater - 2 * wiring.cells());
    }

    public Sensitivities.Variable variable(int heater) {
        return new Sensitivities.Variable(
                partOf(heater),
                isOnCell(heater) && heater % 2 == 1 ? PartModel.Parameter.THETA2 : PartModel.Parameter.THETA1);
    }

    public List<String> names() {
        return IntStream.range(0, count()).mapToObj(this::name).toList();
    }

    public double[] phases(Settings settings) {
        double[] phases = new double[count()];
        Arrays.setAll(
                phases,
                heater ->
                        (isOnCell(heater) && heater % 2 == 1 ? settings.theta2() : settings.theta1())[partOf(heater)]);
        return phases;
    }

    /** How many must change their phase between two states. */
    public int moved(Settings from, Settings to) {
        return (int) changes(from, to).filter(change -> change > STILL).count();
    }

    /** How far each heater's phase differs between two states, from 0 to π. */
    DoubleStream changes(Settings from, Settings to) {
        double[] before = phases(from);
        double[] after = phases(to);
        return IntStream.range(0, count())
                .mapToDouble(heater -> Math.abs(Math.IEEEremainder(after[heater] - before[heater], Phases.FULL_TURN)));
    }

    public Settings settings(double[] phases) {
        Settings settings = Settings.atRest(wiring);
        for (int heater = 0; heater < phases.length; heater++) {
            (isOnCell(heater) && heater % 2 == 1 ? settings.theta2() : settings.theta1())[partOf(heater)] =
                    Phases.wrap(phases[heater]);
        }
        return settings;
    }
}

package org.meshc.report.drawing;

import java.util.Locale;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.PowerMap;
import org.meshc.runtime.math.Decibels;

/** A circuit's light as levels of brightness, evenly spaced in decibels below the brightest waveguide. */
public final class PowerShading {
    static final int LEVELS = 8;
    static final double DB_PER_LEVEL = 5;

    /** Light this far below the brightest is rounding, and is not drawn. Anything above shows at the faintest level. */
    private static final double DARK_DB = 200;

    private final Wiring wiring;
    private final PowerMap light;
    private final double brightest;

    public PowerShading(Circuit circuit) {
        this.wiring = circuit.wiring();
        this.light = new PowerMap(circuit);
        this.brightest = IntStream.range(0, circuit.wiring().terminals())
                .mapToDouble(light::wattsLeaving)
                .max()
                .orElse(0);
    }

    /** The power in the link at a terminal, both ways together. */
    double wattsAt(int id) {
        return light.wattsLeaving(id) + light.wattsEntering(id);
    }

    /** The power that enters a part by two of its terminals. */
    double wattsEntering(int id, int other) {
        return light.wattsEntering(id) + light.wattsEntering(other);
    }

    /** The power in dBm that enters a part, or that passes a port either way. NaN where it is dark. */
    public double dbmAtPart(int part) {
        boolean port = wiring.part(part).kind() == Part.Kind.PORT;
        double watts = port ? wattsAt(wiring.id(Terminal.in(part, 0))) : light.wattsInto(part);
        return isLit(watts) ? Decibels.dbm(watts) : Double.NaN;
    }

    private boolean isLit(double watts) {
        return watts > brightest * Decibels.toRatio(-DARK_DB);
    }

    /** The style class of a waveguide that carries this power. */
    String style(double watts) {
        return isLit(watts)
                ? level((int) Math.min(LEVELS - 1, Decibels.ofRatio(brightest / watts) / DB_PER_LEVEL))
                : "guide";
    }

    static String level(int stepsDown) {
        return "light l" + stepsDown;
    }

    double brightest() {
        return brightest;
    }

    /** A part's power in dBm as a bare number, or nothing where it is dark. */
    String dbm(int part) {
        double dbm = dbmAtPart(part);
        return Double.isNaN(dbm) ? "" : String.format(Locale.ROOT, "%.1f", dbm);
    }
}

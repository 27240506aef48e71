package org.meshc.runtime.circuit.solve;

import java.util.stream.IntStream;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Passages;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/**
 * Each part's own matrix under one circuit's settings and at one wavelength, without the loss and propagation of its
 * guide. Elements go by their numbers in the wiring's {@link Passages}. Immutable.
 */
public final class Scattering {
    final Circuit circuit;

    private final double wavelength;
    /** Those whose matrices are computed. The elements of the others are zero. */
    private final int[] parts;

    private final double[] values;
    private final boolean dispersive;
    private final Lazy<double[]> delays = new Lazy<>(this::allDelays);

    /** At the circuit's working wavelength. */
    public Scattering(Circuit circuit) {
        this(
                circuit,
                circuit.layout().workingWavelength(),
                IntStream.range(0, circuit.wiring().parts().size()).toArray());
    }

    private Scattering(Circuit circuit, double wavelength, int[] parts) {
        Wiring wiring = circuit.wiring();
        this.circuit = circuit;
        this.wavelength = wavelength;
        this.values = new double[2 * wiring.passages().count()];
        this.parts = parts;
        boolean anyDispersive = false;
        for (int index : parts) {
            Part part = wiring.part(index);
            load(part.model(), index);
            anyDispersive |= part.model().isDispersive() || part.guide().index().dispersion() != 0;
        }
        this.dispersive = anyDispersive;
    }

    /** For a circuit that differs from the other's in its settings alone. Only the parts that differ cost any work. */
    Scattering(Scattering like, Circuit circuit) {
        Settings before = like.circuit.settings();
        Settings now = circuit.settings();
        this.circuit = circuit;
        wavelength = like.wavelength;
        parts = like.parts;
        dispersive = like.dispersive;
        values = like.values.clone();
        for (int part = 0; part < circuit.wiring().tunableParts(); part++) {
            if (now.theta1()[part] != before.theta1()[part] || now.theta2()[part] != before.theta2()[part]) {
                load(circuit.wiring().part(part).model(), part);
            }
        }
    }

    private void load(PartModel model, int part) {
        int at = 2 * circuit.wiring().passages().first(part);
        model.scatter(circuit.settings().phases(part), wavelength, values, at);
    }

    /** Whether {@link #at} has any work to do. */
    boolean isDispersive() {
        return dispersive;
    }

    public Scattering at(double other) {
        return dispersive && other != wavelength ? new Scattering(circuit, other, parts) : this;
    }

    /** At a wavelength, for the parts of these waves alone, so that {@link #at} does not compute the rest of the circuit. */
    Scattering restrictedTo(int[] waves, double other) {
        return new Scattering(
                circuit,
                other,
                IntStream.of(waves).map(circuit.wiring()::partOf).distinct().toArray());
    }

    public double real(int passage) {
        return values[2 * passage];
    }

    public double imaginary(int passage) {
        return values[2 * passage + 1];
    }

    /** The share of the power that takes this passage. */
    public double share(int passage) {
        return real(passage) * real(passage) + imaginary(passage) * imaginary(passage);
    }

    /** The loss along a passage, with what goes other ways and what the guide takes. */
    public double lossDb(int passage) {
        Wiring wiring = circuit.wiring();
        return wiring.guideAt(wiring.passages().exit(passage)).lossDb() - Decibels.ofRatio(share(passage));
    }

    /** The group delay of a passage in seconds: its guide's and its model's own, each unless it is negative. */
    public double delay(int passage) {
        return delays.get()[passage];
    }

    private double[] allDelays() {
        Wiring wiring = circuit.wiring();
        double[] seconds = new double[wiring.passages().count()];
        double[] change = new double[values.length];
        for (int index : parts) {
            Part part = wiring.part(index);
            int first = wiring.passages().first(index);
            if (part.model().isDispersive()) {
                Phases heaters = circuit.settings().phases(index);
                part.model().differentiate(PartModel.Parameter.FREQUENCY, heaters, wavelength, change, 2 * first);
            }
            double guided = Math.max(0, part.guide().delay(wavelength));
            for (int at = first; at < wiring.passages().first(index + 1); at++) {
                double turn = real(at) * change[2 * at + 1] - imaginary(at) * change[2 * at];
                seconds[at] = guided + (turn > 0 && share(at) > 0 ? turn / share(at) : 0);
            }
        }
        return seconds;
    }
}

package org.meshc.runtime.lab.imperfect;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;

/** One imperfect copy of a chip, which can be set to any state. Immutable. */
public final class ImperfectChip {
    /** Silicon's change of index for each kelvin near 1550 nm. */
    private static final double THERMO_OPTIC = 1.86e-4;

    private final Imperfections imperfections;
    private final Seed seed;
    private final Circuit design;
    private final Circuit hardware;
    private final Heaters heaters;
    private final Crosstalk crosstalk;

    // The errors of each heater, of each part, and of each of a part's two couplers.
    private final double[] phaseErrors;
    private final double[] indexErrors;
    private final double[] lossErrors;
    private final double[] imbalances;
    private final double laserDrift;

    private ImperfectChip(
            Circuit design, Imperfections imperfections, Crosstalk crosstalk, Seed seed, boolean drifted) {
        int parts = design.wiring().parts().size();
        this.design = design;
        this.imperfections = imperfections;
        this.seed = seed;
        heaters = new Heaters(design.wiring());
        this.crosstalk = crosstalk;
        phaseErrors = errors("phase", imperfections.phase(), heaters.count());
        indexErrors = errors("neff", imperfections.neff(), parts);
        lossErrors = errors("loss", imperfections.lossDb(), parts);
        imbalances = errors("imbalance", imperfections.imbalance(), 2 * parts);
        double kelvin = drifted ? errors("temperature", imperfections.temperature(), 1)[0] : 0;
        Arrays.setAll(indexErrors, part -> THERMO_OPTIC * kelvin + indexErrors[part]);
        laserDrift = drifted ? errors("wavelength", imperfections.wavelength(), 1)[0] : 0;
        hardware = built(design);
    }

    private double[] errors(String kind, double deviation, int count) {
        Seed own = seed.split(kind);
        double[] errors = new double[count];
        for (int index = 0; index < count && deviation != 0; index++) {
            errors[index] = deviation * own.gaussian(index);
        }
        return errors;
    }

    /** The chips by their numbers, as they were made. The same number has the same errors at every size of them. */
    public static IntFunction<ImperfectChip> series(Circuit design, Imperfections imperfections, Seed repeat) {
        Crosstalk crosstalk = new Crosstalk(new Heaters(design.wiring()), heater -> imperfections.crosstalk());
        return number -> new ImperfectChip(
                design, imperfections, crosstalk, repeat.split("chips").split(number), false);
    }

    /** The same chip later on, once the temperature and the laser have moved. */
    public ImperfectChip drifted() {
        return imperfections.drifts() ? new ImperfectChip(design, imperfections, crosstalk, seed, true) : this;
    }

    private Circuit built(Circuit nominal) {
        Circuit built = nominal.rebuilt(index -> part(nominal.wiring().part(index), index));
        if (laserDrift == 0) {
            return built;
        }
        List<Laser> lines = nominal.layout().lasers().stream()
                .map(line -> line.tunedTo(line.wavelength() + laserDrift))
                .toList();
        return new Circuit(built.layout().withLasers(lines), nominal.settings());
    }

    private Coupler unbalanced(Coupler nominal, int number) {
        return nominal.with(Math.max(0, Math.min(1, nominal.coupling() + imbalances[number])));
    }

    private Part part(Part part, int index) {
        Guide guide = indexErrors[index] == 0 ? part.guide() : part.guide().denser(indexErrors[index]);
        if (part.model() instanceof Cell cell) {
            return new Part(
                    part.name(),
                    guide.lossier(lossErrors[index]),
                    new Cell(unbalanced(cell.first(), 2 * index), unbalanced(cell.second(), 2 * index + 1)));
        }
        return new Part(
                part.name(),
                guide,
                part.model() instanceof Coupler coupler ? unbalanced(coupler, 2 * index) : part.model());
    }

    /** What the chip really does when it is asked for the design's own state. */
    public Circuit circuit() {
        return set(design.settings());
    }

    /** What it really does when it is asked for these phases. Each heater's power is proportional to its phase in [0, 2π). */
    public Circuit set(Settings wanted) {
        return hardware.with(reached(wanted));
    }

    /** The same errors, on a design that has other values for its parts' parameters. */
    public Circuit madeAs(Circuit other) {
        return built(other).with(reached(other.settings()));
    }

    private Settings reached(Settings wanted) {
        double[] phases = crosstalk.apply(heaters.phases(wanted));
        Vectors.addScaled(phases, 1, phaseErrors);
        return heaters.settings(phases);
    }
}

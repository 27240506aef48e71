package org.meshc.runtime.lab.imperfect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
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
    private final double[] phaseErrors;

    private ImperfectChip(Circuit design, Imperfections imperfections, Seed seed, boolean drifted) {
        this.design = design;
        this.imperfections = imperfections;
        this.seed = seed;
        heaters = new Heaters(design.wiring());
        crosstalk = new Crosstalk(heaters, heater -> imperfections.crosstalk());
        phaseErrors = IntStream.range(0, heaters.count())
                .mapToDouble(
                        heater -> imperfections.phase() * seed.split("phase").gaussian(heater))
                .toArray();

        double kelvin = drifted
                ? imperfections.temperature() * seed.split("temperature").gaussian(0)
                : 0;
        double metres =
                drifted ? imperfections.wavelength() * seed.split("wavelength").gaussian(0) : 0;
        Circuit built = design.rebuilt(index -> part(index, kelvin));
        List<Laser> lines = design.layout().lasers().stream()
                .map(line -> new Laser(line.port(), line.wavelength() + metres, line.watts(), line.rin()))
                .toList();
        hardware = new Circuit(built.layout().withLasers(lines), design.settings());
    }

    /** The chip with this number, as it was made. The same number has the same errors at every size of them. */
    public static ImperfectChip draw(Circuit design, Imperfections imperfections, Seed repeat, int number) {
        return new ImperfectChip(design, imperfections, repeat.split("chips").split(number), false);
    }

    /** The same chip later on, once the temperature and the laser have moved. */
    public ImperfectChip drifted() {
        return new ImperfectChip(design, imperfections, seed, true);
    }

    private Coupler unbalanced(Coupler nominal, int number) {
        double error = imperfections.imbalance() * seed.split("imbalance").gaussian(number);
        return nominal.with(Math.max(0, Math.min(1, nominal.coupling() + error)));
    }

    private Part part(int index, double kelvin) {
        Part part = design.wiring().part(index);
        Guide guide = part.guide()
                .denser(THERMO_OPTIC * kelvin
                        + imperfections.neff() * seed.split("neff").gaussian(index));
        if (part.model() instanceof Cell cell) {
            return new Part(
                    part.name(),
                    guide.lossier(imperfections.lossDb() * seed.split("loss").gaussian(index)),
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
        double[] phases = crosstalk.apply(heaters.phases(wanted));
        Arrays.setAll(phases, heater -> phases[heater] + phaseErrors[heater]);
        return hardware.with(heaters.settings(phases));
    }
}

package org.meshc.runtime.lab.imperfect;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.lab.drive.Crosstalk;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.learn.mesh.Channels;
import org.meshc.runtime.learn.mesh.MeshOptics;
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

    public Circuit design() {
        return design;
    }

    /** What the chip really does when it is asked for the design's own state. */
    public Circuit circuit() {
        return set(design.settings());
    }

    /** What it really does when it is asked for these phases. Each heater warms by its phase in [0, 2π). */
    public Circuit set(Settings wanted) {
        double[] phases = crosstalk.warm(heaters.phases(wanted));
        Arrays.setAll(phases, heater -> phases[heater] + phaseErrors[heater]);
        return hardware.with(heaters.settings(phases));
    }

    /**
     * The watts {@code [channel][i]} for some rows in every frame, without noise. An encoder's heaters retune the cells around it, so no part of
     * the circuit is constant and each row is solved whole.
     */
    public double[][] watts(MeshOptics optics, Features inputs, int[] rows) {
        Layout layout = hardware.layout();
        List<Double> wavelengths = Arrays.stream(layout.wavelengths()).boxed().toList();
        Plan plan = new Plan(
                SignalFlow.openingToo(hardware, part -> part < layout.wiring().cells()),
                SignalFlow.launchedByLasers(layout),
                SignalFlow.arrivingAtDetectors(layout));
        Channels channels = optics.numbering();
        double[][] watts = new double[channels.count()][rows.length];
        int showings = rows.length * channels.frames();
        int lanes = Solver.lanesFor(plan, showings, layout.wiring().passages().count());
        Solver solver = new Solver(plan, lanes);
        for (int first = 0; first < showings; first += lanes) {
            List<Scattering> states = IntStream.range(first, Math.min(showings, first + lanes))
                    .mapToObj(at -> optics.frames().get(at / rows.length).showing(inputs.row(rows[at % rows.length])))
                    .map(shown -> new Scattering(set(shown.settings())))
                    .toList();
            for (Laser line : layout.lasers()) {
                solver.factor(states, line.wavelength());
                solver.launch(SignalFlow.launchedBy(layout.wiring(), line.port()));
                int reading = wavelengths.indexOf(line.wavelength()) * channels.detectors();
                for (Detector detector : layout.detectors()) {
                    int wave = SignalFlow.arrivingAt(layout.wiring(), detector.port());
                    double[] real = solver.real(wave);
                    double[] imaginary = solver.imaginary(wave);
                    double unit = line.watts() * layout.couplingEfficiency(detector);
                    for (int lane = 0; lane < states.size(); lane++) {
                        int at = first + lane;
                        watts[channels.of(at / rows.length, reading)][at % rows.length] +=
                                unit * (real[lane] * real[lane] + imaginary[lane] * imaginary[lane]);
                    }
                    reading++;
                }
            }
        }
        return watts;
    }
}

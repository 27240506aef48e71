package org.meshc.compiler.place.trim;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.Merger;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/**
 * Solves the placed circuit and the written one, and compares them. Between any two outlets the first must be the second
 * times the loss, delay and phase of their buses' offsets. Nothing is fitted, so the outlets of a bus must agree too.
 */
public final class ResponseCheck {
    /** Where it compares, in free spectral ranges of one cell from the working wavelength. None is a resonance by design. */
    private static final double[] DETUNINGS = {0.001237, -0.038197, 0.141421, -0.327249};

    private final Floorplan floorplan;
    private final Lattice lattice;
    private final Merger merger;
    private final Trim trim;
    private final MixerGraph placed;
    private final boolean regular;
    private final double[] lengths;

    /** The outlets that are compared, counted from the first. One that is joined straight to another has nothing to show. */
    private final List<Integer> outlets;

    private ResponseCheck(Floorplan floorplan, Merger merger, Trim trim, boolean regular) {
        this.floorplan = floorplan;
        this.lattice = floorplan.lattice();
        this.merger = merger;
        this.trim = trim;
        this.regular = regular;
        this.placed = merger.merged();
        this.lengths = new double[placed.groups()];
        this.outlets = IntStream.range(placed.firstOutlet(), placed.ends())
                .filter(end -> !placed.isDrain(end)
                        && Arrays.stream(placed.jointsAt(end)).anyMatch(this::passesAPart))
                .mapToObj(end -> end - placed.firstOutlet())
                .toList();
    }

    /**
     * The largest difference between the two transfers, as a share of the field that placing leaves.
     *
     * @param regular whether equal lengths have equal loss on this chip. If not, each joint is given its walk's own
     */
    public static double error(Floorplan floorplan, Merger merger, Trim trim, boolean regular) {
        return new ResponseCheck(floorplan, merger, trim, regular).error();
    }

    private boolean passesAPart(int joint) {
        return trim.embedding().walks()[joint].length > 1
                || !placed.isOutlet(placed.joint(joint).from())
                || !placed.isOutlet(placed.joint(joint).to());
    }

    private double error() {
        if (outlets.isEmpty()) {
            return 0;
        }
        findOffsets();
        Transfer made = new Transfer(placedCircuit());
        Transfer written = new Transfer(writtenCircuit());
        double working = placed.joint(0).wavelength();
        double error = 0;
        for (double detuning : DETUNINGS) {
            double step = lattice.cell().delay() > 0
                    ? Math.min(1e14, Phases.FULL_TURN / lattice.cell().delay())
                    : 0;
            double wavelength = Guide.angularFrequency(Guide.angularFrequency(working) + detuning * step);
            error = Math.max(error, error(made.at(wavelength), written.at(wavelength), wavelength));
        }
        return error;
    }

    private double error(double[] made, double[] written, double wavelength) {
        double error = 0;
        for (int in = 0; in < outlets.size(); in++) {
            for (int out = 0;
                    out < outlets.size()
                            && placed.outlets().get(outlets.get(in)).isSource();
                    out++) {
                double lossDb = 0;
                double phase = 0;
                for (int outlet : List.of(outlets.get(in), outlets.get(out))) {
                    int end = placed.firstOutlet() + outlet;
                    Guide extra = cells(placed.sign(end) * lengths[placed.group(end)]);
                    lossDb += extra.lossDb();
                    phase += placed.sign(end) * trim.offsets()[placed.group(end)]
                            + extra.phase(wavelength)
                            - extra.phase(placed.joint(placed.jointsAt(end)[0]).wavelength());
                }
                int at = 2 * (out * outlets.size() + in);
                double field = Decibels.amplitudeAfter(lossDb);
                double real = field * (written[at] * Math.cos(phase) - written[at + 1] * Math.sin(phase));
                double imaginary = field * (written[at] * Math.sin(phase) + written[at + 1] * Math.cos(phase));
                double scale = Math.max(Math.hypot(real, imaginary), Math.max(1e-6, Math.min(1, field)));
                error = Math.max(error, Math.hypot(made[at] - real, made[at + 1] - imaginary) / scale);
            }
        }
        return error;
    }

    /** The offsets that explain a spanning forest's lengths. Whether they explain the rest is what the solves show. */
    private void findOffsets() {
        Retiming retiming = new Retiming(placed);
        for (int index = 0; regular && index < placed.joints().size(); index++) {
            Joint joint = placed.joint(index);
            if (joint.keepsLength()) {
                double length = trim.embedding()
                                .parts(index)
                                .mapToDouble(part -> lattice.part(part).guide().length())
                                .sum()
                        / lattice.cell().length();
                double longer = length - joint.length() - placed.shift(joint, lengths);
                retiming.tie(index).ifPresent(shift -> shift.apply(lengths, longer));
            }
        }
    }

    private Guide cells(double count) {
        Guide cell = lattice.cell();
        return new Guide(count * cell.lossDb(), count * cell.length(), cell.index());
    }

    /** The chip with ideal couplers in its cells, cut where the outlets are. */
    private Circuit placedCircuit() {
        List<Role> roles = Collections.nCopies(lattice.cells(), Role.FIXED);
        Layout layout = new Layout(floorplan.chip(), roles, List.of(), List.of(), List.of(), List.of());
        return new Circuit(layout, trim.settings())
                .rebuilt(part -> part < lattice.cells()
                        ? Part.cell("", lattice.part(part).guide())
                        : lattice.part(part))
                .between(outlets.stream()
                        .map(outlet -> new Slot(lattice.mate(trim.embedding().slots()[placed.firstOutlet() + outlet]))
                                .terminal())
                        .toList());
    }

    private Circuit writtenCircuit() {
        MixerGraph graph = merger.written();
        WiringBuilder builder = new WiringBuilder();
        Map<Integer, Terminal> ends = new HashMap<>();
        for (int mixer = 0; mixer < graph.mixers().size(); mixer++) {
            int part = builder.add(new Part(
                    "", Guide.IDEAL, new MatrixModel(graph.mixers().get(mixer).matrix())));
            for (int end = Slot.PER_PART * mixer; end < Slot.PER_PART * (mixer + 1); end++) {
                ends.put(end, new Slot(end).terminal().on(part));
            }
        }
        outlets.forEach(outlet -> ends.put(graph.firstOutlet() + outlet, Terminal.in(builder.add(Part.port("")), 0)));
        List<Double> phases = new ArrayList<>();
        for (int end = 0; end < graph.ends(); end++) {
            int from = end;
            int[] joints = Arrays.stream(graph.jointsAt(end))
                    .filter(joint -> graph.joint(joint).from() == from)
                    .toArray();
            if (joints.length == 0 || !ends.containsKey(end)) {
                continue;
            }
            ZMatrixRMaj shares = new ZMatrixRMaj(joints.length, 1);
            int splitter = builder.add(new Part("", Guide.IDEAL, new MatrixModel(shares)));
            builder.link(ends.get(end), Terminal.in(splitter, 0));
            for (int at = 0; at < joints.length; at++) {
                int index = merger.origins().indexOf(joints[at]);
                Joint joint = graph.joint(joints[at]);
                shares.setReal(
                        at,
                        0,
                        index < 0
                                ? 1
                                : Math.sqrt(trim.forks().fractions()[index])
                                        * Decibels.amplitudeAfter(
                                                trim.embedding().leakDb(index, floorplan)));
                Terminal last = Terminal.out(splitter, at);
                double phase = joint.keepsPhase() ? joint.phase() : trim.phases()[index];
                for (Guide guide : guides(joint, index)) {
                    last = append(builder, last, new Part("", guide, new Waveguide()));
                    phase -= guide.phase(joint.wavelength());
                }
                last = append(builder, last, new Part("", Guide.IDEAL, new Shifter()));
                phases.add(phase);
                if (ends.containsKey(joint.to())) {
                    builder.link(last, ends.get(joint.to()));
                }
            }
        }
        Wiring wiring = builder.build();
        Settings settings = Settings.atRest(wiring);
        IntStream.range(0, phases.size()).forEach(shifter -> settings.shift(shifter, phases.get(shifter)));
        return new Circuit(
                new Layout(Chip.of("", wiring), List.of(), List.of(), List.of(), List.of(), List.of()), settings);
    }

    private static Terminal append(WiringBuilder builder, Terminal last, Part part) {
        int added = builder.add(part);
        builder.link(last, Terminal.in(added, 0));
        return Terminal.out(added, 0);
    }

    /** A joint's written length. Where that is not kept it is its walk's, less what the walk makes up for at its ends. */
    private List<Guide> guides(Joint written, int index) {
        if (index < 0 || (regular && written.keepsLength())) {
            return List.of(cells(written.length()));
        }
        Joint joint = placed.joint(index);
        return Stream.concat(
                        trim.embedding()
                                .parts(index)
                                .mapToObj(part -> lattice.part(part).guide()),
                        Stream.of(cells(written.length() - joint.length() - placed.shift(joint, lengths))))
                .toList();
    }
}

package org.meshc.compiler.place.trim;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MergedGraph;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Retiming;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/**
 * Solves the placed circuit and the written one, and compares them. Between any two outlets the first must be the second
 * times the loss, delay and phase of their buses' offsets. Nothing is fitted, so the outlets of a bus must agree too.
 */
public final class ResponseCheck {
    /** Where it compares, in free spectral ranges of one cell from the working wavelength. None is a resonance by design. */
    private static final double[] DETUNINGS = {0.001237, -0.038197, 0.141421, -0.327249};

    private final Fabric fabric;
    private final Guide cell;
    private final MergedGraph graphs;
    private final MixerGraph placed;
    private final Trim trim;

    /** The offsets that explain a spanning forest's lengths. Whether they explain the rest is what the solves show. */
    private final double[] offsets;

    /** The ends of the outlets that are compared. One that is joined straight to another has nothing to show. */
    private final int[] outlets;

    public ResponseCheck(Fabric fabric, MergedGraph graphs, Trim trim) {
        this.fabric = fabric;
        this.graphs = graphs;
        this.trim = trim;
        cell = fabric.lattice.cell();
        placed = graphs.merged();
        outlets = IntStream.range(placed.firstOutlet, placed.ends)
                .filter(end -> !placed.isDrain(end)
                        && Arrays.stream(placed.jointsAt(end)).anyMatch(this::passesAPart))
                .toArray();
        offsets = new double[placed.groups];
        Retiming retiming = new Retiming(placed);
        placed.allJoints()
                .filter(joint -> fabric.isRegular && placed.joint(joint).keepsLength())
                .forEach(joint -> {
                    double length = trim.embedding().sum(joint, fabric.lattice, Guide::length) / cell.length();
                    retiming.tie(joint)
                            .ifPresent(shift -> shift.apply(offsets, length - placed.length(joint, offsets)));
                });
    }

    private boolean passesAPart(int joint) {
        return trim.embedding().walks()[joint].length > 1
                || !placed.endsOf(joint).allMatch(placed::isOutlet);
    }

    /** The largest difference between the two transfers, as a share of the field that placing leaves. */
    public double error() {
        if (outlets.length == 0) {
            return 0;
        }
        Transfer made = new Transfer(placedCircuit());
        Transfer written = new Transfer(writtenCircuit());
        double working = Guide.angularFrequency(placed.joint(0).wavelength());
        double range = cell.delay() > 0 ? Math.min(1e14, Phases.FULL_TURN / cell.delay()) : 0;
        double error = 0;
        for (double detuning : DETUNINGS) {
            double wavelength = Guide.angularFrequency(working + detuning * range);
            error = Math.max(error, error(made.at(wavelength), written.at(wavelength), wavelength));
        }
        return error;
    }

    private double error(double[] made, double[] written, double wavelength) {
        double error = 0;
        for (int in = 0; in < outlets.length; in++) {
            for (int out = 0; out < outlets.length && placed.outlet(outlets[in]).isSource(); out++) {
                double lossDb = 0;
                double phase = 0;
                for (int end : List.of(outlets[in], outlets[out])) {
                    Guide extra = cells(placed.sign(end) * offsets[placed.group(end)]);
                    double detuned = extra.phase(wavelength)
                            - extra.phase(placed.joint(placed.jointsAt(end)[0]).wavelength());
                    lossDb += extra.lossDb();
                    phase += placed.sign(end) * trim.offsets()[placed.group(end)] + detuned;
                }
                int at = 2 * (out * outlets.length + in);
                double field = Decibels.amplitudeAfter(lossDb);
                double real = field * (written[at] * Math.cos(phase) - written[at + 1] * Math.sin(phase));
                double imaginary = field * (written[at] * Math.sin(phase) + written[at + 1] * Math.cos(phase));
                double scale = Math.max(Math.hypot(real, imaginary), Math.max(1e-6, Math.min(1, field)));
                error = Math.max(error, Math.hypot(made[at] - real, made[at + 1] - imaginary) / scale);
            }
        }
        return error;
    }

    private Guide cells(double count) {
        return new Guide(count * cell.lossDb(), count * cell.length(), cell.index());
    }

    /** The chip with ideal couplers in its cells, cut where the outlets are. */
    private Circuit placedCircuit() {
        Lattice lattice = fabric.lattice;
        IntStream cuts =
                Arrays.stream(outlets).map(end -> lattice.mate(trim.embedding().slots()[end]));
        return CircuitBuilder.circuit(fabric.floorplan.chip(), trim.settings())
                .rebuilt(part -> part < lattice.cells() ? Part.cell("", lattice.guide(part)) : lattice.part(part))
                .between(cuts.mapToObj(Slot::terminal).toList());
    }

    private Circuit writtenCircuit() {
        MixerGraph graph = graphs.written();
        CircuitBuilder builder = new CircuitBuilder();
        Map<Integer, Terminal> terminals = new TreeMap<>();
        for (Mixer mixer : graph.mixers) {
            Slot.all(builder.add(MatrixModel.part(mixer.matrix())))
                    .forEach(end -> terminals.put(end, Slot.terminal(end)));
        }
        for (int end : outlets) {
            terminals.put(end - placed.firstOutlet + graph.firstOutlet, Terminal.in(builder.add(Part.port("")), 0));
        }
        terminals.forEach((end, terminal) -> {
            int[] joints = Arrays.stream(graph.jointsAt(end))
                    .filter(joint -> graph.from(joint) == end)
                    .toArray();
            if (joints.length > 0) {
                int splitter =
                        builder.add(MatrixModel.splitter(Arrays.stream(joints).mapToDouble(this::share)));
                builder.link(terminal, Terminal.in(splitter, 0));
                for (int at = 0; at < joints.length; at++) {
                    Terminal last = addJoint(builder, Terminal.out(splitter, at), joints[at]);
                    Optional.ofNullable(terminals.get(graph.to(joints[at]))).ifPresent(to -> builder.link(last, to));
                }
            }
        });
        return builder.build();
    }

    /** The share of the power at its start that a written joint carries, loss apart. */
    private double share(int written) {
        int joint = graphs.origins().indexOf(written);
        return joint < 0
                ? 1
                : trim.ratios().fractions()[joint]
                        * Decibels.toRatio(-trim.embedding().leakDb(joint, fabric.floorplan));
    }

    /** Appends a written joint, and returns its far terminal. */
    private Terminal addJoint(CircuitBuilder builder, Terminal start, int index) {
        Joint written = graphs.written().joint(index);
        int joint = graphs.origins().indexOf(index);
        double phase = written.keep() == Joint.Keep.NOTHING ? trim.phases()[joint] : written.phase();
        Terminal last = start;
        for (Guide guide : guides(written, joint)) {
            int part = builder.add(new Part("", guide, new Waveguide()));
            builder.link(last, Terminal.in(part, 0));
            last = Terminal.out(part, 0);
            phase -= guide.phase(written.wavelength());
        }
        int shifter = builder.add(new Part("", Guide.IDEAL, new Shifter()), new Phases(phase, 0));
        builder.link(last, Terminal.in(shifter, 0));
        return Terminal.out(shifter, 0);
    }

    /**
     * A joint's written length. Where that is not kept, or equal lengths differ in loss on this chip, it is its walk's
     * length less what the walk makes up for at its ends.
     */
    private List<Guide> guides(Joint written, int joint) {
        if (joint < 0 || (fabric.isRegular && written.keepsLength())) {
            return List.of(cells(written.length()));
        }
        Stream<Guide> walk = trim.embedding().parts(joint).mapToObj(fabric.lattice::guide);
        return Stream.concat(walk, Stream.of(cells(written.length() - placed.length(joint, offsets))))
                .toList();
    }
}

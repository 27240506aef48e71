package org.meshc.compiler.place.trim;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.math.PhaseSystem;

/**
 * Sets the heaters of a placement. A cell's common phase adds to every walk through it, so each joint gives one equation:
 * its heaters and its fixed phase make up its written phase, plus the phase offsets of the groups at its ends. The
 * unknowns are the groups' offsets and then the parts' heaters, so a heater moves only where no offset will do.
 */
public record Trimmer(Floorplan floorplan, Embedding embedding) {
    private static final double ROUNDING = 1e-9;

    /** A state whose four paths all carry light, and have the phases that they have in every other state of {@code tunable}. */
    private static final Phases EVEN = Phases.tunable(0.5, 0);

    /** Whether the joints that have a walk can be given their phases. */
    public boolean canTrim() {
        return system().isPresent();
    }

    /** The placement must be one that {@link #canTrim} passes. */
    public Trim trim() {
        MixerGraph graph = embedding.graph();
        double[] solution = system().orElseThrow().solve();
        double[] offsets = Arrays.copyOf(solution, graph.groups);
        double[] heaters = Arrays.copyOfRange(solution, graph.groups, solution.length);
        SplitRatios ratios = SplitRatios.of(embedding, floorplan);
        Settings settings = floorplan.settings();
        couplings(ratios).forEach((cell, coupling) -> settings.set(cell, Phases.tunable(coupling, heaters[cell])));
        IntStream.range(0, heaters.length)
                .filter(floorplan::isFreeShifter)
                .forEach(part -> settings.shift(part, heaters[part]));
        double[] phases = new double[graph.joints.size()];
        for (int joint = 0; joint < phases.length; joint++) {
            double tuned = heaters(joint).mapToDouble(part -> heaters[part]).sum();
            phases[joint] = fixedPhase(joint) - graph.shift(joint, offsets) + tuned;
        }
        return new Trim(embedding, settings, ratios, offsets, phases);
    }

    /** By cell, for all that the placement sets. */
    private Map<Integer, Double> couplings(SplitRatios ratios) {
        Map<Integer, Double> couplings = new HashMap<>();
        for (int[] walk : embedding.walks()) {
            for (int hop = 1; hop < walk.length; hop++) {
                int turn = floorplan.lattice().mate(walk[hop - 1]) ^ walk[hop];
                couplings.put(Slot.partOf(walk[hop]), turn == Slot.CROSS ? 1.0 : 0.0);
            }
        }
        couplings.keySet().removeIf(part -> !floorplan.isOpen(part));
        couplings.putAll(ratios.couplings());
        for (int mixer = 0; mixer < embedding.graph().mixers.size(); mixer++) {
            double coupling = embedding.graph().mixers.get(mixer).coupling();
            couplings.put(embedding.cell(mixer), embedding.isCrossed(mixer) ? 1 - coupling : coupling);
        }
        return couplings;
    }

    private Optional<PhaseSystem> system() {
        MixerGraph graph = embedding.graph();
        PhaseSystem system =
                new PhaseSystem(graph.groups + floorplan.chip().wiring().tunableParts());
        for (int joint = 0; joint < graph.joints.size(); joint++) {
            if (graph.joint(joint).keep() != Joint.Keep.NOTHING && embedding.walks()[joint].length > 0) {
                PhaseSystem.Equation equation =
                        new PhaseSystem.Equation(graph.joint(joint).phase() - fixedPhase(joint));
                heaters(joint).forEach(part -> equation.plus(1, graph.groups + part));
                graph.endsOf(joint).forEach(end -> equation.plus(-graph.sign(end), graph.group(end)));
                if (!(system.add(equation) < ROUNDING)) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(system);
    }

    private IntStream heaters(int joint) {
        MixerGraph graph = embedding.graph();
        IntStream outputs = graph.endsOf(joint).filter(end -> graph.isOutput(end) && graph.isTrimmed(end));
        IntStream passed = embedding.passed(joint).filter(floorplan::hasFreeHeater);
        return IntStream.concat(outputs.map(end -> embedding.cell(Slot.partOf(end))), passed);
    }

    /** What a joint's walk and its ends add with their heaters at rest. */
    private double fixedPhase(int index) {
        Joint joint = embedding.graph().joint(index);
        int[] walk = embedding.walks()[index];
        double phase = endPhase(joint.from(), joint.wavelength()) + endPhase(joint.to(), joint.wavelength());
        for (int hop = 1; hop < walk.length; hop++) {
            phase += phase(floorplan.lattice().mate(walk[hop - 1]), walk[hop], joint.wavelength());
        }
        return phase;
    }

    private double phase(int entry, int exit, double wavelength) {
        Phases state = floorplan.isOpen(Slot.partOf(entry)) ? EVEN : floorplan.phases(Slot.partOf(entry));
        return Phases.wrap(floorplan.phase(entry, exit, state, wavelength));
    }

    /**
     * A cell with a mixer's coupling is that mixer with a phase on each of its ends, and the first input's is taken as 0.
     * Three elements give the other three, and unitarity makes the fourth agree.
     */
    private double endPhase(int end, double wavelength) {
        if (embedding.graph().isOutlet(end) || end % Slot.PER_PART == 0) {
            return 0;
        }
        if (embedding.graph().isOutput(end)) {
            return surplus(Slot.in(Slot.partOf(end), 0), end, wavelength);
        }
        int stronger = end ^ (embedding.graph().mixerAt(end).coupling() < 0.5 ? Slot.BAR : Slot.CROSS);
        return surplus(end, stronger, wavelength) - surplus(end ^ 1, stronger, wavelength);
    }

    /** The phase of a cell from one end of its mixer to another, less that of the mixer. */
    private double surplus(int in, int out, double wavelength) {
        ZMatrixRMaj matrix = embedding.graph().mixerAt(in).matrix();
        double written = Math.atan2(matrix.getImag(out & 1, in & 1), matrix.getReal(out & 1, in & 1));
        return phase(embedding.slots()[in], embedding.slots()[out], wavelength) - written;
    }
}

package org.meshc.compiler.place.elm;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Role;

/**
 * Sets the phase between arms that meet each other first, as the search assumed it. No random phase lies between them, so
 * their product is read in proportion to the cosine of their difference in path. Left to chance, a feature's product
 * with the reference would vanish at some wavelengths.
 */
record ArmPhases(Floorplan floorplan, PipelineProblem problem, LightTrace trace, ArmEncoders arms, double wavelength) {
    private static final int SWEEPS = 200;

    /** The cells' added phases, each times its count, should sum to the shortfall. */
    private record PhaseCondition(Map<Integer, Integer> counts, double shortfall) {}

    /** Adds phases to the splitters and to the cells that carry the arms, by Kaczmarz's projections. */
    void align() {
        List<PhaseCondition> equations = new ArrayList<>();
        for (int mixer = 0; mixer < trace.mixers && !problem.pipeline.hasPortForEachArm(); mixer++) {
            if (trace.joinsArms(mixer)) {
                Map<Integer, Integer> counts = new TreeMap<>();
                double difference =
                        phase(trace.feeds[2 * mixer], counts, 1) - phase(trace.feeds[2 * mixer + 1], counts, -1);
                difference += arms.meetInQuadrature(mixer) ? Math.PI / 2 : 0;
                counts.values().removeIf(count -> count == 0);
                equations.add(new PhaseCondition(counts, -Math.IEEEremainder(difference, Math.PI)));
            }
        }
        double[] added = new double[floorplan.lattice().cells()];
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            equations.forEach(equation -> project(equation, added));
        }
        for (int cell = 0; cell < added.length; cell++) {
            if (added[cell] != 0) {
                floorplan.advance(cell, added[cell]);
            }
        }
    }

    private static void project(PhaseCondition equation, double[] added) {
        double left = equation.shortfall();
        double norm = 0;
        for (Map.Entry<Integer, Integer> term : equation.counts().entrySet()) {
            left -= term.getValue() * added[term.getKey()];
            norm += term.getValue() * term.getValue();
        }
        for (Map.Entry<Integer, Integer> term : equation.counts().entrySet()) {
            added[term.getKey()] += term.getValue() * left / norm;
        }
    }

    /** The phase from the laser to the end of a segment. Counts, with this sign, the cells on the way that can be tuned. */
    private double phase(int segment, Map<Integer, Integer> counts, int sign) {
        double phase = 0;
        int entry = trace.starts[segment];
        for (int parent = 0; parent < segment; parent++) {
            if (trace.onward[parent] == segment - (trace.starts[segment] & 1)) {
                phase = phase(parent, counts, sign);
                entry = trace.ends[parent];
            }
        }
        for (int exit : trace.exitsOf(segment, segment + 1).toArray()) {
            int part = Slot.partOf(exit);
            phase += floorplan.phase(entry, exit, wavelength);
            if (problem.mutable[part]
                    && (floorplan.role(part) == Role.ROUTE || floorplan.role(part) == Role.SPLITTER)) {
                counts.merge(part, sign, Integer::sum);
            }
            entry = problem.mates[exit];
        }
        return phase;
    }
}

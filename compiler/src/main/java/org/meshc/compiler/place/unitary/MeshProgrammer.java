package org.meshc.compiler.place.unitary;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.PhaseSystem;

/**
 * Sets a mesh's heaters to a decomposition.
 *
 * <p>The decomposition wants a phase on every stretch of rail between two cells, and few stretches have a shifter. But a
 * cell's common phase can be thought of as one part on both its inputs and another on both its outputs, so a stretch
 * with no shifter needs only that the two parts at its ends sum to its phase. Those equations form zigzags across the
 * mesh, and the shifters at the edges are just what keeps the zigzags from closing. Only lit parts are touched.
 */
final class MeshProgrammer {
    private static final double ROUNDING = 1e-7;

    /** The unknown at a port, which is 0. */
    private static final int AT_PORT = 0;

    /** A stretch with a shifter, which supplies whatever the unknowns at its two ends leave of its phase. */
    private record Shifted(int shifter, int from, int to, double phase) {}

    /** How far the programming has got along one rail. */
    private static final class Cursor {
        final List<Integer> entries;
        int next;
        boolean lit;
        double wanted;
        int from = AT_PORT;

        Cursor(RailMesh.Rail rail, boolean lit) {
            this.entries = rail.entries();
            this.lit = lit;
        }
    }

    private final Floorplan floorplan;
    private final double wavelength;
    private final int cells;
    private final List<Cursor> cursors;
    private final PhaseSystem system;
    private final List<Shifted> shifted = new ArrayList<>();
    private final List<Integer> tunedCells = new ArrayList<>();
    private final Set<Integer> obstacles = new TreeSet<>();
    private final Set<Integer> settledCells = new TreeSet<>();
    private boolean isSolvable = true;

    MeshProgrammer(Floorplan floorplan, RailMesh mesh, List<Integer> litInputs, double wavelength) {
        this.floorplan = floorplan;
        this.wavelength = wavelength;
        cells = floorplan.lattice().cells();
        cursors = mesh.rails().stream()
                .map(rail -> new Cursor(rail, litInputs.contains(rail.input())))
                .toList();
        system = new PhaseSystem(1 + 2 * cells);
        system.add(new PhaseSystem.Equation(0).plus(1, AT_PORT));
    }

    /** Later cells have the lower unknowns, so the first cell of a zigzag that is free to turn stays at 0. */
    private int atInputs(int cell) {
        return 2 * (cells - cell);
    }

    private int atOutputs(int cell) {
        return atInputs(cell) - 1;
    }

    private void requireSum(int one, int other, double phase) {
        isSolvable &= system.add(new PhaseSystem.Equation(phase).plus(1, one).plus(1, other)) <= ROUNDING;
    }

    Optional<UnitaryRefusal> apply(List<MixerMesh.Step> steps) {
        for (MixerMesh.Step step : steps) {
            if (step.mixes()) {
                mix(cursors.get(step.upper()), cursors.get(step.lower()), step.angle());
            } else {
                cursors.get(step.upper()).wanted += step.angle();
            }
        }
        cursors.forEach(cursor -> endStretch(cursor, cursor.entries.size(), AT_PORT));
        if (!isSolvable || !obstacles.isEmpty()) {
            List<Integer> blocking = List.copyOf(obstacles.isEmpty() ? settledCells : obstacles);
            return Optional.of(
                    blocking.isEmpty() ? new UnitaryRefusal.LacksShifters() : new UnitaryRefusal.Obstructed(blocking));
        }
        double[] values = system.solve();
        for (int cell : tunedCells) {
            floorplan.advance(cell, values[atInputs(cell)] + values[atOutputs(cell)] - Phases.wrap(commonPhase(cell)));
        }
        shifted.forEach(each -> floorplan.advance(each.shifter, each.phase - values[each.from] - values[each.to]));
        return Optional.empty();
    }

    private void mix(Cursor upper, Cursor lower, double angle) {
        int entry = upper.entries.get(nextCell(upper));
        int cell = Slot.partOf(entry);
        // Upside down, a cell's matrix is the same between a half turn on the lower input and one on the upper output.
        double flip = (entry & 1) * Math.PI;
        lower.wanted += flip;
        for (Cursor cursor : List.of(upper, lower)) {
            endStretch(cursor, nextCell(cursor), atInputs(cell));
            cursor.from = atOutputs(cell);
        }
        upper.wanted += flip;
        if (upper.lit || lower.lit) {
            settle(cell, angle);
        }
        boolean upperLit = (upper.lit && angle != 0) || (lower.lit && angle != Decomposition.BAR);
        lower.lit = (lower.lit && angle != 0) || (upper.lit && angle != Decomposition.BAR);
        upper.lit = upperLit;
    }

    private int nextCell(Cursor cursor) {
        int index = cursor.next;
        while (Slot.partOf(cursor.entries.get(index)) >= cells) {
            index++;
        }
        return index;
    }

    private void settle(int cell, double angle) {
        if (floorplan.isOpen(cell)) {
            floorplan.settle(cell, Role.UNITARY, new Phases(angle, -angle));
            tunedCells.add(cell);
        } else if (!floorplan.splits(cell) && angle == (floorplan.turn(cell) == Slot.CROSS ? 0 : Decomposition.BAR)) {
            requireSum(atInputs(cell), atOutputs(cell), commonPhase(cell));
            settledCells.add(cell);
        } else {
            obstacles.add(cell);
        }
    }

    /** The phase by which the cell's matrix, as it is set now, differs from the real mixer. */
    private double commonPhase(int cell) {
        return floorplan.phase(Slot.in(cell, 0), Slot.in(cell, 0) ^ floorplan.turn(cell), wavelength);
    }

    /** Passes the one-sided parts up to this index, and the cell there. */
    private void endStretch(Cursor cursor, int end, int to) {
        if (cursor.lit) {
            double phase = cursor.wanted;
            int shifter = -1;
            for (int entry : cursor.entries.subList(cursor.next, end)) {
                phase -= Phases.wrap(floorplan.phase(entry, entry ^ Slot.BAR, wavelength));
                shifter = floorplan.isFreeShifter(Slot.partOf(entry)) ? Slot.partOf(entry) : shifter;
                floorplan.hold(entry);
            }
            floorplan.hold(
                    end < cursor.entries.size() ? cursor.entries.get(end) : cursor.entries.get(end - 1) ^ Slot.BAR);
            if (shifter >= 0) {
                shifted.add(new Shifted(shifter, cursor.from, to, phase));
            } else {
                requireSum(cursor.from, to, phase);
            }
        }
        cursor.next = end + 1;
        cursor.wanted = 0;
    }
}

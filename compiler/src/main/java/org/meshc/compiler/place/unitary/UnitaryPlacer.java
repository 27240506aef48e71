package org.meshc.compiler.place.unitary;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;

/** Makes the transfer between some ports of a Clements or Reck mesh equal to a unitary matrix, phases and all. */
public final class UnitaryPlacer {
    private UnitaryPlacer() {}

    /**
     * The ports may be in any order, be fewer than the mesh has, and run either way through it. Loss is not made up for.
     *
     * @param wavelength where the phases of propagation are allowed for
     */
    public static Optional<UnitaryRefusal> place(
            Floorplan floorplan, ZMatrixRMaj matrix, List<Integer> inputs, List<Integer> outputs, double wavelength) {
        for (boolean backwards : List.of(false, true)) {
            List<Integer> from = backwards ? outputs : inputs;
            List<Integer> to = backwards ? inputs : outputs;
            RailMesh mesh = Collections.min(outputs) < 0
                    ? null
                    : RailMesh.from(floorplan.lattice(), from.get(0)).orElse(null);
            if (mesh != null
                    && mesh.inputs().containsAll(from)
                    && mesh.outputs().containsAll(to)) {
                // The mesh is reciprocal, so the transpose taken backwards is the same thing.
                ZMatrixRMaj block = backwards ? CommonOps_ZDRM.transpose(matrix, null) : matrix;
                ZMatrixRMaj whole = embed(block, order(mesh.outputs(), to), order(mesh.inputs(), from));
                return new MeshProgrammer(floorplan, mesh, from, wavelength)
                        .apply(Decomposition.of(whole, mesh.scheme()));
            }
        }
        return Optional.of(new UnitaryRefusal.NoMesh());
    }

    /** The port straight across a mesh from each of these, or a negative number where there is none. */
    public static List<Integer> across(Floorplan floorplan, List<Integer> ports) {
        Lattice lattice = floorplan.lattice();
        return ports.stream()
                .map(port -> RailMesh.through(lattice, lattice.mate(lattice.portSlot(port))))
                .map(rail -> rail.map(RailMesh.Rail::output).orElse(-1))
                .toList();
    }

    /** The rails of the ports that are used, and then the others. */
    private static int[] order(List<Integer> ports, List<Integer> used) {
        IntStream rails = used.stream().mapToInt(ports::indexOf);
        return IntStream.concat(rails, IntStream.range(0, ports.size()))
                .distinct()
                .toArray();
    }

    /** The block in the first of these rows and columns, and the identity in the rest. */
    private static ZMatrixRMaj embed(ZMatrixRMaj block, int[] rows, int[] columns) {
        ZMatrixRMaj whole = new ZMatrixRMaj(rows.length, rows.length);
        IntStream.range(block.numRows, rows.length).forEach(at -> whole.setReal(rows[at], columns[at], 1));
        for (int row = 0; row < block.numRows; row++) {
            for (int column = 0; column < block.numRows; column++) {
                whole.set(rows[row], columns[column], block.getReal(row, column), block.getImag(row, column));
            }
        }
        return whole;
    }
}

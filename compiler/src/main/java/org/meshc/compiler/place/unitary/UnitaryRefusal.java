package org.meshc.compiler.place.unitary;

import java.util.List;

/** Why a unitary cannot go between some ports. */
public sealed interface UnitaryRefusal {
    /** The ports are not the inputs and outputs of one rectangular or triangular mesh. */
    record NoMesh() implements UnitaryRefusal {}

    /** The mesh has too few shifters at its ends and edges to give this matrix its phases. */
    record LacksShifters() implements UnitaryRefusal {}

    /** The light would pass these cells, which are dead or are set to something else. */
    record Obstructed(List<Integer> cells) implements UnitaryRefusal {}
}

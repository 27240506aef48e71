package org.meshc.compiler.place.unitary;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.WiringBuilder;

/** A Clements mesh built for one matrix. Ports {@code 0..n} are its inputs and {@code n..2n} its outputs. */
public final class RectangularMesh {
    private final WiringBuilder builder = new WiringBuilder();
    private final Terminal[] ends;

    private RectangularMesh(int size) {
        this.ends = new Terminal[size];
    }

    /** The mesh set to a unitary matrix. All its paths match, so its loss and its dispersion are one common factor. */
    public static Floorplan of(ZMatrixRMaj unitary, Guide cell, double wavelength) {
        int size = unitary.numRows;
        Floorplan floorplan = Floorplan.of(new RectangularMesh(size).build(cell));
        List<Integer> ports = IntStream.range(0, 2 * size).boxed().toList();
        if (UnitaryPlacer.place(floorplan, unitary, ports.subList(0, size), ports.subList(size, 2 * size), wavelength)
                .isPresent()) {
            throw new IllegalStateException("a whole Clements mesh should make any unitary");
        }
        return floorplan;
    }

    private Chip build(Guide cell) {
        int size = ends.length;
        for (int rail = 0; rail < size; rail++) {
            ends[rail] = Terminal.in(builder.add(Part.port("in")), 0);
            extend(rail, shifter(Guide.IDEAL));
        }
        for (int column = 0; column < size && size > 1; column++) {
            for (int rail = 0; rail < size; ) {
                boolean paired = rail % 2 == column % 2 && rail + 1 < size;
                rail += extend(rail, paired ? Part.cell("cell", cell) : shifter(cell));
            }
        }
        for (int rail = 0; rail < size; rail++) {
            extend(rail, shifter(Guide.IDEAL));
            extend(rail, Part.port("out"));
        }
        return Chip.of("clements", builder.build());
    }

    private static Part shifter(Guide guide) {
        return new Part("shifter", guide, new Shifter());
    }

    /** Adds a part at the end of this rail, and of the next if it has two sides. Returns how many rails it takes. */
    private int extend(int rail, Part part) {
        int index = builder.add(part);
        for (int side = 0; side < part.model().inputs(); side++) {
            builder.link(ends[rail + side], Terminal.in(index, side));
            ends[rail + side] = Terminal.out(index, side);
        }
        return part.model().inputs();
    }
}

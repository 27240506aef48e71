package org.meshc.compiler.place.unitary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** An order in which to null a matrix below its diagonal. Each order gives a mesh of its own shape. */
enum NullingScheme {
    /** Clements et al., Optica 3, 1460 (2016): diagonal by diagonal, from the two sides in turn. A rectangle. */
    CLEMENTS,
    /** Reck et al., Phys. Rev. Lett. 73, 58 (1994): row by row from the bottom, all from the input side. A triangle. */
    RECK;

    /** Nulls one element: at the input side with the column to its right, or at the output side with the row above. */
    record Nulling(int row, int column, boolean atInput) {
        /** The upper of the two rails that its cell joins. */
        int rail() {
            return atInput ? column : row - 1;
        }
    }

    List<Nulling> nullings(int size) {
        List<Nulling> nullings = new ArrayList<>();
        for (int outer = 0; outer < size - 1; outer++) {
            int count = this == RECK ? size - 1 - outer : outer + 1;
            for (int inner = 0; inner < count; inner++) {
                if (this == RECK) {
                    nullings.add(new Nulling(size - 1 - outer, inner, true));
                } else if (outer % 2 == 0) {
                    nullings.add(new Nulling(size - 1 - inner, outer - inner, true));
                } else {
                    nullings.add(new Nulling(size - 1 - outer + inner, inner, false));
                }
            }
        }
        return nullings;
    }

    /** The upper rail of each cell, in an order in which light can meet them. */
    List<Integer> rails(int size) {
        List<Integer> first = new ArrayList<>();
        List<Integer> last = new ArrayList<>();
        nullings(size).forEach(nulling -> (nulling.atInput() ? first : last).add(nulling.rail()));
        Collections.reverse(last);
        first.addAll(last);
        return first;
    }
}

package org.meshc.compiler.place.unitary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.Complex_F64;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.runtime.math.ComplexMatrices;

/**
 * A matrix as phases on rails, and real mixers {@code [[sin d, cos d], [cos d, −sin d]]} between them. A rail that is no
 * input starts dark, and the light of one that is no output is thrown away.
 *
 * @param steps in the order that light meets them
 */
public record MixerMesh(int rails, List<Integer> inputs, List<Integer> outputs, List<Step> steps) {
    /** Keeps every mixer of a crossbar off the state in which nothing behind it could get through. It costs 0.001 dB. */
    private static final double HEADROOM = 1.0001;

    /** A mixer with the angle d on two rails, or a phase if the two are the same. */
    public record Step(int upper, int lower, double angle) {
        public boolean mixes() {
            return upper != lower;
        }
    }

    /** The rectangle of Clements et al. for a unitary: n (n − 1) / 2 mixers. */
    public static MixerMesh rectangle(ZMatrixRMaj unitary) {
        List<Integer> rails = IntStream.range(0, unitary.numRows).boxed().toList();
        return new MixerMesh(rails.size(), rails, rails, Decomposition.of(unitary.copy(), NullingScheme.CLEMENTS));
    }

    /**
     * A crossbar for any matrix but zero, divided by its largest singular value. Each input's rail crosses the rails of all
     * outputs, with a mixer for each element. The last column is met last, so its mixers follow from it alone. Undoing
     * them on the other columns leaves a matrix of the same kind with one column less.
     */
    public static MixerMesh crossbar(ZMatrixRMaj matrix) {
        int rows = matrix.numRows;
        double largest = CommonOps_ZDRM.elementMaxAbs(matrix);
        ZMatrixRMaj left = matrix.copy();
        Arrays.setAll(left.data, at -> matrix.data[at] / largest);
        double norm = Arrays.stream(ComplexMatrices.singularValues(left)).max().orElseThrow();
        CommonOps_ZDRM.scale(1 / (HEADROOM * norm), 0, left);
        List<Step> steps = new ArrayList<>();
        for (int column = matrix.numCols - 1; column >= 0; column--) {
            steps.addAll(0, peel(left, column));
        }
        List<Integer> rails = IntStream.range(0, rows + matrix.numCols).boxed().toList();
        return new MixerMesh(rails.size(), rails.subList(rows, rails.size()), rails.subList(0, rows), steps);
    }

    /** The steps along one column's rail. Overwrites the columns before it with what must enter them. */
    private static List<Step> peel(ZMatrixRMaj matrix, int column) {
        int rail = matrix.numRows + column;
        List<Step> steps = new ArrayList<>();
        Complex_F64[] carried = new Complex_F64[column + 1];
        Arrays.setAll(carried, other -> new Complex_F64(other == column ? 1 : 0, 0));
        for (int row = 0; row < matrix.numRows; row++) {
            Complex_F64 wanted = element(matrix, row, column);
            double cross = Math.min(1, wanted.getMagnitude() / carried[column].getMagnitude());
            double bar = Math.sqrt(1 - cross * cross);
            double turn = Math.atan2(wanted.imaginary, wanted.real)
                    - Math.atan2(carried[column].imaginary, carried[column].real);
            steps.add(new Step(rail, rail, turn));
            steps.add(new Step(row, rail, Math.acos(cross)));
            for (int other = 0; other <= column; other++) {
                Complex_F64 turned = carried[other].times(new Complex_F64(Math.cos(turn), Math.sin(turn)));
                Complex_F64 before =
                        scaled(element(matrix, row, other).minus(scaled(turned, cross)), other == column ? 0 : 1 / bar);
                matrix.set(row, other, before.real, before.imaginary);
                carried[other] = scaled(before, cross).minus(scaled(turned, bar));
            }
        }
        return steps;
    }

    private static Complex_F64 element(ZMatrixRMaj matrix, int row, int column) {
        return new Complex_F64(matrix.getReal(row, column), matrix.getImag(row, column));
    }

    private static Complex_F64 scaled(Complex_F64 value, double by) {
        return new Complex_F64(by * value.real, by * value.imaginary);
    }
}

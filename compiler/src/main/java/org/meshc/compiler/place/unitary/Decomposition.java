package org.meshc.compiler.place.unitary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.ejml.data.ZMatrixRMaj;

/**
 * Factors a unitary matrix into mixers on neighbouring rails with phases between them, by Givens rotations.
 *
 */
final class Decomposition {
    /** An element this small is already null, and its mixer stays in bar. */
    private static final double NULL = 1e-14;

    static final double BAR = Math.PI / 2;

    private Decomposition() {}

    /** The steps in the order that light meets them, which follows the scheme. Overwrites the matrix. O(n³). */
    static List<MixerMesh.Step> of(ZMatrixRMaj matrix, NullingScheme scheme) {
        List<MixerMesh.Step> first = new ArrayList<>();
        List<MixerMesh.Step> last = new ArrayList<>();
        for (NullingScheme.Nulling nulling : scheme.nullings(matrix.numRows)) {
            int row = nulling.row();
            int column = nulling.column();
            int rail = nulling.rail();
            int keptRow = nulling.atInput() ? row : row - 1;
            int keptColumn = nulling.atInput() ? column + 1 : column;
            double nulled = magnitude(matrix, row, column);
            double kept = magnitude(matrix, keptRow, keptColumn);
            // atan2 stays defined when the pivot is zero; a ratio would not.
            double angle = nulled < NULL ? BAR : kept < NULL ? 0 : Math.atan2(kept, nulled);
            double apart = phase(matrix, row, column) - phase(matrix, keptRow, keptColumn);
            double turn = nulling.atInput() ? Math.PI - apart : apart;
            mix(matrix, nulling.atInput(), rail, turn, angle);
            List<MixerMesh.Step> side = nulling.atInput() ? first : last;
            side.add(new MixerMesh.Step(rail, rail, -turn));
            side.add(new MixerMesh.Step(rail, rail + 1, angle));
        }
        for (int rail = 0; rail < matrix.numRows; rail++) {
            first.add(new MixerMesh.Step(rail, rail, phase(matrix, rail, rail)));
        }
        Collections.reverse(last);
        first.addAll(last);
        return first;
    }

    private static double magnitude(ZMatrixRMaj matrix, int row, int column) {
        return Math.hypot(matrix.getReal(row, column), matrix.getImag(row, column));
    }

    private static double phase(ZMatrixRMaj matrix, int row, int column) {
        return Math.atan2(matrix.getImag(row, column), matrix.getReal(row, column));
    }

    /** Turns column (or row) {@code rail} by a phase, then mixes it with the next, in place. O(n). */
    private static void mix(ZMatrixRMaj matrix, boolean columns, int rail, double turn, double angle) {
        double[] values = matrix.data;
        double turnReal = Math.cos(turn);
        double turnImaginary = Math.sin(turn);
        double bar = Math.sin(angle);
        double cross = angle == BAR ? 0 : Math.cos(angle);
        for (int at = 0; at < matrix.numRows; at++) {
            int one = columns ? matrix.getIndex(at, rail) : matrix.getIndex(rail, at);
            int next = columns ? matrix.getIndex(at, rail + 1) : matrix.getIndex(rail + 1, at);
            double oneReal = turnReal * values[one] - turnImaginary * values[one + 1];
            double oneImaginary = turnImaginary * values[one] + turnReal * values[one + 1];
            values[one] = bar * oneReal + cross * values[next];
            values[one + 1] = bar * oneImaginary + cross * values[next + 1];
            values[next] = cross * oneReal - bar * values[next];
            values[next + 1] = cross * oneImaginary - bar * values[next + 1];
        }
    }
}

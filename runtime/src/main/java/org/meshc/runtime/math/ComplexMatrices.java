package org.meshc.runtime.math;

import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.dense.row.SingularOps_DDRM;
import org.ejml.dense.row.decompose.chol.CholeskyDecompositionInner_ZDRM;

/** What EJML lacks for complex matrices. */
public final class ComplexMatrices {
    private ComplexMatrices() {}

    /** Each comes twice, since they are those of the real form [[A, −B], [B, A]] of A + iB. */
    public static double[] singularValues(ZMatrixRMaj matrix) {
        int rows = matrix.numRows;
        int columns = matrix.numCols;
        DMatrixRMaj form = new DMatrixRMaj(2 * rows, 2 * columns);
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                form.set(row, column, matrix.getReal(row, column));
                form.set(row + rows, column + columns, matrix.getReal(row, column));
                form.set(row, column + columns, -matrix.getImag(row, column));
                form.set(row + rows, column, matrix.getImag(row, column));
            }
        }
        return SingularOps_DDRM.singularValues(form);
    }

    /** Whether every singular value is below the bound. That holds if {@code bound² I − AᴴA} has a Cholesky factor, which is quicker to find. */
    public static boolean hasNormBelow(ZMatrixRMaj matrix, double bound) {
        ZMatrixRMaj margin = CommonOps_ZDRM.identity(matrix.numCols);
        CommonOps_ZDRM.scale(bound * bound, 0, margin);
        CommonOps_ZDRM.multAddTransA(-1, 0, matrix, matrix, margin);
        return new CholeskyDecompositionInner_ZDRM(true).decompose(margin);
    }
}

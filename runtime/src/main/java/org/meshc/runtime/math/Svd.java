package org.meshc.runtime.math;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.QRDecomposition;
import org.ejml.interfaces.decomposition.SingularValueDecomposition_F64;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.Precision;

/**
 * The thin singular value decomposition {@code X = U √D Vᵀ}. Directions that are lost in rounding are left out.
 *
 * @param eigenvalues D, largest first
 * @param left the columns of U
 * @param right the columns of V
 */
public record Svd(double[] eigenvalues, double[][] left, double[][] right) {

    /** From the Gram matrix, which resolves singular values down to 10⁻⁶ of the largest. O(rows × columns × the smaller of them). */
    public static Svd of(double[][] columns, int rows) {
        return of(columns, rows, Eigen::ofGram);
    }

    /** From a QR decomposition, which resolves them down to 10⁻¹² at several times the cost. */
    public static Svd precise(double[][] columns, int rows) {
        return of(columns, rows, Svd::rightVectors);
    }

    private static Eigen rightVectors(double[][] columns) {
        int side = columns.length;
        QRDecomposition<DMatrixRMaj> qr = DecompositionFactory_DDRM.qr(columns[0].length, side);
        SingularValueDecomposition_F64<DMatrixRMaj> svd = DecompositionFactory_DDRM.svd(side, side, false, true, true);
        // The decomposition reports a column of zeros as a failure, and still gives the right factor.
        qr.decompose(CommonOps_DDRM.transpose(new DMatrixRMaj(columns), null));
        if (!svd.decompose(qr.getR(null, true))) {
            return Eigen.ofGram(columns);
        }
        double[] values = svd.getSingularValues();
        double[][] vectors = svd.getV(null, true).get2DData();
        double floor = 1e-12 * Arrays.stream(values, 0, side).max().orElseThrow();
        List<Integer> kept = IntStream.range(0, side)
                .filter(mode -> values[mode] > floor)
                .boxed()
                .sorted(Comparator.comparingDouble(mode -> -values[mode]))
                .toList();
        return new Eigen(
                kept.stream().mapToDouble(mode -> values[mode] * values[mode]).toArray(),
                kept.stream().map(mode -> vectors[mode]).toArray(double[][]::new));
    }

    private static Svd of(double[][] columns, int rows, Function<double[][], Eigen> method) {
        if (columns.length == 0) {
            return new Svd(new double[0], new double[0][], new double[0][]);
        }
        if (columns.length <= rows) {
            return ofTall(columns, method.apply(columns));
        }
        double[][] transposed = Vectors.transposed(columns);
        Svd svd = ofTall(transposed, method.apply(transposed));
        return new Svd(svd.eigenvalues, /* left= */ svd.right, /* right= */ svd.left);
    }

    private static Svd ofTall(double[][] columns, Eigen eigen) {
        double[][] factors = new double[eigen.values().length][columns.length];
        for (int mode = 0; mode < factors.length; mode++) {
            Vectors.addScaled(factors[mode], 1 / Math.sqrt(eigen.values()[mode]), eigen.vectors()[mode]);
        }
        return new Svd(eigen.values(), combined(columns, factors), eigen.vectors());
    }

    /** For each row of factors, that combination of the columns. */
    private static double[][] combined(double[][] columns, double[][] factors) {
        if (Math.min(columns.length, factors.length) < Eigen.NATIVE_SIDE) {
            double[][] sums = new double[factors.length][columns[0].length];
            Vectors.addProduct(sums, factors, columns);
            return sums;
        }
        try (NativeArena arena = new NativeArena(Precision.DOUBLE)) {
            NativeMatrix sums = arena.matrix(columns[0].length, factors.length);
            sums.addProduct(1, arena.matrix(columns), arena.matrix(factors));
            return sums.toColumns();
        }
    }
}

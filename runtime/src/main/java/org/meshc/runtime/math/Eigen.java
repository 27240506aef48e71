package org.meshc.runtime.math;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.meshc.runtime.io.InputException;

/** The positive eigenvalues of a symmetric matrix that stand above its rounding, largest first, with their vectors. */
public record Eigen(double[] values, double[][] vectors) {
    private static final double NEGLIGIBLE = 1e-14;

    /** Overwrites the matrix. O(side³). */
    public static Eigen of(DMatrixRMaj symmetric) {
        int side = symmetric.numRows;
        if (side == 0 || CommonOps_DDRM.elementMaxAbs(symmetric) == 0) {
            return new Eigen(new double[0], new double[0][]);
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(side, true, true);
        if (MatrixFeatures_DDRM.hasUncountable(symmetric) || !eigen.decompose(symmetric)) {
            throw InputException.cannotTrain("these values are too large to square; give them in a larger unit");
        }
        double[] all = new double[side];
        Arrays.setAll(all, index -> eigen.getEigenvalue(index).real);
        double floor = NEGLIGIBLE
                * Math.sqrt(side)
                * Arrays.stream(all).map(Math::abs).max().orElseThrow();
        List<Integer> kept = IntStream.range(0, side)
                .filter(index -> all[index] > floor)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -all[index]))
                .toList();
        return new Eigen(
                kept.stream().mapToDouble(index -> all[index]).toArray(),
                kept.stream().map(index -> eigen.getEigenVector(index).data).toArray(double[][]::new));
    }

    /** How many eigenvalues of these vectors' Gram matrix exceed this share of the largest. */
    public static int rank(double[][] vectors, double share) {
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(vectors.length, false, true);
        DMatrixRMaj gram = Vectors.gram(vectors);
        if (CommonOps_DDRM.trace(gram) == 0 || !eigen.decompose(gram)) {
            return 0;
        }
        double[] values = IntStream.range(0, vectors.length)
                .mapToDouble(index -> eigen.getEigenvalue(index).real)
                .toArray();
        double floor = share * Arrays.stream(values).max().orElseThrow();
        return (int) Arrays.stream(values).filter(value -> value > floor).count();
    }
}

package org.meshc.runtime.math;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.Precision;

/** The positive eigenvalues of a symmetric matrix that stand above its rounding, largest first, with their vectors. */
public record Eigen(double[] values, double[][] vectors) {
    /** From this side on, OpenBLAS repays the time that it takes to load. */
    public static final int NATIVE_SIDE = 200;

    private static final double NEGLIGIBLE = 1e-14;

    /** Overwrites the matrix. O(side³). */
    public static Eigen of(DMatrixRMaj symmetric) {
        int side = symmetric.numRows;
        if (side == 0 || CommonOps_DDRM.elementMaxAbs(symmetric) == 0) {
            return new Eigen(new double[0], new double[0][]);
        }
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(side, true, true);
        if (MatrixFeatures_DDRM.hasUncountable(symmetric) || !eigen.decompose(symmetric)) {
            throw overflow();
        }
        double[] all = new double[side];
        Arrays.setAll(all, index -> eigen.getEigenvalue(index).real);
        return significant(all, index -> eigen.getEigenVector(index).data);
    }

    /** Of these columns' Gram matrix. */
    public static Eigen ofGram(double[][] columns) {
        if (columns.length < NATIVE_SIDE) {
            return of(Vectors.gram(columns));
        }
        try (NativeArena arena = new NativeArena(Precision.DOUBLE)) {

            NativeMatrix gram = arena.matrix(columns.length, columns.length);
            NativeMatrix values = arena.matrix(columns.length, 1);
            gram.addSquare(1, arena.matrix(columns).transposed());
            if (!gram.diagonalise(values)
                    || !Arrays.stream(values.toColumns()[0]).allMatch(Double::isFinite)) {
                throw overflow();
            }
            double[][] vectors = gram.toColumns();
            return significant(values.toColumns()[0], index -> vectors[index]);
        }
    }

    private static InputException overflow() {
        return InputException.cannotTrain("these values are too large to square; give them in a larger unit");
    }

    private static Eigen significant(double[] all, IntFunction<double[]> vectors) {
        double floor = NEGLIGIBLE
                * Math.sqrt(all.length)
                * Arrays.stream(all).map(Math::abs).max().orElseThrow();
        List<Integer> kept = IntStream.range(0, all.length)
                .filter(index -> all[index] > floor)
                .boxed()
                .sorted(Comparator.comparingDouble(index -> -all[index]))
                .toList();
        return new Eigen(
                kept.stream().mapToDouble(index -> all[index]).toArray(),
                kept.stream().map(vectors::apply).toArray(double[][]::new));
    }

    /** How many eigenvalues exceed this share of the largest. */
    public int rank(double share) {
        return (int)
                Arrays.stream(values).filter(value -> value > share * values[0]).count();
    }
}

package org.meshc.runtime.math;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VectorsTest {
    private static DMatrixRMaj random(int rows, int columns, long seed) {
        return RandomMatrices_DDRM.rectangle(rows, columns, -1, 1, new Random(seed));
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "3, 3, 7", "19, 10, 2100", "2, 8, 33"})
    void theProductIsAddedToTheSums(int rows, int terms, int length) {
        DMatrixRMaj factors = random(rows, terms, 1);
        Arrays.fill(factors.data, 0, terms / 2, 0);
        DMatrixRMaj vectors = random(terms, length, 2);
        DMatrixRMaj expected = random(rows, length, 3);
        double[][] sums = expected.get2DData();
        CommonOps_DDRM.multAdd(factors, vectors, expected);
        Vectors.addProduct(sums, factors.get2DData(), vectors.get2DData());
        assertThat(new DMatrixRMaj(sums).data).containsExactly(expected.data, within(1e-12));
    }

    /** Of two equal columns, one adds no eigenvalue. */
    @ParameterizedTest
    @ValueSource(ints = {5, Eigen.NATIVE_SIDE})
    void theEigenvectorsOfAGramMatrixRebuildIt(int side) {
        double[][] columns = random(side, 2100, 4).get2DData();
        columns[3] = columns[1];
        Eigen eigen = Eigen.ofGram(columns);
        DMatrixRMaj vectors = new DMatrixRMaj(eigen.vectors());
        DMatrixRMaj weighted = vectors.copy();
        CommonOps_DDRM.multRows(eigen.values(), weighted);
        DMatrixRMaj matrix = new DMatrixRMaj(columns);
        assertThat(CommonOps_DDRM.multTransA(vectors, weighted, null).data)
                .containsExactly(CommonOps_DDRM.multTransB(matrix, matrix, null).data, within(1e-9));
        assertThat(eigen.rank(1e-12)).isEqualTo(side - 1);
    }
}

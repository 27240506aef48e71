package org.meshc.runtime.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.RandomMatrices_ZDRM;
import org.junit.jupiter.api.Test;

class ComplexMatricesTest {
    @Test
    void theNormIsBelowABoundExactlyIfEverySingularValueIs() {
        Random random = new Random(1);
        for (int size = 1; size <= 8; size++) {
            ZMatrixRMaj matrix = RandomMatrices_ZDRM.rectangle(size, size, random);
            double norm =
                    Arrays.stream(ComplexMatrices.singularValues(matrix)).max().orElseThrow();
            assertThat(ComplexMatrices.hasNormBelow(matrix, norm * (1 + 1e-12))).isTrue();
            assertThat(ComplexMatrices.hasNormBelow(matrix, norm * (1 - 1e-12))).isFalse();
        }
    }
}

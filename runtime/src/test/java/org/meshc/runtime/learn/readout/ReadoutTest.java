package org.meshc.runtime.learn.readout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.RandomMatrices_DDRM;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.task.Progress;

class ReadoutTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "6, 3", "8, 2", "11, 5"})
    void eachRowGetsTheLinearMapWhereverItStands(int rows, int targets) {
        Random random = new Random(1);
        DMatrixRMaj readings = RandomMatrices_DDRM.rectangle(rows, 9, random);
        Readout readout = new Readout(
                RandomMatrices_DDRM.rectangle(targets, 9, random),
                random.doubles(targets).toArray(),
                0);
        double[] expected = CommonOps_DDRM.multTransB(readings, readout.weights(), null).data;
        Arrays.setAll(expected, at -> expected[at] + readout.intercepts()[at % targets]);

        DMatrixRMaj outputs = readout.predict(readings);
        assertThat(outputs.data).containsExactly(expected, within(1e-14));
        assertThat(readout.predict(Readings.of(readings), new int[] {rows - 1}, Progress.SILENT).data)
                .isEqualTo(outputs.get2DData()[rows - 1]);
    }
}

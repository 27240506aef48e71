package org.meshc.runtime.learn.ridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.task.Progress;

class StoredReadingsTest {
    private record Source(int channels, boolean givesCounts, AtomicInteger rowsComputed) implements RowSource {
        @Override
        public void compute(int[] rows, int from, int to, Receiver receiver) {
            float[] values = new float[to - from];
            for (int position = 0; position < rows.length; position++) {
                for (int channel = from; channel < to; channel++) {
                    float value = (float) (65_535 * new Seed(rows[position]).uniform(channel));
                    values[channel - from] = givesCounts ? Math.round(value) : value;
                }
                rowsComputed.incrementAndGet();
                receiver.accept(position, values);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"40, 700, true", "40, 700, false", "400, 300, true"})
    void withMemoryEachRowIsComputedOnceAndWithoutItTheReadoutIsTheSame(int count, int channels, boolean counts) {
        Source roomy = new Source(channels, counts, new AtomicInteger());
        Source cramped = new Source(channels, counts, new AtomicInteger());

        double[] stored = weights(roomy, count, Long.MAX_VALUE);

        assertThat(roomy.rowsComputed()).hasValue(count);
        assertThat(weights(cramped, count, 0)).containsExactly(stored, within(1e-15));
        assertThat(cramped.rowsComputed()).hasValueGreaterThan(2 * count);
    }

    @Test
    void aFitOnMoreChannelsGoesOnFromTheGramMatrixOfOneOnFewer() {
        Source source = new Source(3500, true, new AtomicInteger());
        Readings shared = StoredReadings.keeping(source, 30, Progress.SILENT);
        List<Long> strips = new ArrayList<>();
        Progress watcher = (title, steps) -> {
            strips.add(steps);
            return Progress.SILENT.start(title, steps);
        };
        weights(shared.slice(0, 2100), 30, 0, Progress.SILENT);

        double[] continued = weights(shared, 30, 0, watcher);

        assertThat(strips).containsExactly(3500L - 2048);
        assertThat(source.rowsComputed()).hasValue(30);
        assertThat(continued).isEqualTo(weights(source, 30, Long.MAX_VALUE));
    }

    private static double[] weights(Source source, int count, long spareBytes) {
        return weights(StoredReadings.streaming(source, count, Progress.SILENT), count, spareBytes, Progress.SILENT);
    }

    private static double[] weights(Readings readings, int count, long spareBytes, Progress progress) {
        int[] rows = IntStream.range(0, count).toArray();
        DMatrixRMaj targets =
                new DMatrixRMaj(IntStream.of(rows).mapToDouble(row -> row % 3).toArray());

        try (NativeArena arena = new NativeArena(Precision.DOUBLE)) {
            LargeRidge ridge = new LargeRidge(LargeProblem.of(readings, rows, Targets.of(targets), arena, spareBytes));
            return ridge.fit(new Penalty.Fixed(0.1), true, progress)
                    .orElseThrow()
                    .readout()
                    .weights()
                    .data;
        }
    }
}

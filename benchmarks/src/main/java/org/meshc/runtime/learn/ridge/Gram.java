package org.meshc.runtime.learn.ridge;

import java.util.stream.IntStream;
import org.bytedeco.openblas.global.openblas;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.learn.readings.ChannelScales;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.blas.NativeArena;
import org.meshc.runtime.math.blas.NativeMatrix;
import org.meshc.runtime.math.blas.Precision;
import org.meshc.runtime.math.blas.TiledTriangle;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The Gram matrix of the large IMDb run, over a fifth of its channels. meshc starts from stored counts, and measures,
 * centres and scales them. SYRK starts from a finished matrix, on OpenBLAS's own threads.
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SingleShotTime)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseParallelGC", "-Xmn96m"})
@Warmup(iterations = 1)
@Measurement(iterations = 3)
public class Gram {
    private static final int ROWS = 6700;
    private static final int CHANNELS = 24_000;

    @Param("2")
    public int threads;

    private final NativeArena lasting = new NativeArena(Precision.SINGLE);
    private final Readings readings = StoredReadings.streaming(new Counts(), ROWS, Progress.SILENT);
    private final NativeMatrix scaled = lasting.matrix(CHANNELS, ROWS);
    private final NativeMatrix whole = lasting.matrix(ROWS, ROWS);

    private LargeProblem problem(NativeArena arena) {
        return LargeProblem.of(
                readings,
                IntStream.range(0, ROWS).toArray(),
                Targets.of(new DMatrixRMaj(ROWS, 1)),
                arena,
                Long.MAX_VALUE);
    }

    private record Counts() implements RowSource {
        @Override
        public int channels() {
            return CHANNELS;
        }

        @Override
        public boolean givesCounts() {
            return true;
        }

        @Override
        public void compute(int[] rows, int from, int to, Receiver receiver) {
            float[] values = new float[to - from];
            for (int position = 0; position < rows.length; position++) {
                Seed row = new Seed(rows[position]);
                for (int channel = from; channel < to; channel++) {
                    values[channel - from] = (int) (4096 * row.uniform(channel));
                }
                receiver.accept(position, values);
            }
        }
    }

    /** Stores the counts, fills SYRK's matrix, and checks that the two Gram matrices solve one system. */
    @Setup
    public void compare() {
        try (NativeArena arena = new NativeArena(Precision.SINGLE)) {
            LargeProblem problem = problem(arena);
            DualRidge side = new DualRidge(problem);
            TiledTriangle gram = new TiledTriangle(arena, ROWS);
            NativeMatrix probe = arena.matrix(ROWS, 1);
            NativeMatrix seen = arena.matrix(CHANNELS, 1);
            problem.hold(0).load(problem.rows(), 0, side.accumulate(gram, Progress.SILENT), scaled);
            // This is a column of SYRK's matrix less another, which the channel of ones in meshc's does not change.
            IntStream.range(0, CHANNELS).forEach(at -> seen.set(at, 0, scaled.get(at, 0) - scaled.get(at, 1)));
            probe.addProduct(1, scaled.transposed(), seen);
            gram.factorise(gram, 0);
            gram.solve(probe);
            for (int row = 0; row < ROWS; row++) {
                if (!(Math.abs(probe.get(row, 0) - (row == 0 ? 1 : row == 1 ? -1 : 0)) < 1e-3)) {
                    throw new AssertionError("the Gram matrices differ in row " + row);
                }
            }
        }
    }

    @Benchmark
    public ChannelScales fromCounts() {
        try (NativeArena arena = new NativeArena(Precision.SINGLE)) {
            DualRidge side = new DualRidge(problem(arena));
            TiledTriangle gram = new TiledTriangle(arena, ROWS);
            return Parallel.limitedTo(threads, () -> side.accumulate(gram, Progress.SILENT));
        }
    }

    @Benchmark
    public void syrkAlone() {
        openblas.blas_set_num_threads(threads);
        whole.addSquare(1, scaled.transposed());
    }
}

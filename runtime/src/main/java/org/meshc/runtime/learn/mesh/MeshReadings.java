package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.Roundoff;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.task.Parallel;

/**
 * The watts that a mesh's detectors report, computed a block of rows at a time.
 *
 * @param fullScale the top of each channel's converter
 */
record MeshReadings(SolvedFrames frames, Features inputs, Detection detection, double[] fullScale) implements Readings {
    /** Few enough for a block's arrays to stay in the cache. */
    static final int BLOCK_ROWS = 512;

    private static final int MAX_BLOCK_VALUES = 1 << 21;
    private static final int MIN_CHANNELS_HELD = 256;

    @Override
    public int channels() {
        return fullScale.length;
    }

    /** Where fields cancel, their rounding leaves a power far below this. */
    @Override
    public Roundoff roundoff() {
        double relative = Roundoff.DOUBLE.relative();
        double launched = frames.frames().get(0).circuit().layout().lasers().stream()
                .mapToDouble(Laser::watts)
                .sum();
        return new Roundoff(relative, relative * relative * launched);
    }

    @Override
    public void read(int[] rows, int from, int to, double[] block) {
        for (int first = 0; first < rows.length; first += BLOCK_ROWS) {
            readBlock(
                    Arrays.copyOfRange(rows, first, Math.min(rows.length, first + BLOCK_ROWS)), first, from, to, block);
        }
    }

    /** More rows than channels are read in whole rows, which are as cheap to compute again as to store. */
    @Override
    public Readings held(int[] rows, int from, long bytes) {
        if (rows.length > channels()) {
            return slice(from, channels());
        }
        int width = (int) Math.min(channels() - from, Math.max(MIN_CHANNELS_HELD, bytes / Double.BYTES / rows.length));
        double[][] stored = new double[inputs.rows()][];
        Parallel.inBlocks(rows, blockRows(), (some, first) -> {
            double[] block = new double[some.length * width];
            readBlock(some, 0, from, from + width, block);
            for (int i = 0; i < some.length; i++) {
                stored[some[i]] = Arrays.copyOfRange(block, i * width, (i + 1) * width);
            }
        });
        return new Computed(width, roundoff(), (some, first, last, block) -> {
            for (int i = 0; i < some.length; i++) {
                System.arraycopy(stored[some[i]], first, block, i * (last - first), last - first);
            }
        });
    }

    private int blockRows() {
        return Math.max(1, Math.min(BLOCK_ROWS, MAX_BLOCK_VALUES / channels()));
    }

    /** The same readings, all computed now. */
    Readings stored() {
        int[] rows = IntStream.range(0, inputs.rows()).toArray();
        DMatrixRMaj matrix = new DMatrixRMaj(rows.length, channels());
        Parallel.inBlocks(rows, blockRows(), (some, first) -> readBlock(some, first, 0, channels(), matrix.data));
        return Readings.of(matrix, roundoff());
    }

    private void readBlock(int[] rows, int first, int from, int to, double[] block) {
        detection.read(frames.watts(SolvedFrames.columns(inputs, rows)), rows, fullScale, from, to, block, first);
    }
}

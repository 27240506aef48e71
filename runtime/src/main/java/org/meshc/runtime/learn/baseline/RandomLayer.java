package org.meshc.runtime.learn.baseline;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.data.SparseRow;
import org.meshc.runtime.learn.Ensemble;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.OutputLayer;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Regression;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.RowSource;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Progress;

/**
 * A digital hidden layer: random sums of a row's values, with weights and biases uniform on [−1, 1], and then an activation.
 * The whole matrix could take 60 GB, so in a large layer each feature's weights are a run of one long random sequence, from a
 * random start of its own. Safe to share.
 */
final class RandomLayer {
    private static final int MIN_STARTS = 1 << 20;

    private final int units;
    private final int[] starts;
    private final float[] sequence;
    private final float[] biases;

    /** @param centre the point from which the rows are measured */
    RandomLayer(int width, int units, SparseRow centre, Seed seed) {
        this.units = units;
        boolean small = (width + 1L) * units <= MIN_STARTS;
        int choices = small ? width * units : Math.max(MIN_STARTS, 2 * width);
        starts = small
                ? IntStream.rangeClosed(0, width)
                        .map(feature -> feature * units)
                        .toArray()
                : seed.split("starts").permutation(choices, width + 1);
        sequence = new float[choices + units];
        for (int index = 0; index < sequence.length; index++) {
            sequence[index] = (float) (2 * seed.uniform(index) - 1);
        }
        biases = Arrays.copyOfRange(sequence, starts[width], starts[width] + units);
        addProduct(centre, -1, 0, biases, new float[4][units]);
    }

    /** The outputs of its first units, for rows that are multiplied by {@code gain}. The activation works in place. */
    RowSource outputs(IntFunction<SparseRow> rows, double gain, int count, Consumer<float[]> activation) {
        return new RowSource() {
            @Override
            public int channels() {
                return Math.min(count, units);
            }

            @Override
            public void compute(int[] wanted, int from, int to, Receiver receiver) {
                float[] sums = new float[to - from];
                float[][] scratch = new float[4][to - from];
                for (int position = 0; position < wanted.length; position++) {
                    System.arraycopy(biases, from, sums, 0, sums.length);
                    addProduct(rows.apply(wanted[position]), gain, from, sums, scratch);
                    activation.accept(sums);
                    receiver.accept(position, sums);
                }
            }
        };
    }

    /** The weights are copied first, since the JIT compiler vectorises only loops whose arrays have one index. */
    private void addProduct(SparseRow row, double gain, int firstUnit, float[] sums, float[][] scratch) {
        int entries = row.indices().length;
        float[] factors = new float[scratch.length];
        for (int first = 0; first < entries; first += factors.length) {
            Arrays.fill(factors, 0);
            for (int k = 0; k < Math.min(factors.length, entries - first); k++) {
                System.arraycopy(sequence, starts[row.indices()[first + k]] + firstUnit, scratch[k], 0, sums.length);
                factors[k] = (float) (gain * row.values()[first + k]);
            }
            addFour(sums, factors, scratch[0], scratch[1], scratch[2], scratch[3]);
        }
    }

    private static void addFour(
            float[] sums, float[] factors, float[] first, float[] second, float[] third, float[] fourth) {
        float a = factors[0];
        float b = factors[1];
        float c = factors[2];
        float d = factors[3];
        for (int unit = 0; unit < sums.length; unit++) {
            sums[unit] = sums[unit] + a * first[unit] + b * second[unit] + c * third[unit] + d * fourth[unit];
        }
    }

    /** Trains a readout on these outputs of every row, stacked if there are several members, and answers for the test rows. */
    static Predictions predict(
            RowSource outputs, Regression readout, int members, Problem problem, int[] training, Progress progress) {
        Readings readings = StoredReadings.streaming(outputs, problem.inputs().rows(), progress);
        Learner learner = new Learner(readout, Ensemble.STACK);
        Targets targets = problem.targets(training);
        OutputLayer head = learner.head(
                learner.members(members, readings, training, targets), readings, training, targets, progress);
        int[] test = problem.split().test();
        return problem.restored(
                test, head.answer(readings, test, problem.labels().classes().size(), progress));
    }
}

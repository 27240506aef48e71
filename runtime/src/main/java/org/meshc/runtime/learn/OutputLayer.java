package org.meshc.runtime.learn;

import java.util.Arrays;
import java.util.List;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readings.Roundoff;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.learn.readout.Readout;
import org.meshc.runtime.task.Progress;

/**
 * The digital part of a model: from readings to outputs.
 *
 * @param members a readout for each wavelength where they are stacked, and otherwise none
 * @param last the readout of the members' outputs, or with no members of the readings
 * @param posteriors whether the outputs are the logarithms of the classes' probabilities, up to a constant
 */
public record OutputLayer(List<Readout> members, Readout last, boolean posteriors) {
    public OutputLayer {
        members = List.copyOf(members);
    }

    /** The channels of one member. */
    static Readings run(Readings readings, int member, int count) {
        int channels = readings.channels() / count;
        return readings.slice(member * channels, (member + 1) * channels);
    }

    /** The answers for these rows. */
    public Predictions answer(Readings readings, int[] rows, int classes, Progress progress) {
        return last.answer(above(members, readings), rows, classes, progress);
    }

    /** {@code [i][class]}: each class's probability, or else its least-squares output. The largest is the answer. */
    public double[][] scores(Readings readings, int[] rows, int classes) {
        return Arrays.stream(last.predict(above(members, readings), rows, Progress.SILENT)
                        .get2DData())
                .map(outputs -> classes == 1
                        ? new double[] {1}
                        : classes > 2
                                ? outputs
                                : posteriors
                                        ? new double[] {0.5, outputs[0]}
                                        : new double[] {1 - outputs[0], outputs[0]})
                .map(outputs -> posteriors ? softmax(outputs) : outputs)
                .toArray(double[][]::new);
    }

    private static double[] softmax(double[] outputs) {
        double top = Arrays.stream(outputs).max().orElseThrow();
        double[] odds =
                Arrays.stream(outputs).map(output -> Math.exp(output - top)).toArray();
        double sum = Arrays.stream(odds).sum();
        return Arrays.stream(odds).map(each -> each / sum).toArray();
    }

    /** What the last readout sees: the members' outputs side by side, or with no members the readings. */
    static Readings above(List<Readout> members, Readings readings) {
        if (members.isEmpty()) {
            return readings;
        }
        int targets = members.get(0).intercepts().length;
        return new Readings.Computed(members.size() * targets, Roundoff.DOUBLE, (rows, from, to, block) -> {
            for (int member = from / targets; member * targets < to; member++) {
                DMatrixRMaj outputs = members.get(member)
                        .predict(run(readings, member, members.size()).matrix(rows));
                int first = member * targets;
                for (int channel = Math.max(from, first); channel < Math.min(to, first + targets); channel++) {
                    for (int i = 0; i < rows.length; i++) {
                        block[i * (to - from) + channel - from] = outputs.unsafe_get(i, channel - first);
                    }
                }
            }
        });
    }
}

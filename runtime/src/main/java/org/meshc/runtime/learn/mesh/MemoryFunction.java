package org.meshc.runtime.learn.mesh;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.learn.readout.Penalty;
import org.meshc.runtime.learn.readout.Targets;
import org.meshc.runtime.learn.ridge.Ridge;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.task.Progress;

/** Jaeger's memory function: how well a ridge readout recovers each earlier value of a uniform random stream, on rows that it has not seen. */
final class MemoryFunction {
    private static final int MAX_DELAYS = 200;
    private static final int MIN_ROWS = 3000;
    private static final int MAX_ROWS = 20_000;
    private static final int ROWS_A_CHANNEL = 30;

    private MemoryFunction() {}

    static double[] of(Optics optics, int warmUp) {
        int delays = Math.min(MAX_DELAYS, warmUp + 1);
        int count = (int) Math.max(MIN_ROWS, Math.min(MAX_ROWS, (long) ROWS_A_CHANNEL * optics.channels()));
        Seed seed = new Seed(0).split("memory");
        IntToDoubleFunction input = row -> 2 * seed.uniform(row) - 1;
        Labels earlier = Labels.ofColumns(
                IntStream.range(0, delays).mapToObj(String::valueOf).toList(),
                IntStream.range(0, delays)
                        .mapToObj(delay -> IntStream.range(-delay, count - delay)
                                .mapToDouble(input)
                                .toArray())
                        .toList());
        Readings readings = optics.read(
                Features.computed(count, 1, (row, into) -> into[0] = input.applyAsDouble(row)),
                RowNoise.byPosition(seed.split("noise")),
                Workspace.quiet());
        int[] training = IntStream.range(delays, 2 * count / 3).toArray();
        int[] test = IntStream.range(2 * count / 3, count).toArray();
        double[] wanted = earlier.select(earlier.values(), test);
        double[] errors = Ridge.fit(
                        readings, training, Targets.of(earlier, training), Penalty.CROSS_VALIDATED, Progress.SILENT)
                .decide(readings, test, 0, Progress.SILENT);
        Vectors.addScaled(errors, -1, wanted);
        return IntStream.range(0, delays)
                .mapToDouble(delay -> {
                    double[] error = earlier.column(errors, delay);
                    double[] spread = Vectors.centred(earlier.column(wanted, delay));
                    return Math.max(0, 1 - Vectors.dot(error, error) / Vectors.dot(spread, spread));
                })
                .toArray();
    }
}

package org.meshc.runtime.learn.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Camera;
import org.meshc.runtime.freespace.bench.Chain;
import org.meshc.runtime.freespace.bench.FullScales;
import org.meshc.runtime.freespace.field.RowPool;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.learn.Learner;
import org.meshc.runtime.learn.Optimizer;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.Adam;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * Trains a bench's free masks by backpropagation and Adam, on shuffled batches of the training rows. The cameras add their noise and rounding, and the gradient passes straight through both. A batch is cut into parts that depend only on the bench, and their gradients are summed in order, so the threads do not change the result.
 *
 * @param batch the rows of one step
 * @param rate the largest step of a phase, in radians
 */
public record MaskTraining(BenchOptics optics, int epochs, int batch, double rate) implements Optimizer {
    private static final int TICKS_AN_EPOCH = 100;

    @Override
    public long steps() {
        return (long) epochs * TICKS_AN_EPOCH;
    }

    @Override
    public long passes() {
        return 2L * epochs;
    }

    @Override
    public boolean poolsValidation() {
        return false;
    }

    @Override
    public Search improve(Problem problem, Learner learner, Progress.Task progress) {
        BenchOptics trained = optics.drawn(problem.repeat(), problem.inputs().width());
        int[] rows = problem.split().training();
        // Batches are as even as can be, since a short last one would be standardised badly.
        int batches = (rows.length + batch - 1) / batch;
        Seed seed = problem.repeat().split("mask training");
        Descent descent =
                new Descent(trained, problem, (int) Math.min(Integer.MAX_VALUE, (long) epochs * batches), seed);
        List<Generation> curve = new ArrayList<>();
        for (int epoch = 0; epoch < epochs; epoch++) {
            int[] order = seed.split("order").split(epoch).permutation(rows.length, rows.length);
            int width = problem.labels().width();
            double[] answers = new double[rows.length * width];
            double loss = 0;
            for (long step = 0; step < batches; step++) {
                int[] positions = Arrays.copyOfRange(
                        order, (int) (step * rows.length / batches), (int) ((step + 1) * rows.length / batches));
                BatchReadout.Result result =
                        descent.step(positions, seed.split("noise").split(epoch).split(step));
                loss += result.loss() / rows.length;
                IntStream.range(0, positions.length)
                        .forEach(row ->
                                System.arraycopy(result.answers()[row], 0, answers, positions[row] * width, width));
                progress.advance((step + 1) * TICKS_AN_EPOCH / batches - step * TICKS_AN_EPOCH / batches);
            }
            curve.add(new Generation(
                    loss,
                    loss,
                    problem.metric()
                            .measure(
                                    problem.labels(),
                                    rows,
                                    problem.restored(rows, new Predictions(answers, new double[0]))),
                    Double.NaN));
        }
        return new Search(trained, curve);
    }

    /** Changes the phases of its optics in place. */
    private final class Descent {
        private final Bench bench;
        private final Problem problem;
        private final Chain chain;
        private final BatchReadout readout;
        private final List<Adam> masks;
        private final int[] places;
        private final int[] starts;
        private final List<RowPool> pools;
        private final double[][] inputs;

        Descent(BenchOptics trained, Problem problem, int steps, Seed seed) {
            this.problem = problem;
            bench = trained.bench();
            int[] rows = problem.split().training();
            int size = Math.min(batch, rows.length);
            requireMemory(size, trained.channels());
            chain = new Chain(trained.state());
            readout = new BatchReadout(problem.targets(rows), trained.channels(), steps, seed.split("readout"));
            masks = bench.freeMasks().stream()
                    .map(index -> new Adam(trained.state().values().get(index), steps))
                    .toList();
            places = trained.places(trained.channels());
            starts = trained.starts();
            pools = Stream.generate(RowPool::new).limit(parts(size)).toList();
            inputs = new double[size][problem.inputs().width()];
        }

        /** A batch keeps its fields for the backward pass, and about three times as much for the work. */
        private void requireMemory(int size, int channels) {
            long needed = (long) (size * (4 * 2 * Float.BYTES * bench.samples() + 2.0 * Double.BYTES * channels));
            if (Memory.available(needed) < needed) {
                throw new InputException(
                        InputException.Kind.NOT_ENOUGH_MEMORY,
                        "a batch of " + size + " rows takes about " + Memory.describe(needed)
                                + " on this bench; give gradient(…) a smaller `batch`");
            }
        }

        private int parts(int rows) {
            return (rows + chain.batchSize() - 1) / chain.batchSize();
        }

        BatchReadout.Result step(int[] positions, Seed noise) {
            int size = chain.batchSize();
            List<Chain.ForwardPass> forwardPasses = Parallel.map(parts(positions.length), part -> {
                int end = Math.min(positions.length, (part + 1) * size);
                IntStream.range(part * size, end)
                        .forEach(row -> problem.inputs().fill(problem.split().training()[positions[row]], inputs[row]));
                pools.get(part).release();
                return chain.forward(Arrays.copyOfRange(inputs, part * size, end), pools.get(part));
            });
            List<List<float[]>> pictures = IntStream.range(0, bench.planes().size())
                    .mapToObj(plane -> forwardPasses.stream()
                            .flatMap(part -> Arrays.stream(part.watts().get(plane)))
                            .limit(positions.length)
                            .toList())
                    .toList();
            List<Camera> cameras = IntStream.range(0, pictures.size())
                    .mapToObj(plane -> Camera.of(
                            bench,
                            plane,
                            FullScales.of(bench, bench.planes().get(plane), pictures.get(plane), noise.split("range"))))
                    .toList();
            BatchReadout.Result result = readout.learn(
                    Parallel.map(positions.length, row -> read(cameras, pictures, row, noise.split(row)))
                            .toArray(double[][]::new),
                    positions);
            List<List<double[]>> gradients = Parallel.map(forwardPasses.size(), part -> {
                List<float[][]> watts = forwardPasses.get(part).watts();
                IntStream.range(0, size)
                        .forEach(field -> overwrite(
                                cameras,
                                watts,
                                field,
                                part * size + field < positions.length
                                        ? result.byReading()[part * size + field]
                                        : new double[0]));
                return forwardPasses.get(part).adjoint().apply(watts);
            });
            Parallel.forEach(masks.size(), mask -> {
                double[] sum = gradients.get(0).get(mask);
                gradients.stream().skip(1).forEach(part -> Vectors.addScaled(sum, 1, part.get(mask)));
                masks.get(mask).step(sum, rate);
            });
            chain.refresh();
            return result;
        }

        /** What the channels read for one row, in watts. */
        private double[] read(List<Camera> cameras, List<List<float[]>> pictures, int row, Seed noise) {
            double[] joined = new double[starts[cameras.size()]];
            for (int plane = 0; plane < cameras.size(); plane++) {
                float[] picture = pictures.get(plane).get(row).clone();
                cameras.get(plane).read(picture, noise.split(plane));
                double unit = cameras.get(plane).wattsACount();
                for (int pixel = 0; pixel < picture.length; pixel++) {
                    joined[starts[plane] + pixel] = unit * picture[pixel];
                }
            }
            return Arrays.stream(places).mapToDouble(place -> joined[place]).toArray();
        }

        /** Replaces a field's watts by the gradient by them. A pixel that is not read, or that saturates, has none. */
        private void overwrite(List<Camera> cameras, List<float[][]> watts, int field, double[] byChannel) {
            float[] joined = new float[starts[cameras.size()]];
            IntStream.range(0, byChannel.length)
                    .forEach(channel -> joined[places[channel]] = (float) byChannel[channel]);
            for (int plane = 0; plane < cameras.size(); plane++) {
                Camera camera = cameras.get(plane);
                double ceiling = camera.plane().bits().isPresent() ? camera.fullScale() : Double.POSITIVE_INFINITY;
                float[] picture = watts.get(plane)[field];
                for (int pixel = 0; pixel < picture.length; pixel++) {
                    picture[pixel] = picture[pixel] > ceiling ? 0 : joined[starts[plane] + pixel];
                }
            }
        }
    }
}

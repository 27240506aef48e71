package org.meshc.runtime.lab.imperfect;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.Streaming;
import org.meshc.runtime.learn.Trial;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Memory;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/**
 * A readout trained across many drawn chips, so that it relies only on what they have in common. Each training row is
 * read on several of them, after their drift. They are never the chips of the {@link MonteCarlo} test.
 *
 * @param trial this readout behind the ideal circuit
 * @param better whether it beats the ideal circuit's readout on the training rows, read on yet other chips
 */
record AcrossChips(Trial trial, boolean better) {
    private static final int CHIPS = 128;

    /** The rows are read again until there are this many readings of them, and this many for each channel. */
    private static final int ENOUGH_ROWS = 4096;

    private static final int ROWS_A_CHANNEL = 20;
    private static final int MAX_COPIES = 32;

    /** Rows of a problem, some more than once, and what was read for each in turn. */
    private record Sample(int[] rows, Readings readings) {
        int[] positions() {
            return IntStream.range(0, rows.length).toArray();
        }
    }

    static AcrossChips train(Experiment experiment, Trial ideal, ImperfectCopies imperfections, Workspace workspace) {
        Problem problem = ideal.problem();
        Optics optics = ideal.model().optics();
        int[] rows = experiment.fitted(problem);
        long wanted = Math.max(ENOUGH_ROWS, (long) ROWS_A_CHANNEL * optics.channels());
        int copies = (int) Math.min(MAX_COPIES, (wanted + rows.length - 1) / rows.length);
        Sample training = sample(
                optics, problem, rows, copies, imperfections, problem.repeat().split("training chips"));
        Model model = experiment
                .learner()
                .fit(
                        optics,
                        problem,
                        training.readings,
                        training.positions(),
                        problem.targets(training.rows),
                        Progress.SILENT)
                .model();
        Sample validation = sample(
                optics,
                problem,
                rows,
                (copies + 1) / 2,
                imperfections,
                problem.repeat().split("judging chips"));
        Metric metric = problem.metric();
        ToDoubleFunction<Model> merit = each -> metric.merit(metric.measure(
                problem.learnt(),
                validation.rows,
                each.answer(validation.readings, validation.positions(), Progress.SILENT)));
        return new AcrossChips(
                Trial.of(problem, model, workspace), merit.applyAsDouble(model) > merit.applyAsDouble(ideal.model()));
    }

    private static Sample sample(
            Optics optics, Problem problem, int[] rows, int copies, ImperfectCopies imperfections, Seed seed) {
        Optional<Streaming> stream = optics.streaming();
        int[] sampled = IntStream.range(0, copies)
                .flatMap(copy -> stream.isPresent()
                        ? IntStream.range(0, rows.length)
                        : Arrays.stream(seed.split(copy).permutation(rows.length, rows.length)))
                .map(position -> rows[position])
                .toArray();
        long bytes = (long) Double.BYTES * sampled.length * optics.channels();
        if (bytes > Math.min(Integer.MAX_VALUE, Memory.available(bytes))) {
            throw new InputException(
                    InputException.Kind.NOT_ENOUGH_MEMORY,
                    "training across imperfect chips would hold " + Memory.describe(bytes)
                            + " of readings; use fewer rows or frames");
        }
        DMatrixRMaj readings = new DMatrixRMaj(sampled.length, optics.channels());
        int chips = Math.min(CHIPS, sampled.length);
        Parallel.forEach(chips, number -> {
            int from = (int) ((long) number * sampled.length / chips);
            int to = (int) ((number + 1L) * sampled.length / chips);
            int[] wanted = Arrays.copyOfRange(sampled, from, to);
            int[] entered = stream.map(reservoir -> reservoir.entering(wanted)).orElse(wanted);
            Features shown = Features.computed(
                    entered.length,
                    problem.inputs().width(),
                    (row, into) -> problem.inputs().fill(entered[row], into));
            Readings own = imperfections
                    .reader()
                    .read(
                            seed,
                            number,
                            true,
                            shown,
                            RowNoise.byPosition(seed.split("noise").split(number)));
            int[] positions = IntStream.range(0, wanted.length)
                    .map(at -> stream.isPresent() ? wanted[at] - entered[0] : at)
                    .toArray();
            CommonOps_DDRM.insert(own.matrix(positions), readings, from, 0);
        });
        return new Sample(sampled, Readings.of(readings));
    }
}

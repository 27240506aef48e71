package org.meshc.runtime.lab.model;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.frames.Hash;
import org.meshc.runtime.lab.measured.Measurement;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.task.Progress;

/**
 * A device's readings for a readout that was trained in simulation, once each detector's gain is divided out. The gains
 * come from comparing the device with the simulation on the same rows, which needs no labels.
 *
 * @param gains measured over simulated, for each channel
 * @param readings what the readout is to see
 */
public record DevicePrediction(double[] gains, Readings readings) {
    private static final int MAX_ROWS_COMPARED = 2000;
    private static final double MAX_MISFIT = 0.25;

    /** Of the rows whose class may change, or of the variance of the predicted values, beyond what noise explains. */
    private static final double MAX_DISAGREEMENT = 0.05;

    /** The misfit allowed where the predicted values do not vary, so that they cannot be compared. */
    private static final double MAX_MISFIT_ALONE = 0.02;

    /** Throws an {@link InputException} where gains cannot explain the difference. */
    public static DevicePrediction of(Model model, Measurement measurement, Samples samples, Workspace workspace) {
        Features inputs = model.preparation().apply(samples);
        Readings measured = model.optics().measured(measurement, inputs, workspace.progress());
        Readings exact = model.noiseless().read(samples, workspace);
        Readings noisy = model.read(samples, workspace);
        int count = Math.min(samples.rows(), MAX_ROWS_COMPARED);
        int[] rows = IntStream.range(0, count)
                .map(index -> (int) ((long) index * samples.rows() / count))
                .toArray();
        boolean enough = IntStream.range(0, samples.rows())
                        .mapToObj(row -> Hash.of(inputs.row(row)))
                        .distinct()
                        .limit(DetectorGains.MIN_ROWS)
                        .count()
                == DetectorGains.MIN_ROWS;
        DetectorGains gains = DetectorGains.fit(measured, exact, noisy, rows, enough);
        Readings corrected = gains.corrected(measured);
        Labels answers =
                new Labels(model.classes(), model.decide(corrected, rows, workspace.progress()), model.targets());

        boolean classes = !model.classes().isEmpty();
        double[] ideal = model.decide(exact, rows, Progress.SILENT);
        double found = disagreement(ideal, answers.values(), answers);
        double allowed = MAX_DISAGREEMENT
                + (classes && enough ? 1.0 / count : 0)
                + Math.pow(DetectorGains.NOISE_ALLOWANCE, classes ? 1 : 2)
                        * disagreement(ideal, model.decide(noisy, rows, Progress.SILENT), answers);
        boolean comparable = Double.isFinite(found);
        if (gains.misfit() > (comparable ? MAX_MISFIT : MAX_MISFIT_ALONE) || (comparable && found > allowed)) {
            throw measurement.fault(refusal(enough, gains.misfit(), found, classes));
        }
        return new DevicePrediction(gains.gains(), corrected);
    }

    /** That of the target which disagrees most. */
    private static double disagreement(double[] ideal, double[] others, Labels like) {
        return IntStream.range(0, like.width())
                .mapToDouble(target -> disagreement(
                        like.column(ideal, target), like.column(others, target), like.task() == Task.CLASSIFY))
                .max()
                .orElseThrow();
    }

    /** The share of rows in another class, or of the variance that the differences make up. */
    private static double disagreement(double[] ideal, double[] others, boolean classes) {
        double mean = Arrays.stream(ideal).average().orElse(0);
        double differences = IntStream.range(0, ideal.length)
                .mapToDouble(
                        row -> classes ? (ideal[row] == others[row] ? 0 : 1) : Math.pow(ideal[row] - others[row], 2))
                .sum();
        return differences
                / (classes
                        ? ideal.length
                        : Arrays.stream(ideal)
                                .map(value -> Math.pow(value - mean, 2))
                                .sum());
    }

    private static String refusal(boolean enough, double misfit, double disagreement, boolean classes) {
        String answers = !Double.isFinite(disagreement)
                ? ""
                : classes
                        ? String.format(Locale.ROOT, ", and %.0f%% of the predictions change", 100 * disagreement)
                        : String.format(
                                Locale.ROOT,
                                ", and the predictions by %.0f%% of their spread",
                                100 * Math.sqrt(disagreement));
        String difference = String.format(
                Locale.ROOT, "differ from the simulation that trained the readout by %.1f%%%s", 100 * misfit, answers);
        return (enough
                        ? "with each detector's gain divided out, these readings still " + difference + "; "
                        : "these readings " + difference + "; measure at least " + DetectorGains.MIN_ROWS
                                + " different rows, so that the detectors' gains can be found, or ")
                + "train on the device, with `readings = measured(…)`";
    }
}

package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.math.Vectors;

/**
 * A plan that has been measured.
 *
 * @param inputs the port that each frame lit
 * @param drives {@code [frame][heater]}: each heater's own phase by the table's power for π, less its mean
 * @param meanDrives that mean. Phases are fitted there, where they depend least on the heaters' gains
 * @param watts {@code [port][frame]}, NaN where there is no route
 * @param clipLevels by port, the watts from which a reading may be clipped; infinite if its readings show no sign of that
 */
record MeasuredSweep(
        Rig rig,
        Calibration table,
        int[] inputs,
        double[][] drives,
        double[] meanDrives,
        double[][] watts,
        double[] clipLevels) {
    /** Readings at a detector's full scale lie within this many noise floors, or within this share of the power. */
    private static final double CLIP_FLOORS = 8;

    private static final double CLIP_SHARE = 0.01;

    /** How much denser readings are at full scale than just below. At the top of a fringe the ratio is at most 3.2. */
    private static final double CLIP_DENSITY = 4;

    /** With fewer, a heater's strength and its coupler's imbalance are known less well than from a whole plan's table. */
    private static final int MIN_READINGS_PER_HEATER = 75;

    static MeasuredSweep of(Rig rig, Calibration table, SweepPlan plan, double[][] watts) {
        double[][] drives = Arrays.stream(plan.volts()).map(table::ownPhases).toArray(double[][]::new);
        double[] means = new double[rig.heaters().count()];
        Arrays.stream(drives).forEach(frame -> Vectors.addScaled(means, 1.0 / drives.length, frame));
        Arrays.stream(drives).forEach(frame -> Vectors.addScaled(frame, -1, means));
        double[] clipLevels = new double[watts.length];
        Arrays.setAll(clipLevels, port -> clipLevel(rig, plan.inputs(), port, watts[port]));
        return new MeasuredSweep(rig, table, plan.inputs(), drives, means, watts, clipLevels);
    }

    /** A detector that clips piles up readings at its highest value. */
    private static double clipLevel(Rig rig, int[] inputs, int port, double[] watts) {
        IntStream frames = IntStream.range(0, watts.length).filter(frame -> rig.joins(inputs[frame], port));
        double[] read = frames.mapToDouble(frame -> watts[frame]).toArray();
        double top = Arrays.stream(read).max().orElse(0);
        double width = Math.max(CLIP_FLOORS * rig.floorWatts, CLIP_SHARE * top);
        long piled = Arrays.stream(read).filter(value -> value >= top - width).count();
        long near =
                Arrays.stream(read).filter(value -> value >= top - 3 * width).count();
        boolean clips = top > 4 * width && piled > 2 && near < read.length && piled > CLIP_DENSITY * (near - piled) / 2;
        return clips ? top - width : Double.POSITIVE_INFINITY;
    }

    /** Whether a reading may be at its detector's full scale. It is then only a lower bound of the power (censored). */
    boolean mayBeClipped(int frame, int output) {
        return watts[output][frame] >= clipLevels[output];
    }

    /** A reading less its prediction. A prediction above a clipped reading explains it. */
    double residual(int frame, int output, double predicted) {
        double residual = watts[output][frame] - predicted;
        return mayBeClipped(frame, output) ? Math.max(0, residual) : residual;
    }

    /** As many frames, drawn from these with replacement (the bootstrap). */
    MeasuredSweep resampled(Seed seed) {
        int[] drawn = seed.stream().ints(frames(), 0, frames()).sorted().toArray();
        int[] lit = Arrays.stream(drawn).map(frame -> inputs[frame]).toArray();
        double[][] driven =
                Arrays.stream(drawn).mapToObj(frame -> drives[frame]).toArray(double[][]::new);
        double[][] read = new double[watts.length][drawn.length];
        IntStream.range(0, read.length).forEach(port -> Arrays.setAll(read[port], at -> watts[port][drawn[at]]));
        return new MeasuredSweep(rig, table, lit, driven, meanDrives, read, clipLevels);
    }

    /** Whether the table has every offset already. */
    boolean hasOffsets() {
        return table.actuators().values().stream()
                .allMatch(actuator -> actuator.offset().isPresent());
    }

    /** Whether it has readings enough only to renew the offsets of a table, whose other values then stand. */
    boolean renewsOffsets() {
        return hasOffsets()
                && readings() < MIN_READINGS_PER_HEATER * rig.heaters().count();
    }

    int frames() {
        return inputs.length;
    }

    int readings() {
        return Arrays.stream(inputs).map(input -> rig.outputsFrom(input).length).sum();
    }

    int[] outputs(int frame) {
        return rig.outputsFrom(inputs[frame]);
    }

    /** A function of one reading. */
    @FunctionalInterface
    interface PerReading {
        double of(int frame, int output);
    }

    /** Its value for every reading, frame by frame. */
    DoubleStream each(PerReading function) {
        DoubleStream.Builder values = DoubleStream.builder();
        for (int frame = 0; frame < frames(); frame++) {
            for (int output : outputs(frame)) {
                values.add(function.of(frame, output));
            }
        }
        return values.build();
    }
}

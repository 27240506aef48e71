package org.meshc.runtime.lab.calibrate;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.math.Seed;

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

    static MeasuredSweep of(Rig rig, Calibration table, SweepPlan plan, double[][] watts) {
        double[][] drives = Arrays.stream(plan.volts()).map(table::ownPhases).toArray(double[][]::new);
        double[] means = new double[rig.heaters().count()];
        Arrays.setAll(
                means,
                heater -> Arrays.stream(drives)
                        .mapToDouble(frame -> frame[heater])
                        .average()
                        .orElse(0));
        for (double[] frame : drives) {
            Arrays.setAll(frame, heater -> frame[heater] - means[heater]);
        }
        return new MeasuredSweep(
                rig,
                table,
                plan.inputs(),
                drives,
                means,
                watts,
                IntStream.range(0, watts.length)
                        .mapToDouble(port -> clipLevel(rig, plan, port, watts[port]))
                        .toArray());
    }

    /** A detector that clips piles up readings at its highest value. */
    private static double clipLevel(Rig rig, SweepPlan plan, int port, double[] watts) {
        double[] read = IntStream.range(0, watts.length)
                .filter(frame -> Arrays.binarySearch(rig.outputsFrom(plan.inputs()[frame]), port) >= 0)
                .mapToDouble(frame -> watts[frame])
                .toArray();
        double top = Arrays.stream(read).max().orElse(0);
        double width = Math.max(CLIP_FLOORS * rig.floorWatts(), CLIP_SHARE * top);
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

    /** A reading less its forecast. A forecast above a clipped reading explains it. */
    double residual(int frame, int output, double forecast) {
        double residual = watts[output][frame] - forecast;
        return mayBeClipped(frame, output) ? Math.max(0, residual) : residual;
    }

    /** As many frames, drawn from these with replacement (the bootstrap). */
    MeasuredSweep resampled(Seed seed) {
        int[] drawn = seed.stream().ints(frames(), 0, frames()).sorted().toArray();
        return new MeasuredSweep(
                rig,
                table,
                Arrays.stream(drawn).map(frame -> inputs[frame]).toArray(),
                Arrays.stream(drawn).mapToObj(frame -> drives[frame]).toArray(double[][]::new),
                meanDrives,
                Arrays.stream(watts)
                        .map(port -> Arrays.stream(drawn)
                                .mapToDouble(frame -> port[frame])
                                .toArray())
                        .toArray(double[][]::new),
                clipLevels);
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
}

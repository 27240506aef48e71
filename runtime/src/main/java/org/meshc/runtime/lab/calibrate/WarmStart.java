package org.meshc.runtime.lab.calibrate;

import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.lab.drive.Calibration;
import org.meshc.runtime.task.Parallel;

/** A first guess from a table that has been fitted before. Only the ports' levels and a drift of the whole chip are sought. */
record WarmStart(MeasuredSweep sweep) {
    /** A change of temperature turns every cell by the same phase. So many are tried, across a whole turn. */
    private static final int DRIFTS = 32;

    private static final int LEVEL_ROUNDS = 8;

    /** Empty unless the table has every offset. */
    Optional<Estimate> guess() {
        if (!sweep.hasOffsets()) {
            return Optional.empty();
        }
        double[] atMean = sweep.table().crosstalk().apply(sweep.meanDrives());
        return Parallel.map(DRIFTS, step -> levelled(drifted(atMean, Phases.FULL_TURN * step / DRIFTS))).stream()
                .min(Comparator.comparingDouble(Map.Entry::getValue))
                .map(Map.Entry::getKey);
    }

    private Estimate drifted(double[] atMean, double phase) {
        Calibration table = sweep.table();
        Estimate estimate = Estimate.nominal(sweep.rig());

        table.actuators()
                .forEach((heater, actuator) -> estimate.values()[estimate.phase(heater)] = actuator.offset()
                                .orElseThrow()
                        + atMean[heater]
                        + (table.heaters().isOnCell(heater) ? phase : 0));
        table.imbalances().forEach((coupler, imbalance) -> estimate.values()[estimate.imbalance(coupler)] = imbalance);
        return estimate;
    }

    /** Matches the total power from each input and to each output in turn. Gives the estimate with the mean share of its residuals. */
    private Map.Entry<Estimate, Double> levelled(Estimate estimate) {
        double[][] shares = new CoherentModel(sweep, estimate).watts();
        for (int round = 0; round < LEVEL_ROUNDS; round++) {
            double[] read = new double[estimate.values().length];
            double[] modelled = new double[read.length];
            for (int frame = 0; frame < sweep.frames(); frame++) {
                int input = sweep.inputs()[frame];
                for (int output : sweep.outputs(frame)) {
                    int level = round % 2 == 0 ? estimate.input(input) : estimate.output(output);
                    read[level] += Math.abs(sweep.watts()[output][frame]);
                    modelled[level] += estimate.scale(input, output) * shares[output][frame];
                }
            }
            IntStream.range(0, read.length)
                    .filter(level -> read[level] > 0 && modelled[level] > 0)
                    .forEach(level -> estimate.values()[level] += Math.log(read[level] / modelled[level]));
        }
        for (int output = 0; output < shares.length; output++) {
            for (int frame = 0; frame < sweep.frames(); frame++) {
                shares[output][frame] *= estimate.scale(sweep.inputs()[frame], output);
            }
        }
        return Map.entry(estimate, new Residuals(sweep, shares).meanShare());
    }
}

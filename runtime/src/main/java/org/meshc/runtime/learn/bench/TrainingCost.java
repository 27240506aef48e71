package org.meshc.runtime.learn.bench;

import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.learn.readings.StoredReadings;
import org.meshc.runtime.learn.ridge.RidgePlan;

/**
 * What one repeat of training will take, without its baselines. The time is for a recent desktop processor, and may be
 * out by a factor of two.
 *
 * @param bytes the memory with every training reading stored
 * @param minBytes the memory where readings are computed again instead
 */
public record TrainingCost(int trainingRows, int testRows, long bytes, long minBytes, double processorSeconds) {
    private static final long JVM_AND_DATA_BYTES = 350_000_000;
    private static final double START_SECONDS = 4;
    private static final double OPERATIONS_A_SAMPLE = 1080;

    public static TrainingCost of(Bench bench, RidgePlan plan, int testRows, int epochs) {
        long stored = StoredReadings.bytes((long) plan.rows() * plan.channels(), bench.isQuantised());
        double optics = operationsARow(bench) * (plan.rows() * (1 + 2.0 * epochs) + testRows);
        return new TrainingCost(
                plan.rows(),
                testRows,
                JVM_AND_DATA_BYTES + plan.bytes() + stored,
                JVM_AND_DATA_BYTES + plan.bytes(),
                START_SECONDS + (optics + plan.operations()) / RidgePlan.OPERATIONS_A_SECOND);
    }

    /** In the unit of {@link RidgePlan#operations}. */
    static double operationsARow(Bench bench) {
        return OPERATIONS_A_SAMPLE * bench.samples();
    }
}

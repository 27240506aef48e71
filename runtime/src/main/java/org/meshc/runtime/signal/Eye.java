package org.meshc.runtime.signal;

import static org.meshc.runtime.signal.DriveSignal.STEPS_A_BIT;

import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How well one detector's waveform tells the ones of a drive from its zeros, at the best time to decide. Either may be the brighter.
 *
 * @param decision the sample at which the first bit is decided
 * @param lowWatts the brightest of the darker bits
 * @param highWatts the darkest of the brighter bits
 * @param swingWatts the distance between the two kinds' means
 */
public record Eye(int decision, double lowWatts, double highWatts, double swingWatts) {
    /** So many times are tried, around the peak of a bit's response. */
    private static final int TIMES = 4 * STEPS_A_BIT;
    /** A smaller swing, as a share of the power, is the error of the convolution. */
    private static final double MIN_SWING = 1e-4;

    /** The gap between the ones and the zeros as a share of the swing: 1 for clean levels, and 0 for a closed eye. */
    public double opening() {
        return swingWatts > MIN_SWING * highWatts ? Math.max(0, Math.min(1, (highWatts - lowWatts) / swingWatts)) : 0;
    }

    /** The same gap in watts. */
    public double heightWatts() {
        return opening() * swingWatts;
    }

    /** One for each detector, over all the bits. */
    public static List<Eye> of(Waveforms waveforms) {
        boolean[] bits = waveforms.drive().bits();
        int detectors = waveforms.detectors().size();
        int[] earliest = IntStream.range(0, detectors)
                .map(detector -> peak(waveforms, detector) - TIMES / 2)
                .toArray();
        // By detector, then by time, and then for zeros and ones.
        DoubleSummaryStatistics[][] levels = new DoubleSummaryStatistics[detectors][2 * TIMES];
        Arrays.stream(levels).forEach(own -> Arrays.setAll(own, unused -> new DoubleSummaryStatistics()));
        waveforms.stream(block -> block, block -> {
            for (int detector = 0; detector < detectors; detector++) {
                for (int at = 0; at < block.count(); at++) {
                    int since = block.first() + at - earliest[detector];
                    for (int time = Math.floorMod(since, STEPS_A_BIT);
                            time < TIMES && time <= since;
                            time += STEPS_A_BIT) {
                        int bit = (since - time) / STEPS_A_BIT;
                        if (bit < bits.length) {
                            levels[detector][2 * time + (bits[bit] ? 1 : 0)].accept(block.watts()[detector][at]);
                        }
                    }
                }
            }
        });
        return IntStream.range(0, detectors)
                .mapToObj(detector -> IntStream.range(0, TIMES)
                        .mapToObj(time -> of(
                                earliest[detector] + time, levels[detector][2 * time], levels[detector][2 * time + 1]))
                        .max(Comparator.comparingDouble(Eye::heightWatts).thenComparingDouble(Eye::swingWatts))
                        .orElseThrow())
                .toList();
    }

    private static Eye of(int decision, DoubleSummaryStatistics zeros, DoubleSummaryStatistics ones) {
        double swing = ones.getAverage() - zeros.getAverage();
        return zeros.getCount() == 0 || ones.getCount() == 0
                ? new Eye(decision, 0, 0, 0)
                : new Eye(
                        decision,
                        (swing > 0 ? zeros : ones).getMax(),
                        (swing > 0 ? ones : zeros).getMin(),
                        Math.abs(swing));
    }

    /** The sample at which the first bit is strongest along a detector's strongest route. */
    private static int peak(Waveforms waveforms, int detector) {
        long step = waveforms
                .taps
                .routes(detector)
                .map(LinkTaps.Route::taps)
                .max(Comparator.comparingDouble(taps -> taps.magnitudes().sum()))
                .map(taps -> taps.peak(STEPS_A_BIT * waveforms.factor))
                .orElse(0L);
        double filtered =
                waveforms.detectors().get(detector).delay(0) / waveforms.drive().step();
        return (int) Math.max(
                0, Math.min(waveforms.count(), (double) step / waveforms.factor + filtered - waveforms.offset));
    }
}

package org.meshc.runtime.circuit.analysis;

import java.util.Comparator;
import java.util.List;
import org.meshc.runtime.circuit.model.DetectorNoise;
import org.meshc.runtime.math.Decibels;

/** How much light reaches each detector. It is empty unless the circuit has a laser and a detector. */
public record Budget(List<Entry> detectors) {
    /**
     * One detector at its strongest wavelength, or at its weakest if it {@linkplain Layout#readsEveryWavelength reads them all}. If no
     * light reaches it, its path is empty and its figures are infinite.
     *
     * @param wavelength that one, in metres; NaN if no light arrives
     * @param path the parts on the path of least loss from the laser
     * @param cells how many of those are cells
     * @param pathDbm laser − coupling − that path's loss, which ignores splitting
     * @param powerDbm from the solved circuit: the sum of each arm's own power at full scale
     * @param lossDb from the laser to that power
     * @param imbalance metres between the longest path here and the shortest; infinite if one of them can loop
     * @param cancelled whether it is dark by destructive interference, as at a notch, and not for lack of light
     */
    public record Entry(
            int port,
            double wavelength,
            List<Integer> path,
            int cells,
            double pathDbm,
            double powerDbm,
            DetectorNoise noise,
            double lossDb,
            double imbalance,
            boolean cancelled) {
        /** What the path of least loss leaves above the noise in the dark. */
        public double pathBudgetDb() {
            return pathDbm - Decibels.dbm(noise.darkWatts());
        }

        /** All the noise at its power. */
        public double noiseDbm() {
            return Decibels.dbm(noise.rms(Decibels.watts(powerDbm)));
        }

        public double dynamicRangeDb() {
            return powerDbm - noiseDbm();
        }
    }

    public boolean isEmpty() {
        return detectors.isEmpty();
    }

    /** The detector with the least dynamic range. */
    public Entry worst() {
        return detectors.stream()
                .min(Comparator.comparingDouble(Entry::dynamicRangeDb))
                .orElseThrow();
    }

    public double dynamicRangeDb() {
        return worst().dynamicRangeDb();
    }

    /** The largest loss from a laser to a detector. */
    public double lossDb() {
        return detectors.stream().mapToDouble(Entry::lossDb).max().orElseThrow();
    }

    /** The base-2 logarithm of the worst detector's power over its noise. */
    public double effectiveBits() {
        return Math.max(0, dynamicRangeDb() / Decibels.ofRatio(2));
    }

    /** The largest difference in length between two paths that interfere, in metres. */
    public double imbalance() {
        return detectors.stream().mapToDouble(Entry::imbalance).max().orElseThrow();
    }
}

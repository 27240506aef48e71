package org.meshc.engine.option;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.signal.DriveSignal;

/**
 * What is asked of a circuit's modulators.
 *
 * @param hertz the frequencies of the radio response
 * @param aligned whether waveforms begin when the first light arrives
 */
public record SignalRequest(
        Optional<double[]> hertz, Optional<Function<Layout, DriveSignal>> drive, boolean aligned, boolean noisy) {
    public static final SignalRequest NONE = new SignalRequest(Optional.empty(), Optional.empty(), false, false);

    /** Refuses a request that none of these circuits can answer. */
    public void requireDriven(Stream<Layout> layouts) {
        if ((hertz.isPresent() || drive.isPresent()) && layouts.noneMatch(Layout::isDriven)) {
            throw new UsageException(
                    (hertz.isPresent() ? "a radio response" : "a drive")
                            + " needs a circuit with a laser, a modulator and a detector, such as laser(1550 nm) -> modulator(intensity) -> detector()");
        }
    }
}

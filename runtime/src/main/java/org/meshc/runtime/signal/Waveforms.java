package org.meshc.runtime.signal;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.radio.PhotonicLink;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.mesh.Channels;
import org.meshc.runtime.mesh.Detection;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.text.Decimals;

/** What a link's detectors report for one drive, at the drive's own steps. Immutable. */
public final class Waveforms {
    /** A generated drive's waveforms hold every echo above this share of the strongest. */
    private static final double FAINT = 1e-3;

    private static final int MAX_FURTHER_STEPS = 1 << 20;

    final LinkTaps taps;
    /** How many steps of the taps make one of the drive's. */
    final int factor;
    /** The step of the drive at which the waveforms begin. */
    final long offset;

    private final DriveSignal drive;
    private final int count;
    private final OverlapSave blocks;
    private final List<String> notes = new ArrayList<>();

    /**
     * @param aligned whether they begin when the first light arrives, and not when the drive does
     * @param noise the seed of the detectors' noise, if they are to have it
     */
    public Waveforms(Circuit circuit, DriveSignal drive, boolean aligned, Optional<Seed> noise) {
        this.drive = drive;
        Layout layout = circuit.layout();
        Oversampling fine = new Oversampling(drive.volts(), layout.modulators());
        factor = fine.factor;
        taps = new LinkTaps(PhotonicLink.of(circuit), drive.step() / factor, Oversampling.KERNEL, false);
        Interval extent = drive.isGenerated() ? taps.extent(FAINT) : new Interval(0, 0);
        offset = (long) Math.floor(
                drive.isGenerated() ? Math.max(0, extent.low()) / factor : aligned ? taps.latency() / drive.step() : 0);
        count = drive.volts().length
                + (drive.isGenerated()
                        ? (int) Math.min(MAX_FURTHER_STEPS, (extent.high() + taps.filterEnd()) / factor - offset)
                        : 0);
        Channels channels = new Channels(1, 1, layout.detectors().size());
        blocks = new OverlapSave(
                taps,
                fine.at(factor),
                new OverlapSave.Clock(offset * factor, factor, count),
                noise.map(seed -> new Detection(layout, channels, Detection.Realism.NOISY, RowNoise.byPosition(seed))));
        if (fine.hasJumps) {
            notes.add(
                    "the drive has jumps, so its samples are joined by straight lines; sample its edges to give them another shape");
        }
        double latest = taps.routes().mapToDouble(LinkTaps.Route::latency).max().orElse(0);
        if (latest >= (offset + count) * drive.step()) {
            notes.add("light takes " + Decimals.prefixed(latest, "s")
                    + " to reach a detector, so its waveform ends before the drive arrives"
                    + (offset == 0 && taps.latency() >= count * drive.step()
                            ? "; --align starts the waveforms when the first light does"
                            : ""));
        }
    }

    public DriveSignal drive() {
        return drive;
    }

    public List<Detector> detectors() {
        return taps.link.detectors();
    }

    public List<String> detectorNames() {
        return taps.link.detectorNames();
    }

    /** How many samples each has. */
    public int count() {
        return count;
    }

    /** In seconds, on the drive's clock. */
    public double time(int sample) {
        return drive.start() + (offset + sample) * drive.step();
    }

    /** The seconds that the first light takes to a detector. */
    public double latency() {
        return taps.latency();
    }

    /** What the user should know, each as a phrase. */
    public List<String> notes() {
        return List.copyOf(notes);
    }

    /** As {@link OverlapSave#stream}. Each call computes the same values anew. */
    public <T> void stream(Function<OverlapSave.Block, T> convert, Parallel.Emitter<T> sink) {
        blocks.stream(convert, sink);
    }
}

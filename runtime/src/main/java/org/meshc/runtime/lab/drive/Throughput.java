package org.meshc.runtime.lab.drive;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Camera;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.mesh.Frame;

/**
 * How fast the optics take rows, and what each costs in light and heat. In every frame of a mesh the heaters settle, then the
 * light, and then the slowest detector is read. A bench takes one frame of its modulator. The lasers' own efficiency, the
 * electronics and the readout are left out.
 *
 * @param laserWatts of all the lines, which shine at once
 * @param heaterWatts the mean over the rows and the frames; NaN if a calibrated heater cannot reach its phase
 * @param exposures in seconds, for each camera of a bench; infinite for one without shot noise
 */
public record Throughput(
        int frames, double secondsAFrame, double laserWatts, double heaterWatts, List<Double> exposures) {
    private static final int SAMPLED_STATES = 64;

    /**
     * What a chip's heaters are like.
     *
     * @param piWatts the power that adds a phase of π
     * @param seconds the time that a new phase takes to settle
     */
    public record Heating(double piWatts, double seconds) {}

    public static Throughput of(Bench bench, List<Camera> cameras) {
        return new Throughput(
                1,
                1 / bench.modulator().frameRate(),
                bench.power(),
                0,
                cameras.stream().map(Camera::exposure).toList());
    }

    /** The heaters draw what {@link HeaterPower} says. */
    public static Throughput of(
            List<Frame> frames,
            Features inputs,
            Heating heating,
            double settlingSeconds,
            Optional<Calibration> calibration) {
        Layout layout = frames.get(0).circuit().layout();
        ToDoubleFunction<Settings> watts =
                new HeaterPower(heating.piWatts, calibration).of(frames.get(0).circuit());
        int states = Math.max(frames.size(), SAMPLED_STATES / frames.size() * frames.size());
        double heaterWatts;
        try {
            heaterWatts = IntStream.range(0, states)
                    .mapToObj(at -> frames.get(at % frames.size())
                            .showing(inputs.row((int) ((long) at * inputs.rows() / states))))
                    .mapToDouble(shown -> watts.applyAsDouble(shown.settings()))
                    .average()
                    .orElseThrow();
        } catch (InputException beyondItsLimit) {
            // That is for export to refuse. A simulation may still be trained.
            heaterWatts = Double.NaN;
        }
        double readingSeconds =
                layout.detectors().stream().mapToDouble(Detector::seconds).max().orElse(0);
        double laserWatts = layout.lasers().stream().mapToDouble(Laser::watts).sum();
        return new Throughput(
                frames.size(), heating.seconds + settlingSeconds + readingSeconds, laserWatts, heaterWatts, List.of());
    }

    /** The same light and heat, for a reservoir that takes so many rows a second with no heater to wait for. */
    public Throughput at(double rate) {
        return new Throughput(1, 1 / rate, laserWatts, heaterWatts, exposures);
    }

    public double rowsASecond() {
        return 1 / (frames * secondsAFrame);
    }

    public double joulesARow() {
        return (laserWatts + heaterWatts) * frames * secondsAFrame;
    }
}

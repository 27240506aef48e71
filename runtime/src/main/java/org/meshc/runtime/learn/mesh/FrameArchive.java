package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.mesh.FeatureAssignment;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.modelfile.archive.Archive;

/** A mesh's frames in a saved model: arrays {@code [frame, encoder]}, and {@code [frame, free cell]} past the first. */
final class FrameArchive {

    private FrameArchive() {}

    static void save(List<Frame> frames, Archive archive) {
        int[] free = frames.get(0).circuit().layout().cellsWith(Role.FREE);
        Function<Function<Settings, double[]>, double[]> later = arm -> frames.stream()
                .skip(1)
                .flatMapToDouble(frame -> Arrays.stream(free)
                        .mapToDouble(cell -> arm.apply(frame.circuit().settings())[cell]))
                .toArray();
        archive.putInts("count", frames.size())
                .putInts(
                        "features",
                        frames.stream()
                                .flatMapToInt(frame -> Arrays.stream(frame.features()))
                                .toArray())
                .putDoubles(
                        "gains",
                        frames.stream()
                                .flatMapToDouble(frame -> Arrays.stream(frame.gains()))
                                .toArray())
                .putDoubles("theta1", later.apply(Settings::theta1))
                .putDoubles("theta2", later.apply(Settings::theta2));
    }

    /** Takes the first frame's circuit. */
    static List<Frame> load(Circuit first, Archive archive) {
        int[] free = first.layout().cellsWith(Role.FREE);
        int encoders = first.layout().encoders().size();
        int count = archive.integer("count");
        int[] features = archive.ints("features");
        archive.require(
                count > 0 && count <= MeshOptics.MAX_FRAMES && features.length == (long) count * encoders, "count");
        int width = archive.integer("width");
        archive.require(
                Arrays.stream(features).allMatch(feature -> feature >= FeatureAssignment.DARK && feature < width),
                "features");
        double[] gains = archive.within("gains", features.length, -Archive.MAX_MAGNITUDE, Archive.MAX_MAGNITUDE);
        double[] theta1 = archive.doubles("theta1");
        archive.require(theta1.length == (count - 1L) * free.length, "theta1");
        double[] theta2 = archive.doubles("theta2", theta1.length);
        List<Frame> frames = new ArrayList<>();
        for (int frame = 0; frame < count; frame++) {
            Settings settings = first.settings().copy();
            for (int index = 0; frame > 0 && index < free.length; index++) {
                int at = (frame - 1) * free.length + index;
                settings.set(free[index], new Phases(theta1[at], theta2[at]));
            }
            frames.add(new Frame(
                    first.with(settings),
                    Arrays.copyOfRange(features, frame * encoders, (frame + 1) * encoders),
                    Arrays.copyOfRange(gains, frame * encoders, (frame + 1) * encoders)));
        }
        return frames;
    }
}

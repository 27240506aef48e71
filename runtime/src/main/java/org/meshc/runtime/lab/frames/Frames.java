package org.meshc.runtime.lab.frames;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.freespace.bench.BenchOptics;
import org.meshc.runtime.freespace.bench.Display;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.drive.Heaters;
import org.meshc.runtime.learn.Optics;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.learn.mesh.MeshOptics;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/**
 * Prepared rows of data, each of which becomes one state of a modulator, or one or more of a mesh in turn.
 *
 * @param origins where each row came from
 */
public record Frames(Features inputs, List<Origin> origins) {
    /**
     * A frame's row of data.
     *
     * @param row counted from 0 within its own file
     * @param split its part in training, or {@link #NEW}
     */
    public record Origin(int row, String split) {}

    /** The split of a row that training never saw. */
    public static final String NEW = "new";

    private static final int MOST = 100_000_000;

    /** Rows that training never saw. */
    public static Frames unseen(Features inputs) {
        return new Frames(
                inputs,
                IntStream.range(0, inputs.rows())
                        .mapToObj(row -> new Origin(row, NEW))
                        .toList());
    }

    /** Every row of an experiment's own data, and then of its test data. */
    public static Frames of(Problem problem) {
        String[] splits = problem.split().names(problem.inputs().rows());
        return new Frames(
                problem.inputs(),
                IntStream.range(0, splits.length)
                        .mapToObj(row -> new Origin(problem.rowInFile(row), splits[row]))
                        .toList());
    }

    public Frames followedBy(Frames others) {
        return new Frames(
                inputs.followedBy(others.inputs),
                Stream.concat(origins.stream(), others.origins.stream()).toList());
    }

    /** How many frames these optics take for a row. */
    public static int perRow(Optics optics) {
        return optics instanceof MeshOptics mesh ? mesh.frames().size() : 1;
    }

    public int count(Optics optics) {
        return count(optics, origins.size());
    }

    private static int count(Optics optics, int rows) {
        long count = (long) rows * perRow(optics);
        if (count > MOST) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "these rows take " + count + " frames, and a manifest holds at most " + MOST
                            + "; take fewer rows at a time");
        }
        return (int) count;
    }

    /** The circuit in the frame with this number. A row's frames follow one another. */
    public static Circuit circuit(MeshOptics optics, Features inputs, int frame) {
        return optics.frames().get(frame % perRow(optics)).showing(inputs.row(frame / perRow(optics)));
    }

    /** The hash of each frame's phase map. A circuit's also covers its wavelengths and the ports of its instruments. */
    public static List<String> hashes(Optics optics, Features inputs) {
        if (optics instanceof BenchOptics bench) {
            Display display = bench.display();
            return Parallel.map(inputs.rows(), row -> Hash.of(display.phases(inputs, row)));
        }
        MeshOptics mesh = (MeshOptics) optics;
        Circuit circuit = mesh.circuit();
        Layout layout = circuit.layout();
        Heaters heaters = new Heaters(circuit.wiring());
        Seed instruments = Hash.fold(
                new Seed(0),
                DoubleStream.concat(
                                layout.lasers().stream()
                                        .flatMapToDouble(
                                                laser -> DoubleStream.of(laser.port(), 1e9 * laser.wavelength())),
                                layout.detectors().stream().mapToDouble(Detector::port))
                        .toArray());
        return Parallel.map(
                count(optics, inputs.rows()),
                frame -> Hash.text(Hash.fold(
                        instruments, heaters.phases(circuit(mesh, inputs, frame).settings()))));
    }
}

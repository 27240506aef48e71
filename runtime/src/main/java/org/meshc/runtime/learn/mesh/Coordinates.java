package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.mesh.FreeCells;
import org.meshc.runtime.optimize.Bounds;

/** What a search may change in a mesh, as one vector: for each frame its free cells, and then the gain of each phase encoder. */
final class Coordinates {
    private final List<Frame> start;
    private final Layout layout;
    private final int[] phased;
    private final Function<Circuit, double[]> ofCells;
    private final Function<double[], Circuit> toCircuit;
    private final boolean periodic;

    private Coordinates(
            List<Frame> start,
            Function<Circuit, double[]> ofCells,
            Function<double[], Circuit> toCircuit,
            boolean periodic) {
        this.start = start;
        this.ofCells = ofCells;
        this.toCircuit = toCircuit;
        this.periodic = periodic;
        layout = start.get(0).circuit().layout();
        phased = IntStream.range(0, layout.encoders().size())
                .filter(encoder -> layout.modulation(encoder).isPhase())
                .toArray();
    }

    /** For gradients: the parameters of the mesh's layers themselves, which have {@link #bounds}. */
    static Coordinates smooth(List<Frame> start, FreeCells cells) {
        return new Coordinates(start, cells::values, cells::circuit, false);
    }

    /**
     * For evolution: angles with no bounds. They are each cell's two heater phases, mapped to the nearest tunable state, and
     * each gain with its span as half a turn.
     */
    static Coordinates periodic(List<Frame> start) {
        Circuit first = start.get(0).circuit();
        int[] free = first.layout().cellsWith(Role.FREE);
        Function<Circuit, double[]> ofCells = circuit -> {
            double[] angles = new double[2 * free.length];
            Arrays.setAll(
                    angles,
                    at -> (at % 2 == 0
                                    ? circuit.settings().theta1()
                                    : circuit.settings().theta2())
                            [free[at / 2]]);
            return angles;
        };
        Function<double[], Circuit> toCircuit = angles -> {
            Settings settings = first.settings().copy();
            for (int index = 0; index < free.length; index++) {
                settings.set(free[index], new Phases(angles[2 * index], angles[2 * index + 1]).asTunable());
            }
            return first.with(settings);
        };
        return new Coordinates(start, ofCells, toCircuit, true);
    }

    private double span(int encoder) {
        return layout.modulation(encoder).span();
    }

    double[] of(List<Frame> frames) {
        return joined(
                frame -> ofCells.apply(frames.get(frame).circuit()),
                frame -> frames.get(frame).gains());
    }

    /** A value for each cell coordinate and each encoder of every frame, in the order of the vector. */
    double[] joined(IntFunction<double[]> cells, IntFunction<double[]> gains) {
        double[] point = new double[0];
        for (int frame = 0, next = 0; frame < start.size(); frame++) {
            double[] own = cells.apply(frame);
            point = frame == 0 ? new double[start.size() * (own.length + phased.length)] : point;
            System.arraycopy(own, 0, point, next, own.length);
            next += own.length;
            for (int encoder : phased) {
                double gain = gains.apply(frame)[encoder];
                point[next++] = periodic ? Math.PI * gain / span(encoder) : gain;
            }
        }
        return point;
    }

    /** They keep the cells within theirs, and each gain within its span. */
    Bounds bounds(Bounds cells) {
        double[] spans = IntStream.range(0, layout.encoders().size())
                .mapToDouble(this::span)
                .toArray();
        double[] negated = Arrays.stream(spans).map(span -> -span).toArray();
        return new Bounds(
                joined(frame -> cells.lower(), frame -> negated),
                joined(frame -> cells.upper(), frame -> spans),
                cells.longestStep());
    }

    List<Frame> frames(double[] point) {
        List<Frame> frames = new ArrayList<>();
        int cellValues = point.length / start.size() - phased.length;
        int next = 0;
        for (Frame frame : start) {
            Circuit circuit = toCircuit.apply(Arrays.copyOfRange(point, next, next + cellValues));
            next += cellValues;
            double[] gains = frame.gains().clone();
            for (int encoder : phased) {
                double value = point[next++];
                gains[encoder] =
                        periodic ? Math.IEEEremainder(value, Phases.FULL_TURN) / Math.PI * span(encoder) : value;
            }
            frames.add(new Frame(circuit, frame.features(), gains));
        }
        return frames;
    }
}

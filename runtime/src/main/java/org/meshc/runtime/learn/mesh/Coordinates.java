package org.meshc.runtime.learn.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.meshc.runtime.circuit.fit.FreeValue;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.solve.Response;
import org.meshc.runtime.circuit.solve.ResponseAdjoint;
import org.meshc.runtime.math.Vectors;
import org.meshc.runtime.optimize.Bounds;
import org.meshc.runtime.optimize.Objective;

/**
 * The logarithm of a {@link SmoothCost}, over coordinates in which it is smooth. For each frame they are the coupling
 * angle and the phase of each free cell, as a {@code fit} has them, and then the gain of each phase encoder. Their bounds
 * keep the cells tunable and the gains within their span. One thread uses it.
 */
final class Coordinates implements Objective {
    private final MeshOptics mesh;
    private final SmoothCost cost;
    private final int[] free;
    private final int[] phased;
    private final Tunable tunable;
    private final ResponseAdjoint adjoint;
    private final int angles;
    private final int perFrame;

    Coordinates(MeshOptics mesh, SmoothCost cost, Response any) {
        Layout layout = mesh.circuit().layout();
        this.mesh = mesh;
        this.cost = cost;
        free = layout.cellsWith(Role.FREE);
        phased = Genome.phaseEncoders(layout);
        tunable = new Tunable(mesh.circuit(), FreeValue.of(mesh.circuit(), Arrays.stream(free)));
        adjoint = new ResponseAdjoint(any, tunable.variables());
        angles = tunable.values().size();
        perFrame = angles + phased.length;
    }

    Bounds bounds() {
        Bounds cells = tunable.bounds();
        Bounds all = Bounds.open(perFrame * mesh.frames().size(), cells.longestStep());
        for (int index = 0; index < all.lower().length; index++) {
            int own = index % perFrame;
            all.upper()[index] = own < angles
                    ? cells.upper()[own]
                    : mesh.circuit().layout().modulation(phased[own - angles]).span();
            all.lower()[index] = own < angles ? cells.lower()[own] : -all.upper()[index];
        }
        return all;
    }

    double[] of(List<Frame> frames) {
        return bounds().clamp(frames.stream()
                .flatMapToDouble(frame -> DoubleStream.concat(
                        FreeValue.of(frame.circuit(), Arrays.stream(free)).stream()
                                .mapToDouble(FreeValue::value),
                        Arrays.stream(phased).mapToDouble(encoder -> frame.gains()[encoder])))
                .toArray());
    }

    List<Frame> frames(double[] point) {
        List<Frame> frames = new ArrayList<>();
        for (Frame frame : mesh.frames()) {
            int first = perFrame * frames.size();
            double[] gains = frame.gains().clone();
            for (int index = 0; index < phased.length; index++) {
                gains[phased[index]] = point[first + angles + index];
            }
            frames.add(
                    new Frame(tunable.at(Arrays.copyOfRange(point, first, first + angles)), frame.features(), gains));
        }
        return frames;
    }

    @Override
    public Evaluation at(double[] point) {
        SolvedFrames solved = mesh.retuned(frames(point)).solved();
        SmoothCost.Slopes slopes = cost.of(solved);
        double[] gradient = new double[point.length];
        for (int frame = 0; frame < solved.frames().size(); frame++) {
            pullBack(solved, frame, slopes, point, gradient);
        }
        double value = Math.max(Double.MIN_NORMAL, slopes.cost());
        Arrays.setAll(gradient, index -> slopes.cost() > 0 ? gradient[index] / value : 0);
        return new Evaluation(point, Math.log(value), gradient);
    }

    /** Overwrites one frame's part of the gradient. */
    private void pullBack(
            SolvedFrames solved, int number, SmoothCost.Slopes slopes, double[] point, double[] gradient) {
        Frame frame = solved.frames().get(number);
        Response response = solved.responses().get(number);
        Frame.Fields shown = slopes.shown().apply(number);
        Channels channels = mesh.numbering();
        double[][] byWatts = new double[response.channels()][];
        Arrays.setAll(byWatts, reading -> slopes.byWatts()[channels.of(number, reading)]);
        double[] byVariable = new double[tunable.variables().size()];
        double[][] byPhase =
                adjoint.pullBack(frame.circuit(), response, shown.real(), shown.imaginary(), byWatts, byVariable);
        int first = perFrame * number;
        System.arraycopy(
                tunable.pullBack(Arrays.copyOfRange(point, first, first + angles), byVariable),
                0,
                gradient,
                first,
                angles);
        for (int index = 0; index < phased.length; index++) {
            int feature = frame.features()[phased[index]];
            if (feature != FeatureAssignment.DARK && feature < cost.inputs.length) {
                gradient[first + angles + index] = Vectors.dot(byPhase[phased[index]], cost.inputs[feature]);
            }
        }
    }
}

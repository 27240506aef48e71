package org.meshc.compiler.place;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.MergedGraph;
import org.meshc.compiler.value.Quantity;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;

/** Compares the delay and loss of each ring and imbalance, and the length of each route, with what was written. */
record LengthChanges(Lattice lattice, MergedGraph graphs, Embedding embedding) {
    private static final double SAME_LENGTH = 1e-5;
    private static final double SAME_LOSS_DB = 0.005;

    /** Seconds. Equal paths differ by less, through rounding. */
    private static final double NO_DELAY = 1e-18;

    List<Change> of(List<CycleRounding.Cycle> cycles) {
        List<Change> changes = new ArrayList<>();
        cycles.forEach(cycle -> compare(cycle, changes));
        embedding.graph().extents.forEach(extent -> compare(extent, changes));
        return changes;
    }

    static String lossCause(Guide cell) {
        return "the chip's cells lose " + Quantity.digits(cell.lossDb()) + " dB each, in place of the written loss";
    }

    private void compare(CycleRounding.Cycle cycle, List<Change> changes) {
        double signed = sum(cycle, joint -> label(joint).written().delay());
        double sign = signed < 0 ? -1 : 1;
        double written = sign * signed;
        double placed = sign * sum(cycle, this::placedDelay);
        double writtenDb = sign * sum(cycle, joint -> label(joint).written().lossDb());
        double placedDb = sign * sum(cycle, joint -> placed(joint, Guide::lossDb));
        String name = cycle.passes().keySet().stream()
                .map(this::label)
                .filter(label -> !label.name().isEmpty())
                .max(Comparator.comparingDouble(label -> label.written().delay()))
                .map(label -> " through " + label.name())
                .orElse("");
        String subject = (cycle.isRing() ? "the ring" : cycle.endsOnBus() ? "the path" : "the interferometer") + name;
        Guide cell = lattice.cell();
        if (Math.abs(placed - written) > SAME_LENGTH * written + NO_DELAY) {
            String cause = lengthCause(written / cell.delay(), placed / cell.delay());
            Change delay =
                    new Change(Change.Kind.CYCLE, subject, "relative delay", Change.Unit.S, written, placed, cause);
            Change range = new Change(
                    Change.Kind.CYCLE, subject, "free spectral range", Change.Unit.HZ, 1 / written, 1 / placed, cause);
            changes.add(cycle.endsOnBus() || Math.min(written, placed) < NO_DELAY ? delay : range);
        }
        // A splitter makes up for the loss on the way to a bus.
        if (!cycle.endsOnBus() && Math.abs(placedDb - writtenDb) > SAME_LOSS_DB) {
            String figure = cycle.isRing() ? "round trip loss" : "loss imbalance";
            changes.add(new Change(
                    Change.Kind.CYCLE, subject, figure, Change.Unit.DB, writtenDb, placedDb, lossCause(cell)));
        }
    }

    private void compare(Extent route, List<Change> changes) {
        double placed = embedding.size(route, lattice);
        if (!route.isRing() && Math.abs(placed - route.target()) > SAME_LENGTH * placed) {
            boolean isDelay = route.measure() == Extent.Measure.DELAY;
            double cell = route.measure().applyAsDouble(Part.cell("", lattice.cell()));
            String cause = lengthCause(route.target() / cell, placed / cell);
            Change.Unit unit = isDelay ? Change.Unit.S : Change.Unit.M;
            changes.add(new Change(
                    Change.Kind.ROUTE, "a route", isDelay ? "delay" : "length", unit, route.target(), placed, cause));
        }
    }

    private static String lengthCause(double written, double placed) {
        return Double.isFinite(written + placed)
                ? "its length of " + CapacityChecks.cells(written) + " was rounded to "
                        + CapacityChecks.cells(Math.abs(placed) < 1e-6 ? 0 : placed)
                : "the chip's cells have no length";
    }

    private Joint.Label label(int joint) {
        return graphs.written().joint(joint).label();
    }

    private double placedDelay(int joint) {
        double wavelength = graphs.written().joint(joint).wavelength();
        return placed(joint, guide -> guide.delay(wavelength));
    }

    /** The arms between two couplers that share a cell have no walk. */
    private double placed(int joint, ToDoubleFunction<Guide> measure) {
        int index = graphs.origins().indexOf(joint);
        return index < 0 ? 0 : embedding.sum(index, lattice, measure);
    }

    private static double sum(CycleRounding.Cycle cycle, IntToDoubleFunction measure) {
        return cycle.passes().entrySet().stream()
                .mapToDouble(pass -> pass.getValue() * measure.applyAsDouble(pass.getKey()))
                .sum();
    }
}

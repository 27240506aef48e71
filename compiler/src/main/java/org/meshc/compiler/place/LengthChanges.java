package org.meshc.compiler.place;

import java.util.Comparator;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.meshc.compiler.place.assign.Cycles;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.Merger;
import org.meshc.compiler.value.Quantity;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;

/** Compares the delay and loss of each ring and imbalance, and the length of each route, with what was written. */
record LengthChanges(Lattice lattice, Merger merger, Embedding embedding) {
    private static final double SAME_LENGTH = 1e-5;
    private static final double SAME_LOSS_DB = 0.005;

    /** Seconds. Equal paths differ by less, through rounding. */
    private static final double NO_DELAY = 1e-18;

    List<Change> of(List<Cycles.Cycle> cycles) {
        return Stream.concat(
                        cycles.stream().flatMap(this::changes),
                        embedding.graph().extents().stream().flatMap(this::changes))
                .toList();
    }

    static String lossCause(Guide cell) {
        return "the chip's cells lose " + Quantity.digits(cell.lossDb()) + " dB each, in place of the written loss";
    }

    private Stream<Change> changes(Cycles.Cycle cycle) {
        double writtenDelay = sum(cycle, joint -> joint(joint).label().written().delay());
        double sign = writtenDelay < 0 ? -1 : 1;
        double written = sign * writtenDelay;
        double placed = sign
                * sum(
                        cycle,
                        joint -> placed(joint, guide -> guide.delay(joint(joint).wavelength())));
        double writtenDb =
                sign * sum(cycle, joint -> joint(joint).label().written().lossDb());
        double placedDb = sign * sum(cycle, joint -> placed(joint, Guide::lossDb));
        String name = cycle.passes().keySet().stream()
                .map(joint -> joint(joint).label())
                .filter(label -> !label.name().isEmpty())
                .max(Comparator.comparingDouble(label -> label.written().delay()))
                .map(label -> " through " + label.name())
                .orElse("");
        String subject = (cycle.isRing() ? "the ring" : cycle.endsOnBus() ? "the path" : "the interferometer") + name;
        Stream.Builder<Change> changes = Stream.builder();
        if (Math.abs(placed - written) > SAME_LENGTH * written + NO_DELAY) {
            String cause = lengthCause(
                    written / lattice.cell().delay(), placed / lattice.cell().delay());
            changes.add(
                    cycle.endsOnBus() || Math.min(written, placed) < NO_DELAY
                            ? new Change(subject, "relative delay", Change.Unit.S, written, placed, cause)
                            : new Change(
                                    subject, "free spectral range", Change.Unit.HZ, 1 / written, 1 / placed, cause));
        }
        // A splitter makes up for the loss on the way to a bus.
        if (!cycle.endsOnBus() && Math.abs(placedDb - writtenDb) > SAME_LOSS_DB) {
            String figure = cycle.isRing() ? "round trip loss" : "loss imbalance";
            changes.add(new Change(subject, figure, Change.Unit.DB, writtenDb, placedDb, lossCause(lattice.cell())));
        }
        return changes.build();
    }

    private Stream<Change> changes(Extent route) {
        double placed = embedding.size(route, lattice);
        if (route.measure() == Extent.Measure.CELLS || Math.abs(placed - route.target()) <= SAME_LENGTH * placed) {
            return Stream.empty();
        }
        boolean delay = route.measure() == Extent.Measure.DELAY;
        double cell = route.measure().applyAsDouble(Part.cell("", lattice.cell()));
        return Stream.of(new Change(
                "a route",
                delay ? "delay" : "length",
                delay ? Change.Unit.S : Change.Unit.M,
                route.target(),
                placed,
                lengthCause(route.target() / cell, placed / cell)));
    }

    private static String lengthCause(double written, double placed) {
        return Double.isFinite(written + placed)
                ? "its length of " + Refusals.cells(written) + " was rounded to "
                        + Refusals.cells(Math.abs(placed) < 1e-6 ? 0 : placed)
                : "the chip's cells have no length";
    }

    private Joint joint(int index) {
        return merger.written().joint(index);
    }

    /** The arms between two couplers that share a cell have no walk. */
    private double placed(int joint, ToDoubleFunction<Guide> measure) {
        int index = merger.origins().indexOf(joint);
        return index < 0
                ? 0
                : embedding
                        .parts(index)
                        .mapToDouble(
                                part -> measure.applyAsDouble(lattice.part(part).guide()))
                        .sum();
    }

    private static double sum(Cycles.Cycle cycle, IntToDoubleFunction measure) {
        return cycle.passes().entrySet().stream()
                .mapToDouble(pass -> pass.getValue() * measure.applyAsDouble(pass.getKey()))
                .sum();
    }
}

package org.meshc.compiler.place;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Periodicity;
import org.meshc.compiler.place.floorplan.RingSizes;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Guide;

/** Refuses a netlist that counting shows not to fit, before any search. */
final class CapacityChecks {
    static final String MORE_ROOM = "use a larger chip, or fix fewer ports and cells by hand";

    private static final String NO_TRACKS = "use a chip with unused closed loops, such as a hexagonal one";

    /** Planning the search takes a time that grows with the square of the number of mixers. */
    private static final int MAX_MIXERS = 1_000;

    /** A length that is this near to one that exists, as a share of it, is taken as that. */
    private static final double TOLERANCE = 0.02;

    final Periodicity periodicity;

    private final Fabric fabric;
    private final RingSizes rings;
    private final double capacity;
    private final Span span;

    CapacityChecks(Fabric fabric, Span span) {
        this.fabric = fabric;
        this.span = span;
        periodicity = new Periodicity(fabric);
        rings = new RingSizes(fabric);
        capacity = fabric.capacity();
    }

    CompileError cannotFit(String reason, String help) {
        return PlacementCode.DOES_NOT_FIT.error(span, "this cannot be placed: " + reason, help);
    }

    private void requireSpare(String subject, long needed, long spare) {
        if (needed > spare) {
            throw cannotFit(subject + needed + ", but the chip has " + spare + " available", MORE_ROOM);
        }
    }

    void requirePorts(long needed) {
        requireSpare("not enough ports. It needs ", needed, fabric.sparePorts.length);
    }

    void requireFewMixers(MixerGraph graph) {
        if (graph.mixers.size() > MAX_MIXERS) {
            String message = "the placer takes at most " + MAX_MIXERS + " couplers, not " + graph.mixers.size();
            String help = "set some of the cells by hand, or use a Clements mesh for a large unitary";
            throw PlacementCode.DOES_NOT_FIT.error(span, message, help);
        }
    }

    void requireCells(MixerGraph graph) {
        int forks = IntStream.range(0, graph.ends)
                .map(end -> Math.max(0, graph.jointsAt(end).length - 1))
                .sum();
        IntStream spare = fabric.parts().filter(part -> fabric.open[part] && !fabric.floorplan.carriesLight(part));
        requireSpare("not enough cells. Its couplers alone need ", graph.mixers.size() + forks, spare.count());
    }

    /** Takes the length of cycles that share no joint. */
    void requireWaveguides(double length) {
        if (length > capacity + Fabric.ROUNDING) {
            String taken = "not enough waveguides. Its rings and path imbalances take " + cells(length);
            throw cannotFit(taken + ", but the chip has room for " + number(capacity), MORE_ROOM);
        }
    }

    /** For the ring of a {@code ring} stage, whose size is a count of cells. */
    void requireRing(Extent ring) {
        if (rings.capacity == 0 && fabric.lattice.cell().length() > 0) {
            throw PlacementCode.NO_RING.error(ring.span(), "no room was found for 1 ring beside this route", NO_TRACKS);
        }
        double size = ring.target();
        if (size > 0 && fabric.countsCells() && !rings.mayExist(size, periodicity.period)) {
            List<Double> nearest = nearest(size, true, periodicity.period, rings.capacity);
            String help = help(nearest, size, rings.capacity, each -> "cells = " + number(each));
            throw PlacementCode.NO_RING.error(ring.span(), "this chip has no ring of " + cells(size), help);
        }
    }

    /**
     * The length that the chip offers for a cycle.
     *
     * @param passes how often it may use each waveguide
     * @param where the place of the error if the chip has no such length
     */
    double round(CycleRounding.Cycle cycle, double length, double passes, Span where) {
        double max = passes * (cycle.isRing() ? rings.capacity : capacity);
        List<Double> nearest =
                nearest(length, cycle.isRing(), cycle.endsOnBus() ? fabric.step : periodicity.period, max);
        String subject = "this chip has no " + (cycle.isRing() ? "ring of " : "two paths whose lengths differ by ");
        return nearest.stream()
                .filter(offered -> Math.abs(offered - length) <= TOLERANCE * Math.max(1, offered))
                .min(Comparator.comparingDouble(offered -> Math.abs(offered - length)))
                .orElseThrow(() -> PlacementCode.NO_SUCH_LENGTH.error(
                        where, subject + inUnits(length), help(nearest, length, max, this::inUnits)));
    }

    /** The lengths on either side of this one that the chip may have; just this one if it may have that. */
    private List<Double> nearest(double length, boolean isRing, double stride, double max) {
        DoublePredicate exists =
                offered -> offered <= max + Fabric.ROUNDING && (!isRing || rings.mayExist(offered, periodicity.period));
        if (!fabric.isDiscrete() || stride == 0) {
            double only = fabric.isDiscrete() ? 0 : length;
            return exists.test(only) ? List.of(only) : List.of();
        }
        int last = (int) (max / stride + Fabric.ROUNDING);
        int below = (int) Math.min(last, Math.floor(length / stride + Fabric.ROUNDING));
        int above = (int) Math.min(last + 1, Math.ceil(length / stride - Fabric.ROUNDING));
        DoubleStream down = IntStream.rangeClosed(0, below).mapToDouble(count -> (below - count) * stride);
        DoubleStream up = IntStream.rangeClosed(above, last).mapToDouble(count -> count * stride);
        DoubleStream both = DoubleStream.concat(
                down.filter(exists).limit(1), up.filter(exists).limit(1));
        return both.distinct().boxed().toList();
    }

    private static String help(List<Double> offered, double wanted, double max, Function<Double, String> words) {
        if (offered.isEmpty()) {
            return NO_TRACKS;
        }
        if (wanted > max) {
            return "the usable waveguides have a total length of " + cells(max) + "; use a larger chip";
        }
        return (offered.size() > 1 ? "the nearest possible values are " : "the nearest possible value is ")
                + offered.stream().map(words).collect(Collectors.joining(" and "));
    }

    private String inUnits(double count) {
        Guide cell = fabric.lattice.cell();
        return cells(count) + " (" + number(1e3 * count * cell.length()) + " mm, " + number(1e12 * count * cell.delay())
                + " ps)";
    }

    static String cells(double count) {
        return number(count) + (number(count).equals("1") ? " cell" : " cells");
    }

    private static String number(double value) {
        BigDecimal rounded = new BigDecimal(Math.min(value, Double.MAX_VALUE), new MathContext(4)).stripTrailingZeros();
        return value < 1e9 ? rounded.toPlainString() : rounded.toString();
    }
}

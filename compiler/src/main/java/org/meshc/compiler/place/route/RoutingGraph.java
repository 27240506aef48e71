package org.meshc.compiler.place.route;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.math.Decibels;

/** What it costs to pass each part and to use each link, and which links are closed. Costs are in dB. */
final class RoutingGraph {
    /** Added for each part, so that of two equally lossy paths the shorter wins. */
    private static final double TIE_BREAK_DB = 1e-7;

    final Floorplan floorplan;
    final Lattice lattice;

    /** The mean cost of passing a cell, which is the scale of the tolls. */
    final double cellCost;

    private final double[] barCost;
    private final double[] crossCost;
    private final double[] tolls;
    private final int[] closures;
    private long steps;

    RoutingGraph(Floorplan floorplan) {
        this.floorplan = floorplan;
        this.lattice = floorplan.lattice();
        this.barCost = costs(Slot.BAR);
        this.crossCost = costs(Slot.CROSS);
        this.cellCost = TIE_BREAK_DB
                + IntStream.range(0, lattice.cells())
                        .mapToDouble(cell -> lattice.part(cell).guide().lossDb())
                        .average()
                        .orElse(0);
        this.tolls = new double[lattice.slots()];
        this.closures = IntStream.range(0, lattice.slots())
                .map(exit -> floorplan.isHeld(exit) || lattice.mate(exit) == Lattice.OPEN ? 1 : 0)
                .toArray();
    }

    private double[] costs(int turn) {
        return IntStream.range(0, lattice.parts().size())
                .mapToDouble(part -> {
                    int entry = Slot.in(part, 0).id();
                    double lossDb = lattice.part(part).guide().lossDb();
                    return lossDb - Decibels.ofRatio(floorplan.share(entry, entry ^ turn)) + TIE_BREAK_DB;
                })
                .toArray();
    }

    /** The cost of passing a part, without tolls. Infinite where light cannot go that way. */
    double cost(int entry, int exit) {
        return entry == exit ? 0 : ((entry ^ exit) == Slot.BAR ? barCost : crossCost)[Slot.partOf(entry)];
    }

    double cost(List<Hop> hops) {
        return hops.stream().mapToDouble(hop -> cost(hop.entry(), hop.exit())).sum();
    }

    /** Whether light may take this passage and the link after it. Each call counts as a step of work. */
    boolean isPassable(int entry, int exit) {
        steps++;
        return closures[exit] == 0 && cost(entry, exit) < Double.POSITIVE_INFINITY;
    }

    /** The work done on these roads so far, by which searches are bounded. */
    long steps() {
        return steps;
    }

    /** The one id by which both ends of a link are known. */
    int link(int terminal) {
        int mate = lattice.mate(terminal);
        return mate == Lattice.OPEN ? terminal : Math.min(terminal, mate);
    }

    double toll(int terminal) {
        return tolls[link(terminal)];
    }

    void setToll(int link, double toll) {
        tolls[link] = toll;
    }

    /** Closes (+1) or reopens (−1) a link to the light that leaves by this terminal. Closures nest. */
    void closeOneWay(int exit, int change) {
        closures[exit] += change;
    }

    /** Closes (+1) or reopens (−1) a link both ways. */
    void close(int terminal, int change) {
        closeOneWay(terminal, change);
        if (lattice.mate(terminal) != Lattice.OPEN) {
            closeOneWay(lattice.mate(terminal), change);
        }
    }
}

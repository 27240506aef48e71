package org.meshc.compiler.place.floorplan;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Role;

/**
 * Finds the circuits that a program sets by hand, and keeps them from the placers. Such a circuit relies on the resting
 * cells between those that are set, and between them and its ports, so those cells become fixed.
 */
public final class HandSetCircuits {
    /**
     * Light's way from one exit up to a port, an open end, a cell that splits, or the exit itself.
     *
     * @param end the slot that it enters last, or {@link Lattice#OPEN}
     */
    private record LightTrack(List<Integer> exits, int end) {}

    private final Floorplan floorplan;
    private final Lattice lattice;
    private final Set<Integer> joined;

    /** The cells that the program sets or leaves free. Its encoders are there for a pipeline, or else a laser lights them. */
    private final BitSet set = new BitSet();

    /** The cells whose circuit has been found. */
    private final BitSet assigned = new BitSet();

    private HandSetCircuits(Floorplan floorplan, Set<Integer> joined) {
        this.floorplan = floorplan;
        this.lattice = floorplan.lattice();
        this.joined = joined;
        IntStream.range(0, lattice.cells())
                .filter(cell -> floorplan.role(cell) == Role.FIXED || floorplan.role(cell) == Role.FREE)
                .forEach(set::set);
    }

    /**
     * Takes the ports of the lasers.
     *
     * @param joined the slots of ports and of set cells at which the placer's joints end. The way from a set cell to one of
     *     them is the placer's to change, and the light that a joint brings to a set cell is followed like a laser's
     */
    public static void keep(Floorplan floorplan, List<Integer> laserPorts, Set<Integer> joined) {
        HandSetCircuits circuits = new HandSetCircuits(floorplan, joined);
        laserPorts.stream()
                .map(floorplan.lattice()::portSlot)
                .filter(slot -> !joined.contains(slot))
                .forEach(slot -> circuits.holdLightFrom(List.of(slot), false));
        joined.stream().filter(slot -> floorplan.lattice().portAt(slot) < 0).forEach(circuits::holdLightInto);
        circuits.unassigned().filter(floorplan::splits).forEach(circuits::keepAround);
        circuits.unassigned().filter(cell -> !circuits.assigned.get(cell)).forEach(circuits::keepThrough);
    }

    private IntStream unassigned() {
        return Arrays.stream(set.stream().filter(cell -> !assigned.get(cell)).toArray());
    }

    private void holdLightInto(int entry) {
        assigned.set(Slot.partOf(entry));
        boolean splits = floorplan.splits(Slot.partOf(entry));
        holdLightFrom(splits ? List.of(entry ^ Slot.BAR, entry ^ Slot.CROSS) : List.of(exitFrom(entry)), true);
    }

    /** No other light may share the waveguides that are lit from these exits. */
    private void holdLightFrom(List<Integer> starts, boolean yields) {
        BitSet seen = new BitSet();
        Deque<Integer> exits = new ArrayDeque<>(starts);
        while (!exits.isEmpty()) {
            int start = exits.pop();
            LightTrack track = follow(start);
            if (joined.contains(start) || (isJoined(track) && (yields || lattice.portAt(track.end()) < 0))) {
                continue;
            }
            track.exits().forEach(floorplan::hold);
            keep(track);
            if (track.end() != Lattice.OPEN && lattice.portAt(track.end()) < 0 && !seen.get(track.end())) {
                seen.set(track.end());
                if (floorplan.splits(Slot.partOf(track.end()))) {
                    exits.addAll(List.of(track.end() ^ Slot.BAR, track.end() ^ Slot.CROSS));
                }
            }
        }
    }

    /** With no laser to say which way light comes, all four arms of a cell that splits belong to its circuit. */
    private void keepAround(int cell) {
        Slot.all(cell).forEach(exit -> keepUnlessJoined(List.of(follow(exit))));
    }

    /** Two tracks pass a cell in bar or cross. Its circuit is the one with more set cells, or both if they have as many. */
    private void keepThrough(int cell) {
        List<LightTrack> upper = bothWays(Slot.in(cell, 0));
        List<LightTrack> lower = bothWays(Slot.in(cell, 1));
        long lead = setCells(upper) - setCells(lower);
        List<LightTrack> both = Stream.concat(upper.stream(), lower.stream()).toList();
        keepUnlessJoined(lead > 0 ? upper : lead < 0 ? lower : both);
    }

    private List<LightTrack> bothWays(int entry) {
        return List.of(follow(entry), follow(exitFrom(entry)));
    }

    private void keepUnlessJoined(List<LightTrack> tracks) {
        tracks.forEach(tracks.stream().anyMatch(this::isJoined) ? this::assign : this::keep);
    }

    private long setCells(List<LightTrack> tracks) {
        Stream<Integer> exits = tracks.stream().flatMap(track -> track.exits().stream());
        return exits.map(Slot::partOf).distinct().filter(set::get).count();
    }

    private LightTrack follow(int start) {
        List<Integer> exits = new ArrayList<>(List.of(start));
        int entry = lattice.mate(start);
        while (entry != Lattice.OPEN
                && lattice.portAt(entry) < 0
                && !floorplan.splits(Slot.partOf(entry))
                && exitFrom(entry) != start
                && !joined.contains(entry)
                && !joined.contains(exitFrom(entry))) {
            exits.add(exitFrom(entry));
            entry = lattice.mate(exitFrom(entry));
        }
        return new LightTrack(exits, entry);
    }

    private int exitFrom(int entry) {
        return entry ^ floorplan.turn(Slot.partOf(entry));
    }

    private boolean isJoined(LightTrack track) {
        return joined.contains(track.end());
    }

    private void assign(LightTrack track) {
        track.exits().forEach(exit -> assigned.set(Slot.partOf(exit)));
    }

    private void keep(LightTrack track) {
        assign(track);
        for (int exit : track.exits()) {
            floorplan.settle(Slot.partOf(exit), Role.FIXED, floorplan.phases(Slot.partOf(exit)));
        }
        if (lattice.portAt(track.end()) >= 0) {
            floorplan.reserve(lattice.portAt(track.end()));
        }
    }
}

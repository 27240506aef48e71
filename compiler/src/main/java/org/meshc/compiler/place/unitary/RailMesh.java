package org.meshc.compiler.place.unitary;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * A rectangular or triangular mesh, recognised from the wiring alone. A <em>rail</em> is the track from one port to
 * another with every cell in bar, and each cell joins two neighbouring rails.
 *
 * @param rails from the top, as the scheme counts them
 */
record RailMesh(NullingScheme scheme, List<Rail> rails) {
    /**
     * @param entries the slot by which light enters each part on the way, the ports apart
     * @param cellEntries those of them that belong to cells
     */
    record Rail(int input, int output, List<Integer> entries, List<Integer> cellEntries) {}

    /** The mesh that has this port as an input, if there is one. */
    static Optional<RailMesh> from(Lattice lattice, int port) {
        Optional<List<Rail>> found = connected(lattice, port).flatMap(RailMesh::sideBySide);
        for (int flip = 0; flip < 2 && found.isPresent(); flip++) {
            for (NullingScheme scheme : NullingScheme.values()) {
                if (hasShape(found.get(), scheme)) {
                    return Optional.of(new RailMesh(scheme, found.get()));
                }
            }
            Collections.reverse(found.get());
        }
        return Optional.empty();
    }

    List<Integer> inputs() {
        return rails.stream().map(Rail::input).toList();
    }

    List<Integer> outputs() {
        return rails.stream().map(Rail::output).toList();
    }

    /** The rail from this port and all that share cells with it, however indirectly. */
    private static Optional<List<Rail>> connected(Lattice lattice, int port) {
        List<Rail> rails = new ArrayList<>();
        Set<Integer> known = new HashSet<>();
        List<Integer> pending = new ArrayList<>(List.of(lattice.mate(lattice.portSlot(port))));
        while (!pending.isEmpty()) {
            int entry = pending.remove(pending.size() - 1);
            if (!known.contains(entry)) {
                Optional<Rail> rail = through(lattice, entry);
                if (rail.isEmpty()) {
                    return Optional.empty();
                }
                rails.add(rail.get());
                known.addAll(rail.get().entries());
                rail.get().cellEntries().forEach(cell -> pending.add(cell ^ 1));
            }
        }
        return Optional.of(rails);
    }

    static Optional<Rail> through(Lattice lattice, int entry) {
        if (!isInside(lattice, entry)) {
            return Optional.empty();
        }
        int first = entry;
        for (int before = lattice.mate(first); isInside(lattice, before); before = lattice.mate(first)) {
            first = before ^ Slot.BAR;
            if (first == entry) {
                return Optional.empty();
            }
        }
        List<Integer> entries = new ArrayList<>();
        int next = first;
        for (; isInside(lattice, next); next = lattice.mate(next ^ Slot.BAR)) {
            entries.add(next);
        }
        List<Integer> cells = entries.stream()
                .filter(slot -> lattice.part(Slot.partOf(slot)).model().inputs() == 2)
                .toList();
        Rail rail = new Rail(lattice.portAt(lattice.mate(first)), lattice.portAt(next), entries, cells);
        return cells.stream().allMatch(slot -> Slot.partOf(slot) < lattice.cells())
                ? Optional.of(rail)
                : Optional.empty();
    }

    private static boolean isInside(Lattice lattice, int slot) {
        return slot != Lattice.OPEN && lattice.portAt(slot) < 0;
    }

    /** The rails in a row from one edge to the other, if each has at most two neighbours. */
    private static Optional<List<Rail>> sideBySide(List<Rail> rails) {
        Map<Integer, Integer> railAt = new HashMap<>();
        IntStream.range(0, rails.size())
                .forEach(index -> rails.get(index).cellEntries.forEach(entry -> railAt.put(entry, index)));
        Function<Integer, Stream<Integer>> neighbours = index -> rails.get(index).cellEntries.stream()
                .map(entry -> railAt.get(entry ^ 1))
                .distinct();
        Set<Integer> row = new LinkedHashSet<>();
        Optional<Integer> next = IntStream.range(0, rails.size())
                .boxed()
                .filter(index -> neighbours.apply(index).count() < 2)
                .findFirst();
        while (next.isPresent()) {
            row.add(next.get());
            next = neighbours
                    .apply(next.get())
                    .filter(other -> !row.contains(other))
                    .findFirst();
        }
        List<Rail> ordered = new ArrayList<>(row.stream().map(rails::get).toList());
        return row.size() == rails.size() ? Optional.of(ordered) : Optional.empty();
    }

    /** Whether the scheme's cells, taken in order, use up both of their rails' cells in step. */
    private static boolean hasShape(List<Rail> rails, NullingScheme scheme) {
        long size = rails.size();
        if (rails.stream().mapToLong(rail -> rail.cellEntries().size()).sum() != size * (size - 1)) {
            return false;
        }
        int[] used = new int[rails.size()];
        for (int top : scheme.rails(rails.size())) {
            List<Integer> upper = rails.get(top).cellEntries();
            List<Integer> lower = rails.get(top + 1).cellEntries();
            if (used[top] == upper.size()
                    || used[top + 1] == lower.size()
                    || (upper.get(used[top]++) ^ lower.get(used[top + 1]++)) != 1) {
                return false;
            }
        }
        return true;
    }
}

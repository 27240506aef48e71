package org.meshc.runtime.circuit.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Collects parts in any order, and sorts them by kind at the end. Parts of one kind keep their order. */
public final class WiringBuilder {
    private final List<Part> parts = new ArrayList<>();
    private final List<Terminal> linkEnds = new ArrayList<>();

    /** Adds a part and returns its index in this builder. */
    public int add(Part part) {
        parts.add(part);
        return parts.size() - 1;
    }

    public List<Part> parts() {
        return Collections.unmodifiableList(parts);
    }

    /** Links two terminals, named by their parts' indices in this builder. */
    public void link(Terminal one, Terminal other) {
        linkEnds.add(one);
        linkEnds.add(other);
    }

    /** For each index in this builder, the part's index in the wiring. */
    public int[] numbering() {
        int[] numbering = new int[parts.size()];
        int next = 0;
        for (Part.Kind kind : Part.Kind.values()) {
            for (int part = 0; part < numbering.length; part++) {
                numbering[part] = parts.get(part).kind() == kind ? next++ : numbering[part];
            }
        }
        return numbering;
    }

    public Wiring build() {
        int[] numbering = numbering();
        List<Part> sorted =
                parts.stream().sorted(Comparator.comparing(Part::kind)).toList();
        return new Wiring(
                sorted,
                linkEnds.stream().map(end -> end.on(numbering[end.part()])).toList());
    }
}

package org.meshc.compiler.netlist;

import java.util.HashMap;
import java.util.Map;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.value.Limits;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.WiringBuilder;

/** The hardware that a chip declaration or a purpose-built circuit is making. Parts are indexed as they are added. */
final class ChipBuilder {
    final WiringBuilder wiring = new WiringBuilder();
    final Map<Integer, Chip.Segment> sketch = new HashMap<>();

    int add(Part part, Span span) {
        reserve(1, span);
        return wiring.add(part);
    }

    /** Refuses at once a stage that would pass the limit of parts. */
    void reserve(double parts, Span span) {
        Limits.check(wiring.parts().size() + parts, Limits.PARTS, "parts", span);
    }

    Chip build(String name, ChipOptions options) {
        int[] numbering = wiring.numbering();
        Map<Integer, Chip.Segment> drawn = new HashMap<>();
        sketch.forEach((part, segment) -> drawn.put(numbering[part], segment));
        return options.applyTo(name, wiring.build(), drawn);
    }
}

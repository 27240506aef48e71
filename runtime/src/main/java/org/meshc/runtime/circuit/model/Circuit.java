package org.meshc.runtime.circuit.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.meshc.runtime.math.Seed;

/** A layout with its heaters set. Purpose-built, hand-set and placed circuits all become one. Encoders hold 1. */
public record Circuit(Layout layout, Settings settings) {
    public Wiring wiring() {
        return layout.wiring();
    }

    public Circuit with(Settings changed) {
        return new Circuit(layout, changed);
    }

    /** The value of each of a part's parameters. */
    public Map<PartModel.Parameter, Double> parameters(int part) {
        return wiring().part(part).parameters(settings.phases(part));
    }

    /** This circuit with each part replaced, by index, by one that differs only in its parameters. */
    public Circuit rebuilt(IntFunction<Part> parts) {
        return new Circuit(layout.withChip(layout.chip().with(wiring().with(parts))), settings);
    }

    /** This circuit with its links cut at these terminals, a port on each of them, and no other port or instrument. */
    public Circuit between(List<Terminal> terminals) {
        int inner = wiring().parts().size() - wiring().ports();
        List<Part> parts = new ArrayList<>(wiring().parts().subList(0, inner));
        List<Terminal> ends = new ArrayList<>();
        Set<Terminal> cut = Set.copyOf(terminals);
        List<Terminal> links = wiring().linkEnds();
        for (int end = 0; end < links.size(); end += 2) {
            List<Terminal> link = links.subList(end, end + 2);
            if (link.stream().allMatch(each -> each.part() < inner && !cut.contains(each))) {
                ends.addAll(link);
            }
        }
        for (Terminal terminal : terminals) {
            ends.addAll(List.of(terminal, Terminal.in(parts.size(), 0)));
            parts.add(Part.port(terminal.toString()));
        }
        Chip chip = Chip.of(layout.chip().name(), new Wiring(parts, ends));
        return new Circuit(layout.withChip(chip).withLasers(List.of()).withDetectors(List.of()), settings);
    }

    /** This circuit with its encoders holding these values. Any encoders beyond them are dark. */
    public Circuit encoding(double[] values) {
        Settings encoded = settings.copy();
        for (int feature = 0; feature < layout.encoders().size(); feature++) {
            encoded.set(
                    layout.encoders().get(feature), Phases.encoding(feature < values.length ? values[feature] : 0, 0));
        }
        return with(encoded);
    }

    /** This circuit with the random region of one repeat: couplings from U[0, 1] and phases from U[0, π]. */
    public Circuit drawn(Seed repeat) {
        Seed region = repeat.split("random region");
        Settings drawn = settings.copy();
        for (int cell : layout.cellsWith(Role.FREE)) {
            drawn.set(cell, Phases.tunable(region.uniform(2L * cell), Math.PI * region.uniform(2L * cell + 1)));
        }
        return with(drawn);
    }
}

package org.meshc.compiler.place;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.CircuitCode;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.value.CompileError;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.text.Wording;

/** Checks that the states of a device differ only in what heaters can change. Each method throws a {@link CompileError} if not. */
public record SharedHardware(List<CircuitDesign> states, List<String> names) {
    /** Before they are placed. */
    public void requireOneChip() {
        CircuitDesign first = states.get(0);
        for (int state = 1; state < states.size(); state++) {
            Optional<String> difference = difference(first, states.get(state));
            if (difference.isPresent()) {
                String help = first.chipText().isPresent()
                        ? "do not pass the chip a param that differs between states; use --vary to compare chips"
                        : "only heaters change between states: use a `cell` for a coupling and a `shifter` for a phase, or put the circuit on a chip";
                throw differs(
                        state, "different hardware from the state " + names.get(0) + ": " + difference.get(), help);
            }
        }
    }

    /** Once they are placed. */
    public void requireSamePorts(List<Placement> placements) {
        for (int state = 1; state < placements.size(); state++) {
            String own = instruments(placements.get(state));
            String first = instruments(placements.get(0));
            if (!own.equals(first)) {
                throw differs(
                        state,
                        own + ", but the state " + names.get(0) + " has " + first,
                        "keep each laser and detector on one port, and let the states change the paths between them");
            }
        }
    }

    /** A declared port may be idle in some states, but not in all. */
    public void requirePortsUsed() {
        List<DeviceState> all = states.stream().map(DeviceState::new).toList();
        all.forEach(state -> state.openPorts.forEach((name, node) -> {
            if (all.stream().noneMatch(other -> other.joinedPorts.contains(name))) {
                throw new CompileError(
                        CircuitCode.NOT_CONNECTED,
                        state.design.schematic().spanOfNode(node),
                        "no state connects anything to `" + name + "`",
                        "connect it with ->");
            }
        }));
    }

    private CompileError differs(int state, String need, String help) {
        return PlacementCode.STATES_DIFFER.error(
                states.get(0).span(), "the state " + names.get(state) + " would need " + need, help);
    }

    private static String instruments(Placement placement) {
        Layout layout = placement.circuit().layout();
        return at("laser", layout.laserPorts()) + " and "
                + at("detector", layout.detectors().stream().mapToInt(Detector::port));
    }

    private static String at(String instrument, IntStream ports) {
        List<Integer> sorted = ports.distinct().sorted().boxed().toList();
        return sorted.isEmpty() ? "no " + instrument : "a " + instrument + " at port " + Wording.runs(sorted);
    }

    private static Optional<String> difference(CircuitDesign first, CircuitDesign other) {
        Chip one = first.pinned().layout().chip();
        Chip two = other.pinned().layout().chip();
        if (!one.wiring().equals(two.wiring())) {
            return Optional.of(difference(one.wiring(), two.wiring()));
        }
        boolean isSame = one.equals(two)
                && first.options().imperfections().equals(other.options().imperfections())
                && first.options().calibration().equals(other.options().calibration());
        return isSame ? Optional.empty() : Optional.of("the chip's options differ");
    }

    private static String difference(Wiring one, Wiring two) {
        Set<Part> parts = new HashSet<>(one.parts());
        Set<Part> others = new HashSet<>(two.parts());
        Optional<Part> odd = Stream.concat(
                        two.parts().stream().filter(part -> !parts.contains(part)),
                        one.parts().stream().filter(part -> !others.contains(part)))
                .findFirst();
        if (odd.isPresent()) {
            String name = odd.get().name();
            boolean inBoth = Stream.of(parts, others)
                    .allMatch(all -> all.stream().anyMatch(part -> part.name().equals(name)));
            return "`" + name + (inBoth ? "` differs" : "` is in only one of them");
        }
        int part = IntStream.range(0, Math.min(one.terminals(), two.terminals()))
                .filter(terminal -> one.mate(terminal) != two.mate(terminal))
                .map(one::partOf)
                .findFirst()
                .orElse(0);
        return "`" + one.part(part).name() + "` is connected differently";
    }
}

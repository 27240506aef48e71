package org.meshc.compiler.place;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.value.Text;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Seed;

/** Writes a placed circuit as statements that set every cell by hand, and that compile to the same phases and roles. */
public final class PlacementSource {
    private static final int CELLS_PER_LINE = 16;

    /** Enough to hide the rounding in a change of unit, and no more. */
    private static final MathContext DIGITS = new MathContext(14);

    private final Circuit circuit;
    private final Layout layout;
    private final Map<Integer, String> parts;
    private final StringBuilder text = new StringBuilder();

    /** Whether the free cells hold what the seed gives them. Once training has changed them, they are set like others. */
    private final boolean asDrawn;

    private PlacementSource(Circuit circuit, Map<Integer, String> parts, long seed) {
        this.parts = parts;
        Circuit drawn = circuit.drawn(Seed.ofRepeat(seed, 0));
        this.asDrawn = IntStream.of(circuit.layout().cellsWith(Role.FREE))
                .allMatch(cell ->
                        drawn.settings().phases(cell).equals(circuit.settings().phases(cell)));
        this.circuit = circuit;
        this.layout = circuit.layout();
    }

    /** A whole program for a file in this folder. Empty for a purpose-built circuit, which has no chip to be set. */
    public static Optional<String> of(
            CircuitDesign design, Circuit circuit, Placement placement, Origin origin, Path folder) {
        return ChipSource.of(design, origin, folder)
                .map(chip -> of(design.name(), chip, circuit, placement, origin.seed()));
    }

    private static String of(String name, ChipSource chip, Circuit circuit, Placement placement, long seed) {
        PlacementSource source = new PlacementSource(circuit, placement.namesOfCells(), seed);
        source.text.append("# The placement of `").append(name).append("`, with every cell set by hand.\n");
        if (seed != 0 && source.asDrawn && circuit.layout().roles().contains(Role.FREE)) {
            source.text
                    .append("# Pass --seed ")
                    .append(seed)
                    .append(" to draw the free cells as they were drawn there.\n");
        }
        source.text
                .append(chip.declarations())
                .append("\ncircuit ")
                .append(name)
                .append(" on ")
                .append(chip.expression())
                .append(" {\n");
        source.writeCells();
        source.writeShifters();
        source.text.append('\n');
        placement.ports().forEach((declared, port) -> source.line("# " + declared + " is chip.port[" + port + "]"));
        source.writeLasers();
        source.writeDetectors();
        return source.text.toString().stripTrailing() + "\n}\n";
    }

    private void writeCells() {
        for (Role role : Role.values()) {
            switch (role) {
                case UNUSED, DEAD -> {}
                case ENCODER -> set(layout.encoders(), encoders(layout), Integer.MAX_VALUE);
                case REFERENCE -> set(layout.references(), "reference", CELLS_PER_LINE);
                default ->
                    IntStream.of(layout.cellsWith(role))
                            .boxed()
                            .collect(Collectors.groupingBy(
                                    cell -> state(role, cell), LinkedHashMap::new, Collectors.toList()))
                            .forEach((state, cells) -> set(cells, state, CELLS_PER_LINE));
            }
        }
    }

    private String state(Role role, int cell) {
        if (role == Role.FREE && asDrawn) {
            return "free";
        }
        Phases phases = circuit.settings().phases(cell);
        String state = phases.equals(Phases.BAR)
                ? "bar"
                : phases.equals(Phases.CROSS) ? "cross" : "phases(" + phases.theta1() + ", " + phases.theta2() + ")";
        String part = parts.containsKey(cell) ? ", " + Text.literal(parts.get(cell)) : "";
        Role shown = role == Role.FREE ? Role.FIXED : role;
        return shown == Role.FIXED && part.isEmpty() ? state : "role(\"" + shown.label() + "\", " + state + part + ")";
    }

    private void set(List<Integer> cells, String state, int perLine) {
        for (long first = 0; first < cells.size(); first += perLine) {
            line("set chip.cell" + cells.subList((int) first, (int) Math.min(cells.size(), first + perLine)) + " = "
                    + state);
        }
    }

    private void writeShifters() {
        for (int shifter = 0; shifter < circuit.wiring().shifters(); shifter++) {
            double phase = circuit.settings().theta1()[circuit.wiring().cells() + shifter];
            if (phase != 0) {
                line("set chip.shifter[" + shifter + "] = " + phase);
            }
        }
    }

    private void writeLasers() {
        Map<Integer, List<Laser>> byPort = layout.lasers().stream()
                .collect(Collectors.groupingBy(Laser::port, LinkedHashMap::new, Collectors.toList()));
        byPort.forEach((port, lines) -> {
            boolean equal = lines.stream().mapToDouble(Laser::watts).distinct().count() == 1;
            line("laser(" + quantities(lines, laser -> 1e9 * laser.wavelength(), "nm") + ", power = "
                    + quantities(equal ? lines.subList(0, 1) : lines, laser -> Decibels.dbm(laser.watts()), "dBm")
                    + (lines.get(0).rin() == 0
                            ? ""
                            : ", rin = " + decimal(Decibels.ofRatio(lines.get(0).rin())) + " dB/Hz")
                    + ") -> chip.port[" + port + "]");
        });
    }

    /** Detectors that are alike and in a row share a statement. */
    private void writeDetectors() {
        List<Detector> detectors = layout.detectors();
        List<Integer> ports = new ArrayList<>();
        for (int index = 0; index < detectors.size(); index++) {
            Detector detector = detectors.get(index);
            ports.add(detector.port());
            if (index + 1 == detectors.size()
                    || !detectors.get(index + 1).at(detector.port()).equals(detector)) {
                line("chip.port" + ports + " -> detector(" + ports.size() + ", floor = "
                        + decimal(Decibels.dbm(detector.floorWatts())) + " dBm"
                        + (detector.noisy() ? "" : ", noise = false")
                        + (detector.bits() == 0 ? "" : ", bits = " + detector.bits())
                        + (detector.bandwidth() == 0
                                ? ""
                                : ", bandwidth = " + decimal(detector.bandwidth()) + " Hz, efficiency = "
                                        + decimal(detector.efficiency()))
                        + (detector.external() ? ", external = true" : "") + ")");
                ports.clear();
            }
        }
    }

    private static String quantities(List<Laser> lines, ToDoubleFunction<Laser> value, String unit) {
        List<String> each = lines.stream()
                .map(line -> decimal(value.applyAsDouble(line)) + " " + unit)
                .toList();
        return each.size() == 1 ? each.get(0) : each.toString();
    }

    private static String decimal(double number) {
        return new BigDecimal(number, DIGITS).stripTrailingZeros().toPlainString();
    }

    private void line(String statement) {
        text.append("  ").append(statement).append('\n');
    }

    /** The expression that gives a layout's encoders their states. */
    private static String encoders(Layout layout) {
        List<String> runs = new ArrayList<>();
        List<Integer> features = new ArrayList<>();
        for (int index = 0; index < layout.encoders().size(); index++) {
            Modulation own = layout.modulation(index);
            features.add(own.feature());
            if (index + 1 == layout.encoders().size()
                    || layout.modulation(index + 1).span() != own.span()
                    || layout.modulation(index + 1).isNamed() != own.isNamed()) {
                runs.add("encoders(" + (own.isNamed() ? features : features.size())
                        + (own.isPhase() ? ", span = " + own.span() : "") + ")");
                features.clear();
            }
        }
        return runs.size() == 1 ? runs.get(0) : "flatten(" + runs + ")";
    }
}

package org.meshc.compiler.place;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.compiler.design.CircuitDesign;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Text;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.ElectroOpticModulator;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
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
        this.circuit = circuit;
        this.parts = parts;
        layout = circuit.layout();
        Settings drawn = circuit.drawn(Seed.ofRepeat(seed, 0)).settings();
        IntStream free = IntStream.of(layout.cellsWith(Role.FREE));
        asDrawn = free.allMatch(
                cell -> drawn.phases(cell).equals(circuit.settings().phases(cell)));
    }

    /** A whole program for a file in this folder. Empty for a purpose-built circuit, which has no chip to be set. */
    public static Optional<String> of(
            CircuitDesign design, Circuit circuit, Placement placement, Origin origin, Path folder) {
        return ChipSource.of(design, origin, folder)
                .map(chip -> of(design.name(), chip, circuit, placement, origin.seed()));
    }

    private static String of(String name, ChipSource chip, Circuit circuit, Placement placement, long seed) {
        PlacementSource source = new PlacementSource(circuit, placement.namesOfCells(), seed);
        source.text.append("# The placement of `" + name + "`, with every cell set by hand.\n");
        if (seed != 0 && source.asDrawn && circuit.layout().roles().contains(Role.FREE)) {
            source.text.append("# Pass --seed " + seed + " to draw the free cells as they were drawn there.\n");
        }
        source.text.append(chip.declarations() + "\ncircuit " + name + " on " + chip.expression() + " {\n");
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
            String wavelengths = quantities(lines, laser -> 1e9 * laser.wavelength(), "nm");
            String powers =
                    quantities(equal ? lines.subList(0, 1) : lines, laser -> Decibels.dbm(laser.watts()), "dBm");
            double rin = lines.get(0).rin();
            String noise = rin == 0 ? "" : ", rin = " + decimal(Decibels.ofRatio(rin)) + " dB/Hz";
            line("laser(" + wavelengths + ", power = " + powers + noise + ")"
                    + lines.get(0).modulator().map(PlacementSource::modulator).orElse("") + " -> chip.port[" + port
                    + "]");
        });
    }

    private static String modulator(ElectroOpticModulator modulator) {
        return " -> modulator(" + Opaque.word(modulator.format()) + ", vpi = " + decimal(modulator.vpi()) + " V"
                + (modulator.format() == ElectroOpticModulator.Format.PHASE ? "" : ", bias = " + modulator.bias())
                + ")";
    }

    /** Detectors that are alike and in a row share a statement. */
    private void writeDetectors() {
        for (List<Detector> run : runs(layout.detectors(), PlacementSource::arguments)) {
            List<Integer> ports = run.stream().map(Detector::port).toList();
            line("chip.port" + ports + " -> detector(" + ports.size() + arguments(run.get(0)) + ")");
        }
    }

    private static String arguments(Detector detector) {
        String band = (detector.bandwidth() == 0 ? "" : ", bandwidth = " + decimal(detector.bandwidth()) + " Hz")
                + (detector.bandwidth() == 0 && detector.efficiency() == Detector.USUAL_EFFICIENCY
                        ? ""
                        : ", efficiency = " + decimal(detector.efficiency()));
        return ", floor = " + decimal(Decibels.dbm(detector.floorWatts())) + " dBm"
                + (detector.noisy() ? "" : ", noise = false")
                + (detector.bits() == 0 ? "" : ", bits = " + detector.bits()) + band
                + (detector.external() ? ", external = true" : "");
    }

    /** Cuts a list wherever the key changes. */
    private static <T> List<List<T>> runs(List<T> items, Function<T, Object> key) {
        List<List<T>> runs = new ArrayList<>();
        for (int start = 0, end = 1; end <= items.size(); end++) {
            if (end == items.size() || !key.apply(items.get(end)).equals(key.apply(items.get(start)))) {
                runs.add(items.subList(start, end));
                start = end;
            }
        }
        return runs;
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
        List<Modulation> all = IntStream.range(0, layout.encoders().size())
                .mapToObj(layout::modulation)
                .toList();
        List<String> calls = new ArrayList<>();
        for (List<Modulation> run : runs(all, each -> List.of(each.span(), each.isNamed()))) {
            Modulation first = run.get(0);
            Object features =
                    first.isNamed() ? run.stream().map(Modulation::feature).toList() : run.size();
            calls.add("encoders(" + features + (first.isPhase() ? ", span = " + first.span() : "") + ")");
        }
        return calls.size() == 1 ? calls.get(0) : "flatten(" + calls + ")";
    }
}

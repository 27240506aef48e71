package org.meshc.runtime.lab.export;

import com.fasterxml.jackson.databind.node.TextNode;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.io.Resource;
import org.meshc.runtime.lab.drive.Driver;
import org.meshc.runtime.lab.frames.PowerTable;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.text.Wording;

/**
 * Writes a Python script that shows frames on a Smartlight and saves its readings. That driver has its own calibration,
 * and takes each cell as a coupling and a phase, so it reaches only the states of {@code tunable(coupling, phase)}.
 */
public final class SmartlightScript {
    public static final String NAME = "run_smartlight.py";
    private static final int CELLS = 72;

    private SmartlightScript() {}

    /** For a circuit that has passed {@link #requireSuitable}. */
    public static String write(List<Frame> frames, Features inputs, List<String> hashes, Path folder) {
        Circuit circuit = frames.get(0).circuit();
        Layout layout = circuit.layout();
        List<Integer> changing = Stream.concat(
                        layout.encoders().stream(),
                        Arrays.stream(layout.cellsWith(Role.FREE)).boxed().filter(cell -> frames.size() > 1))
                .toList();
        return write(circuit, drivenCells(List.of(circuit)), folder, text -> {
            text.write("STATES = {}\n\n# (hash, the states of the cells that change)\nFRAMES = [\n");
            for (int frame = 0; frame < hashes.size(); frame++) {
                Circuit shown = Frame.showing(frames, inputs, frame);
                text.write("    (\"" + hashes.get(frame) + "\", "
                        + changing.stream().map(cell -> state(shown, cell)).toList() + "),\n");
            }
            text.write("]\n");
        });
    }

    /** For the states of a device, which have each passed {@link #requireSuitable}. */
    public static String writeStates(List<String> names, List<Circuit> states, Path folder) {
        int[] cells = drivenCells(states);
        return write(states.get(0), new int[0], folder, text -> {
            text.write("FRAMES = []\n\n# The cells of each state\nSTATES = {\n");
            for (int index = 0; index < states.size(); index++) {
                Circuit shown = states.get(index);
                // A string of JSON is also one of Python.
                text.write("    " + TextNode.valueOf(names.get(index)) + ": "
                        + IntStream.of(cells)
                                .mapToObj(cell -> state(shown, cell))
                                .toList() + ",\n");
            }
            text.write("}\n");
        });
    }

    /** Those that work, and that any of these circuits sets or lights. The others stay cold. */
    public static int[] drivenCells(List<Circuit> circuits) {
        List<BitSet> idle = circuits.stream().map(Driver::idle).toList();
        return IntStream.range(0, CELLS)
                .filter(cell -> !circuits.get(0).layout().chip().dead().contains(cell)
                        && !idle.stream().allMatch(each -> each.get(cell)))
                .toArray();
    }

    private static String write(Circuit circuit, int[] cells, Path folder, OutputFile.Content<Writer> changes) {
        Layout layout = circuit.layout();
        String[] around = Resource.text(SmartlightScript.class, NAME).split("# DATA\n", -1);
        OutputFile.writeText(folder.resolve(NAME), text -> {
            text.write(around[0]);
            text.write("INPUT = "
                    + layout.lasers().stream()
                            .map(laser -> String.valueOf(laser.port()))
                            .findFirst()
                            .orElse("None") + "\n");
            text.write("WAVELENGTHS_NM = "
                    + Arrays.toString(Arrays.stream(layout.wavelengths())
                            .map(metres -> Math.rint(1e15 * metres) / 1e6)
                            .toArray())
                    + "\n");
            text.write("OUTPUTS = "
                    + layout.detectors().stream().map(Detector::port).toList() + "\n");
            text.write("COLUMNS = "
                    + PowerTable.channels(layout).stream()
                            .map(channel -> "\"" + channel + "_dbm\"")
                            .toList() + "\n");
            text.write("\n# (cell, [coupling, phase]). A coupling of 1 is cross and 0 is bar.\nCELLS = [\n");
            for (int cell : cells) {
                text.write("    " + state(circuit, cell) + ",\n");
            }
            text.write("]\n");
            changes.writeTo(text);
            text.write(around[1]);
        });
        return NAME;
    }

    private static String state(Circuit circuit, int cell) {
        Phases phases = circuit.settings().phases(cell);
        return "(" + cell + ", [" + CsvWriter.decimal(phases.coupling()) + ", " + CsvWriter.decimal(phases.phase())
                + "])";
    }

    /** Refuses a circuit that the driver cannot set or read. */
    public static void requireSuitable(Circuit circuit, Chip device) {
        if (!sameLinks(circuit.wiring(), device.wiring())) {
            throw refusal(
                    "this format drives the Smartlight, and this circuit's chip is wired differently; write `circuit … on smartlight`");
        }
        List<Integer> absent = Stream.concat(
                        circuit.layout().lasers().stream().map(Laser::port),
                        circuit.layout().detectors().stream().map(Detector::port))
                .filter(device.unusablePorts()::contains)
                .distinct()
                .sorted()
                .toList();
        if (!absent.isEmpty()) {
            throw refusal("the Smartlight can neither light nor read port " + Wording.runs(absent) + "; leave ports "
                    + Wording.runs(device.unusablePorts().stream().sorted().toList()) + " in the chip's `unusable`");
        }
        if (circuit.layout().lasers().isEmpty() && !circuit.layout().detectors().isEmpty()) {
            throw refusal("the Smartlight reads its detectors for one lit port, and this circuit has no laser");
        }
        if (circuit.layout().lasers().stream().map(Laser::port).distinct().count() > 1) {
            throw refusal("the Smartlight lights one port at a time, and this circuit has lasers at several");
        }
        if (circuit.layout().detectors().stream().anyMatch(Detector::external)) {
            throw refusal("the script reads the Smartlight's own detectors, and this circuit has `external` ones");
        }
        List<String> unreachable = IntStream.range(0, CELLS)
                .filter(cell -> !circuit.settings().phases(cell).isTunable())
                .mapToObj(String::valueOf)
                .toList();
        if (!unreachable.isEmpty()) {
            throw refusal(
                    "the Smartlight takes a cell as tunable(coupling, phase), whose θ1 − θ2 lies from 0 to π, and no such state equals that of cell "
                            + Wording.listed(unreachable) + ": its bar path would change sign; set it with `tunable`");
        }
    }

    private static boolean sameLinks(Wiring one, Wiring other) {
        return one.terminals() == other.terminals()
                && IntStream.range(0, one.parts().size())
                        .allMatch(part ->
                                one.part(part).kind() == other.part(part).kind())
                && IntStream.range(0, one.terminals()).allMatch(terminal -> one.mate(terminal) == other.mate(terminal));
    }

    private static InputException refusal(String message) {
        return new InputException(InputException.Kind.CANNOT_EXPORT, message);
    }
}

package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.modelfile.archive.Archive;

/** A whole circuit in a saved model, one array for each field. Kinds and roles are kept by name. */
final class CircuitArchive {
    private static final int SEGMENT_VALUES = 4;

    /** Far above any physical value in SI units, and low enough that products of them do not overflow. */
    static final double LARGEST = 1e30;

    private static final int MAX_BITS = 64;

    private CircuitArchive() {}

    static void save(Circuit circuit, Archive archive) {
        Layout layout = circuit.layout();
        List<Modulation> modulations = FeatureAssignment.modulations(layout).toList();
        saveChip(layout.chip(), archive.child("chip"));
        archive.putDoubles("theta1", circuit.settings().theta1())
                .putDoubles("theta2", circuit.settings().theta2())
                .putTexts("roles", names(layout.roles()))
                .putInts("encoders", ints(layout.encoders(), cell -> cell))
                .putInts("named_features", ints(modulations, Modulation::feature))
                .putDoubles("spans", doubles(modulations, Modulation::span))
                .putInts("references", ints(layout.references(), cell -> cell));
        archive.child("lasers")
                .putInts("port", ints(layout.lasers(), Laser::port))
                .putDoubles("wavelength", doubles(layout.lasers(), Laser::wavelength))
                .putDoubles("watts", doubles(layout.lasers(), Laser::watts))
                .putDoubles("rin", doubles(layout.lasers(), Laser::rin));
        archive.child("detectors")
                .putInts("port", ints(layout.detectors(), Detector::port))
                .putDoubles("floor", doubles(layout.detectors(), Detector::floorWatts))
                .putInts("noisy", flags(layout.detectors(), Detector::noisy))
                .putInts("bits", ints(layout.detectors(), Detector::bits))
                .putInts("external", flags(layout.detectors(), Detector::external))
                .putDoubles("bandwidth", doubles(layout.detectors(), Detector::bandwidth))
                .putDoubles("efficiency", doubles(layout.detectors(), Detector::efficiency));
    }

    static Circuit load(Archive archive) {
        Chip chip = loadChip(archive.child("chip"));
        Wiring wiring = chip.wiring();
        List<Role> roles = constants(archive, "roles", Role.class);
        archive.require(roles.size() == wiring.cells(), "roles");
        Layout layout = new Layout(
                chip,
                roles,
                indices(archive, "encoders", wiring.cells()),
                indices(archive, "references", wiring.cells()),
                loadLasers(archive.child("lasers"), wiring.ports()),
                loadDetectors(archive.child("detectors"), wiring.ports()));
        archive.require(
                areArms(layout.encoders(), roles, Role.ENCODER)
                        && !layout.encoders().isEmpty(),
                "encoders");
        archive.require(
                layout.arms().stream().distinct().count() == layout.arms().size(), "references");
        int heaters = wiring.tunableParts();
        return new Circuit(
                layout.withModulations(loadModulations(archive, layout.encoders())),
                new Settings(archive.doubles("theta1", heaters), archive.doubles("theta2", heaters)));
    }

    /** Format 1 has plain encoders only. */
    private static Map<Integer, Modulation> loadModulations(Archive archive, List<Integer> cells) {
        if (!archive.has("spans")) {
            return Map.of();
        }
        double[] spans = archive.within("spans", cells.size(), 0, LARGEST);
        int[] features = archive.ints("named_features", cells.size());
        archive.require(
                Arrays.stream(features).allMatch(feature -> feature >= Modulation.DEALT && feature < Integer.MAX_VALUE),
                "named_features");
        return IntStream.range(0, cells.size())
                .boxed()
                .filter(index -> spans[index] > 0 || features[index] != Modulation.DEALT)
                .collect(Collectors.toMap(cells::get, index -> new Modulation(features[index], spans[index])));
    }

    /** Whether these are all the cells that have the role, each once. */
    private static boolean areArms(List<Integer> cells, List<Role> roles, Role role) {
        return cells.stream()
                .sorted()
                .toList()
                .equals(IntStream.range(0, roles.size())
                        .filter(cell -> roles.get(cell) == role)
                        .boxed()
                        .toList());
    }

    private static void saveChip(Chip chip, Archive archive) {
        WiringArchive.save(chip.wiring(), archive);
        List<Map.Entry<Integer, Chip.Segment>> sketch = chip.sketch().entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .toList();
        archive.putText("name", chip.name())
                .putInts("dead", ints(chip.dead().stream().sorted().toList(), cell -> cell))
                .putInts(
                        "unusable_ports",
                        ints(chip.unusablePorts().stream().sorted().toList(), port -> port))
                .putDoubles("coupling_loss_db", chip.couplingLossDb())
                .putInts("sketched", ints(sketch, Map.Entry::getKey))
                .putDoubles(
                        "sketch",
                        sketch.stream()
                                .map(Map.Entry::getValue)
                                .flatMapToDouble(
                                        line -> DoubleStream.of(line.inX(), line.inY(), line.outX(), line.outY()))
                                .toArray());
    }

    private static Chip loadChip(Archive archive) {
        Wiring wiring = WiringArchive.load(archive);
        int[] sketched = archive.indices("sketched", wiring.parts().size());
        double[] ends = archive.doubles("sketch", SEGMENT_VALUES * sketched.length);
        Map<Integer, Chip.Segment> sketch = new HashMap<>();
        for (int index = 0; index < sketched.length; index++) {
            int at = SEGMENT_VALUES * index;
            sketch.put(sketched[index], new Chip.Segment(ends[at], ends[at + 1], ends[at + 2], ends[at + 3]));
        }
        return new Chip(
                archive.text("name"),
                wiring,
                Set.copyOf(indices(archive, "dead", wiring.cells())),
                Set.copyOf(indices(archive, "unusable_ports", wiring.ports())),
                archive.within("coupling_loss_db", 1, 0, LARGEST)[0],
                sketch);
    }

    private static List<Laser> loadLasers(Archive archive, int chipPorts) {
        int[] ports = archive.indices("port", chipPorts);
        archive.require(ports.length > 0, "port");
        double[] wavelengths = archive.within("wavelength", ports.length, 1 / LARGEST, LARGEST);
        double[] watts = archive.within("watts", ports.length, 0, LARGEST);
        double[] rin = archive.has("rin") ? archive.within("rin", ports.length, 0, 1) : new double[ports.length];
        return IntStream.range(0, ports.length)
                .mapToObj(i -> new Laser(ports[i], wavelengths[i], watts[i], rin[i]))
                .toList();
    }

    private static List<Detector> loadDetectors(Archive archive, int chipPorts) {
        int[] ports = archive.indices("port", chipPorts);
        archive.require(ports.length > 0, "port");
        double[] floors = archive.within("floor", ports.length, 0, LARGEST);
        int[] noisy = archive.ints("noisy", ports.length);
        int[] bits = archive.indices("bits", MAX_BITS + 1);
        archive.require(bits.length == ports.length, "bits");
        int[] external = archive.ints("external", ports.length);
        boolean timed = archive.has("bandwidth");
        double[] bandwidths = timed ? archive.within("bandwidth", ports.length, 0, LARGEST) : new double[ports.length];
        double[] efficiencies = timed ? archive.within("efficiency", ports.length, 1 / LARGEST, 1) : new double[0];
        return IntStream.range(0, ports.length)
                .mapToObj(i -> new Detector(
                        ports[i],
                        floors[i],
                        noisy[i] != 0,
                        bits[i],
                        external[i] != 0,
                        bandwidths[i],
                        timed ? efficiencies[i] : Detector.USUAL_EFFICIENCY))
                .toList();
    }

    static <T> double[] doubles(Collection<T> items, ToDoubleFunction<T> field) {
        return items.stream().mapToDouble(field).toArray();
    }

    private static <T> int[] ints(Collection<T> items, ToIntFunction<T> field) {
        return items.stream().mapToInt(field).toArray();
    }

    private static <T> int[] flags(Collection<T> items, Predicate<T> field) {
        return ints(items, item -> field.test(item) ? 1 : 0);
    }

    private static List<Integer> indices(Archive archive, String name, int limit) {
        return Arrays.stream(archive.indices(name, limit)).boxed().toList();
    }

    static List<String> names(List<? extends Enum<?>> constants) {
        return constants.stream()
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    static <E extends Enum<E>> List<E> constants(Archive archive, String name, Class<E> type) {
        try {
            return archive.texts(name).stream()
                    .map(text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)))
                    .toList();
        } catch (IllegalArgumentException unknown) {
            throw archive.damaged(name);
        }
    }
}

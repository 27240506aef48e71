package org.meshc.runtime.learn.mesh;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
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
import org.meshc.runtime.mesh.FeatureAssignment;
import org.meshc.runtime.modelfile.archive.Archive;

/** A whole circuit in a saved model, one array for each field. Kinds and roles are kept by name. */
final class CircuitArchive {
    private static final int SEGMENT_VALUES = 4;
    private static final int MAX_BITS = 64;

    private CircuitArchive() {}

    static void save(Circuit circuit, Archive archive) {
        Layout layout = circuit.layout();
        List<Modulation> modulations = FeatureAssignment.modulations(layout).toList();
        saveChip(layout.chip(), archive.child("chip"));
        archive.putDoubles("theta1", circuit.settings().theta1())
                .putDoubles("theta2", circuit.settings().theta2())
                .putNames("roles", layout.roles())
                .putInts("encoders", layout.encoders())
                .putInts("named_features", modulations, Modulation::feature)
                .putDoubles("spans", modulations, Modulation::span)
                .putInts("references", layout.references());
        archive.child("lasers")
                .putInts("port", layout.lasers(), Laser::port)
                .putDoubles("wavelength", layout.lasers(), Laser::wavelength)
                .putDoubles("watts", layout.lasers(), Laser::watts)
                .putDoubles("rin", layout.lasers(), Laser::rin);
        IntStream.range(0, layout.lasers().size())
                .forEach(line -> layout.lasers()
                        .get(line)
                        .modulator()
                        .ifPresent(
                                modulator -> WiringArchive.save(modulator, archive.child("lasers/modulator" + line))));
        archive.child("detectors")
                .putInts("port", layout.detectors(), Detector::port)
                .putDoubles("floor", layout.detectors(), Detector::floorWatts)
                .putInts("noisy", layout.detectors(), detector -> detector.noisy() ? 1 : 0)
                .putInts("bits", layout.detectors(), Detector::bits)
                .putInts("external", layout.detectors(), detector -> detector.external() ? 1 : 0)
                .putDoubles("bandwidth", layout.detectors(), Detector::bandwidth)
                .putDoubles("efficiency", layout.detectors(), Detector::efficiency);
    }

    static Circuit load(Archive archive) {
        Chip chip = loadChip(archive.child("chip"));
        Wiring wiring = chip.wiring();
        List<Role> roles = archive.constants("roles", Role.class);
        archive.require(roles.size() == wiring.cells(), "roles");
        List<Integer> encoders = indices(archive, "encoders", wiring.cells());
        List<Integer> withRole = IntStream.range(0, roles.size())
                .filter(cell -> roles.get(cell) == Role.ENCODER)
                .boxed()
                .toList();
        archive.require(encoders.stream().sorted().toList().equals(withRole), "encoders");
        Layout layout = new Layout(
                chip,
                roles,
                encoders,
                loadModulations(archive, encoders),
                indices(archive, "references", wiring.cells()),
                loadLasers(archive.child("lasers"), wiring.ports()),
                loadDetectors(archive.child("detectors"), wiring.ports()));
        archive.require(
                layout.arms().stream().distinct().count() == layout.arms().size(), "references");
        int heaters = wiring.tunableParts();
        return new Circuit(
                layout, new Settings(archive.doubles("theta1", heaters), archive.doubles("theta2", heaters)));
    }

    private static Map<Integer, Modulation> loadModulations(Archive archive, List<Integer> cells) {
        double[] spans = archive.within("spans", cells.size(), 0, Archive.MAX_MAGNITUDE);
        int[] features = archive.ints("named_features", cells.size());
        archive.require(
                Arrays.stream(features)
                        .allMatch(feature -> feature >= Modulation.NEXT_FEATURE && feature < Integer.MAX_VALUE),
                "named_features");
        return IntStream.range(0, cells.size())
                .boxed()
                .filter(index -> spans[index] > 0 || features[index] != Modulation.NEXT_FEATURE)
                .collect(Collectors.toMap(cells::get, index -> new Modulation(features[index], spans[index])));
    }

    private static void saveChip(Chip chip, Archive archive) {
        WiringArchive.save(chip.wiring(), archive);
        Map<Integer, Chip.Segment> sketch = new TreeMap<>(chip.sketch());
        archive.putText("name", chip.name())
                .putInts("dead", new TreeSet<>(chip.dead()))
                .putInts("unusable_ports", new TreeSet<>(chip.unusablePorts()))
                .putDoubles("coupling_loss_db", chip.couplingLossDb())
                .putInts("sketched", sketch.keySet())
                .putDoubles(
                        "sketch",
                        sketch.values().stream()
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
                archive.number("coupling_loss_db", 0, Archive.MAX_MAGNITUDE),
                sketch);
    }

    private static List<Laser> loadLasers(Archive archive, int chipPorts) {
        int[] ports = archive.indices("port", chipPorts);
        archive.require(ports.length > 0, "port");
        double[] wavelengths =
                archive.within("wavelength", ports.length, 1 / Archive.MAX_MAGNITUDE, Archive.MAX_MAGNITUDE);
        double[] watts = archive.within("watts", ports.length, 0, Archive.MAX_MAGNITUDE);
        double[] rin = archive.within("rin", ports.length, 0, 1);
        return IntStream.range(0, ports.length)
                .mapToObj(i -> new Laser(
                        ports[i],
                        wavelengths[i],
                        watts[i],
                        rin[i],
                        Optional.of(archive.child("modulator" + i))
                                .filter(own -> own.has("vpi"))
                                .map(WiringArchive::modulator)))
                .toList();
    }

    private static List<Detector> loadDetectors(Archive archive, int chipPorts) {
        int[] ports = archive.indices("port", chipPorts);
        archive.require(ports.length > 0, "port");
        double[] floors = archive.within("floor", ports.length, 0, Archive.MAX_MAGNITUDE);
        int[] noisy = archive.ints("noisy", ports.length);
        int[] bits = archive.indices("bits", MAX_BITS + 1);
        archive.require(bits.length == ports.length, "bits");
        int[] external = archive.ints("external", ports.length);
        double[] bandwidths = archive.within("bandwidth", ports.length, 0, Archive.MAX_MAGNITUDE);
        double[] efficiencies = archive.within("efficiency", ports.length, 1 / Archive.MAX_MAGNITUDE, 1);
        return IntStream.range(0, ports.length)
                .mapToObj(i -> new Detector(
                        ports[i], floors[i], noisy[i] != 0, bits[i], external[i] != 0, bandwidths[i], efficiencies[i]))
                .toList();
    }

    private static List<Integer> indices(Archive archive, String name, int limit) {
        return Arrays.stream(archive.indices(name, limit)).boxed().toList();
    }
}

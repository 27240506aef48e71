package org.meshc.compiler.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.SearchHints;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Settings;

/** Netlists that are read off random states of a lattice, so that a placement is known to exist, and placed afresh. */
class PlantedTest {
    private static final List<String> ENDS = List.of("in[0]", "in[1]", "out[0]", "out[1]");

    /** Tunable cells, and the others in cross where their bit is set and else in bar. */
    private record Setting(Lattice lattice, List<Integer> tunable, long crossed) {
        int exit(int entry) {
            return entry ^ (Slot.BAR + (int) (crossed >> (Slot.partOf(entry) % Long.SIZE) & 1));
        }

        /** The last entry of a {@link #track}. */
        int end(int slot) {
            int entry = lattice.mate(slot);
            while (lattice.portAt(entry) < 0 && !tunable.contains(Slot.partOf(entry))) {
                entry = lattice.mate(exit(entry));
            }
            return entry;
        }

        /** The entries from a tunable cell's slot to the next such cell or to a port. */
        List<Integer> track(int slot) {
            List<Integer> entries = new ArrayList<>(List.of(lattice.mate(slot)));
            for (int entry = entries.get(0); lattice.portAt(entry) < 0 && !tunable.contains(Slot.partOf(entry)); ) {
                entry = lattice.mate(exit(entry));
                entries.add(entry);
            }
            return entries;
        }
    }

    private static Responses.Comparison placeAfresh(String chip, Circuit empty, Setting setting, Random random) {
        Lattice lattice = setting.lattice();
        Settings settings = Settings.atRest(empty.wiring());
        List<String> lines = new ArrayList<>();
        for (int cell = 0; cell < lattice.cells(); cell++) {
            boolean tunable = setting.tunable().contains(cell);
            double coupling = tunable ? 0.1 + 0.8 * random.nextDouble() : setting.exit(Slot.PER_PART * cell) & 1;
            settings.set(cell, Phases.tunable(coupling, Phases.FULL_TURN * random.nextDouble()));
            if (tunable) {
                lines.add("c%d = cell(%s, %s)".formatted(cell, settings.theta1()[cell], settings.theta2()[cell]));
            }
        }
        Floorplan planted = new Floorplan(empty.layout().chip(), empty.layout().roles(), settings, SearchHints.USUAL);
        List<Integer> ports = new ArrayList<>();
        for (int slot : setting.tunable().stream()
                .flatMap(cell -> IntStream.range(4 * cell, 4 * cell + 4).boxed())
                .toList()) {
            List<Integer> track = setting.track(slot);
            int far = track.remove(track.size() - 1);
            double phase = track.stream()
                    .mapToDouble(entry -> planted.phase(entry, setting.exit(entry), 1550e-9)
                            - lattice.cell().phase(1550e-9))
                    .sum();
            String joint = "%s -> waveguide(%d * chip.cell_length) -> shifter(%s) -> "
                    .formatted(end(slot), track.size(), phase);
            if (lattice.portAt(far) < 0 && far > slot) {
                lines.add(joint + end(far));
            } else if (lattice.portAt(far) >= 0
                    && !empty.layout().chip().unusablePorts().contains(lattice.portAt(far))) {
                lines.addAll(List.of("port p" + ports.size(), joint + "p" + ports.size()));
                ports.add(lattice.portAt(far));
            }
        }
        CompiledCircuit placed = Programs.on(chip, String.join("\n", lines));
        Responses.Comparison comparison =
                Responses.compare(Responses.of(placed), Responses.of(empty.with(settings), ports), lattice.cell());
        assertThat(comparison.error()).as("%s", lines).isLessThan(1e-9);
        return comparison;
    }

    private static String end(int slot) {
        return "c" + Slot.partOf(slot) + "." + ENDS.get(slot % Slot.PER_PART);
    }

    @ParameterizedTest
    @CsvSource({"smartlight", "'square(4, 4)'", "'triangular(3, 4)'"})
    void aPlantedNetlistHasItsResponseAtNoMoreLoss(String chip) {
        Circuit empty = Programs.on(chip, "").circuit();
        Lattice lattice = new Lattice(empty.wiring());
        Random random = new Random(7);
        for (int count : List.of(1, 2, 3, 5, 8)) {
            List<Integer> tunable = random.ints(0, lattice.cells())
                    .distinct()
                    .limit(count)
                    .boxed()
                    .toList();
            assertThat(placeAfresh(chip, empty, new Setting(lattice, tunable, random.nextLong()), random)
                            .addedCells())
                    .isLessThanOrEqualTo(0);
        }
    }

    /** For each imbalance, the setting whose interferometer has the shortest mean path, of all settings with two tunable cells. */
    @ParameterizedTest
    @CsvSource({"'hexagonal(2, 2)'", "'square(2, 2)'"})
    void anInterferometerOnASmallChipHasTheLossOfExhaustiveSearch(String chip) {
        Circuit empty = Programs.on(chip, "").circuit();
        Lattice lattice = new Lattice(empty.wiring());
        Map<Integer, Setting> best = new TreeMap<>();
        Map<Integer, Double> paths = new HashMap<>();
        for (int near = 0; near < Slot.PER_PART * lattice.cells(); near += 2) {
            for (int other = Slot.partOf(near) + 1; other < lattice.cells(); other++) {
                long tunable = 1L << other | 1L << Slot.partOf(near);
                for (long crossed = 0;
                        crossed < 1L << lattice.cells();
                        crossed = ((crossed | tunable) + 1) & ~tunable) {
                    keepIfBest(new Setting(lattice, List.of(Slot.partOf(near), other), crossed), near, best, paths);
                }
            }
        }
        assertThat(best)
                .isNotEmpty()
                .allSatisfy((imbalance, setting) -> assertThat(placeAfresh(chip, empty, setting, new Random(imbalance))
                                .addedCells())
                        .as("imbalance %d", imbalance)
                        .isCloseTo(0, within(1e-12)));
    }

    private static void keepIfBest(Setting setting, int near, Map<Integer, Setting> best, Map<Integer, Double> paths) {
        int far = setting.end(near);
        if (Slot.partOf(far) != setting.tunable().get(1) || setting.end(near ^ 1) != (far ^ 1)) {
            return;
        }
        List<Integer> one = setting.track(near);
        List<Integer> two = setting.track(near ^ 1);
        int imbalance = Math.abs(one.size() - two.size());
        if (imbalance == 0) {
            return;
        }
        List<List<Integer>> leads = Stream.of(near ^ Slot.BAR, near ^ Slot.CROSS, far ^ Slot.BAR, far ^ Slot.CROSS)
                .map(setting::track)
                .toList();
        double path = Math.min(one.size(), two.size())
                + leads.stream().mapToInt(List::size).sum() / 2.0;
        if (leads.stream().allMatch(lead -> setting.lattice().portAt(lead.get(lead.size() - 1)) >= 0)
                && path < paths.getOrDefault(imbalance, Double.POSITIVE_INFINITY)) {
            paths.put(imbalance, path);
            best.put(imbalance, setting);
        }
    }
}

package org.meshc.compiler.place.route;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.circuit.solve.Transfer;
import org.meshc.runtime.math.Decibels;

/** The router against every setting of small chips that are wired at random, with cells of unequal loss and length. */
class RouterTest {
    private static final int CELLS = 9;
    private static final int PORTS = 6;
    private static final int CHIPS = 150;
    private static final double WAVELENGTH = 1551.3e-9;

    private record Track(int sink, double lossDb) {}

    private static Chip tangle(int seed) {
        Random random = new Random(seed);
        WiringBuilder builder = new WiringBuilder();
        List<Terminal> ends = new ArrayList<>();
        for (int cell = 0; cell < CELLS; cell++) {
            builder.add(Part.cell(
                    "c",
                    new Guide(0.1 + random.nextDouble(), 1e-4 * (1 + 9 * random.nextDouble()), Index.of(2.35, 4.18))));
            IntStream.range(4 * cell, 4 * cell + 4).forEach(id -> ends.add(Slot.terminal(id)));
        }
        IntStream.range(0, PORTS).forEach(port -> ends.add(Terminal.in(builder.add(Part.port("p")), 0)));
        Collections.shuffle(ends, random);
        for (int end = 0; end < ends.size(); end += 2) {
            builder.link(ends.get(end), ends.get(end + 1));
        }
        return new Chip("tangle", builder.build(), seed % 3 == 0 ? Set.of(0) : Set.of(), Set.of(), 0, Map.of());
    }

    /** Gives, for each way to put the cells in bar and cross, the track from each port. */
    private static void everySetting(Chip chip, Consumer<List<Track>> visitor) {
        Lattice lattice = new Lattice(chip.wiring());
        for (int crossed = 0; crossed < 1 << CELLS; crossed++) {
            int setting = crossed;
            visitor.accept(IntStream.range(0, PORTS)
                    .mapToObj(port -> follow(chip, lattice, setting, port))
                    .toList());
        }
    }

    private static Track follow(Chip chip, Lattice wiring, int crossed, int port) {
        double lossDb = 0;

        int entry = wiring.mate(wiring.portSlot(port));
        while (wiring.portAt(entry) < 0 && !chip.dead().contains(entry / 4)) {
            lossDb += wiring.part(entry / 4).guide().lossDb();

            entry = wiring.mate(entry ^ (2 + ((crossed >> (entry / 4)) & 1)));
        }
        return new Track(wiring.portAt(entry), lossDb);
    }

    private static double power(Floorplan floorplan, int from, int to, double wavelength) {
        Layout layout = Layout.of(floorplan.chip(), floorplan.roles());
        double[] matrix = new Transfer(new Circuit(layout, floorplan.settings())).at(wavelength);
        int at = 2 * (to * PORTS + from);
        return matrix[at] * matrix[at] + matrix[at + 1] * matrix[at + 1];
    }

    @Test
    void oneTwoOrThreeRoutesHaveTheLeastTotalLossOfAnySetting() {
        int routed = 0;
        for (int seed = 0; seed < CHIPS; seed++) {
            Chip chip = tangle(seed);
            int count = 1 + seed / 3 % 3;
            double[] least = {Double.POSITIVE_INFINITY};
            everySetting(chip, tracks -> {
                if (IntStream.range(0, count).allMatch(net -> tracks.get(net).sink() == net + 3)) {
                    least[0] = Math.min(
                            least[0],
                            tracks.stream()
                                    .limit(count)
                                    .mapToDouble(Track::lossDb)
                                    .sum());
                }
            });
            Floorplan floorplan = Floorplan.of(chip);
            Router router = new Router(Fabric.of(floorplan, true));
            List<NetRoute> alone = IntStream.range(0, count)
                    .mapToObj(net -> router.alone(net, net + 3))
                    .flatMap(Optional::stream)
                    .toList();
            List<NetRoute> routes = router.together(alone).routes();
            boolean fits = routes.size() == count && Conflict.among(routes).isEmpty();
            assertThat(fits).as("chip %d", seed).isEqualTo(Double.isFinite(least[0]));
            if (fits) {
                routed++;
                routes.forEach(route -> route.settle(floorplan));
                double lossDb = IntStream.range(0, count)
                        .mapToDouble(net -> -Decibels.ofRatio(power(floorplan, net, net + 3, WAVELENGTH)))
                        .sum();
                assertThat(lossDb).as("chip %d", seed).isCloseTo(least[0], within(1e-5));
            }
        }
        assertThat(routed).isBetween(CHIPS / 3, CHIPS - 5);
    }
}

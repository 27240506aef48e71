package org.meshc.compiler.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.math.Decibels;

/** Routes of a length, splitters and rings on small chips that are wired at random, with cells of unequal loss and length. */
class TangleTest {
    private static final int CELLS = 9;
    private static final int PORTS = 6;
    private static final int CHIPS = 60;
    private static final double WAVELENGTH = 1551.3e-9;

    private static Optional<CompiledCircuit> onTangle(int seed, String body) {
        Random random = new Random(seed);
        StringBuilder chip = new StringBuilder("chip tangle {\nport p[" + PORTS + "]\n");
        List<String> ends = new ArrayList<>();
        for (int cell = 0; cell < CELLS; cell++) {
            chip.append("c[%d] = cell(loss = %s dB, length = %s um)\n"
                    .formatted(cell, 0.1 + random.nextDouble(), 100 + 900 * random.nextDouble()));
            for (String end : List.of("in[0]", "in[1]", "out[0]", "out[1]")) {
                ends.add("c[" + cell + "]." + end);
            }
        }
        IntStream.range(0, PORTS).forEach(port -> ends.add("p[" + port + "]"));
        Collections.shuffle(ends, random);
        for (int end = 0; end < ends.size(); end += 2) {
            chip.append(ends.get(end)).append(" -> ").append(ends.get(end + 1)).append('\n');
        }
        return Programs.attempt(chip + "}\n", "tangle(dead = " + (seed % 3 == 0 ? "[0]" : "[]") + ")", body);
    }

    private static Floorplan empty(int seed) {
        return Floorplan.of(onTangle(seed, "").orElseThrow().circuit().layout().chip());
    }

    private static double power(Circuit circuit, int to) {
        return Decibels.toRatio(-Programs.lossDb(circuit, 0, to, WAVELENGTH));
    }

    /** The length from a port to the next with these cells in cross and the rest in bar, or infinity if light goes elsewhere. */
    private static double length(Floorplan chip, int crossed, int from) {
        Lattice lattice = chip.lattice();
        double length = 0;
        int entry = lattice.mate(lattice.portSlot(from));
        while (lattice.portAt(entry) < 0 && chip.isOpen(entry / 4)) {
            length += lattice.part(entry / 4).guide().length();
            entry = lattice.mate(entry ^ (2 + ((crossed >> (entry / 4)) & 1)));
        }
        return lattice.portAt(entry) == from + 1 ? length : Double.POSITIVE_INFINITY;
    }

    @Test
    void aRouteOfAGivenLengthIsTheNearestOfAnySetting() {
        for (int seed = 0; seed < CHIPS; seed++) {
            Floorplan chip = empty(seed);
            double target = 1e-3 * (seed % 12);
            double nearest = IntStream.range(0, 1 << CELLS)
                    .mapToDouble(crossed -> Math.abs(length(chip, crossed, 0) - target))
                    .min()
                    .orElseThrow();
            double miss = onTangle(seed, "chip.port[0] -> route(length = " + seed % 12 + " mm) -> chip.port[1]")
                    .map(placed -> Math.abs(placed.placement().routes().get(0).length() - target))
                    .orElse(Double.POSITIVE_INFINITY);
            assertThat(miss).as("chip %d", seed).isCloseTo(nearest, within(1e-11));
        }
    }

    @Test
    void aSplitterGivesEachSinkItsShareAndSpillsNone() {
        List<Circuit> placed = IntStream.range(0, CHIPS)
                .mapToObj(seed -> onTangle(seed, "chip.port[0] -> splitter([1, 2, 5]) -> chip.port[4, 1, 2]"))
                .flatMap(Optional::stream)
                .map(CompiledCircuit::circuit)
                .toList();
        assertThat(placed).hasSizeGreaterThan(CHIPS / 5).allSatisfy(circuit -> {
            assertThat(power(circuit, 4)).isGreaterThan(0.005);
            assertThat(power(circuit, 1)).isCloseTo(2 * power(circuit, 4), within(1e-12));
            assertThat(power(circuit, 2)).isCloseTo(5 * power(circuit, 4), within(1e-12));
            assertThat(power(circuit, 0) + power(circuit, 3) + power(circuit, 5))
                    .isLessThan(1e-25);
        });
    }

    @Test
    void aRingHasTheAllPassDepthAtItsWavelength() {
        List<CompiledCircuit> placed = IntStream.range(0, CHIPS)
                .mapToObj(
                        seed -> onTangle(seed, "chip.port[0] -> ring(at = 1551.3 nm, coupling = 0.3) -> chip.port[1]"))
                .flatMap(Optional::stream)
                .toList();
        assertThat(placed).hasSizeGreaterThan(2 * CHIPS / 5).allSatisfy(compiled -> {
            Placement.Route route = compiled.placement().routes().get(0);
            double through = Math.sqrt(0.7);
            double roundTrip = Decibels.amplitudeAfter(route.rings().get(0).stream()
                    .mapToDouble(cell ->
                            compiled.circuit().wiring().part(cell).guide().lossDb())
                    .sum());
            double expected =
                    Decibels.amplitudeAfter(route.lossDb()) * (through - roundTrip) / (1 - through * roundTrip);
            assertThat(power(compiled.circuit(), 1)).isCloseTo(expected * expected, within(1e-9));
        });
    }

    @Test
    void twoRoutesFitExactlyWhereSomeSettingJoinsBoth() {
        int fitting = 0;
        for (int seed = 0; seed < CHIPS; seed++) {
            Floorplan chip = empty(seed);
            boolean possible = IntStream.range(0, 1 << CELLS)
                    .anyMatch(
                            crossed -> length(chip, crossed, 0) + length(chip, crossed, 2) < Double.POSITIVE_INFINITY);

            assertThat(onTangle(seed, "chip.port[0, 2] -> chip.port[1, 3]").isPresent())
                    .as("chip %d", seed)
                    .isEqualTo(possible);
            fitting += possible ? 1 : 0;
        }
        assertThat(fitting).isBetween(5, CHIPS - 5);
    }
}

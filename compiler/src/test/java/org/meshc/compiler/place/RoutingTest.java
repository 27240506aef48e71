package org.meshc.compiler.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.compiler.place.Programs.lossDb;
import static org.meshc.compiler.place.Programs.on;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/** Routes, splitters and rings on the chips of the standard library. */
class RoutingTest {
    private static final double WAVELENGTH = 1550e-9;

    @ParameterizedTest
    @CsvSource({"'square(3, 2)', 17, 20", "'triangular(3, 2)', 23, 20", "clements(5), 10, 10", "reck(5), 10, 10"})
    void aChipHasItsCellsAndPortsAndNoOpenEnd(String chip, int cells, int ports) {
        Wiring wiring = on(chip, "").circuit().wiring();
        assertThat(wiring.cells()).isEqualTo(cells);
        assertThat(wiring.ports()).isEqualTo(ports);
        assertThat(IntStream.range(0, 4 * cells).map(wiring::mate)).doesNotContain(Wiring.OPEN);
    }

    @ParameterizedTest
    @CsvSource({"[], 15", "'[26, 36]', 15", "'[25, 26]', 17"})
    void aRouteAcrossTheSmartlightLosesWhatItReportsAndAvoidsDeadCells(String dead, int cells) {
        CompiledCircuit compiled = on("smartlight(dead = " + dead + ")", "chip.port[0] -> chip.port[14]");
        Placement.Route route = compiled.placement().routes().get(0);
        assertThat(route.cells()).hasSize(cells);
        assertThat(Collections.disjoint(
                        route.cells(), compiled.circuit().layout().chip().dead()))
                .isTrue();
        assertThat(lossDb(compiled.circuit(), 0, 14, WAVELENGTH)).isCloseTo(route.lossDb(), within(1e-9));
    }

    @Test
    void aRouteKeepsToPinnedStatesAndLeavesHandSetLightAlone() {
        String ring = """
                set chip.cell[31, 35, 36, 40, 41] = bar
                set chip.cell[30] = tunable(0.2)
                laser(1550 nm) -> chip.port[6]
                """;
        Circuit alone = on("smartlight", ring).circuit();
        CompiledCircuit both = on(
                "smartlight",
                ring + "set chip.cell[25] = cross\nchip.port[37] -> chip.port[17]\nchip.port[0] -> chip.port[14]");
        assertThat(both.circuit().settings().phases(25)).isEqualTo(Phases.CROSS);
        assertThat(lossDb(both.circuit(), 6, 35, WAVELENGTH)).isCloseTo(lossDb(alone, 6, 35, WAVELENGTH), within(1e-9));
        for (Placement.Route route : both.placement().routes()) {
            assertThat(lossDb(both.circuit(), route.from(), route.to(), WAVELENGTH))
                    .isCloseTo(route.lossDb(), within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({"clements, 8", "clements, 12", "reck, 8"})
    void routesThatNeedEveryWaveguideAreNegotiated(String mesh, int size) {
        for (int seed = 0; seed < 3; seed++) {
            List<Integer> sinks =
                    new ArrayList<>(IntStream.range(size, 2 * size).boxed().toList());
            Collections.shuffle(sinks, new Random(seed));
            Circuit circuit = on(
                            mesh + "(" + size + ", cell_loss = 0 dB)",
                            "chip.port[0.." + size + "] -> chip.port" + sinks)
                    .circuit();
            for (int port = 0; port < size; port++) {
                assertThat(lossDb(circuit, port, sinks.get(port), WAVELENGTH)).isCloseTo(0, within(1e-9));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"smartlight, 14, 21", "smartlight, 14, 61", "'hexagonal(12, 12)', 30, 301"})
    void aRouteComesWithinACellOfItsLength(String chip, int sink, int cells) {
        CompiledCircuit compiled =
                on(chip, "chip.port[0] -> route(length = %d * 811 um) -> chip.port[%d]".formatted(cells, sink));
        Placement.Route route = compiled.placement().routes().get(0);
        assertThat(route.cells().size()).isBetween(cells - 1, cells + 1);
        assertThat(lossDb(compiled.circuit(), 0, sink, WAVELENGTH))
                .isCloseTo(0.5 * route.cells().size(), within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"smartlight, 12", "'square(4, 4)', 7", "'triangular(3, 3)', 9", "clements(8), 8", "reck(6), 6"})
    void aSplitterGivesEqualPowerAtPortsThatTheCompilerChooses(String chip, int ways) {
        CompiledCircuit compiled =
                on(chip, "laser(1550 nm) -> splitter(%d) -> detector(%d)\nrequire feedforward".formatted(ways, ways));
        List<Budget.Entry> detectors = compiled.analysis().budget().detectors();
        assertThat(detectors.stream().map(Budget.Entry::port).collect(Collectors.toSet()))
                .hasSize(ways);
        assertThat(detectors)
                .allSatisfy(each ->
                        assertThat(each.powerDbm()).isCloseTo(detectors.get(0).powerDbm(), within(1e-9)));
    }

    @ParameterizedTest
    @CsvSource({
        "smartlight, 14, '', 6",
        "smartlight, 14, ', cells = 10', 10",
        "'square(4, 3)', 14, '', 4",
        "'triangular(4, 3)', 14, '', 3"
    })
    void aRingResonatesWhereItIsTold(String chip, int sink, String size, int cells) {
        CompiledCircuit compiled = on(chip, """
                laser(1550.3 nm) -> chip.port[0]
                chip.port[0] -> ring(at = 1550.3 nm, coupling = 0.4%s) -> chip.port[%d]
                """.formatted(size, sink));
        assertThat(compiled.analysis().loops()).hasSize(1);
        Resonance resonance = Resonances.of(compiled.analysis(), Optional.empty(), List.of())
                .all()
                .get(0);
        assertThat(resonance.loop().cells()).hasSize(cells);
        assertThat(resonance.lines().get(1).wavelength()).isCloseTo(1550.3e-9, within(1e-16));
    }

    @Test
    void aSplitterReachesEveryOutputOfALargeMesh() {
        assertThat(on("clements(24)", "chip.port[12] -> splitter(24) -> chip.port[24..48]")
                        .placement()
                        .routes())
                .allSatisfy(route -> assertThat(route.lossDb()).isCloseTo(12 + Decibels.ofRatio(24), within(1e-9)));
    }

    @Test
    void aRingAndASplitterShareTheRoomBetweenNamedPorts() {
        assertThat(on("smartlight", "chip.port[20] -> ring(at = 1550 nm) -> splitter(2) -> chip.port[1, 5]")
                        .circuit()
                        .layout()
                        .cellsInUse())
                .isLessThanOrEqualTo(28);
    }

    @Test
    void twoRingsBeforeASplitterNotchEveryOutput() {
        Circuit circuit = on(
                        "smartlight",
                        "chip.port[0] -> ring(at = 1550 nm) -> ring(at = 1550.04 nm) -> splitter(2) -> chip.port[14, 20]")
                .circuit();
        for (int sink : List.of(14, 20)) {
            double between = lossDb(circuit, 0, sink, 1550.08e-9);
            assertThat(lossDb(circuit, 0, sink, 1550e-9)).isGreaterThan(between + 30);
            assertThat(lossDb(circuit, 0, sink, 1550.04e-9)).isGreaterThan(between + 30);
        }
    }
}

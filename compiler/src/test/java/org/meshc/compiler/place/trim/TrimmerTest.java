package org.meshc.compiler.place.trim;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.compiler.place.Programs;
import org.meshc.compiler.place.floorplan.Fabric;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Embedding;
import org.meshc.compiler.place.graph.Graphs;
import org.meshc.compiler.place.graph.MergedGraph;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.WiringBuilder;
import org.meshc.runtime.math.Decibels;

/** Placements that are laid by hand on a chip of three cells, and judged by the solver. */
class TrimmerTest {
    private static final Guide CELL = new Guide(0.5, 811e-6, Index.of(2.35, 4.18));

    /**
     * Cell 0 feeds cell 2 straight on its upper side, and through cell 1 on its lower side. Port 0 is at the upper input
     * of cell 0, and ports 1 and 2 at the outputs of cell 2.
     */
    private static Floorplan chip() {
        WiringBuilder builder = new WiringBuilder();
        IntStream.range(0, 3).forEach(cell -> builder.add(Part.cell("c", CELL)));
        IntStream.range(0, 3).forEach(port -> builder.add(Part.port("p")));
        int[] links = {12, 0, 2, 8, 3, 4, 6, 9, 10, 16, 11, 20};
        for (int at = 0; at < links.length; at += 2) {
            builder.link(Slot.terminal(links[at]), Slot.terminal(links[at + 1]));
        }
        return Floorplan.of(Chip.of("three", builder.build()));
    }

    /** The interferometer on cells 0 and 2. If it is crossed, its second mixer's outputs are exchanged. */
    private static Embedding interferometer(double upper, double lower, boolean crossed) {
        int first = crossed ? 11 : 10;
        int[] slots = {0, 1, 2, 3, 8, 9, first, first ^ 1, 12, crossed ? 20 : 16, crossed ? 16 : 20};
        return new Embedding(
                Graphs.interferometer(upper, lower), slots, new int[][] {{12}, {2}, {3, 6}, {first}, {first ^ 1}});
    }

    private static double power(Floorplan floorplan, Trim trim, int port) {
        Circuit circuit = CircuitBuilder.circuit(floorplan.chip(), trim.settings());
        return Decibels.toRatio(-Programs.lossDb(circuit, 0, port, Graphs.WAVELENGTH));
    }

    private static double error(Floorplan floorplan, Trim trim) {
        return new ResponseCheck(
                        Fabric.of(floorplan, false),
                        MergedGraph.of(trim.embedding().graph()),
                        trim)
                .error();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anInterferometerHasItsWrittenFringe(boolean crossed) {
        Floorplan floorplan = chip();
        Trim trim = new Trimmer(floorplan, interferometer(0, 1, crossed)).trim();
        double upper = Math.sqrt(0.7 * 0.4);
        double lower = Math.sqrt(0.3 * 0.6) * Decibels.amplitudeAfter(0.5);
        // The lower arm has 2 − 0.7 rad more, and the second mixer adds 1.1 rad to it.
        double expected = upper * upper + lower * lower + 2 * upper * lower * Math.cos(2 - 0.7 + 1.1);
        assertThat(power(floorplan, trim, crossed ? 2 : 1)).isCloseTo(expected * Decibels.toRatio(-1), within(1e-9));
        assertThat(error(floorplan, trim)).isLessThan(1e-9);
    }

    @Test
    void aCycleWithNoFreeHeaterCannotBeTrimmed() {
        Floorplan floorplan = chip();
        floorplan.settle(1, Role.FIXED, Phases.BAR);
        assertThat(new Trimmer(floorplan, interferometer(0, 1, false)).canTrim())
                .isFalse();
    }

    @Test
    void theCheckSeesAWrongPhaseAndAWrongLength() {
        Floorplan floorplan = chip();
        Trim detuned = new Trimmer(floorplan, interferometer(0, 1, false)).trim();
        detuned.settings().set(1, Phases.tunable(0, detuned.settings().phases(1).phase() + 1e-3));
        assertThat(error(floorplan, detuned)).isBetween(1e-4, 1e-2);
        assertThat(error(floorplan, new Trimmer(floorplan, interferometer(0, 3, false)).trim()))
                .isGreaterThan(0.1);
    }

    /** Both branches go on through cell 2 in bar, and the second passes one cell more. */
    @Test
    void aForkMakesUpForTheLossOfItsLongerBranch() {
        Floorplan floorplan = chip();
        MixerGraph graph = Graphs.graph(List.of(), 3, Graphs.branch(0, 1, 0, 0, 0.25), Graphs.branch(0, 2, 0, 0, 0.75));
        Trim trim = new Trimmer(floorplan, new Embedding(graph, new int[] {12, 16, 20}, new int[][] {
                    {12, 2, 10}, {12, 3, 6, 11}
                }))
                .trim();
        assertThat(trim.ratios().couplings()).containsOnlyKeys(0);
        assertThat(power(floorplan, trim, 2) / power(floorplan, trim, 1)).isCloseTo(3, within(1e-12));
        assertThat(error(floorplan, trim)).isLessThan(1e-9);
    }
}

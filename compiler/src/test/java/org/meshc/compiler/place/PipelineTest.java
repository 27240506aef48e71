package org.meshc.compiler.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.meshc.compiler.place.Programs.on;

import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.MatrixFeatures_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.task.Parallel;

/** Placed pipelines, judged by the solver and not by the placer's own score. */
class PipelineTest {
    private static final String SMALL =
            "laser(1557 nm) -> splitter(3) -> encoder(2, references = 1) -> random(3) -> detector(3)";

    private static void assertSound(CompiledCircuit compiled) {
        Circuit circuit = compiled.circuit();
        assertThat(compiled.analysis().reduction().isLinear()).isTrue();
        assertThat(compiled.analysis().reduction().leakingEncoders()).isEmpty();
        assertThat(compiled.analysis().reduction().idleEncoders()).isEmpty();
        int[] launched = circuit.layout().lasers().stream()
                .mapToInt(laser -> SignalFlow.launchedBy(circuit.wiring(), laser.port()))
                .toArray();
        assertThat(SignalFlow.possible(circuit).downstream(launched).stream()
                        .map(wave -> wave / 4)
                        .boxed())
                .noneMatch(circuit.layout().chip().dead()::contains);
        assertThat(circuit.layout().detectors())
                .noneMatch(detector -> circuit.layout().chip().unusablePorts().contains(detector.port()));
    }

    /** How many independent functions of the inputs the detectors read. */
    private static int rank(CompiledCircuit compiled) {
        double[][] inputs = IntStream.range(
                        0, compiled.circuit().layout().encoders().size())
                .mapToObj(feature ->
                        new Seed(feature).split(1).stream().doubles(40, -1, 1).toArray())
                .toArray(double[][]::new);
        return MatrixFeatures_DDRM.rank(
                new DMatrixRMaj(compiled.analysis().response().watts(inputs, null, 40)), 1e-11);
    }

    @ParameterizedTest
    @CsvSource({
        "'smartlight(dead = [21, 40, 55])', 4, 6",
        "'square(5, 5)', 2, 4",
        "'triangular(4, 3)', 2, 4",
        "clements(8), 2, 4",
        "reck(8), 2, 3"
    })
    void everyDetectorReadsSomethingOfItsOwn(String chip, int features, int outputs) {
        CompiledCircuit compiled = on(chip, """
                laser(1557 nm, power = 10 dBm) -> splitter(%d) -> encoder(%d, references = 1) -> random(%d) -> detector(%d)
                require feedforward
                """.formatted(features + 1, features, outputs, outputs));
        assertSound(compiled);
        assertThat(compiled.analysis().reduction().hasReference()).isTrue();
        assertThat(rank(compiled)).isEqualTo(outputs);
    }

    @Test
    void withNoReferenceEveryFeatureStillReachesEveryDetector() {
        CompiledCircuit compiled =
                on("smartlight", "laser(1557 nm) -> splitter(3) -> encoder(3) -> random(3) -> detector(3)");
        assertSound(compiled);
        assertThat(compiled.analysis().reduction().hasReference()).isFalse();
        double[] mixing = compiled.analysis().response().mixing();
        assertThat(IntStream.range(0, 9).mapToDouble(at -> Math.hypot(mixing[2 * at], mixing[2 * at + 1])))
                .allMatch(field -> field > 1e-4);
    }

    @Test
    void theCellsDependOnNeitherThreadsNorLight() {
        Circuit one = Parallel.limitedTo(1, () -> on("hexagonal(5, 3)", SMALL))
                .placement()
                .circuit();
        Circuit three = Parallel.limitedTo(3, () -> on("hexagonal(5, 3)", SMALL))
                .placement()
                .circuit();
        Circuit other = on("hexagonal(5, 3, cell_loss = 0.1 dB)", SMALL.replace("1557 nm", "1531 nm, power = 5 dBm"))
                .placement()
                .circuit();
        assertThat(three.layout()).isEqualTo(one.layout());
        assertThat(three.settings().theta1()).isEqualTo(one.settings().theta1());
        assertThat(other.layout().roles()).isEqualTo(one.layout().roles());
    }

    @Test
    void namedPortsPinnedCellsAndOtherRoutesAreHonoured() {
        CompiledCircuit compiled = on("smartlight", """
                set chip.cell[16] = bar
                set chip.cell[22, 21] = encoders(2)
                chip.port[14] -> chip.port[20]
                laser(1557 nm) -> chip.port[37]
                chip.port[37] -> splitter(3) -> encoder(2, references = 1) -> random(3) -> chip.port[10, 5, 8]
                chip.port[10, 5, 8] -> detector(3)
                require feedforward
                """);
        assertSound(compiled);
        Layout layout = compiled.circuit().layout();
        assertThat(layout.encoders()).containsExactly(22, 21);
        assertThat(layout.detectors().stream().map(Detector::port)).containsExactly(10, 5, 8);
        assertThat(compiled.circuit().settings().phases(16)).isEqualTo(Phases.BAR);
        assertThat(Programs.lossDb(compiled.circuit(), 14, 20, 1557e-9))
                .isCloseTo(compiled.placement().routes().get(0).lossDb(), within(1e-9));
        assertThat(rank(compiled)).isEqualTo(3);
    }

    @Test
    void withNoRandomRegionEachFeatureHasItsOwnDetectorAndAnEqualShare() {
        CompiledCircuit compiled = on(
                "smartlight",
                "laser(1557 nm) -> splitter(3) -> encoder(2, references = 1) -> chip.port[12, 3, 7]\nchip.port[12, 3, 7] -> detector(3)");
        assertSound(compiled);
        List<Budget.Entry> detectors = compiled.analysis().budget().detectors();
        double[][] watts = compiled.analysis().response().watts(new double[][] {{0.5}, {0}}, null, 1);
        assertThat(detectors)
                .allSatisfy(each ->
                        assertThat(each.powerDbm()).isCloseTo(detectors.get(0).powerDbm(), within(1e-9)));
        assertThat(watts[0][0] / watts[2][0]).isCloseTo(0.25, within(1e-12));
        assertThat(watts[1][0] / watts[2][0]).isCloseTo(0, within(1e-12));
    }

    @Test
    void aRandomRegionBetweenPortsJoinsThemAll() {
        Circuit circuit = on("smartlight", "chip.port[0, 39, 37] -> random(3) -> chip.port[5, 9, 12]")
                .circuit();
        for (int from : List.of(0, 39, 37)) {
            assertThat(List.of(5, 9, 12)).allMatch(to -> Programs.lossDb(circuit, from, to, 1550e-9) < 60);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"smartlight", "square(5, 5)", "triangular(4, 3)"})
    void aResonantRegionHasLoopsThatNoEncoderIsOn(String chip) {
        CompiledCircuit compiled = on(chip, SMALL.replace("random(3)", "random(3, resonant = true)"));
        assertSound(compiled);
        assertThat(compiled.analysis().loops()).isNotEmpty();
        assertThat(compiled.circuit().layout().roles()).contains(Role.RING);
    }

    @Test
    void whatIsSaidToFitDoesFit() {
        String help = Programs.errorOn(
                        "hexagonal(2, 2)",
                        "laser(1557 nm) -> splitter(7) -> encoder(6, references = 1) -> random(5) -> detector(5)")
                .help();
        String stages = help.substring(0, help.indexOf(" can be placed"));
        assertSound(on(
                "hexagonal(2, 2)",
                "laser(1557 nm) -> " + stages + " -> detector(" + stages.replaceAll(".*random\\(", "")));
    }
}

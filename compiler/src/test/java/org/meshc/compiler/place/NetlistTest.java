package org.meshc.compiler.place;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.value.Complex;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Decibels;

/** Written circuits on chips, against the same circuits purpose-built and against closed forms. */
class NetlistTest {
    private static final Guide CELL = new Guide(0.5, 811e-6, Index.of(2.35, 4.18));
    private static final String LOSS = "let L = 811 um\nlet loss = 0.5 dB / L\n";
    private static final double WAVELENGTH = 1550e-9;

    private static Responses.Comparison compare(String chip, String body, String purposeBuilt) {
        CompiledCircuit placed = Programs.on(chip, LOSS + body);
        Circuit written = Programs.on("custom()", LOSS + purposeBuilt).circuit();
        assertThat(IntStream.range(0, placed.circuit().wiring().cells()))
                .allMatch(cell -> placed.circuit().settings().phases(cell).isTunable());
        assertThat(placed.circuit().layout().cellsWith(Role.DEAD))
                .hasSize(placed.circuit().layout().chip().dead().size());
        return Responses.compare(
                Responses.of(placed),
                Responses.of(
                        written,
                        IntStream.range(0, written.wiring().ports()).boxed().toList()),
                CELL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smartlight | port a[2], b[2]; a -> unbalanced_mzi(2 * L, 0.3, loss = loss) -> b
            smartlight(dead = [0, 3, 66]) | port a[2], b[2]; a -> unbalanced_mzi(8 * L, 0.3, 0.2, loss) -> b
            smartlight | port a, b[2]; f = coupled_rings(3 * L / pi, [0.7, 0.3, 0.3, 0.7], loss); a -> f.input; [f.through, f.drop] -> b
            smartlight | port a[2], b[2]; a -> ring_assisted_mzi(6, loss = loss) -> b
            smartlight | port a[2], b[2]; a -> lattice_filter(2, [0.5, 0.2, 0.7], phases = [1, 2], steps = [1, -2], loss = loss) -> b
            square(4, 4) | port a, b; a -> side_coupled_rings(4, [0.2, 0.4, 0.6], [1550 nm, 1550.01 nm, 1550.03 nm], loss) -> b
            triangular(3, 3) | port a[2], b[2]; f = add_drop_filter(9, loss = loss); a -> [f.input, f.add]; [f.through, f.drop] -> b
            smartlight | port a, b; x = coupler(0.2); y = coupler(0.4); a -> x.in[0]; x.out[0] -> shifter(1) -> x.out[1]; x.in[1] -> waveguide(10 * L, loss) -> y.in[0]; y.out[0] -> y.out[1]; y.in[1] -> b
            smartlight | port a, b; x = coupler(0.5); y = coupler(0.3); a -> x.in[0]; x.out[0] -> shifter(2) -> y.in[1]; x.out[1] -> y.in[0]; y.out[1] -> waveguide(6 * L, loss) -> x.in[1]; y.out[0] -> b
            clements(4) | port a[2], b[2]; x = cell(1, 2); y = coupler(0.3); a -> x; x.out -> [shifter(1), shifter(0.2)] -> y -> b
            """)
    void aPlacedNetlistHasTheWrittenResponse(String chip, String statements) {
        String body = statements.replace("; ", "\n");
        assertThat(compare(chip, body, body).error()).isLessThan(1e-9);
    }

    @Test
    void aLengthNearOneThatExistsKeepsItsPhaseAtTheLaser() {
        String body = "port a[2], b[2]\na -> unbalanced_mzi(%s, %s, loss = loss) -> b";
        double surplus = 0.06 * CELL.phase(WAVELENGTH);
        assertThat(compare("smartlight", body.formatted("4.06 * L", 0), body.formatted("4 * L", surplus))
                        .error())
                .isLessThan(1e-9);
        assertThat(Programs.errorOn("smartlight", LOSS + body.formatted("4.1 * L", 0))
                        .help())
                .contains("4 cells", "6 cells");
    }

    @Test
    void aFilterResonatesWhereItIsToldThoughItsSizeIsRounded() {
        CompiledCircuit placed = Programs.on("smartlight(cell_loss = 0 dB)", """
                port input, drop
                f = add_drop_filter(14.6 GHz, at = 193.1 THz, input_coupling = 0.2)
                input -> f.input
                f.drop -> drop
                """);
        Map<String, Integer> ports = placed.placement().ports();
        for (int order = -1; order <= 1; order++) {
            double wavelength = Guide.SPEED_OF_LIGHT / (193.1e12 + order / (6 * CELL.delay()));
            assertThat(Programs.lossDb(
                            placed.circuit(),
                            ports.getOrDefault("input", -1),
                            ports.getOrDefault("drop", -1),
                            wavelength))
                    .isCloseTo(0, within(1e-9));
        }
    }

    @Test
    void theInterleaverIsFlatAroundItsCentre() {
        Circuit circuit = Programs.on("custom()", "port a[2], b[2]\na -> ring_assisted_mzi(50 GHz, at = 193 THz) -> b")
                .circuit();
        assertThat(Programs.lossDb(circuit, 0, 3, Guide.SPEED_OF_LIGHT / 193.005e12))
                .isLessThan(0.01);
        assertThat(Programs.lossDb(circuit, 0, 3, Guide.SPEED_OF_LIGHT / 193.022e12))
                .isGreaterThan(30);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smartlight | unitary | 0.6, 0.8i; 0.8i, 0.6
            smartlight | unitary | 0, 1, 0; 0, 0, 1i; -1, 0, 0
            square(6, 6) | unitary | 0.36, 0.48i, -0.8; -0.8, 0.6i, 0; 0.48, 0.64i, 0.6
            smartlight | linear | 1, 2i; 0, -3
            smartlight | linear | 1, 2i, 3; 2, 1, -1i
            hexagonal(8, 6) | linear | 1, 2i, 0.5; 1i, -3, 2
            custom() | linear | 1, 1; 1, 1; 0, 2i
            """)
    void aMatrixKeepsItsBuses(String chip, String stage, String rows) {
        CompiledCircuit placed = Programs.on(
                chip,
                "let m = %s\nport a[len(m[0])], b[len(m)]\na -> %s(m) -> b"
                        .formatted("[[" + rows.replace(";", "], [") + "]]", stage));
        List<List<Complex>> matrix = Stream.of(rows.split(";", -1))
                .map(row -> Stream.of(row.split(",", -1))
                        .map(String::strip)
                        .map(NetlistTest::complex)
                        .toList())
                .toList();
        Stage written = new Stage.Linear(matrix);
        int ports = written.inputs() + written.outputs();
        Complex_F64[][] made = placed.placement().ports().isEmpty()
                ? Responses.of(
                        placed.circuit(), IntStream.range(0, ports).boxed().toList())
                : Responses.of(placed);
        for (int line = 0; line < Responses.WAVELENGTHS.length; line++) {
            List<Complex_F64> factors = new ArrayList<>();
            for (int at = 0; at < written.inputs() * written.outputs(); at++) {
                Complex wanted = matrix.get(at / written.inputs()).get(at % written.inputs());
                Complex_F64 field =
                        made[(written.inputs() + at / written.inputs()) * ports + at % written.inputs()][line];
                if (Math.hypot(wanted.real(), wanted.imaginary()) == 0) {
                    assertThat(field.getMagnitude()).isLessThan(1e-10);
                } else {
                    factors.add(field.divide(new Complex_F64(wanted.real(), wanted.imaginary())));
                }
            }
            assertThat(factors.get(0).getMagnitude()).isGreaterThan(0.03);
            assertThat(factors)
                    .allSatisfy(
                            factor -> assertThat(factor.minus(factors.get(0)).getMagnitude())
                                    .isLessThan(1e-10));
        }
    }

    @ParameterizedTest
    @CsvSource({"smartlight, 1", "smartlight, 2", "smartlight, 4", "custom(), 3"})
    void aBeamformerHasItsSharesAndDelaysAtThePorts(String chip, int cells) {
        Circuit circuit = Programs.on(
                        chip,
                        "laser(1550 nm) -> splitter([4, 3, 2, 1]) -> delays([k * %s ps for k in 0..4]) -> detector(4)"
                                .formatted(1e12 * cells * CELL.delay()))
                .circuit();
        Complex_F64[][] fields = Responses.of(
                circuit,
                Stream.concat(
                                Stream.of(circuit.layout().lasers().get(0).port()),
                                circuit.layout().detectors().stream().map(Detector::port))
                        .toList());
        double detuning =
                Guide.angularFrequency(Responses.WAVELENGTHS[1]) - Guide.angularFrequency(Responses.WAVELENGTHS[0]);
        for (int feed = 1; feed < 4; feed++) {
            Complex_F64 ratio = fields[5 * (feed + 1)][0].divide(fields[5][0]);
            Complex_F64 turn = fields[5 * (feed + 1)][1].divide(fields[5][1]).divide(ratio);
            assertThat(ratio.getMagnitude2()).isCloseTo((4 - feed) / 4.0, within(1e-9));
            assertThat(Math.atan2(turn.imaginary, turn.real) / detuning)
                    .isCloseTo(feed * cells * CELL.delay(), within(1e-18));
        }
    }

    @Test
    void routesEndAtARingThatIsSetByHand() {
        CompiledCircuit placed = Programs.on("smartlight", """
                set chip.cell[31, 35, 36, 40, 41] = bar
                set chip.cell[30] = tunable(0.2)
                chip.port[37] -> chip.cell[30].in[1]
                chip.cell[30].out[1] -> route() -> chip.port[17]
                """);
        Circuit byHand = Programs.on(
                        "smartlight", "set chip.cell[31, 35, 36, 40, 41] = bar\nset chip.cell[30] = tunable(0.2)")
                .circuit();
        assertThat(Responses.compare(
                                Responses.of(placed.circuit(), List.of(37, 17)),
                                Responses.of(byHand, List.of(6, 35)),
                                CELL)
                        .error())
                .isLessThan(1e-9);
        assertThat(Programs.errorOn("smartlight", "chip.port[0] -> chip.cell[30].in[1]")
                        .message())
                .contains("not set");
    }

    @Test
    void theLightOfAnOpenTerminalLeavesWithoutMeetingAnything() {
        CompiledCircuit placed = Programs.on("smartlight(cell_loss = 0 dB, dead = [1, 9, 36])", """
                for k in 0..4 {
                  c[k] = coupler(0.2)
                  (chip.port[37] if k == 0 else c[k - 1].out[0]) -> c[k].in[0]
                }
                c[3].out[0] -> chip.port[17]
                chip.port[5] -> chip.port[19]
                """);
        assertThat(Programs.lossDb(placed.circuit(), 37, 17, WAVELENGTH))
                .isCloseTo(-4 * Decibels.ofRatio(0.8), within(1e-9));
        assertThat(Programs.lossDb(placed.circuit(), 5, 19, WAVELENGTH)).isCloseTo(0, within(1e-9));
        assertThat(IntStream.of(37, 5, 19))
                .allMatch(port -> Programs.lossDb(placed.circuit(), 37, port, WAVELENGTH) > 200);
        assertThat(placed.placement().namesOfCells().values())
                .containsExactlyInAnyOrder("c[0]", "c[1]", "c[2]", "c[3]");
    }

    @Test
    void aFitTurnsTheCellsOfFreePartsBetweenDeclaredPorts() {
        CompiledCircuit fitted =
                Programs.attempt("use std.chips\nfit c {}", "smartlight", """
                port input, through
                tap = coupler(free)
                input -> tap.in[0]
                tap.out[0] -> through
                tap.out[1] -> waveguide(6 * chip.cell_length) -> shifter(free) -> tap.in[1]
                let notch = band(1549.9999 nm, 1550.0001 nm)
                require rejection(band(1550.05 nm, 1550.06 nm), notch, from = input, to = through) >= 35 dB
                """).orElseThrow();
        List<Integer> ports = List.copyOf(fitted.placement().ports().values());
        assertThat(Programs.lossDb(fitted.circuit(), ports.get(0), ports.get(1), WAVELENGTH))
                .isGreaterThan(35);
        // Critical coupling takes in what a round trip of 3 dB loses.
        double coupling = fitted.circuit()
                .settings()
                .phases(fitted.placement().knobs().get(0).part())
                .coupling();
        assertThat(coupling).isCloseTo(0.5, within(0.02));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            smartlight | port a[2], b[2]; a -> mzi_filter(3) -> b | NO_SUCH_LENGTH
            smartlight | port a, b; a -> side_coupled_rings(8, [0.5]) -> b | NO_SUCH_LENGTH
            smartlight | port a, b; a -> side_coupled_rings(1e9, [0.5]) -> b | NO_SUCH_LENGTH
            clements(6) | port a[2], b[2]; a -> mzi_filter(2) -> b | NO_SUCH_LENGTH
            smartlight | port a, b; a -> side_coupled_rings(60, [0.5, 0.5, 0.5]) -> b | DOES_NOT_FIT
            smartlight | laser(1550 nm) -> splitter(28) -> detector(28) | DOES_NOT_FIT
            smartlight | chip.port[0] -> ring(cells = 1000) -> chip.port[14] | NO_RING
            hexagonal(3, 2, cell_length = 1e6 m) | chip.port[0] -> splitter(2) -> chip.port[5, 9] | DOES_NOT_FIT
            """)
    void countingRefusesWhatCannotFit(String chip, String statements, PlacementCode code) {
        assertThat(Programs.errorOn(chip, statements.replace("; ", "\n")).code())
                .isEqualTo(code);
    }

    private static Complex complex(String text) {
        double size = Double.parseDouble(text.replace("i", ""));
        return text.endsWith("i") ? new Complex(0, size) : new Complex(size, 0);
    }
}

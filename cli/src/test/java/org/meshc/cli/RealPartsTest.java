package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.Complex_F64;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.ejml.dense.row.RandomMatrices_ZDRM;
import org.ejml.dense.row.factory.DecompositionFactory_ZDRM;
import org.ejml.interfaces.decomposition.QRDecomposition;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;

/** Parts from files, mirrors and dispersion, against closed forms. */
class RealPartsTest {
    private static final double C = 299_792_458;

    @TempDir
    Path folder;

    /** {@code S[out, in]} at each wavelength of a sweep. */
    private record Swept(double[] wavelengths, NpyArray transfer) {
        Complex_F64 at(int index, int out, int in) {
            int ports = transfer.shape().get(1);
            int at = (index * ports + out) * ports + in;
            return new Complex_F64(transfer.real()[at], transfer.imaginary()[at]);
        }

        void assertPower(int out, int in, DoubleUnaryOperator expected, double tolerance) {
            for (int index = 0; index < wavelengths.length; index++) {
                assertThat(at(index, out, in).getMagnitude2())
                        .isCloseTo(expected.applyAsDouble(wavelengths[index]), within(tolerance));
            }
        }
    }

    private Swept sweep(String program, String sweep) {
        Path output = folder.resolve("out");
        Meshc.ok("simulate", Meshc.program(folder, program), "--sweep", sweep, "-o", output);
        return new Swept(
                NpyReader.read(output.resolve("wavelengths.npy")).real(),
                NpyReader.read(output.resolve("transfer.npy")));
    }

    private void export(String program, String sweep) {
        Path file = Meshc.program(folder, program);
        Meshc.ok("export", file, "--format", "touchstone", "--sweep", sweep, "-o", folder.resolve("export"));
    }

    private static String alone(String file, int ports) {
        return "circuit c {\n port p[%d]\n p -> sparams(%s).port\n}".formatted(ports, file);
    }

    private static String chain(String parts) {
        return "use std.cavities\ncircuit c {\n port a, b\n a -> " + parts + " -> b\n}";
    }

    private static double siliconPhase(double length, double wavelength) {
        return 2 * Math.PI * length * (2.35 - (4.18 - 2.35) * (wavelength / 1550e-9 - 1)) / wavelength;
    }

    private double[] column(String file, String name) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve("out").resolve(file));
        int index = List.of(lines.get(0).split(",", -1)).indexOf(name);
        return lines.stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.split(",", -1)[index]))
                .toArray();
    }

    @Test
    void aCavityFollowsAiry() {
        sweep(chain("fabry_perot(100 um, 0.8, loss = 0 dB/cm)"), "1545nm:1555nm:101")
                .assertPower(
                        1,
                        0,
                        wavelength ->
                                1 / (1 + 4 * 0.8 / 0.04 * Math.pow(Math.sin(siliconPhase(100e-6, wavelength)), 2)),
                        1e-10);
    }

    /** A stack of N equal periods passes {@code 1 / (1 + x sin²(NK) / sin² K)}, with x that of one period. */
    @Test
    void aGratingFollowsChebyshev() {
        double r = 0.01;
        sweep(chain("bragg_grating(330 nm, 120, 0.01)"), "1520nm:1580nm:121")
                .assertPower(
                        1,
                        0,
                        wavelength -> {
                            double half = siliconPhase(165e-9, wavelength);
                            double one = 4 * r * r * Math.pow(Math.sin(half) / (1 - r * r), 2);
                            double cosine = Math.abs(Math.cos(2 * half) - r * r) / (1 - r * r);
                            double bloch =
                                    cosine < 1 ? Math.acos(cosine) : Math.log(cosine + Math.sqrt(cosine * cosine - 1));
                            double growth = cosine < 1
                                    ? Math.sin(120 * bloch) / Math.sin(bloch)
                                    : Math.sinh(120 * bloch) / Math.sinh(bloch);
                            return 1 / (1 + one * growth * growth);
                        },
                        1e-8);
    }

    @Test
    void anIndexHoldsWhereItIsGivenAndItsDelayGrowsByItsDispersion() throws IOException {
        Swept swept = sweep(
                chain("waveguide(1 cm, neff = 2.7, ng = 4, index_at = 1310 nm, dispersion = 1000 ps/nm/km)"),
                "1309nm:1311nm:3");
        double phase = 2 * Math.PI * 2.7 * 0.01 / 1310e-9;
        assertThat(swept.at(1, 1, 0)
                        .minus(new Complex_F64(Math.cos(phase), Math.sin(phase)))
                        .getMagnitude())
                .isLessThan(1e-9);
        double[] delays = column("spectrum.csv", "a_to_b_group_delay_s");
        assertThat(delays[1]).isCloseTo(4 * 0.01 / C, within(1e-20));
        assertThat(delays[2] - delays[0]).isCloseTo(1000e-12 * 2 * 1e-5, within(1e-19));
    }

    @Test
    void aCouplersShareHasItsSlopeAlsoInsideAChipsCells() {
        DoubleUnaryOperator share =
                wavelength -> Math.pow(Math.sin(Math.PI / 4 + 0.004 * (wavelength * 1e9 - 1550)), 2);
        sweep("circuit c {\n port a[2], b[2]\n a -> coupler(0.5, slope = 0.4 %/nm) -> b\n}", "1500nm:1600nm:11")
                .assertPower(3, 0, share, 1e-12);
        sweep(
                        "use std.chips\ncircuit c on clements(2, cell_loss = 0 dB, coupler_slope = 0.4 %/nm) {}",
                        "1500nm:1600nm:11")
                .assertPower(2, 0, wavelength -> Math.pow(1 - 2 * share.applyAsDouble(wavelength), 2), 1e-12);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aCircuitComesBackFromTouchstoneUnchanged(int ports) throws IOException {
        Files.writeString(
                folder.resolve("one_way.s2p"), "# THz S RI\n190 0.1 0 0.9 0 0 0.2 0 0\n196 0.1 0 0.9 0 0 0.2 0 0\n");
        String program = """
                circuit c {
                  port p[%d]
                  tap = coupler(0.3)
                  p[0] -> sparams("one_way.s2p", in = 0, out = 1) -> waveguide(20 um) -> mirror(0.2) -> tap.in[0]
                  for k in 1..len(p) { tap.out[k - 1] -> p[k] }
                }""".formatted(ports);
        NpyArray original = sweep(program, "1540nm:1560nm:21").transfer();
        export(program, "1540nm:1560nm:21");
        NpyArray again = sweep(alone("\"export/transfer.s" + ports + "p\"", ports), "1540nm:1560nm:21")
                .transfer();
        assertThat(again.real()).containsExactly(original.real(), within(1e-12));
        assertThat(again.imaginary()).containsExactly(original.imaginary(), within(1e-12));
    }

    static Stream<Arguments> oneWayParts() {
        return Stream.of(
                Arguments.of("a.s2p", "# THz S MA\n190 0 0 1 0 0 0 0 0\n196 0 0 1 0 0 0 0 0", 2),
                Arguments.of(
                        "a.ts",
                        "[Version] 2.0\n# THz\n[Number of Ports] 2\n[Two-Port Data Order] 12_21\n[Network Data]\n190 0 0 0 0 1 0 0 0\n196 0 0 0 0 1 0 0 0",
                        2),
                Arguments.of(
                        "a.dat",
                        "[\"a\",\"\"]\n[\"b\",\"\"]\n('b',TE,1,'a',1,'transmission')\n(2,3)\n1.96e14 1 0\n1.9e14 1 0",
                        2),
                Arguments.of(
                        "a.s3p",
                        "# THz\n190 0 0 0 0 1 0\n1 0 0 0 0 0\n0 0 1 0 0 0\n196 0 0 0 0 1 0\n1 0 0 0 0 0\n0 0 1 0 0 0",
                        3));
    }

    @ParameterizedTest
    @MethodSource("oneWayParts")
    void isolatorsAndCirculatorsPointTheRightWay(String name, String text, int ports) throws IOException {
        Files.writeString(folder.resolve(name), text);
        Swept swept = sweep(alone('"' + name + '"', ports), "1540nm:1560nm:3");
        swept.assertPower(1, 0, wavelength -> 1, 1e-12);
        swept.assertPower(0, 1, wavelength -> 0, 1e-12);
        swept.assertPower(0, ports - 1, wavelength -> ports - 2, 1e-12);
    }

    private static String delayBlock(String mode, int id, double magnitude, double seconds, String stated) {
        return "(\"b\",\"%s\",%d,\"a\",%d,\"transmission\"%s)\n(9,3)\n".formatted(mode, id, id, stated)
                + IntStream.range(0, 9)
                        .mapToObj(row -> (190e12 + row * 1e12) + " " + magnitude + " "
                                + Math.IEEEremainder(2 * Math.PI * seconds * row * 1e12, 2 * Math.PI) + "\n")
                        .collect(Collectors.joining());
    }

    @Test
    void aDelayIsNoLossBetweenTheSamplesAndAModeHasItsOwn() throws IOException {
        Files.writeString(
                folder.resolve("line.dat"),
                delayBlock("TE", 1, 0.9, 0.2e-12, "") + delayBlock("TM", 2, 0.5, 0.1e-12, ",5e-12"));
        for (String mode : List.of("", ", mode = \"TM\"", ", mode = 2")) {
            sweep(chain("sparams(\"line.dat\", in = 0, out = 1" + mode + ")"), "190.3THz:197.7THz:10")
                    .assertPower(1, 0, wavelength -> mode.isEmpty() ? 0.81 : 0.25, 1e-12);
            for (double delay : column("spectrum.csv", "a_to_b_group_delay_s")) {
                assertThat(delay).isCloseTo(mode.isEmpty() ? 0.2e-12 : 5.1e-12, within(1e-20));
            }
        }
    }

    @Test
    void aRingThroughASampledDelayResonatesAsOneThroughAWaveguide() throws IOException {
        export(chain("waveguide(60 um, loss = 0.3 dB)"), "190THz:197THz:71");
        List<JsonNode> lines = Stream.of(
                        "waveguide(60 um, loss = 0.3 dB)", "sparams(\"export/transfer.s2p\", in = 0, out = 1)")
                .map(part -> Meshc.program(
                        folder,
                        "circuit c {\n t = coupler(0.1)\n laser(1550 nm) -> t.in[0]\n t.out[0] -> detector()\n t.out[1] -> "
                                + part + " -> t.in[1]\n}"))
                .map(program -> Meshc.ok("check", program, "--json").json().at("/resonances/0/lines/1"))
                .toList();
        for (String figure : List.of("wavelength_m", "q", "round_trip_loss_db", "depth_db")) {
            assertThat(lines.get(1).get(figure).asDouble())
                    .isCloseTo(lines.get(0).get(figure).asDouble(), withinPercentage(1e-5));
        }
    }

    /** The phase turns by 5.8 rad between the samples, which looks like a short delay of the other sign. */
    @Test
    void anExportedFileKeepsItsSignHoweverCoarseItsSweep() {
        String line = chain("waveguide(66 um)");
        NpyArray original = sweep(line, "190THz:196THz:7").transfer();
        export(line, "190THz:196THz:7");
        assertThat(sweep(alone("\"export/transfer.s2p\"", 2), "190THz:196THz:7")
                        .transfer()
                        .imaginary())
                .containsExactly(original.imaginary(), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"| 1", ", convention = optics | 1", ", convention = radio | -1"})
    void theConventionDecidesTheSignOfADelay(@Nullable String argument, int sign) throws IOException {
        Files.writeString(folder.resolve("line.s2p"), "# THz\n193 0 0 1 0 1 0 0 0\n194 0 0 1 36 1 36 0 0");
        sweep(chain("sparams(\"line.s2p\", in = 0, out = 1" + Objects.toString(argument, "") + ")"), "193THz:194THz:3");
        assertThat(column("spectrum.csv", "a_to_b_group_delay_s")[1]).isCloseTo(sign * 0.1e-12, within(1e-20));
    }

    @Test
    void aSweepPastTheFileIsRefused() throws IOException {
        Files.writeString(folder.resolve("line.dat"), delayBlock("TE", 1, 0.9, 0, ""));
        Meshc refused = Meshc.run(
                "simulate",
                Meshc.program(folder, alone("\"line.dat\"", 2)),
                "--sweep",
                "1500nm:1560nm:3",
                "-o",
                folder.resolve("out"));
        assertThat(refused.err()).contains("outside-data", "1514.103 nm to 1577.855 nm", "1500.000 nm");
        assertThat(refused.status()).isOne();
    }

    @ParameterizedTest
    @ValueSource(strings = {"part.s2p", "part.ts", "part.dat"})
    void aFileThatIsCutWithinItsDataGetsALocatedError(String name) throws IOException {
        String text = Files.readString(Meshc.RESOURCES.resolve("mutation").resolve(name));
        Path program = Meshc.program(folder, alone('"' + name + '"', 2));
        for (int cut = text.indexOf(' ', text.length() / 2);
                cut > 0 && cut < text.length() - 12;
                cut = text.indexOf(' ', cut + 1)) {
            Files.writeString(folder.resolve(name), text.substring(0, cut));
            assertThat(Meshc.run("check", program).err()).containsPattern(name + ":\\d+: error\\[bad-part]");
        }
    }

    @Test
    void aSavedModelHoldsItsPartsData() throws IOException {
        Files.copy(Meshc.RESOURCES.resolve("mutation/part.s2p"), folder.resolve("part.s2p"));
        Path iris = Files.copy(Meshc.ROOT.resolve("examples/data/iris.csv"), folder.resolve("iris.csv"));
        Path program = Meshc.program(folder, """
                circuit c on custom(index_at = 1540 nm, dispersion = 300 ps/nm/km) {
                  tap = coupler(0.2, slope = 1 %/nm)
                  laser(1550 nm, power = 15 dBm) -> sparams("part.s2p", in = 0, out = 1) -> waveguide(70 um) -> mirror(0.3) -> tap.in[0]
                  tap.out[0] -> splitter(5) -> encoder(4, references = 1) -> random(8) -> detector(8, noise = false)
                }
                train c { data = table("iris.csv") }""");
        Meshc.ok("train", program, "-o", folder.resolve("out"));
        Files.delete(folder.resolve("part.s2p"));
        List<String> predicted = Meshc.ok("predict", folder.resolve("out/model.npz"), iris)
                .out()
                .lines()
                .skip(1)
                .toList();
        List<String> trained = Files.readAllLines(folder.resolve("out/predictions.csv"));
        int column = List.of(trained.get(0).split(",", -1)).indexOf("predicted");
        assertThat(predicted)
                .containsExactlyInAnyOrderElementsOf(trained.stream()
                        .skip(1)
                        .map(row -> row.split(",", -1))
                        .map(cells -> cells[0] + "," + cells[column])
                        .toList());
    }

    @Test
    void aUsersChipMayHoldAPartFromAFileAndAMirror() throws IOException {
        Files.writeString(folder.resolve("line.dat"), delayBlock("TE", 1, 0.9, 0, ""));
        sweep("""
                chip mine(cell_loss = 0 dB) {
                  port port[2]
                  c = cell()
                  port[0] -> sparams("line.dat", in = 0, out = 1) -> c.in[0]
                  c.out[0] -> mirror(0.5) -> port[1]
                }
                circuit c on mine { set chip.cell[0] = tunable(0.2) }""", "1540nm:1560nm:3").assertPower(1, 0, wavelength -> 0.81 * 0.8 * 0.5, 1e-12);
    }

    /** Near its nulls an element has a long delay, and far from the real axis the determinant is then lost in rounding. */
    @Test
    void theSearchForResonancesAmongManyReflectingPartsEndsAndClaimsNoGain() throws IOException {
        Random random = new Random(1);
        List<String> parts = new ArrayList<>();
        for (int part = 0; part < 16; part++) {
            QRDecomposition<ZMatrixRMaj> qr = DecompositionFactory_ZDRM.qr(4, 4);
            qr.decompose(RandomMatrices_ZDRM.rectangle(4, 4, random));
            ZMatrixRMaj basis = qr.getQ(null, false);
            double[] picoseconds = random.doubles(4, 0, 2).toArray();
            StringBuilder text = new StringBuilder("# THz S RI R 50");
            for (int sample = 0; sample <= 200; sample++) {
                ZMatrixRMaj delays = new ZMatrixRMaj(4, 4);
                for (int mode = 0; mode < 4; mode++) {
                    double phase = 2 * Math.PI * picoseconds[mode] * 3 * sample / 200;
                    delays.set(mode, mode, 0.9 * Math.cos(phase), 0.9 * Math.sin(phase));
                }
                ZMatrixRMaj half = new ZMatrixRMaj(4, 4);
                CommonOps_ZDRM.mult(basis, delays, half);
                CommonOps_ZDRM.mult(half, CommonOps_ZDRM.transpose(basis, null), delays);
                text.append("\n" + (192 + 3 * sample / 200.0));
                Arrays.stream(delays.data).forEach(number -> text.append(" " + number));
            }
            Files.writeString(folder.resolve(part + ".s4p"), text);
            parts.add("sparams(\"" + part + ".s4p\", in = [0, 1], out = [2, 3], convention = optics)");
        }
        Path program = Meshc.program(
                folder, "circuit c {\n port a[2], b[2]\n a -> " + String.join(" -> ", parts) + " -> b\n}");
        JsonNode resonance = Meshc.ok(
                        "simulate", program, "--sweep", "192THz:195THz:11", "-o", folder.resolve("out"), "--json")
                .json()
                .at("/resonances/0");
        assertThat(resonance.get("complete").asBoolean()).isFalse();
        assertThat(resonance.get("round_trip_loss_db").asDouble()).isNotNegative();
    }

    @ParameterizedTest
    @CsvSource({"1.02, 0.128", "100, 40.0", "1e4, 80.0", "1e8, 160"})
    void netGainIsFoundHoweverLargeItIs(String field, String decibels) throws IOException {
        Files.writeString(
                folder.resolve("amplifier.s2p"),
                "# THz S MA R 50\n190 0 0 G 0 0 0 0 0\n196 0 0 G 0 0 0 0 0\n".replace("G", field));
        Path program = Meshc.program(folder, """
                circuit c {
                  port a, b
                  tap = coupler(0.01)
                  a -> tap.in[0]
                  tap.out[0] -> b
                  tap.out[1] -> sparams("amplifier.s2p", in = 0, out = 1) -> waveguide(100 um) -> tap.in[1]
                }""");
        assertThat(Meshc.run("check", program).err()).contains("light gains " + decibels + " dB per round trip");
    }

    /** The amplifier has 30 dB. All-pass rings pass all the light, so only the tap's 0.46 dB is lost. */
    @ParameterizedTest
    @ValueSource(ints = {2, 150})
    void netGainIsFoundHoweverManyRingsTheLoopPasses(int rings) throws IOException {
        Files.writeString(
                folder.resolve("amplifier.s2p"), "# THz S MA R 50\n190 0 0 31.6 0 0 0 0 0\n196 0 0 31.6 0 0 0 0 0\n");
        Path program = Meshc.program(folder, """
                param n = %d
                circuit c {
                  port a, b
                  tap = coupler(0.1)
                  for k in 0..n {
                    ring[k] = coupler(0.5)
                    ring[k].out[1] -> waveguide(100 um + k * 1.3 um) -> ring[k].in[1]
                  }
                  for k in 1..n {
                    ring[k - 1].out[0] -> waveguide(50 um) -> ring[k].in[0]
                  }
                  a -> tap.in[0]
                  tap.out[0] -> b
                  tap.out[1] -> sparams("amplifier.s2p", in = 0, out = 1) -> ring[0].in[0]
                  ring[n - 1].out[0] -> tap.in[1]
                }""".formatted(rings));
        assertThat(Meshc.run("check", program).err()).contains("error[net-gain]", "round trip through tap, sparams");
    }
}

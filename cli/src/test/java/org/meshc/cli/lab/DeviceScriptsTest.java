package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.cli.Meshc;
import org.meshc.cli.Python;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.lab.drive.Driver;
import org.meshc.runtime.lab.frames.Manifest;
import org.meshc.runtime.lab.frames.PowerTable;

/** The Python that an export writes, run against the stand-ins in {@code lab/mocks}. */
class DeviceScriptsTest {
    private static final Path TABLE = Lab.EXAMPLES.resolve("data/heaters.csv");

    @TempDir
    Path folder;

    /** Runs a script with a mock that fails in this way. Gives what the device heard, and lastly how the script ended. */
    private List<String> run(String fault, String script, Object... arguments)
            throws IOException, InterruptedException {
        return Python.with(
                        "runpy",
                        Stream.concat(
                                        Stream.of(
                                                Meshc.RESOURCES.resolve("lab/mocks/harness.py"),
                                                fault,
                                                folder.resolve(script)),
                                        Stream.of(arguments))
                                .toArray())
                .lines()
                .toList();
    }

    private Meshc exportVoltages(String limit) throws IOException {
        String table = Files.readString(TABLE).replace(",8,20,12,", ",8," + limit + ",12,");
        return Lab.export(
                Lab.EXAMPLES.resolve("lab.mesh"), Files.writeString(folder.resolve("table.csv"), table), folder);
    }

    private List<String> lines(String... names) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            lines.addAll(Files.readAllLines(folder.resolve(name)));
        }
        return lines;
    }

    @Test
    void aLimitThatNoModuleReachesIsRefusedAndABlankOneIsTheSmallestModules() throws IOException {
        Lab.assertRefused(exportVoltages("500"), "cell0.theta1", "100 mA");
        assertThat(folder.toFile().list()).containsExactly("table.csv");
        exportVoltages("100").assertOk();
        assertThat(lines("limits.txt")).contains("IMAX0=100.000000");
        exportVoltages("").assertOk();
        assertThat(lines("limits.txt"))
                .filteredOn(line -> line.startsWith("IMAX"))
                .hasSameSizeAs(lines("commands.txt"))
                .allMatch(line -> line.endsWith("=24.000000"));
        assertThat(lines("off.txt"))
                .isEqualTo(lines("commands.txt").stream()
                        .map(line -> line.replaceFirst("=.*", "=0.000000"))
                        .toList());
    }

    @Test
    void theSenderSetsTheLimitsFirstAndTheHeatersOffLast() throws IOException, InterruptedException {
        exportVoltages("20").assertOk();
        List<String> expected = lines("limits.txt", "commands.txt", "off.txt");
        expected.addAll(0, List.of("id?", "nup=0"));
        expected.addAll(List.of("closed with 0 on", "The heaters are off.", "exit 0"));
        assertThat(run("none", "send_qontrol.py", "mock")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "error,with E02:05",
        "late-error,reported E02:05",
        "silence,with nothing",
        "SIGINT,exit 130",
        "SIGTERM,exit 143"
    })
    void itStopsAtAFaultAndStillTurnsThemOff(String fault, String ending) throws IOException, InterruptedException {
        exportVoltages("20").assertOk();
        List<String> expected = lines("limits.txt");
        expected.addAll(0, List.of("id?", "nup=0"));
        expected.addAll(lines("commands.txt").subList(0, 6));
        expected.addAll(lines("off.txt"));
        expected.add("closed with 0 on");
        List<String> heard = run(fault, "send_qontrol.py", "mock");
        assertThat(heard.subList(0, heard.size() - 1)).isEqualTo(expected);
        assertThat(heard).last().asString().contains(ending);
    }

    @Test
    void theGreetingIsRepeatedAndNothingIsSentWithoutAnAnswer() throws IOException, InterruptedException {
        exportVoltages("20").assertOk();
        assertThat(run("hiccup", "send_qontrol.py", "mock"))
                .startsWith("id?", "id?", "id?", "nup=0")
                .endsWith("exit 0");
        List<String> heard = run("absent", "send_qontrol.py", "mock");
        assertThat(heard).hasSize(5).startsWith("id?", "id?", "id?", "closed with 0 on");
        assertThat(heard).last().asString().contains("no Qontrol driver answered");
    }

    @Test
    void aChannelThatStaysOnIsNamedAndDoesNotStopTheOthers() throws IOException, InterruptedException {
        exportVoltages("20").assertOk();
        List<String> heard = run("stuck", "send_qontrol.py", "mock");
        assertThat(heard).contains("closed with 1 on").last().asString().contains("may still be ON", "V5=0.000000");
    }

    private Path device(String chip) {
        return Meshc.program(folder, """
use std.chips
param share = 0
param label = "a"
circuit c on %s for share in [0.2, 0.7], label in ["it's, %%s"] {
  laser(1550 nm, power = 10 dBm) -> chip.port[0]
  set chip.cell[0] = tunable(share, 0)
  chip.port[2] -> detector()
}
""".formatted(chip));
    }

    @Test
    void theSenderStepsThroughTheStatesOrHoldsOne() throws IOException, InterruptedException {
        Lab.export(device("smartlight"), table(72), folder).assertOk();

        List<String> first = lines("frames/000000.txt");
        List<String> second = lines("frames/000001.txt");
        assertThat(first).isNotEqualTo(second).hasSize(144);
        assertThat(run("none", "send_qontrol.py", "mock"))
                .containsSequence(lines("limits.txt", "frames/000000.txt", "frames/000001.txt", "off.txt"));
        assertThat(run("none", "send_qontrol.py", "mock", "share=0.7,label=it's, %s"))
                .containsSequence(lines("limits.txt", "frames/000001.txt", "off.txt"));
        assertThat(run("none", "send_qontrol.py", "mock", "share=1"))
                .singleElement()
                .asString()
                .contains("there is no state");
        assertThat(Table.read(folder.resolve("states.csv")).column("channel0_v").number(1))
                .isCloseTo(Double.parseDouble(second.get(0).replace("V0=", "")), within(1e-6));
    }

    private Path table(int cells) throws IOException {
        String rows = IntStream.range(0, 2 * cells)
                .mapToObj(heater ->
                        "cell%d.theta%d,%d,0.5,10,1000,8,20,12,16,2\n".formatted(heater / 2, heater % 2 + 1, heater))
                .collect(Collectors.joining());
        return Files.writeString(
                folder.resolve("table.csv"),
                "heater,channel,offset_rad,pi_power_mw,resistance_ohm,limit_v,limit_ma,dac_full_scale_v,dac_bits,format\n"
                        + rows);
    }

    @Test
    void theSmartlightScriptStepsThroughTheStatesOrHoldsOne() throws IOException, InterruptedException {
        Meshc.ok("export", device("smartlight"), "--format", "smartlight", "-o", folder);

        assertThat(run("none", "run_smartlight.py"))
                .filteredOn(line -> line.startsWith("set"))
                .hasSize(2);
        assertThat(run("none", "run_smartlight.py", "share=0.2,label=it's, %s"))
                .containsOnlyOnce("read [2]")
                .endsWith("reset_mesh", "disconnect", "exit 0");
        assertThat(run("none", "run_smartlight.py", "share=1"))
                .singleElement()
                .asString()
                .contains("there is no state");
        assertThat(Table.read(folder.resolve("states.csv"))
                        .column("cell0_coupling")
                        .number(1))
                .isCloseTo(0.7, within(1e-12));
    }

    private Meshc exportSmartlight(String chip, int port) {
        return Meshc.run(
                "export", Meshc.program(folder, """
                use std.chips
                chip lookalike() {
                  port port[40]
                  reverse(honeycomb(7, 3).edge) -> port
                }
                circuit c on %s {
                  laser(1550 nm, power = 10 dBm) -> chip.port[0]
                  set chip.cell[0] = encoders(1)
                  chip.port[%d] -> detector()
                }
                """.formatted(chip, port)), "--format", "smartlight", "-o", folder);
    }

    @Test
    void aChipOrAPortThatTheSmartlightLacksIsRefused() {
        Lab.assertRefused(exportSmartlight("lookalike", 2), "wired differently");
        Lab.assertRefused(exportSmartlight("smartlight(unusable = [])", 25), "port 25");
    }

    @Test
    void theSmartlightScriptSavesReadingsThatMatchTheManifest() throws IOException, InterruptedException {
        exportSmartlight("smartlight", 2).assertOk();
        Circuit circuit = Lab.circuit(folder.resolve("main.mesh"));
        int litCells = 72 - Driver.idle(circuit).cardinality();

        assertThat(litCells).isBetween(2, 71);
        assertThat(run("none", "run_smartlight.py"))
                .filteredOn(line -> !line.startsWith("wrote"))
                .containsExactly(
                        "connect",
                        "calibration",
                        "reset_mesh",
                        "set " + litCells,
                        "input 0",
                        "monitor",
                        "set 1",
                        "read [2]",
                        "reset_mesh",
                        "disconnect",
                        "exit 0");
        List<String> hashes = Manifest.read(folder.resolve(Manifest.FILE)).hashes();
        assertThat(
                        PowerTable.read(
                                folder.resolve("readings.csv"), hashes, List.of("port2"), (channel, frame) -> true)[0][
                                0])
                .isCloseTo(1e-5, within(1e-15));
        assertThat(run("none", "run_smartlight.py")).singleElement().asString().contains("readings.csv exists");
    }

    @ParameterizedTest
    @CsvSource({"error,RuntimeError", "SIGINT,KeyboardInterrupt", "SIGTERM,exit 143"})
    void itResetsTheMeshHoweverItEnds(String fault, String ending) throws IOException, InterruptedException {
        exportSmartlight("smartlight", 2).assertOk();
        assertThat(run(fault, "run_smartlight.py")).endsWith("read [2]", "reset_mesh", "disconnect", ending);
    }

    @Test
    void theSaxModelsGiveTheTransferOfACircuitWithEveryPartAndALoop() throws IOException, InterruptedException {
        Files.copy(Meshc.RESOURCES.resolve("mutation/part.s2p"), folder.resolve("part.s2p"));
        Path program = Meshc.program(folder, """
                circuit c on custom(index_at = 1530 nm, dispersion = 900 ps/nm/km, coupler_slope = 0.3 %/nm) {
                  port a, b, p, q, x, y
                  mixer = cell(theta1 = 1, theta2 = 0.25)
                  tap = coupler(0.3, slope = -0.5 %/nm)
                  a -> mixer.in[1]
                  mixer.out[0] -> shifter(0.5) -> tap.in[0]
                  tap.out[0] -> waveguide(120 um) -> mixer.in[0]
                  mixer.out[1] -> b
                  p -> mirror(0.2) -> sparams("part.s2p", in = 0, out = 1) -> tap.in[1]
                  tap.out[1] -> index_step(0.3) -> q
                  x -> y
                }
                """);
        Meshc.ok("simulate", program, "--sweep", "1540nm:1560nm:5", "-o", folder);
        Meshc.ok("export", program, "--format", "sax", "-o", folder);
        String script = """
                import pathlib, sys, numpy
                sys.path[:0] = sys.argv[1:]
                import models
                folder = pathlib.Path(sys.argv[1])
                worst = 0
                for metres, matrix in zip(numpy.load(folder / "wavelengths.npy"), numpy.load(folder / "transfer.npy")):
                    s = models.circuit()(wl=1e6 * metres)
                    for (to, start), value in numpy.ndenumerate(matrix):
                        worst = max(worst, abs(s[f"port{start}", f"port{to}"] - value))
                print(worst)
                """;
        assertThat(Double.parseDouble(Python.with("numpy", "-c", script, folder, Meshc.RESOURCES.resolve("lab/mocks"))))
                .isLessThan(1e-9);
    }
}

package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.cli.Meshc;

/** A table of powers, as labs save it and as they spoil it. */
class ReadingsTest {
    private static final Path PROGRAM = Lab.EXAMPLES.resolve("lab.mesh");

    private static final double LAUNCHED_WATTS = 1e-3 * Math.pow(10, 0.98);

    @TempDir
    static Path folder;

    /** The header, and then 12 frames. */
    private static final List<String> LINES = new ArrayList<>();

    @BeforeAll
    static void measure() throws IOException {
        List<String> iris = Files.readAllLines(Lab.EXAMPLES.resolve("data/iris.csv"));
        Path rows = Files.write(
                folder.resolve("rows.csv"),
                IntStream.rangeClosed(0, 12).mapToObj(row -> iris.get(12 * row)).toList());
        SimulatedChip device = device(1557e-9);
        Meshc.ok(
                "train",
                PROGRAM,
                "-o",
                folder,
                "--set",
                "calibration=" + Files.writeString(folder.resolve("table.csv"), device.trueTable()));
        Meshc.ok("export", folder, "--format", "qontrol", "--input", rows, "-o", folder);
        int laser = Lab.circuit(PROGRAM).layout().lasers().get(0).port();
        LINES.addAll(Files.readAllLines(device.record(folder, frame -> laser)));
    }

    private static SimulatedChip device(double wavelength) {
        return new SimulatedChip(Lab.circuit(PROGRAM).wiring(), wavelength, LAUNCHED_WATTS, 2);
    }

    private static Meshc predict(UnaryOperator<Stream<String>> change) throws IOException {
        Path readings = Files.write(
                folder.resolve("changed.csv"),
                Stream.concat(
                                Stream.of(LINES.get(0)),
                                change.apply(LINES.stream().skip(1)))
                        .toList());
        return Meshc.run("predict", folder, folder.resolve("rows.csv"), "--readings", readings);
    }

    @Test
    void rowsMayComeInAnyOrder() throws IOException {
        String simulated = Meshc.ok("predict", folder, folder.resolve("rows.csv"), "--no-noise")
                .out();
        assertThat(predict(rows -> rows.sorted(Comparator.reverseOrder())).out())
                .isEqualTo(simulated)
                .contains("setosa", "virginica");
    }

    @Test
    void aDeviceThatGainsCannotExplainIsRefused() throws IOException {
        assertThat(predict(same -> same).err()).isEmpty();
        Meshc swapped = predict(rows -> rows.map(row -> row.replaceFirst("(h\\w+)(,[^,]*,[^,]*,[^,]*)(.*)", "$1$3$2")));
        Lab.assertRefused(swapped, "gain divided out", "train on the device");
        assertThat(swapped.out()).isEmpty();
    }

    @Test
    void powersMayBeInDbm() throws IOException {
        Stream<String> rows = LINES.stream()
                .skip(1)
                .map(line -> Pattern.compile("-?\\d\\.\\d+(E-\\d+)?")
                        .matcher(line)
                        .replaceAll(watts ->
                                String.valueOf(30 + 10 * Math.log10(Math.abs(Double.parseDouble(watts.group()))))));
        Path file = Files.write(
                folder.resolve("dbm.csv"),
                Stream.concat(Stream.of(LINES.get(0).replace("_w", "_dBm")), rows)
                        .toList());
        assertThat(Meshc.ok("predict", folder, folder.resolve("rows.csv"), "--readings", file)
                        .out())
                .isEqualTo(predict(same -> same).out());
    }

    @Test
    void eachWavelengthHasColumnsOfItsOwn(@TempDir Path other) throws IOException {
        Path rows = folder.resolve("rows.csv");
        Files.copy(Lab.EXAMPLES.resolve("data/iris.csv"), other.resolve("iris.csv"));
        Path program = Meshc.program(
                other,
                Files.readString(PROGRAM)
                        .replace("1557 nm", "[1557 nm, 1550 nm]")
                        .replace("data/iris", "iris"));
        Meshc.ok("train", program, "-o", other, "--set", "calibration=" + folder.resolve("table.csv"));
        Meshc.ok("export", other, "--format", "qontrol", "--input", rows, "-o", other);
        List<String> hashes = Lab.column(other.resolve("manifest.csv"), "hash");
        List<SimulatedChip> lines = List.of(device(1557e-9), device(1550e-9));
        StringBuilder table = new StringBuilder("frame,hash");
        IntStream.rangeClosed(1, 6)
                .forEach(port -> table.append(",port" + port + "_line0_mw,port" + port + "_line1_mw"));
        for (int frame = 0; frame < hashes.size(); frame++) {
            table.append("\n" + frame + "," + hashes.get(frame));
            for (int column = 0; column < 12; column++) {
                lines.get(column % 2).send(other.resolve(String.format(Locale.ROOT, "frames/%06d.txt", frame)));
                double[] field = lines.get(column % 2).fields(0)[1 + column / 2];
                table.append("," + 1e3 * LAUNCHED_WATTS * (field[0] * field[0] + field[1] * field[1]));
            }
        }
        assertThat(Meshc.ok(
                                "predict",
                                other,
                                rows,
                                "--readings",
                                Files.writeString(other.resolve("readings.csv"), table))
                        .out())
                .isEqualTo(Meshc.ok("predict", other, rows, "--no-noise").out());
    }

    @Test
    void readingsThatDoNotMatchTheManifestAreRefused() throws IOException {
        Lab.assertRefused(predict(rows -> rows.limit(11)), "no reading for frame 11");
        Lab.assertRefused(
                predict(rows -> Stream.concat(rows, Stream.of(LINES.get(1)))), "frame 0 is already on line 2");
        Lab.assertRefused(
                predict(rows -> rows.map(row -> row.replaceFirst("^3,h", "3,h0"))),
                "changed.csv:5:2",
                "taken with different phases");
        Lab.assertRefused(
                predict(rows -> rows.map(row -> row.startsWith("3,") ? row.replaceFirst("[^,]*$", "") : row)),
                "a reading is missing");
        Lab.assertRefused(predict(rows -> rows.map(row -> row.replaceFirst("[^,]*$", "-21.5"))), "more than a watt");
    }

    @Test
    void soAreRowsAndModelsThatWereNeverShown() {
        Path readings = folder.resolve("readings.csv");
        Lab.assertRefused(
                Meshc.run("predict", folder, Lab.EXAMPLES.resolve("data/iris.csv"), "--readings", readings),
                "no frame here has the phase map of row 0, 1");
        Meshc.ok("train", PROGRAM, "--seed", 1, "-o", folder.resolve("other"));
        Lab.assertRefused(
                Meshc.run("predict", folder.resolve("other"), folder.resolve("rows.csv"), "--readings", readings),
                "has changed since the export");
    }
}

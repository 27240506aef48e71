package org.meshc.cli.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.cli.Meshc;

/** From a table to voltages, on a cell and a shifter whose drive can be worked out by hand. */
class CalibrationTableTest {
    private static final Path FORMAT_1 = Meshc.RESOURCES.resolve("lab/calibration-format-1.csv");

    @TempDir
    Path folder;

    private Meshc export(String table) throws IOException {
        Files.writeString(folder.resolve("table.csv"), table);
        return Meshc.run("export", program(), "--format", "qontrol", "-o", folder.resolve("out"), "--json");
    }

    private Path program() {
        return Meshc.program(folder, """
                circuit c on custom(calibration = "table.csv") {
                  port a[2], b[2]
                  mixer = cell(theta1 = 3, theta2 = 2.6)
                  a -> mixer
                  mixer.out[0] -> shifter(1) -> b[0]
                  mixer.out[1] -> b[1]
                }
                """);
    }

    private void assertWorkedVolts(Meshc outcome) throws IOException {
        // The first arm adds 2. That puts 0.2 on the second, which wants 0.1 and so needs a turn, and 0.5 on the
        // shifter.
        double[] watts = {
            2 / Math.PI * 0.020, (2 * Math.PI - 0.1) / Math.PI * 0.025, (2 * Math.PI - 5.5) / Math.PI * 0.010
        };
        double[] ohms = {500, 400, 1000};
        outcome.assertOk();
        List<String> commands = Files.readAllLines(folder.resolve("out/commands.txt"));
        assertThat(commands).map(command -> command.substring(0, 3)).containsExactly("V4=", "V0=", "V7=");
        for (int heater = 0; heater < watts.length; heater++) {
            assertThat(Double.parseDouble(commands.get(heater).substring(3)))
                    .isCloseTo(Math.sqrt(watts[heater] * ohms[heater]), within(2e-6));
        }
        assertThat(outcome.json().at("/drive/power_w").doubleValue())
                .isCloseTo(Arrays.stream(watts).sum(), within(1e-7));
    }

    @Test
    void aTableOfTheFirstFormatGivesTheWorkedVoltages() throws IOException {
        assertWorkedVolts(export(Files.readString(FORMAT_1)));
        assertThat(folder.resolve("out/limits.txt"))
                .content()
                .startsWith("VMAX4=8.000000\nIMAX4=20.000000\nVMAX0=8.000000\n");
    }

    @Test
    void soDoesTheSameTableFromAGermanSpreadsheet() throws IOException {
        assertWorkedVolts(export("\ufeffChip 7\r\n\r\n"
                + Files.readString(FORMAT_1)
                        .replace(',', ';')
                        .replaceAll("(?<=\\d)\\.(?=\\d)", ",")
                        .replace("\n", "\r\n")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            theta2,0,         | theta2,4,         | channel `4` is already used on line 2
            shifter0,7,       | cell0.theta2,7,   | heater `cell0.theta2` is already used on line 3
            shifter0,7,       | shifter1,7,       | names no heater of this chip
            shifter0,7,6,10,1000,8,,10,24,,,,1 | '' | there is no row for shifter0
            400,8,            | 400,4,            | cell0.theta2 needs 4.436 V for its phase, which is above its limit of 4.000 V
            500,8,20,         | 500,8,5,          | draw its limit of 5.0 mA
            400,8,,10,        | 400,8,,3,         | full scale of 3.000 V
            25,400,           | 25,40,            | a Q8iv gives at most 12 V and 24 mA
            400,8,            | 400,,             | `limit_v` is blank
            0,2.5,            | 0,,               | there is no offset for cell0.theta2
            0,2.5,            | 0,143,            | must be in radians
            24,0.1,           | 24,10,            | must be a fraction
            shifter0=0.25,1   | shifter0=0.25,3   | a newer meshc
            crosstalk_twin    | crosstalk         | rename it
            """)
    void aFaultyTableGivesNoVoltages(String sound, String faulty, String message) throws IOException {
        Lab.assertRefused(
                export(Files.readString(FORMAT_1).replace(sound, faulty)), "table.csv", "bad-calibration", message);
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void theTemplateNamesEveryHeaterAndGuessesNothing() throws IOException {
        Meshc.ok("calibrate", program(), "-o", folder);
        Path template = folder.resolve("calibration.template.csv");
        assertThat(Lab.column(template, "heater")).containsExactly("cell0.theta1", "cell0.theta2", "shifter0");
        Lab.assertRefused(export(Files.readString(template)), "is blank");
    }

    @Test
    void aFrameThatPassesALimitLeavesNoFiles() throws IOException {
        Path program =
                Meshc.program(folder, "circuit c {\n  laser(1550 nm, power = 0 dBm) -> encoder(1) -> detector(1)\n}\n");
        Path table = Files.writeString(folder.resolve("table.csv"), """
                heater,channel,offset_rad,pi_power_mw,resistance_ohm,limit_v,dac_full_scale_v,dac_bits,format
                cell0.theta1,0,0,20,500,3,12,16,1
                cell0.theta2,1,0,20,500,3,12,16,1
                """);
        Path rows = Files.writeString(folder.resolve("rows.csv"), "1\n0.5\n");
        Lab.assertRefused(
                Lab.export(program, table, folder.resolve("out"), "--input", rows),
                "in frame 1, cell0.theta2 needs 4.082 V");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    /** Labs keep models, and readings that carry their hashes. */
    @Test
    void aStoredModelStillGivesItsVoltagesAndHashes() throws IOException {
        Meshc.ok(
                "export",
                Meshc.RESOURCES.resolve("lab/model-with-calibration.npz"),
                "--format",
                "qontrol",
                "--input",
                Lab.EXAMPLES.resolve("data/iris.csv"),
                "-o",
                folder);
        assertThat(Files.readAllLines(folder.resolve("manifest.csv"))).contains("1,1,test,h33f8342c924c");
        assertThat(folder.resolve("frames/000001.txt")).content().startsWith("V0=4.540535");
    }

    @Test
    void aModelHoldsItsCalibrationAndGivesTheSameFramesAsItsProgram() throws IOException {
        Path program = Lab.EXAMPLES.resolve("lab.mesh");
        Meshc.ok("train", program, "-o", folder);
        Meshc.ok("export", program, "--format", "qontrol", "--training-data", "-o", folder.resolve("source"));
        Meshc.ok(
                "export",
                folder.resolve("model.npz"),
                "--format",
                "qontrol",
                "--input",
                Lab.EXAMPLES.resolve("data/iris.csv"),
                "-o",
                folder.resolve("model"));
        for (String name : List.of("commands.txt", "manifest.csv", "frames/000149.txt")) {
            assertThat(folder.resolve("model").resolve(name))
                    .hasSameTextualContentAs(folder.resolve("source").resolve(name));
        }
        assertThat(folder.resolve("drive.csv")).hasSameTextualContentAs(folder.resolve("model/drive.csv"));
    }
}

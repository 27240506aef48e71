package org.meshc.engine.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.engine.Engine;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.output.StudyFiles;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Observer;
import org.meshc.runtime.data.table.Table;

/** The JSON keys and CSV columns that users' scripts read, against closed forms. */
class StudyResultTest {
    @TempDir
    Path folder;

    private final List<StudyResult> seen = new ArrayList<>();

    private JsonNode check(String program, String... vary) throws IOException {
        Observer observer = new Observer() {
            @Override
            public void checked(StudyResult study) {
                seen.add(study);
            }
        };
        Path file = Files.writeString(folder.resolve("main.mesh"), program);
        return new Engine(observer, Caches.lasting())
                .check(ProgramRequest.of(file).withVary(vary))
                .orThrow()
                .json();
    }

    private List<String> studyCsv() throws IOException {
        StudyFiles.writeQuantities(seen.get(0), folder.resolve("study.csv"));
        return Files.readAllLines(folder.resolve("study.csv"));
    }

    @Test
    void aStudyHasARowAndAnEntryForEachPoint() throws IOException {
        JsonNode json = check("""
                param length = 1 cm
                circuit c { laser(1550 nm) -> waveguide(length, loss = 2 dB/cm) -> detector() }
                """, "length=[1 cm, 3 cm]");
        assertThat(studyCsv().get(0))
                .startsWith("name,length,cells_used,resonances,loss_db,dynamic_range_db,effective_bits,");
        assertThat(Table.read(folder.resolve("study.csv")).column("loss_db").numbers())
                .containsExactly(new double[] {2, 6}, within(1e-9));
        assertThat(json.at("/points/1/budget/loss_db").doubleValue()).isCloseTo(6, within(1e-9));
        assertThat(json.at("/points/1/params/length").asText()).isEqualTo("3 cm");
    }

    @Test
    void aRingHasTheSpacingAndTheLossOfItsLoopButNoBudget() throws IOException {
        JsonNode json = check("""
                circuit c {
                  port a, b
                  tap = coupler(0.5)
                  a -> tap.in[0]
                  tap.out[0] -> b
                  tap.out[1] -> waveguide(1 mm, loss = 10 dB/cm, ng = 4) -> tap.in[1]
                }
                """);
        assertThat(json.at("/resonances/0/fsr_m").doubleValue()).isCloseTo(1550e-9 * 1550e-9 / 4e-3, within(1e-12));
        assertThat(json.at("/resonances/0/round_trip_loss_db").doubleValue())
                .isCloseTo(1 + 10 * Math.log10(2), within(1e-6));
        assertThat(json.at("/budget/loss_db").isNull()).isTrue();
        assertThat(studyCsv().get(0)).isEqualTo("name,cells_used,resonances,fsr_m,round_trip_loss_db,q");
    }

    @Test
    void aSecondFigureOfOneKindGetsANumberAndMovesNoOtherColumn() throws IOException {
        check("""
                circuit c on custom(imperfections = imperfect(phase = 0.01, chips = 2)) {
                  laser(1550 nm) -> waveguide(1 cm, loss = 1 dB/cm) -> shifter(0) -> detector()
                  require insertion_loss(band(1549 nm, 1550 nm)) <= 3 dB
                  require insertion_loss(band(1551 nm, 1552 nm)) <= 3 dB
                }
                """);
        assertThat(studyCsv().get(0))
                .contains("effective_bits,insertion_loss_db,imperfect_dynamic_range_db,imperfect_loss_db,"
                        + "imperfect_insertion_loss_db,imperfect_insertion_loss_db_2,yield,insertion_loss_db_2");
    }

    @Test
    void aBenchHasItsCapacityAndItsPowerPerChannel() throws IOException {
        JsonNode bench = check("""
                bench b { laser(532 nm, power = 1 mW) -> slm(2, 3, pitch = 400 um, shape = point) -> lens(150 mm) -> cameras([plane(defocus = 0 mm)]) }
                """).get("bench");
        int pixels = bench.get("pixels").intValue();
        assertThat(bench.get("capacity").longValue()).isEqualTo(6L * pixels);
        assertThat(bench.get("channel_power_dbm").doubleValue()).isCloseTo(-10 * Math.log10(pixels), within(1e-5));
        assertThat(studyCsv()).first().isEqualTo("name,channels,capacity,channel_power_dbm,inputs");
    }
}

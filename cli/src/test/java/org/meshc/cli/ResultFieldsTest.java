package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.meshc.cli.text.StudySummary;
import org.meshc.cli.text.TrainingSummary;
import org.meshc.engine.Engine;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.Result;
import org.meshc.engine.Simulation;
import org.meshc.engine.output.StudyFiles;
import org.meshc.engine.result.PointResult;
import org.meshc.engine.result.ResultField;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Caches;
import org.meshc.engine.run.Observer;
import org.meshc.runtime.data.table.Table;

/** Every quantity in a result's list reaches JSON, CSV, the terminal and the page. */
class ResultFieldsTest {
    private static final String CIRCUIT = """
            circuit c on custom(imperfections = imperfect(phase = 0.05, chips = 3)) {
              tap = coupler(0.3)
              laser(1550 nm) -> tap.in[0]
              tap.out[1] -> waveguide(100 um, loss = 30 dB/cm) -> shifter(free) -> tap.in[1]
              tap.out[0] -> detector()
              require insertion_loss(band(1549.9 nm, 1550.1 nm)) <= 3 dB
              require insertion_loss(band(1550.2 nm, 1550.3 nm)) <= 3 dB
            }
            fit c {
              minimize = insertion_loss(band(1549.9 nm, 1550.1 nm))
              starts = 1
            }
            """;

    private static final String MESH_TRAINING = """
            circuit c on custom(imperfections = imperfect(phase = 0.05, chips = 3)) {
              laser(1550 nm, power = 10 dBm) -> splitter(3) -> encoder(2, references = 1) -> random(3) -> detector(3)
              require dynamic_range >= 20 dB
            }
            train c {
              data = spirals(60)
              repeats = 2
            }
            """;

    private static final String BENCH_TRAINING = """
            bench b {
              laser(532 nm, power = 100 mW) -> slm(4, 4, pitch = 400 um) -> lens(150 mm) -> cameras([plane(defocus = 0 mm)])
            }
            train b {
              data = spirals(60)
              task = regress
              channels = 8
            }
            """;

    @TempDir
    Path folder;

    private final List<StudyResult> seen = new ArrayList<>();
    private final StringBuilder terminal = new StringBuilder();

    private final Observer observer = new Observer() {
        @Override
        public void checked(StudyResult study) {
            seen.add(study);
            terminal.append(StudySummary.of(study));
        }

        @Override
        public void trained(StudyResult study) {
            seen.add(study);
            terminal.append(TrainingSummary.of(study));
        }
    };

    static Stream<Arguments> programs() {
        return Stream.of(
                Arguments.of(CIRCUIT, List.of("fsr_m", "q", "insertion_loss_db_2", "refitted_yield")),
                Arguments.of(
                        MESH_TRAINING, List.of("path_imbalance_m", "retrained_accuracy", "linear_accuracy", "verdict")),
                Arguments.of(BENCH_TRAINING, List.of("capacity", "memory_gb", "test_rmse", "energy_per_row_j")));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void everyFieldAppearsInAllFourOutputs(String program, List<String> someColumns) throws IOException {
        Path out = folder.resolve("out");
        Result result = new Engine(observer, Caches.lasting())
                .run(ProgramRequest.of(Meshc.program(folder, program)), Simulation.DEFAULT, out)
                .orThrow();
        StudyResult study = seen.get(seen.size() - 1);
        PointResult point = study.points().get(0);
        StudyFiles.writeQuantities(study, out.resolve("study.csv"));
        String page = Files.readString(out.resolve("report.html"))
                .replaceAll("(?s)<(svg|script|style)\\b.*?</\\1>", "")
                .replace('−', '-')
                .replace("µm", "um");

        assertThat(point.fields()).map(ResultField::column).containsAll(someColumns);
        for (ResultField field : point.setup().fields()) {
            assertInFiles(field, result.json(), out.resolve("study.csv"));
        }
        for (ResultField field : point.trainingFields()) {
            assertInFiles(field, result.json().at("/results/0"), out.resolve("results.csv"));
        }
        for (ResultField field : point.fields()) {
            if (field.isKnown()) {
                assertShown(field, terminal.toString().lines().map(ResultFieldsTest::withCountsAsFields));
                assertShown(field, Stream.of(page.split("</(tr|div|p)>|</pre>", -1)));
            } else {
                assertThat(field.column())
                        .as("all that these programs leave unknown")
                        .isIn("path_imbalance_m", "independent_readings");
            }
        }
    }

    /** The terminal gives a circuit's counts in sentences. A purpose-built circuit with no cells mentions none. */
    private static String withCountsAsFields(String line) {
        return line.replaceFirst("^circuit (?!.*cells).*", "cells in use 0")
                .replaceFirst("^circuit c: (\\d+) cells", "cells in use $1")
                .replaceFirst("(\\d+) resonances?:", "resonances $1")
                .replace("feed-forward", "resonances 0");
    }

    /** The value is on the same line, or in the same row, as its subject or else its name. */
    private static void assertShown(ResultField field, Stream<String> lines) {
        String label = (field.subject().isEmpty() ? field.name() : field.subject()).toLowerCase(Locale.ROOT);
        assertThat(lines)
                .as(field.label() + " " + field.text())
                .anyMatch(line -> line.toLowerCase(Locale.ROOT).contains(label) && line.contains(field.text()));
    }

    private static void assertInFiles(ResultField field, JsonNode json, Path csv) {
        JsonNode node = json.requiredAt(field.pointer());
        String cell =
                Table.read(csv, Table.Options.HEADED).column(field.column()).text(0);
        if (field.kind() == ResultField.Kind.WORD) {
            assertThat(List.of(node.asText(), cell)).containsOnly(field.text());
        } else if (field.isKnown()) {
            double value = field.spread().mean();
            assertThat((node.isObject() ? node.get("mean") : node).doubleValue())
                    .as(field.pointer())
                    .isEqualTo(value);
            double inColumnUnit = field.column().equals("memory_gb") ? value / 1e9 : value;
            assertThat(Double.parseDouble(cell))
                    .as(field.column())
                    .isCloseTo(inColumnUnit, within(1e-12 * Math.abs(inColumnUnit)));
        }
    }
}

package org.meshc.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.cli.Main;
import org.meshc.cli.Meshc;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.text.Decimals;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

class ReportTest {
    private static List<String> figures(Path page) throws IOException {
        try (Stream<Path> files = Files.list(page.resolveSibling("figures"))) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }

    private static Document svg(Path page, String name) throws Exception {
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(page.resolveSibling("figures").resolve(name).toFile());
    }

    private static List<String> texts(Path page, String name) throws Exception {
        NodeList all = svg(page, name).getElementsByTagName("text");
        return IntStream.range(0, all.getLength())
                .mapToObj(index -> all.item(index).getTextContent())
                .toList();
    }

    /** Each file is well-formed, has only finite numbers, and is on the page as it is. */
    private static void assertFigures(Path page, String... names) throws Exception {
        assertThat(figures(page)).contains(names);
        for (String name : figures(page)) {
            assertThat(svg(page, name).getDocumentElement().getTagName()).isEqualTo("svg");
            String text = Files.readString(page.resolveSibling("figures").resolve(name));
            assertThat(text.replaceAll("base64,[^\"]*", "")).doesNotContain("NaN", "Infinity", "var(--");
            assertThat(Files.readString(page)).contains(text);
        }
    }

    @Test
    void aLearnerShowsItsChipBudgetScoresAndEvolution(@TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, Programs.LEARNER);
        assertFigures(
                page,
                "chip.svg",
                "budget.svg",
                "accuracy.svg",
                "confusion.svg",
                "evolution-cost.svg",
                "evolution-score.svg");
        assertThat(texts(page, "accuracy.svg"))
                .contains("train", "validation", "test", "majority baseline", "linear baseline");

        List<String> confusion = texts(page, "confusion.svg");
        assertThat(confusion).containsAll(Programs.CLASSES);
        assertThat(confusion.stream()
                        .filter(text -> text.matches("\\d+"))
                        .mapToInt(Integer::parseInt)
                        .sum())
                .as("20 test rows in each of 5 repeats")
                .isEqualTo(100);
        double accuracy = Json.parse(Files.readString(page.resolveSibling("results.json")))
                .at("/results/0/test/accuracy/mean")
                .asDouble();
        assertThat(Files.readString(page))
                .contains("<dd>" + Decimals.fixed(100 * accuracy, 1) + "% ± ")
                .doesNotContain(folder.toString());
    }

    @Test
    void aBenchStudyShowsSpeckleAndDoubleDescent(@TempDir Path folder) throws Exception {
        assertFigures(
                Programs.report(folder, Programs.BENCH_STUDY),
                "study-accuracy.svg",
                "double-descent.svg",
                "3-outputs_120-modulator.svg",
                "3-outputs_120-plane-0.svg",
                "3-outputs_120-plane-1.svg");
    }

    @Test
    void aRegressionShowsPredictionsInPlaceOfAConfusionMatrix(@TempDir Path folder) throws Exception {
        Meshc.ok(Meshc.ROOT.resolve("examples/regression.mesh"), "-o", folder);
        assertFigures(folder.resolve("report.html"), "rmse.svg", "predictions.svg");
        assertThat(figures(folder.resolve("report.html"))).doesNotContain("confusion.svg");
    }

    @Test
    void imperfectChipsAreShownWithOrWithoutTraining(@TempDir Path folder) throws Exception {
        String program = Programs.LEARNER.replace(
                "circuit elm {",
                "circuit elm on custom(imperfections = imperfect(phase = 0.1, chips = 6)) {\nrequire feedforward");
        assertFigures(
                Programs.report(folder, program, "--vary", "nodes=[3, 4]"),
                "study-imperfect.svg",
                "2-nodes_4-imperfect-accuracy.svg");
        Path untrained = Programs.report(folder, program.substring(0, program.indexOf("train")));
        assertFigures(untrained, "imperfect-dynamic-range.svg");
        assertThat(Files.readString(untrained)).contains("<td>100.0%</td>");
    }

    @Test
    void aRingGetsASpectrumWithoutASweepAndALongSweepKeepsThePageSmall(@TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, Programs.CHIP_RING);
        assertFigures(page, "spectrum.svg", "group-delay.svg");
        // λ² / (ng L), for six cells of 811 µm.
        assertThat(Files.readString(page)).contains("<td>4.866 mm</td>", "<td>0.118 nm (14.7 GHz)</td>");

        Meshc.ok(Meshc.ROOT.resolve("examples/ring.mesh"), "--sweep", "1500nm:1600nm:30001", "-o", folder);
        assertThat(texts(folder.resolve("report.html"), "spectrum.svg")).contains("1500", "1600", "input → drop");
        assertThat(Files.size(folder.resolve("report.html"))).isLessThan(200_000);
    }

    @Test
    void aChipOfThousandsOfCellsIsSummarised(@TempDir Path folder) throws Exception {
        Path page = Programs.report(
                folder, "circuit c { laser(1550 nm, power = 60 dBm) -> splitter(2) -> random(96) -> detector(96) }");
        assertFigures(page, "cell-power.svg", "budget.svg");
        assertThat(Files.size(page)).isLessThan(100_000);
    }

    @Test
    void ofManyClassesTheMostConfusedAreShown(@TempDir Path folder) throws Exception {
        // Only the classes 28 and 29 have the same features.
        Files.writeString(
                folder.resolve("many.csv"),
                IntStream.range(0, 600)
                        .map(row -> row % 30)
                        .mapToObj(label -> Math.min(label, 28) % 6 + "," + Math.min(label, 28) / 6 + ",c" + label)
                        .collect(Collectors.joining("\n", "x,y,class\n", "\n")));
        Path page = Programs.report(
                folder,
                Programs.BENCH_STUDY.replace("rows.csv", "many.csv").replace("[30, 70]", "[70%, 30%]"),
                "--set",
                "outputs=120");
        assertFigures(page, "recall.svg");
        assertThat(texts(page, "confusion.svg").stream()
                        .filter(text -> text.matches("c\\d+"))
                        .distinct())
                .hasSize(20)
                .contains("c28", "c29");
    }

    @Test
    void aFormulaIsNoPathInAFiguresFileName(@TempDir Path folder) throws Exception {
        Path program = Meshc.program(folder, """
                param x = 1 dB/cm
                circuit c {
                  laser(1550 nm) -> waveguide(1 cm, loss = x) -> detector()
                  require insertion_loss(band(1550 nm, 1551 nm)) / 2 <= 9 dB
                }""");
        Meshc.ok(program, "--vary", "x=[1 dB/cm, 2 dB/cm]", "-o", folder);
        assertFigures(folder.resolve("report.html"), "study-value-of-insertion_lossband1550-nm-1551-nm-2.svg");
    }

    @Test
    void aLargeStudyShowsAFewPointsInDetail(@TempDir Path folder) throws Exception {
        Meshc.ok(Meshc.ROOT.resolve("examples/ring.mesh"), "--vary", "radius=linspace(5 um, 50 um, 30)", "-o", folder);
        Path page = folder.resolve("report.html");
        assertThat(texts(page, "study-free-spectral-range.svg")).contains("radius (µm)");
        assertThat(figures(page)).filteredOn(name -> name.endsWith("chip.svg")).hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "circuit c { port a, b\n a -> b }",
                "circuit c { laser(1550 nm) -> detector() }",
                "circuit c { port a, b\n k = coupler(0.5)\n a -> k.in[0]\n k.out[0] -> b\n k.out[1] -> k.in[1] }",
                "use std.chips\ncircuit c on square(1, 1) {}",
                "circuit a { laser(1550 nm) -> splitter(2) -> detector(2) }\ncircuit b { laser(1550 nm) -> waveguide(1 cm) -> detector() }"
            })
    void theSmallestCircuitsHaveAPage(String program, @TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, program, "--sweep", "1549nm:1551nm:5");
        assertThat(figures(page)).anyMatch(name -> name.endsWith("chip.svg"));
        assertFigures(page, figures(page).get(0));
    }

    @Test
    void anEarlierRunsFiguresGoAndTheUsersOwnStay(@TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, Programs.CHIP_RING);
        Files.writeString(page.resolveSibling("figures").resolve("mine.svg"), "mine");
        Programs.report(folder, "circuit c { laser(1550 nm) -> splitter(2) -> detector(2) }");
        assertThat(figures(page)).containsExactlyInAnyOrder("chip.svg", "budget.svg", "mine.svg");
    }

    @Test
    void aMachineWithNoFontsAndAnotherLocaleWritesTheSamePage(@TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, Programs.BENCH_STUDY);
        Path bare = folder.resolve("bare");
        ProcessBuilder java = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.awt.headless=true",
                "-Duser.home=" + folder,
                "-Duser.language=de",
                "-Duser.country=DE",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                folder.resolve("main.mesh").toString(),
                "-o",
                bare.toString(),
                "--threads",
                "1");
        java.environment()
                .put(
                        "FONTCONFIG_FILE",
                        Files.writeString(folder.resolve("fonts.conf"), "<fontconfig/>")
                                .toString());
        Process process = java.redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
        assertThat(bare.resolve("report.html")).hasSameBinaryContentAs(page);
    }

    @Test
    void aPlacedNetlistNamesItsCellsAndPortsAndShowsItsFringes(@TempDir Path folder) throws Exception {
        String program = """
                use std.chips
                param cells = 2
                circuit c on smartlight {
                  port spare
                  first = coupler(0.5)
                  second = coupler(0.5)
                  laser(1550 nm) -> first.in[0]
                  first.out[0] -> waveguide(cells * chip.cell_length) -> second.in[0]
                  first.out[1] -> second.in[1]
                  second.out[0] -> detector()
                  second.out[1] -> spare
                }
                """;
        Path page = Programs.report(folder, program);
        assertFigures(page, "spectrum.svg");
        assertThat(texts(page, "chip.svg")).contains("first", "second", "spare");
        assertThat(page.resolveSibling("chip.svg")).content().contains("data-part=\"first\"", "implements second");
        assertThat(page).content().contains("The declared ports are spare at port ");
        assertThat(Programs.report(folder, program, "--vary", "cells=[2, 3, 4]"))
                .content()
                .contains("1 of the 3 points could not be placed: (cells=3).");
    }

    @Test
    void aProbeInARingShowsTheLightThatBuildsUp(@TempDir Path folder) throws Exception {
        String program = """
                circuit c {
                  port a, b
                  tap = coupler(0.1)
                  a -> tap.in[0]
                  tap.out[0] -> b
                  tap.out[1] -> waveguide(100 um, loss = 30 dB/cm) -> tap.in[1]
                }
                """;
        Path page = Programs.report(folder, program, "--probe", "tap.out[1]");
        assertFigures(page, "probe-power.svg", "probe-phase.svg", "resonance.svg");
        assertThat(texts(page, "probe-power.svg"))
                .contains("tap.out[1], leaving", "10")
                .doesNotContain("tap.out[1], entering");
        assertThat(Programs.report(folder, program.replace("-> tap.in[1]", "-> shifter(0)"), "--probe", "tap.out[1]"))
                .content()
                .contains("leaving</td><td>−10.00</td>", "--probe 'tap.out[1]'");
    }

    @Test
    void aPartFromAFileShowsItsOwnSamplesAndFacesTheWayItIsWired(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("isolator.s2p"),
                "# GHz S MA R 50\n190000 0 0 0.9 0 0.01 0 0 0\n196000 0 0 0.8 0 0.01 0 0 0\n");
        Path page = Programs.report(
                folder,
                "circuit c { port a, b\n part = sparams(\"isolator.s2p\")\n a -> waveguide(1 um) -> part.port[1]\n part.port[0] -> b }");
        assertFigures(page, "part.svg");
        assertThat(texts(page, "part.svg")).contains("port[0] → port[1]", "port[1] → port[0]", "−40");
        assertThat(page.resolveSibling("chip.svg")).content().containsPattern("body multiport[^>]*rotate\\(180\\)");
    }

    @Test
    void aFitShowsItsMaskItsStartsAndItsRefittedChips(@TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, """
                param error = 0.1
                circuit c on custom(imperfections = imperfect(phase = error, chips = 5)) {
                  a = coupler(0.5)
                  b = coupler(0.5)
                  laser(1550 nm) -> a.in[0]
                  a.out[0] -> waveguide(20 um) -> shifter(free) -> b.in[0]
                  a.out[1] -> b.in[1]
                  b.out[0] -> detector()
                  require insertion_loss(band(1549 nm, 1551 nm)) <= 0.1 dB
                }
                fit c { minimize = insertion_loss(band(1549 nm, 1551 nm)) }
                """, "--vary", "error=[0.1, 0.5]");
        assertFigures(
                page,
                "study-imperfect-yield.svg",
                "study-refitted-yield.svg",
                "study-refitted-insertion-loss.svg",
                "2-error_0_5-mask.svg",
                "2-error_0_5-fit-starts.svg");
        assertThat(texts(page, "2-error_0_5-imperfect-insertion-loss.svg")).contains("ideal", "imperfect", "refitted");
    }

    @Test
    void framesAGradientSearchAndTwoClassesEachGetTheirFigure(@TempDir Path folder) throws Exception {
        Path page = Programs.report(folder, """
                circuit c { laser(1550 nm, power = 10 dBm) -> splitter(3) -> phase_encoder(2, references = 1) -> random(3) -> detector(3) }
                train c {
                  data = header_bits([1, 0], length = 200)
                  frames = 3
                  optimize = gradient(starts = 2, steps = 3)
                }
                """);
        assertFigures(page, "frames.svg", "roc.svg", "lead.svg", "balanced-accuracy.svg");
        assertThat(texts(page, "frames.svg"))
                .filteredOn(text -> text.matches("−?\\d\\.\\d x[01]"))
                .hasSize(6);
        assertThat(texts(page, "evolution-cost.svg")).contains("Step", "mean of the starts");
        double area = Json.parse(Files.readString(page.resolveSibling("results.json")))
                .at("/results/0/test/roc_auc/mean")
                .asDouble();
        assertThat(texts(page, "roc.svg")).contains("optics, " + Decimals.fixed(area, 3), "majority, 0.500");
        assertThat(page).content().contains("<th>recall</th><th>precision</th>");
    }

    @Test
    void aSeriesIsDrawnInItsOrderBesideTheLastValue(@TempDir Path folder) throws Exception {
        Files.writeString(
                folder.resolve("wave.csv"),
                IntStream.range(0, 200)
                        .mapToObj(step -> "" + Math.sin(step / 3.0))
                        .collect(Collectors.joining("\n", "level\n", "\n")));
        Path page = Programs.report(folder, """
                circuit c { laser(1550 nm, power = 10 dBm) -> splitter(3) -> encoder(2, references = 1) -> random(4) -> detector(4) }
                train c { data = series("wave.csv", lags = 2) }
                """);
        assertFigures(page, "series.svg");
        assertThat(texts(page, "series.svg")).contains("true", "predicted", "180");
        assertThat(texts(page, "nmse.svg")).contains("last value baseline");
    }

    @Test
    void aFigureIsDrawnAgainstAParameterThatChangesIt(@TempDir Path folder) throws Exception {
        Path page = Programs.example(
                folder, "ring.mesh", "--vary", "loss=[1 dB/cm, 9 dB/cm, 30 dB/cm]", "--vary", "radius=[10 um, 20 um]");
        assertThat(texts(page, "study-free-spectral-range.svg")).contains("radius (µm)");
        assertThat(texts(page, "study-q.svg")).anyMatch(text -> text.startsWith("loss ("));
    }
}

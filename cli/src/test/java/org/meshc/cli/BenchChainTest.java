package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.lab.GreyPicture;
import org.meshc.runtime.math.Seed;

class BenchChainTest {
    private static final String NETWORK = """
    param file = ""
    param labels = ""
    param epochs = 4
    param count = 900
    param phases = free
    component layer(side) {
      port in, out
      in -> mask(side, side, phases, bits = 4) -> propagate(15 mm) -> out
    }
    bench net {
      %s
      source = slm(8, 8, pitch = 40 um, modulates = amplitude, embedding = false, panel = [64, 48])
      laser(532 nm, power = 10 mW) -> source
      for i in 0..2 { stage[i] = layer(12) }
      source -> propagate(15 mm) -> stage[0]
      for i in 1..2 { stage[i - 1] -> stage[i] }
      stage[1] -> cameras([plane(size = 12, bin = 4, bits = 10)])
    }
    train net {
      data = images(file, labels, rows = count)
      elm_units = 0
      optimize = gradient(epochs = epochs, batch = 32)
    }
    """;
    private static final Path DIGITS = Meshc.ROOT.resolve("examples/data/digits.npy");
    private static final Path LABELS = Meshc.ROOT.resolve("examples/data/digit_labels.npy");

    @TempDir
    Path folder;

    private JsonNode train(String settings, String output, Path labels, Object... more) {
        Stream<Object> usual = Stream.of(
                "train",
                Meshc.program(folder, NETWORK.formatted(settings)),
                "-o",
                folder.resolve(output),
                "--set",
                "file=" + DIGITS,
                "--set",
                "labels=" + labels,
                "--json");
        return Meshc.ok(Stream.concat(usual, Arrays.stream(more)).toArray())
                .json()
                .at("/results/0");
    }

    private static double accuracy(JsonNode result) {
        return result.at("/test/accuracy/mean").asDouble();
    }

    @Test
    void masksLearnWhateverTheThreadsAndAreSavedAndExported() {
        double flat = accuracy(train("", "flat", LABELS, "--set", "epochs=0"));
        double trained = accuracy(train("", "one", LABELS, "--threads", 1));
        train("", "three", LABELS, "--threads", 3);
        assertThat(trained).isGreaterThan(Math.max(0.85, flat + 0.1));
        Path model = folder.resolve("one/model.npz");
        assertThat(model).hasSameBinaryContentAs(folder.resolve("three/model.npz"));

        double[] labels = NpyReader.read(LABELS).real();
        List<String> predicted =
                Meshc.ok("predict", model, DIGITS).out().lines().skip(1).toList();
        assertThat(IntStream.range(0, 900)
                        .filter(row -> predicted.get(row).endsWith(String.valueOf((int) labels[row])))
                        .count())
                .isGreaterThan((long) (900 * (trained - 0.03)));

        Meshc.ok("export", model, "--format", "slm", "--polarity", "more-delay", "-o", folder.resolve("frames"));
        double[] phases = NpyReader.read(folder.resolve("one/mask_1.npy")).real();
        double[] grey = GreyPicture.read(folder.resolve("frames/mask_1.png")).levels();
        assertThat(Arrays.stream(phases).distinct().count()).isBetween(4L, 16L);
        for (int sample = 0; sample < 144; sample++) {
            assertThat(grey[sample / 12 * 4 * 64 + 8 + sample % 12 * 4])
                    .isCloseTo(phases[sample] * 128 / Math.PI, within(1e-6));
        }
        assertThat(GreyPicture.read(folder.resolve("frames/frames/000000.png")).levels())
                .containsOnly(0, 255);
    }

    @Test
    void shuffledLabelsGiveChance() {
        double[] labels = NpyReader.read(LABELS).real();
        Path shuffled = folder.resolve("shuffled.npy");
        NpyWriter.write(
                shuffled,
                NpyWriter.Type.INT32,
                Arrays.stream(new Seed(1).permutation(labels.length, labels.length))
                        .mapToDouble(row -> labels[row])
                        .toArray(),
                labels.length);
        assertThat(accuracy(train("", "out", shuffled))).isLessThan(0.17);
    }

    @Test
    void imperfectBenchesScoreLowerUnlessTheyAreRetrained() {
        JsonNode exact = train("imperfections = imperfect(chips = 1)", "exact", LABELS, "--set", "count=400");
        assertThat(exact.at("/imperfect_chips/ideal_readout/accuracy/mean").asDouble())
                .isCloseTo(accuracy(exact), within(1e-9));
        for (String flaws : List.of("shift = 30 um, power = 5%", "phase = 40 deg")) {
            JsonNode scores = train(
                            "imperfections = imperfect(chips = 2, " + flaws + ")", "out", LABELS, "--set", "count=400")
                    .get("imperfect_chips");
            assertThat(scores.at("/ideal_readout/accuracy/mean").asDouble())
                    .as(flaws)
                    .isLessThan(accuracy(exact) - 0.01)
                    .isLessThan(scores.at("/retrained/accuracy/mean").asDouble());
        }
    }

    @Test
    void checkGivesTheLightAfterEachElementAndThePageDrawsIt() {
        NpyWriter.write(folder.resolve("half.npy"), NpyWriter.Type.FLOAT64, new double[32 * 64], 32, 64);
        Path program = Meshc.program(folder, """
    use std.chips
    bench b {
      laser(532 nm, power = 1 W) -> slm(64, 64, pitch = 100 um, embedding = false, shape = square)
        -> aperture(2 mm) -> mask(32, 64, "half.npy") -> lens(150 mm) -> cameras([plane(), plane(30 mm / 2)])
    }
    """);
        JsonNode bench = Meshc.ok("check", program, "--json").json().get("bench");
        double angle = Math.asin(0.8);
        double strip = 8 * (angle + 0.8 * Math.cos(angle)) / 6.4 / 6.4;
        assertThat(bench.at("/elements/1/power_w").asDouble()).isCloseTo(Math.PI * 4 / 6.4 / 6.4, within(0.006));
        assertThat(bench.at("/elements/3/power_w").asDouble()).isCloseTo(strip, within(0.004));
        assertThat(bench.at("/planes/0/power_w").asDouble()).isCloseTo(strip / 2, within(0.004));
        Meshc.ok(program, "-o", folder.resolve("out"));
        assertThat(folder.resolve("out/report.html"))
                .content()
                .contains("The chain", "Mask 0", "After element 1, aperture(2 mm)", "After element 3");
    }

    @Test
    void aWideAngleBenchRunsWithASize() {
        String text =
                "bench b { laser(750 um, power = 1 mW) -> slm(32, 32, pitch = 400 um, embedding = false) -> propagate(30 mm) -> cameras([plane(%s)]) }";
        assertThat(Meshc.run("check", Meshc.program(folder, text.formatted(""))).err())
                .contains("`size`");
        JsonNode bench = Meshc.ok("check", Meshc.program(folder, text.formatted("size = 96")), "--json")
                .json()
                .get("bench");
        assertThat(bench.at("/planes/0/power_w").asDouble()).isBetween(0.9e-3, 1e-3);
    }
}

package org.meshc.cli.train;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.cli.Meshc;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.layer.RowNoise;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.learn.readings.Readings;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.ModelFile;
import org.meshc.runtime.task.Progress;

/** Trains programs in a folder, on tables that are made from a formula. */
record Experiments(Path folder) {
    static final Seed SEED = new Seed(7);

    Path table(String name, String header, int rows, IntFunction<String> row) {
        Path file = folder.resolve(name);
        OutputFile.writeString(
                file, IntStream.range(0, rows).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n")));
        return file;
    }

    Path output() {
        return folder.resolve("out");
    }

    Meshc run(String program) {
        return Meshc.run("train", Meshc.program(folder, program), "-o", output(), "--json");
    }

    static String program(String chain, String... settings) {
        return "circuit elm {\n" + chain + "\n}\ntrain elm {\n" + String.join("\n", settings) + "\n}\n";
    }

    /** The results of a purpose-built chain, which must draw no warning. */
    JsonNode train(String chain, String... settings) {
        JsonNode document = run(program(chain, settings)).assertOk().json();
        assertThat(document.get("diagnostics")).isEmpty();
        return document.at("/results/0");
    }

    /** What the saved model prints for a file. */
    List<String> predict(Path data, Object... options) {
        return Meshc.ok(Stream.concat(Stream.of("predict", output(), data), Stream.of(options))
                        .toArray())
                .out()
                .lines()
                .toList();
    }

    /** The same for the file that it was trained on, with the noise that those rows had in training. */
    List<String> replay(Path data) {
        Model model = ModelFile.read(output().resolve(ModelFile.NAME));
        Samples samples = model.preparation().read(data);
        Features inputs = model.preparation().apply(samples);
        Readings readings = model.optics().read(inputs, RowNoise.byPosition(model.noise()), Workspace.quiet());
        Labels answers = model.predict(readings, samples, Progress.SILENT);
        return Stream.concat(
                        predict(data).stream().limit(1),
                        IntStream.range(0, answers.rows())
                                .mapToObj(row -> Arrays.stream(answers.select(answers.values(), new int[] {row}))
                                        .mapToObj(answers::text)
                                        .collect(Collectors.joining(",", row + ",", ""))))
                .toList();
    }

    /** The answers of {@code predictions.csv}, as {@code predict} prints them. */
    List<String> trained() throws IOException {
        return Files.readAllLines(output().resolve("predictions.csv")).stream()
                .map(line -> List.of(line.split(",", -1)))
                .map(cells -> cells.get(0) + "," + String.join(",", cells.subList(cells.size() / 2 + 1, cells.size())))
                .toList();
    }

    static double test(JsonNode results, String metric) {
        return results.required("test").required(metric).required("mean").doubleValue();
    }

    static double baseline(JsonNode results, String name) {
        return results.required("baselines").required(name).doubleValue();
    }
}

package org.meshc.runtime.modelfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.learn.Machines;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.modelfile.archive.Archive;
import org.meshc.runtime.modelfile.archive.ArchiveFile;

/** Models that the first release saved: they keep their answers, and no damage to a field gets past the loader. */
class DamagedModelTest {
    private static final Path SAVED = Path.of("src/test/resources/org/meshc/runtime/modelfile");

    @TempDir
    Path folder;

    private static List<String> predict(Model model) {
        return Arrays.stream(Machines.replay(model, SAVED.resolve("rows.csv")))
                .mapToObj(label -> model.classes().get((int) label))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"stack", "lens", "lensless"})
    void formatOneKeepsItsAnswersAlsoWhenSavedAgain(String name) throws IOException {
        List<String> expected = Files.readAllLines(SAVED.resolve(name + ".csv")).stream()
                .skip(1)
                .map(line -> line.substring(line.indexOf(',') + 1))
                .toList();
        Model model = ModelFile.read(SAVED.resolve(name + ".npz"));
        ModelFile.write(folder.resolve("again.npz"), model);

        assertThat(predict(model)).isEqualTo(expected);
        assertThat(predict(ModelFile.read(folder.resolve("again.npz")))).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"lens_format_2", "lensless_format_2"})
    void formatTwoKeepsItsNoiselessAnswers(String name) throws IOException {
        assertThat(predict(ModelFile.read(SAVED.resolve(name + ".npz")).noiseless()))
                .isEqualTo(Files.readAllLines(SAVED.resolve(name + ".csv")).stream()
                        .skip(1)
                        .map(line -> line.substring(line.indexOf(',') + 1))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"classes_on_regression", "encoders_short", "members_disagree", "members_huge", "weights_short"})
    void partsThatDisagreeAreRefused(String name) {
        assertThatThrownBy(() -> ModelFile.read(SAVED.resolve(name + ".npz"))).hasMessageContaining("damaged");
    }

    @ParameterizedTest
    @ValueSource(strings = {"stack", "lens", "lensless", "chain"})
    void aChangedArrayIsRefusedOrStillPredicts(String name) throws IOException {
        Path file = SAVED.resolve(name + ".npz");
        Archive whole = ArchiveFile.read(file);
        List<String> arrays;
        List<String> texts = new ArrayList<>();
        try (ZipFile zip = new ZipFile(file.toFile())) {
            arrays = zip.stream()
                    .map(ZipEntry::getName)
                    .filter(entry -> entry.endsWith(".npy"))
                    .map(entry -> entry.replace(".npy", ""))
                    .toList();
            Json.parse(new String(zip.getInputStream(zip.getEntry("text.json")).readAllBytes(), StandardCharsets.UTF_8))
                    .fieldNames()
                    .forEachRemaining(texts::add);
        }
        for (String target : arrays) {
            for (double[] changed : changes(whole.doubles(target))) {
                Archive archive = new Archive(file);
                arrays.forEach(
                        array -> archive.putDoubles(array, array.equals(target) ? changed : whole.doubles(array)));
                texts.forEach(text -> archive.putTexts(text, whole.texts(text)));
                try {
                    assertThat(predict(ModelFile.load(archive, file))).hasSize(60);
                } catch (InputException refused) {
                    assertThat(refused.kind()).isIn(InputException.Kind.BAD_MODEL, InputException.Kind.BAD_DATA);
                }
            }
        }
    }

    private static List<double[]> changes(double[] values) {
        List<double[]> changes = new ArrayList<>(List.of(
                new double[0], Arrays.copyOf(values, values.length + 1), Arrays.copyOf(values, values.length / 2)));
        for (double first : new double[] {0, -1, 3, 0.5, 2e9, 1e300, Double.POSITIVE_INFINITY}) {
            double[] changed = Arrays.copyOf(values, Math.max(1, values.length));
            changed[0] = first;
            changes.add(changed);
        }
        return changes;
    }

    /** The release's own predictions, to single precision. Today's kernel would move them by 4e-4. */
    @Test
    void formatTwoKeepsItsKernelAlsoWhenSavedAgain() throws IOException {
        double[] expected = Files.readAllLines(SAVED.resolve("lensless_regression_format_2.csv")).stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line.substring(line.indexOf(',') + 1)))
                .toArray();
        Path again = folder.resolve("again.npz");
        ModelFile.write(again, ModelFile.read(SAVED.resolve("lensless_regression_format_2.npz")));
        assertThat(Machines.replay(ModelFile.read(again).noiseless(), SAVED.resolve("rows.csv")))
                .containsExactly(expected, within(5e-5));
    }
}

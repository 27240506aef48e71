package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Models of format 2, beside the noiseless answers that the release which saved them gave. */
class FormatTwoTest {
    @ParameterizedTest
    @CsvSource({"frames, rows.csv, true", "stripes, pictures.npy, true", "walk, walk.csv, false"})
    void aModelKeepsItsNoiselessAnswers(String name, String data, boolean scores) throws IOException {
        Path folder = Meshc.RESOURCES.resolve("format-2");
        List<Object> arguments =
                new ArrayList<>(List.of("predict", folder.resolve(name + ".npz"), folder.resolve(data), "--no-noise"));
        if (scores) {
            arguments.add("--scores");
        }

        String[] cells = Meshc.ok(arguments.toArray()).out().split("[,\n]", -1);

        String[] expected =
                Files.readString(folder.resolve(name + ".expected.csv")).split("[,\n]", -1);
        assertThat(cells).hasSameSizeAs(expected);
        for (int at = 0; at < cells.length; at++) {
            if (!cells[at].equals(expected[at])) {
                assertThat(Double.parseDouble(cells[at])).isCloseTo(Double.parseDouble(expected[at]), within(1e-6));
            }
        }
    }
}

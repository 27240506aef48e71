package org.meshc.runtime.data.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    private static final List<String> LINES =
            List.of("a|b|c", " 1 |\u20032\u3000|x y", "", "||", "3||", "|4|5|6", "7|8|9", "10|11|12", "13|14|15");

    /** From the first quote on, the CSV parser splits the lines. */
    @ParameterizedTest
    @ValueSource(chars = {',', ';', '\t', '|'})
    void quotingACellChangesNoRowAndNoLineNumber(char mark, @TempDir Path folder) throws IOException {
        String plain = String.join("\r\n", LINES).replace('|', mark);
        List<String> expected = rows(Files.writeString(folder.resolve("plain.csv"), plain));
        assertThat(expected).contains("2: [1, 2, x y]", "9: [13, 14, 15]");
        for (String cell : List.of("a", "7")) {
            Path quoted = Files.writeString(folder.resolve("quoted.csv"), plain.replace(cell, '"' + cell + '"'));
            assertThat(rows(quoted)).isEqualTo(expected);
        }
    }

    private static List<String> rows(Path file) {
        Sheet sheet = Sheet.read(file, Table.Options.DEFAULT);
        return IntStream.range(0, sheet.rows())
                .mapToObj(row -> sheet.line(row) + ": " + sheet.cells(row))
                .toList();
    }
}

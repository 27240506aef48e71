package org.meshc.runtime.data.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.math.Seed;

class ColumnsTest {
    private static final String BIRDS = """
            Bill.Length,island,sex,kind
            1,north,f,a
            3,south,m,b
            NA,south,m,a
            5,west,m,b
            1000,north,f,a
            """;

    @TempDir
    Path folder;

    /** Fits on all rows but the last. */
    private Columns fit(String text) throws IOException {
        Samples samples = TableSource.of(Files.writeString(folder.resolve("birds.csv"), text))
                .load(Task.CLASSIFY, new Seed(0))
                .samples();
        return Columns.fit((TableSamples) samples, new int[] {0, 1, 2, 3});
    }

    private Samples read(Columns columns, String text) throws IOException {
        return columns.read(Files.writeString(folder.resolve("new.csv"), text));
    }

    private double[] firstRow(Columns columns, String text) throws IOException {
        return columns.apply(read(columns, text)).row(0);
    }

    @Test
    void matchesByNameInAnyOrderAndSpelling() throws IOException {
        assertThat(firstRow(fit(BIRDS), "Sex;note;bill_length;island\nm;hello;2,5;west\n"))
                .containsExactly(2.5, 0, 0, 1, 1);
    }

    @Test
    void matchesByPositionWithOrWithoutTheLabel() throws IOException {
        assertThat(firstRow(fit(BIRDS), "2,north,f\n")).containsExactly(2, 1, 0, 0, 0);
        assertThat(firstRow(fit(BIRDS), "2,north,f,a\n")).containsExactly(2, 1, 0, 0, 0);
        Columns unnamed = fit(BIRDS.substring(BIRDS.indexOf('\n') + 1));
        assertThat(firstRow(unnamed, "id,x,y,z\n7,2,north,f\n")).containsExactly(2, 1, 0, 0, 0);
    }

    @Test
    void matchesByPositionWhereNamesRepeat() throws IOException {
        String twice = BIRDS.replace("island", "sex");
        assertThat(firstRow(fit(twice), twice)).containsExactly(1, 1, 0, 0, 0);
    }

    @Test
    void fillsGapsFromTheTrainingRowsAlone() throws IOException {
        Columns columns = fit(BIRDS);
        String text = "bill length,island,sex\nNA,east,?\n1,north,f\n";
        assertThat(firstRow(columns, text)).containsExactly(3, 0.25, 0.5, 0.25, 0.75);
        assertThat(columns.warnings(read(columns, text))).hasSize(3).anyMatch(warning -> warning.contains("`east`"));
    }

    @Test
    void refusesWhatItCannotMatch() {
        assertThatThrownBy(() -> firstRow(fit(BIRDS), "length,island,sex\n1,north,f\n"))
                .hasMessageContaining("no column `Bill.Length`");
        assertThatThrownBy(() -> firstRow(fit(BIRDS), "1,north\n")).hasMessageContaining("has 2 columns");
    }
}

package org.meshc.runtime.data.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.math.Seed;

class TableSourceTest {
    private static final int ROWS = 24;
    private static final String HEADER = "length,width,mass,kind\n";
    private static final String BODY = rows(TableSourceTest::row);

    @TempDir
    Path folder;

    private static double value(int row, int column) {
        return (37 * (row + 3) * (column + 2) % 101 - 20) / 10.0;
    }

    private static String kind(int row) {
        return row < ROWS / 2 ? "oak" : "yew";
    }

    private static String numbers(int row) {
        return value(row, 0) + "," + value(row, 1) + "," + value(row, 2);
    }

    private static String row(int row) {
        return numbers(row) + "," + kind(row);
    }

    private static String rows(IntFunction<String> line) {
        return IntStream.range(0, ROWS).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }

    static Stream<Named<String>> sameTable() {
        String clean = HEADER + BODY;
        return Stream.of(
                Named.of("clean", clean),
                Named.of("no header", BODY),
                Named.of("byte-order mark", "\ufeff" + BODY),
                Named.of("Windows line ends", clean.replace("\n", "\r\n")),
                Named.of("old Mac line ends", clean.replace("\n", "\r")),
                Named.of("semicolons", clean.replace(',', ';')),
                Named.of("bars", clean.replace(',', '|')),
                Named.of("tabs", clean.replace(',', '\t')),
                Named.of("some runs of tabs", clean.replace(',', '\t').replaceFirst("\toak", "\t\toak")),
                Named.of("aligned with spaces", clean.replace(",", "   ").replace("\n", "\n  ")),
                Named.of("spaces after commas", BODY.replace(",", ", ")),
                Named.of("decimal commas", clean.replace(',', ';').replace('.', ',')),
                Named.of("decimal commas and spaces", BODY.replace(',', ' ').replace('.', ',')),
                Named.of(
                        "quoted decimal commas",
                        rows(row -> '"' + row(row).replace(",", "\",\"") + '"').replace('.', ',')),
                Named.of("typographic minus", clean.replace('-', '−')),
                Named.of("blank rows", "\n" + clean.replace("\n", "\n  \n") + ",,,\n"),
                Named.of("a separator ends each row", clean.replace("\n", ",\n")),
                Named.of("a separator ends each data row", HEADER + BODY.replace("\n", ",\n")),
                Named.of("title", "Trees, measured\n\n" + clean),
                Named.of("padded title", "Trees,,,\nRows:,24,,\n,,,\n" + clean),
                Named.of("title and no header", "Trees\n" + BODY),
                Named.of("separator hint", "sep=;\n" + clean.replace(',', ';')),
                Named.of("units", HEADER + "m,m,kg,\n" + BODY),
                Named.of("groups", "size,size,load,\n" + clean),
                Named.of("comments", "# by the lake\n" + clean.replaceFirst("oak\n", "oak\n# rain\n")),
                Named.of("NumPy's header", ("# " + clean).replace(',', ' ')),
                Named.of("pandas' numbered header", "0,1,2,3\n" + BODY),
                Named.of("a header that counts from 1", "1,2,3,4\n" + BODY),
                Named.of(
                        "Markdown",
                        (HEADER + "---,---,---,:--\n" + BODY)
                                .replace(",", " | ")
                                .replaceAll("(?m)^(.+)$", "| $1 |")),
                Named.of("wavelengths as names", "400,410.5,421,kind\n" + BODY),
                Named.of("pandas' index", "," + HEADER + rows(row -> 7 * row + "," + row(row))),
                Named.of("R's row names", HEADER + rows(row -> "\"tree " + row + "\"," + row(row))),
                Named.of("Id", "Id," + HEADER + rows(row -> 100 + row + "," + row(row))),
                Named.of("Id last", HEADER.replace("\n", ",ID\n") + rows(row -> row(row) + "," + row)),
                Named.of("tree_id", "tree_id," + HEADER + rows(row -> 100 + row + "," + row(row))),
                Named.of("row numbers and no header", rows(row -> row + 1 + "," + row(row))),
                Named.of("footers", clean + "Total,1,2,\nMean,1,2,\n\nCounted in May\n"),
                Named.of("details in as many cells", "site,lake,shore,north\nheight,12,m,\n\n" + clean),
                Named.of("names", "name," + HEADER + rows(row -> "tree " + row + "," + row(row))),
                Named.of("label first", "Class,a,b,c\n" + rows(row -> kind(row) + "," + numbers(row))));
    }

    @ParameterizedTest
    @MethodSource("sameTable")
    void readsTheSameDataHoweverTheyAreSaved(String text) throws IOException {
        Dataset data = load(text);
        assertValues(data);
        assertThat(IntStream.range(0, ROWS)
                        .mapToObj(row -> data.labels().text(data.labels().values()[row])))
                .isEqualTo(
                        IntStream.range(0, ROWS).mapToObj(TableSourceTest::kind).toList());
    }

    @Test
    void readsGzipAndNumPy() throws IOException {
        Path zipped = folder.resolve("trees.CSV.GZ");
        try (OutputStream bytes = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            bytes.write(BODY.getBytes(StandardCharsets.UTF_8));
        }
        assertValues(TableSource.of(zipped).load(Task.CLASSIFY, new Seed(0)));

        Path array = folder.resolve("trees.npy");
        double[] values = IntStream.range(0, 4 * ROWS)
                .mapToDouble(at -> at % 4 < 3 ? value(at / 4, at % 4) : at / 4 % 2)
                .toArray();
        NpyWriter.write(array, NpyWriter.Type.FLOAT64, values, ROWS, 4);
        Dataset data = TableSource.of(array).load(Task.CLASSIFY, new Seed(0));
        assertValues(data);
        assertThat(data.labels().classes()).containsExactly("0", "1");
    }

    @Test
    void saysWhatItLeftOutAndFilledIn() throws IOException {
        String body = rows(row -> row + "," + (row == 3 ? "NA,1,2,oak" : row == 4 ? numbers(row) + "," : row(row)));
        assertThat(load("Trees\nId," + HEADER + body).notes())
                .containsExactly(
                        "left out line 1: neither header nor data",
                        "left out 1 row with no label",
                        "left out column `Id`: it identifies the rows",
                        "1 value is missing in column `length`: filled with the training rows' mean");
    }

    @Test
    void leavesOutAFeatureThatRepeatsTheLabel() throws IOException {
        assertThat(load("code," + HEADER + rows(row -> 2 * row / ROWS + "," + row(row)))
                        .notes())
                .containsExactly("left out column `code`: it repeats the label");
    }

    @Test
    void aFeatureThatOnlyRisesIsNoIdentifier() throws IOException {
        assertThat(load("temperature," + HEADER + rows(row -> 20 + 3 * row + "," + row(row)))
                        .features())
                .containsExactly("temperature", "length", "width", "mass");
    }

    @ParameterizedTest
    @ValueSource(strings = {"1 234,5", "1\u00a0234,5", "1\u202f234.5", "1'234.5", "1.234,5", "1,234.5"})
    void thousandsMayBeGrouped(String number) throws IOException {
        assertThat(Table.read(write("kind;mass\noak;" + number + "\nyew;" + number))
                        .column("mass")
                        .numbers())
                .containsExactly(1234.5, 1234.5);
    }

    @Test
    void testColumnsGoByTheNamesOfTraining() throws IOException {
        List<ColumnRef> features =
                List.of(new ColumnRef.Indexed(0), new ColumnRef.Indexed(1), new ColumnRef.Indexed(2));
        TableSource source = new TableSource(
                write(HEADER + BODY),
                List.of(new ColumnRef.Indexed(3)),
                features,
                Table.Options.DEFAULT,
                Optional.empty());
        Dataset training = source.load(Task.CLASSIFY, new Seed(0));
        write((HEADER + BODY).replaceAll("(?m)^(.*),(.*)$", "$2,$1"));
        assertValues(source.loadLike(training, new Seed(0)));
    }

    @Test
    void keepsAFirstRowWithGaps() throws IOException {
        assertThat(load(",,1.5,oak\n" + BODY).rows()).isEqualTo(ROWS + 1);
        assertThat(load(HEADER + ",,,oak\n" + BODY).rows()).isEqualTo(ROWS + 1);
        assertThat(load("NA,NA,NA,oak\n" + BODY).rows()).isEqualTo(ROWS + 1);
    }

    @Test
    void findsTheHeaderOfATableOfWords() throws IOException {
        String body = rows(row -> (row % 3 == 0 ? "red" : "green") + "," + kind(row));
        assertThat(load("colour,kind\n" + body).features()).containsExactly("colour");
        assertThat(load(body).rows()).isEqualTo(ROWS);
    }

    @Test
    void locatesFaults() {
        assertFault(HEADER + "\n1,about 2,3,oak\n" + BODY, 3, 2, "`about 2` in column `width` is not a finite number");
        assertFault("1,x,3,oak\n" + BODY, 1, 2, "`x` in the 2nd column");
        assertFault(BODY + "1,2,inf,oak\n", ROWS + 1, 3, "`inf`");
        assertFault(BODY + "1,2,1e999,oak\n", ROWS + 1, 3, "`1e999`");
        assertFault(BODY + "1,2,-1.7e308,oak\n", ROWS + 1, 3, "is above 1e150");
        assertFault(BODY + "1,2,3d,oak\n", ROWS + 1, 3, "`3d`");
        assertFault(BODY + "1,2,oak\n", ROWS + 1, 4, "this row has 3 cells, but the others have 4");
        assertFault("1,2,oak\n" + BODY, 1, 4, "this row has 3 cells");
        assertFault(HEADER + "1,2,3,4,oak\n" + BODY, 2, 5, "this row has 5 cells");
        assertFault(HEADER + "1,2,3,\"o\nak\"\n1,x,3,oak\n" + BODY, 4, 2, "`x`");
        assertFault(BODY + "1,2,3,\"oak\n1,2,3,oak\n", ROWS + 1, 0, "not closed");
        assertFault(HEADER + BODY + HEADER + BODY, ROWS + 2, 1, "`length`");
        assertFault(HEADER + rows(row -> row(row).replaceFirst(",", " cm,")), 2, 1, "other characters around it");
        assertFault(HEADER + BODY.replace('.', ','), 1, 0, "a header of 4 names, but the rows have 7 cells");
        assertFault(HEADER, 0, 0, "no data rows");
        assertFault("", 0, 0, "empty");
        assertFault(rows(row -> kind(row) + "," + numbers(row)), 0, 0, "there are classes in: 1st column");
    }

    @Test
    void asksWhatThreeDigitsAfterACommaMean() throws IOException {
        String text = rows(row -> row % 9 + 1 + ",250;" + kind(row));
        assertFault(text, 1, 1, "could be 1.250 or 1250");
        for (char mark : new char[] {',', '.'}) {
            Table table = Table.read(
                    write(text),
                    new Table.Options(
                            Integer.MAX_VALUE,
                            Optional.empty(),
                            Optional.of(mark),
                            Optional.empty(),
                            Optional.empty()));
            assertThat(table.columns().get(0).number(0)).isEqualTo(mark == ',' ? 1.25 : 1250);
        }
        assertThat(Table.read(write("1,250;1\n0,5;2\n1.250,5;3"))
                        .columns()
                        .get(0)
                        .numbers())
                .containsExactly(1.25, 0.5, 1250.5);
        assertThat(Table.read(write("1,250;1\n12.5;2")).columns().get(0).numbers())
                .containsExactly(1250, 12.5);
    }

    @Test
    void takesColumnsByNameOrIndexAndRowsFromTheTop() throws IOException {
        Path file = write(HEADER + BODY);
        Dataset data = new TableSource(
                        file,
                        List.of(new ColumnRef.Indexed(0)),
                        List.of(new ColumnRef.Named("MASS"), new ColumnRef.Indexed(-3)),
                        new Table.Options(5, Optional.empty(), Optional.empty(), Optional.empty(), Optional.empty()),
                        Optional.empty())
                .load(Task.REGRESS, new Seed(0));
        assertThat(data.features()).containsExactly("mass", "width");
        assertThat(data.labels().values()).hasSize(5).startsWith(value(0, 0));
        assertThatThrownBy(() -> Table.read(file).column("age")).hasMessageContaining("length, width, mass, kind");
    }

    @Test
    void keepsQuotesThatAreTextBetweenTabs() throws IOException {
        Sheet sheet = Sheet.read(write("\"So, so\t0\nfine\u0085really\t1\nbest ever\"\t1\n"), Table.Options.DEFAULT);
        assertThat(IntStream.range(0, sheet.rows()).mapToObj(row -> sheet.cell(row, 0)))
                .containsExactly("\"So, so", "fine\u0085really", "best ever\"");
    }

    @Test
    void decimalsOfAnyLengthAreRoundedAsJavaRoundsThem() {
        Seed seed = new Seed(1);
        for (int draw = 0; draw < 5000; draw++) {
            String text = String.format(
                    Locale.ROOT, "%." + draw % 17 + "f", seed.gaussian(draw) * Math.pow(10, draw % 13 - 3));
            assertThat(Double.valueOf(Numerals.parse(text, '.'))).isEqualTo(Double.valueOf(text));
            assertThat(Double.valueOf(Numerals.parse(text.replace('.', ','), ',')))
                    .isEqualTo(Double.valueOf(text));
        }
        assertThat(Numerals.parse("1,234,567", '.')).isEqualTo(1_234_567);
    }

    @Test
    void readsComplexNumbers() throws IOException {
        Table table = Table.read(write(" (1e-1+2j),0.5\n-3j,(1+-2j)\n"));
        assertThat(table.columns().get(0).complex(0)).containsExactly(0.1, 2);
        assertThat(table.columns().get(0).complex(1)).containsExactly(0, -3);
        assertThat(table.columns().get(1).complex(0)).containsExactly(0.5, 0);
        assertThat(table.columns().get(1).complex(1)).containsExactly(1, -2);
    }

    @Test
    void numbersSpelledDifferentlyAreOneClass() throws IOException {
        String text =
                rows(row -> numbers(row) + "," + String.format(Locale.ROOT, row < 9 ? "%e" : "%.0f", 9.0 + row % 2));
        assertThat(load(text).labels().classes()).containsExactly("9", "10");
    }

    private void assertFault(String text, int line, int column, String cause) {
        InputException fault = catchThrowableOfType(InputException.class, () -> load(text));
        assertThat(fault).hasMessageContaining(cause);
        assertThat(fault.place()).contains(new InputException.Place(folder.resolve("trees.csv"), line, column));
    }

    private static void assertValues(Dataset data) {
        List<Column> features = ((TableSamples) data.samples()).features();
        assertThat(features).hasSize(3);
        for (int feature = 0; feature < 3; feature++) {
            int column = feature;
            assertThat(features.get(column).numbers())
                    .containsExactly(IntStream.range(0, ROWS)
                            .mapToDouble(row -> value(row, column))
                            .toArray());
        }
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("trees.csv"), text);
    }

    private Dataset load(String text) throws IOException {
        return TableSource.of(write(text)).load(Task.CLASSIFY, new Seed(0));
    }
}

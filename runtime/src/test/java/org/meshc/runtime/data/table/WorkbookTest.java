package org.meshc.runtime.data.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.dhatim.fastexcel.VisibilityState;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbookTest {
    @TempDir
    Path folder;

    private Path save(Consumer<org.dhatim.fastexcel.Workbook> fill) throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (OutputStream bytes = Files.newOutputStream(file);
                org.dhatim.fastexcel.Workbook book = new org.dhatim.fastexcel.Workbook(bytes, "test", "1.0")) {
            fill.accept(book);
        }
        return file;
    }

    /** A title, and a table that starts at C3 and has a gap in its last column. */
    private static Worksheet table(Worksheet sheet, double first) {
        sheet.value(0, 2, "Harvest");
        List<String> names = List.of("size", "kind", "ripe", "mass");
        for (int column = 0; column < names.size(); column++) {
            sheet.value(2, 2 + column, names.get(column));
        }
        for (int row = 0; row < 4; row++) {
            sheet.value(3 + row, 2, first + row);
            sheet.style(3 + row, 2).format("0.0 \"days\"").set();
            sheet.value(3 + row, 3, row < 2 ? "oak" : "yew");
            sheet.value(3 + row, 4, row % 2 == 0);
            if (row != 1) {
                sheet.value(3 + row, 5, 1e-7 * row);
            }
        }
        return sheet;
    }

    @Test
    void cellsKeepEveryDigitAndTheirRow() throws IOException {
        Table table = Table.read(save(book -> {
            book.newWorksheet("About").value(0, 0, "Measured in May");
            table(book.newWorksheet("Data"), 1.234);
            table(book.newWorksheet("Old"), 9).setVisibilityState(VisibilityState.HIDDEN);
        }));
        assertThat(table.columns()).extracting(Column::name).containsExactly("size", "kind", "ripe", "mass");
        assertThat(table.column("size").numbers()).containsExactly(1.234, 1.234 + 1, 1.234 + 2, 1.234 + 3);
        assertThat(table.column("mass").numbers()).containsExactly(0, Double.NaN, 1e-7 * 2, 1e-7 * 3);
        assertThat(table.column("ripe").categories().classes()).containsExactly("FALSE", "TRUE");
        assertThat(table.line(0)).isEqualTo(4);
    }

    @Test
    void twoTablesNeedTheUsersWord() throws IOException {
        Path file = save(book -> {
            table(book.newWorksheet("May"), 1);
            table(book.newWorksheet("June"), 7.125);
        });
        assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("`May`").hasMessageContaining("`June`");
        Table june = Table.read(
                file, new Table.Options(2, Optional.empty(), Optional.of(','), Optional.of("june"), Optional.empty()));
        assertThat(june.column("size").numbers()).containsExactly(7.125, 8.125);
    }

    @Test
    void aDateIsNoNumber() throws IOException {
        Table table = Table.read(save(book -> {
            Worksheet sheet = table(book.newWorksheet("Data"), 1);
            sheet.value(5, 2, LocalDate.of(2024, 1, 5));
            sheet.style(5, 2).format("dd. mmm").set();
        }));
        assertThatThrownBy(() -> table.column("size").numbers()).hasMessageContaining("`2024-01-05");
    }

    /** A workbook with one cell below a name, and with one style of this built-in format or else no styles part. */
    private String cell(String xml, OptionalInt format) throws IOException {
        Path file = save(book -> book.newWorksheet("Data").value(0, 0, "day"));
        String namespace = " xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main'";
        try (FileSystem zip = FileSystems.newFileSystem(file)) {
            Files.writeString(
                    zip.getPath("xl/worksheets/sheet1.xml"),
                    "<worksheet" + namespace + "><sheetData><row>" + xml + "</row></sheetData></worksheet>");
            Files.delete(zip.getPath("xl/styles.xml"));
            if (format.isPresent()) {
                Files.writeString(
                        zip.getPath("xl/styles.xml"),
                        "<styleSheet" + namespace + "><cellXfs><xf numFmtId='" + format.getAsInt()
                                + "'/></cellXfs></styleSheet>");
            }
        }
        return Sheet.read(file, Table.Options.DEFAULT).cell(0, 0);
    }

    @ParameterizedTest
    @ValueSource(ints = {14, 17, 22, 27, 31, 36, 45, 47, 50, 58, 71, 81})
    void everyBuiltInDateFormatGivesADate(int format) throws IOException {
        assertThat(cell("<c s='0'><v>45292.5</v></c>", OptionalInt.of(format))).isEqualTo("2024-01-01T12:00");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 4, 11, 37, 44, 48, 49, 59, 70})
    void otherBuiltInFormatsGiveANumber(int format) throws IOException {
        assertThat(cell("<c s='0'><v>45292.5</v></c>", OptionalInt.of(format))).isEqualTo("45292.5");
    }

    @Test
    void readsIsoDatesAndNeedsNoStyles() throws IOException {
        assertThat(cell("<c t='d'><v>2024-01-01</v></c>", OptionalInt.of(14))).isEqualTo("2024-01-01");
        assertThat(cell("<c s='3'><v>5.1</v></c>", OptionalInt.empty())).isEqualTo("5.1");
        assertThat(cell(
                        "<c t='inlineStr'><is><r><t>東</t></r><r><t>京</t></r><rPh><t>トウ</t></rPh></is></c>",
                        OptionalInt.empty()))
                .isEqualTo("東京");
    }

    @Test
    void textWithDecimalCommasLeavesDoubtAboutAPoint() throws IOException {
        Table table = Table.read(save(book -> {
            Worksheet sheet = book.newWorksheet("Data");
            sheet.value(0, 0, "1.100");
            sheet.value(1, 0, "1.656,26");
        }));
        assertThatThrownBy(() -> table.columns().get(0).numbers()).hasMessageContaining("could be 1.100 or 1100");
    }

    @Test
    void aFormulaNeedsItsResult() throws IOException {
        Path file = save(book -> table(book.newWorksheet("Data"), 1).formula(4, 5, "C5*2"));
        assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("F5 has no saved result");
    }

    @Test
    void textUnderAWorkbooksNameIsRefused() throws IOException {
        Path file = Files.writeString(folder.resolve("book.xlsx"), "a,b\n1,2\n");
        assertThatThrownBy(() -> Table.read(file)).hasMessageContaining("not an .xlsx workbook");
    }
}

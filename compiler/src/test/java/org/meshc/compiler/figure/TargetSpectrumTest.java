package org.meshc.compiler.figure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Source;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.io.InputException;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;

/** One spectrum, in the units and layouts that instruments write. */
class TargetSpectrumTest {
    private static final int ROWS = 12;

    @TempDir
    Path folder;

    private static double nm(int row) {
        return 1545 + 0.25 * row;
    }

    private static double thz(int row) {
        return 299_792.458 / nm(row);
    }

    private static double db(int row) {
        return -0.5 - row * 5 % 7;
    }

    private static double share(int row) {
        return Math.pow(10, db(row) / 10);
    }

    private static String joined(String head, String between, IntFunction<Object> item) {
        return IntStream.range(0, ROWS)
                .mapToObj(item)
                .map(String::valueOf)
                .collect(Collectors.joining(between, head + between, "\n"));
    }

    private static Named<String> table(String header, IntFunction<Object> line) {
        return Named.of(header, joined(header, "\n", line));
    }

    private static String channelsAsRows() {
        return "# Test:\tsweep\n# Device:\t10, 20\n" + joined("wavelength", ",", TargetSpectrumTest::nm)
                + joined("channel_1", ",", TargetSpectrumTest::db) + joined("channel_2", ",", row -> db(row) - 30);
    }

    static Stream<Named<String>> sameSpectrum() {
        IntFunction<Object> plain = row -> nm(row) + "," + db(row);
        return Stream.of(
                table("Wavelength (nm),Transmission (dB)", plain),
                table("Wavelength (nm),Power (dBm)", plain),
                table("Wavelength (nm),Insertion Loss (dB)", plain),
                table("Wavelength (nm),Insertion Loss (dB)", row -> nm(row) + "," + -db(row)),
                table("Wavelength [µm],Transmission (%)", row -> nm(row) / 1e3 + "," + 100 * share(row)),
                table("wavelength_nm,loss_percent", row -> nm(row) + "," + (100 - 100 * share(row))),
                table("wavelength_m,through", row -> nm(row) / 1e9 + "," + share(row)),
                table("Power/mW;Frequency/THz", row -> share(row) + ";" + thz(row)),
                table("f_GHz\tP (uW)", row -> 1e3 * thz(row) + "\t" + 1e3 * share(row)),
                table(
                        "wavelength_nm,frequency_thz,phase_rad,power_db",
                        row -> nm(row) + "," + thz(row) + ",0.5," + db(row)),
                table(",wavelength_nm,power_db", row -> row + "," + plain.apply(row)),
                table("Wavelength,Transmission\nnm,dB", plain),
                table("Instrument,OSA 123\nDate,2024-01-05\nPoints,12\n\nWavelength(nm),Level(dB)", plain),
                table("Instrument,OSA 123\nWavelength(nm),Loss(dB)", row -> nm(row) + "," + -db(row)),
                table("# no header", plain),
                Named.of("a footer", table("Wavelength(nm),Level(dB)", plain).getPayload() + "END\n"),
                Named.of("below the floor", table("nm,dBm", plain).getPayload() + "1560,-inf\n1561,-Inf\n1562,\n"),
                Named.of("channels as rows", channelsAsRows()));
    }

    @ParameterizedTest
    @MethodSource("sameSpectrum")
    void readsTheSameSpectrumHoweverItIsSaved(String text) throws IOException {
        assertSpectrum(read(write(text), Optional.empty()), 0);
    }

    @Test
    void aPowerMayLieAboveAMilliwatt() throws IOException {
        String text = table("Wavelength (nm),Power (dBm)", row -> nm(row) + "," + (db(row) + 7))
                .getPayload();
        assertSpectrum(read(write(text), Optional.empty()), 7);
    }

    @Test
    void aRowIsChosenAndAFaultInItIsFound() throws IOException {
        assertSpectrum(read(write(channelsAsRows()), Optional.of("channel_2")), -30);
        Path faulty = write(channelsAsRows().replace("channel_1,-0.5,-5.5", "channel_1,-0.5,low"));
        assertThat(catchThrowableOfType(InputException.class, () -> read(faulty, Optional.empty()))
                        .place())
                .contains(new InputException.Place(faulty, 4, 3));
    }

    @Test
    void asksForAUnitThatTheNumbersLeaveOpen() {
        for (Named<String> doubtful : List.of(
                table("wavelength_nm,loss", row -> nm(row) + "," + share(row)),
                table("wavelength_nm,transmission", row -> nm(row) + "," + 100 * share(row)),
                table("x,power_db", row -> 600 + row + "," + db(row)),
                table("wavenumber (cm-1),power_db", row -> 1e7 / nm(row) + "," + db(row)))) {
            assertThatThrownBy(() -> read(write(doubtful.getPayload()), Optional.empty()))
                    .hasMessageContaining("unit");
        }
    }

    @Test
    void readsMatlabVariablesFieldsAndMatrices() throws IOException {
        Matrix metres = matrix(true, row -> nm(row) / 1e9);
        Matrix channels = matrix(false, TargetSpectrumTest::db, row -> db(row) - 30);
        Path struct = save(Mat5.newMatFile()
                .addArray(
                        "scan",
                        Mat5.newStruct()
                                .set("wavelength", metres)
                                .set("speed", Mat5.newScalar(20))
                                .set("power", channels)));
        assertSpectrum(read(struct, Optional.empty()), 0);
        assertSpectrum(read(struct, Optional.of("power_2")), -30);
        Path unnamed =
                save(Mat5.newMatFile().addArray("data", matrix(false, TargetSpectrumTest::nm, TargetSpectrumTest::db)));
        assertSpectrum(read(unnamed, Optional.empty()), 0);
        Files.writeString(unnamed, "MATLAB 7.3 MAT-file".repeat(20));
        assertThatThrownBy(() -> read(unnamed, Optional.empty())).hasMessageContaining("-v7");
    }

    private static Matrix matrix(boolean inRows, IntToDoubleFunction... vectors) {
        Matrix matrix = inRows ? Mat5.newMatrix(vectors.length, ROWS) : Mat5.newMatrix(ROWS, vectors.length);
        for (int vector = 0; vector < vectors.length; vector++) {
            for (int at = 0; at < ROWS; at++) {
                matrix.setDouble(inRows ? vector : at, inRows ? at : vector, vectors[vector].applyAsDouble(at));
            }
        }
        return matrix;
    }

    private Path save(MatFile variables) throws IOException {
        Path file = folder.resolve("sweep.mat");
        Mat5.writeToFile(variables, file.toFile());
        return file;
    }

    private static void assertSpectrum(Mismatch target, double offsetDb) {
        assertThat(target.wavelengths()).hasSize(ROWS).isSorted();
        for (int row = 0; row < ROWS; row++) {
            assertThat(target.wavelengths().get(row) * 1e9).isCloseTo(nm(row), within(1e-9));
            assertThat(-target.targets().get(0).values().get(row)).isCloseTo(db(row) + offsetDb, within(1e-9));
        }
    }

    private static Mismatch read(Path file, Optional<String> column) {
        Span span = new Span(Source.of(file, ""), 0, 0);
        Map<String, Located<Value>> given = new HashMap<>();
        column.ifPresent(name -> given.put("column", new Located<>(new Text(name, span.source()), span)));
        return TargetSpectrum.read(file, new Arguments(given, span), PathEnds.USUAL);
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("sweep.csv"), text);
    }
}

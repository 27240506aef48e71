package org.meshc.runtime.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FormatsTest {
    private static InputStream npy(String header, int... data) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(NpyWriter.MAGIC);
        bytes.writeBytes(new byte[] {1, 0, (byte) header.length(), 0});
        bytes.writeBytes(header.getBytes(StandardCharsets.US_ASCII));
        Arrays.stream(data).forEach(bytes::write);
        return new ByteArrayInputStream(bytes.toByteArray());
    }

    @Test
    void aColumnMajorBigEndianArrayIsReadByRows() throws IOException {
        NpyArray array = NpyReader.read(npy(
                "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }", 0, 1, 0, 4, 0, 2, 0, 5, 0, 3, 255, 255));
        assertThat(array.shape()).containsExactly(2, 3);
        assertThat(array.real()).containsExactly(1, 2, 3, 4, 5, -1);
    }

    @Test
    void singlePrecisionIsWidened() throws IOException {
        NpyArray array = NpyReader.read(
                npy("{'descr': '<f4', 'fortran_order': False, 'shape': (2,), }", 0, 0, 0xc0, 0x3f, 0, 0, 0x80, 0xbe));

        assertThat(array.real()).containsExactly(1.5, -0.25);
    }

    @Test
    void aHeaderThatPromisesMoreThanThereIsFails() {
        assertThatThrownBy(() ->
                        NpyReader.read(npy("{'descr': '<f8', 'fortran_order': False, 'shape': (100000000,), }", 1, 2)))
                .hasMessage("it is truncated");
        assertThatThrownBy(() -> NpyReader.read(npy("{'descr': '|O', 'fortran_order': False, 'shape': (1,), }")))
                .hasMessageContaining("not supported");
    }

    @Test
    void textNeverRunsAsAFormulaAndNumbersStayNumbers() throws IOException {
        StringBuilder text = new StringBuilder();
        new CsvWriter(text)
                .text("=1+1")
                .text("-1")
                .text("a,\"b")
                .text("@x")
                .number(0.1)
                .number(Double.NEGATIVE_INFINITY)
                .endRow();
        assertThat(text).hasToString("'=1+1,-1,\"a,\"\"b\",'@x,0.1,-inf\n");
    }

    @Test
    void aFailedWriteLeavesTheEarlierFileAndNothingElse(@TempDir Path folder) {
        Path file = folder.resolve("model");
        OutputFile.writeString(file, "earlier");
        assertThatThrownBy(() -> OutputFile.write(file, bytes -> {
                    bytes.write(new byte[1 << 20]);
                    throw new IOException("No space left on device");
                }))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("No space left");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("model");
    }
}

package org.meshc.engine.output;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;
import org.meshc.runtime.learn.readings.Readings;

/** Writes the readings that a readout saw, {@code [row, channel]}, a block at a time. */
public final class HiddenFile {
    private static final int BLOCK_VALUES = 1 << 20;
    private static final String FIRST_COLUMN = "channel0";

    private HiddenFile() {}

    /** Refuses one of the run's own inputs, and a table that holds anything but earlier readings. */
    public static void requireSafe(Path file, List<Path> inputs) {
        if (!InputFile.hasEnding(file, List.of(".npy", ".csv"))) {
            throw refusal("the readings are written as .npy or .csv; end the name in one of those", file);
        }
        if (!Files.exists(file)) {
            return;
        }
        try {
            for (Path input : inputs) {
                if (Files.exists(input) && Files.isSameFile(file, input)) {
                    throw refusal("this run reads this file, so it will not overwrite it; choose another name", file);
                }
            }
            if (hasEnding(file, ".csv")) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    if (!FIRST_COLUMN.startsWith(
                            new String(bytes.readNBytes(FIRST_COLUMN.length()), StandardCharsets.UTF_8))) {
                        throw refusal(
                                "this table holds something other than readings, and would be lost; choose another name",
                                file);
                    }
                }
            }
        } catch (IOException failure) {
            throw InputException.unwritable(file, failure);
        }
    }

    public static void write(Path file, Readings readings, int rows) {
        OutputFile.requireRoom(file, (long) Double.BYTES * rows * readings.channels());
        if (hasEnding(file, ".npy")) {
            OutputFile.write(file, array(readings, rows));
            return;
        }
        List<String> header = IntStream.range(0, readings.channels())
                .mapToObj(channel -> "channel" + channel)
                .toList();
        CsvWriter.write(file, header, csv -> {
            for (DMatrixRMaj block : blocks(readings, rows)) {
                for (double[] row : block.get2DData()) {
                    for (double value : row) {
                        csv.number(value);
                    }
                    csv.endRow();
                }
            }
        });
    }

    /** The content of the .npy file. */
    public static OutputFile.Content<OutputStream> array(Readings readings, int rows) {
        return bytes -> {
            NpyWriter array = new NpyWriter(bytes, NpyWriter.Type.FLOAT64, rows, readings.channels());
            for (DMatrixRMaj block : blocks(readings, rows)) {
                array.append(block.data);
            }
        };
    }

    private static Iterable<DMatrixRMaj> blocks(Readings readings, int rows) {
        int step = Math.max(1, BLOCK_VALUES / readings.channels());
        return () -> IntStream.iterate(0, first -> first < rows, first -> first + step)
                .mapToObj(first -> readings.matrix(
                        IntStream.range(first, Math.min(rows, first + step)).toArray()))
                .iterator();
    }

    private static boolean hasEnding(Path file, String ending) {
        return InputFile.hasEnding(file, List.of(ending));
    }

    private static InputException refusal(String message, Path file) {
        return new InputException(InputException.Kind.UNWRITABLE_FILE, message, file);
    }
}

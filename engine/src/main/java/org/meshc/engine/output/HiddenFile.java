package org.meshc.engine.output;

import org.meshc.runtime.learn.readings.Readings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyWriter;
import org.meshc.runtime.io.OutputFile;

/** Writes the readings that a readout saw, {@code [row, channel]}, a block at a time. */
public final class HiddenFile {
    private static final int BLOCK_VALUES = 1 << 20;
    private static final String FIRST_COLUMN = "channel0";

    private HiddenFile() {}

    /** Refuses one of the run's own inputs, and a table that holds anything but earlier readings. */
    public static void requireSafe(Path file, List<Path> inputs) {
        if (!Stream.of(".npy", ".csv").anyMatch(ending -> hasEnding(file, ending))) {
            throw refusal("the readings are written as .npy or .csv; end the name in one of those", file);
        }
        if (!Files.exists(file)) {
            return;
        }
        try {
            for (Path input : inputs) {
                if (Files.exists(input) && Files.isSameFile(file, input)) {
                    throw refusal("this run reads this file, so it will not write over it; name another", file);
                }
            }
            if (hasEnding(file, ".csv")) {
                try (InputStream bytes = Files.newInputStream(file)) {
                    if (!FIRST_COLUMN.startsWith(
                            new String(bytes.readNBytes(FIRST_COLUMN.length()), StandardCharsets.UTF_8))) {
                        throw refusal(
                                "this table holds something other than readings, and would be lost; name another",
                                file);
                    }
                }
            }
        } catch (IOException failure) {
            throw InputException.unwritable(file, failure);
        }
    }

    public static void write(Path file, Readings readings, int rows) {
        int channels = readings.channels();
        int step = Math.max(1, BLOCK_VALUES / channels);
        OutputFile.requireRoom(file, (long) Double.BYTES * rows * channels);
        IntFunction<DMatrixRMaj> block = first -> readings.matrix(
                IntStream.range(first, Math.min(rows, first + step)).toArray());
        if (hasEnding(file, ".npy")) {
            OutputFile.write(file, bytes -> {
                NpyWriter array = new NpyWriter(bytes, NpyWriter.Type.FLOAT64, rows, channels);
                for (int first = 0; first < rows; first += step) {
                    array.append(block.apply(first).data);
                }
            });
            return;
        }
        CsvWriter.write(
                file,
                IntStream.range(0, channels)
                        .mapToObj(channel -> "channel" + channel)
                        .toList(),
                csv -> {
                    for (int first = 0; first < rows; first += step) {
                        for (double[] row : block.apply(first).get2DData()) {
                            for (double value : row) {
                                csv.number(value);
                            }
                            csv.endRow();
                        }
                    }
                });
    }

    private static boolean hasEnding(Path file, String ending) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(ending);
    }

    private static InputException refusal(String message, Path file) {
        return new InputException(InputException.Kind.UNWRITABLE_FILE, message, file);
    }
}

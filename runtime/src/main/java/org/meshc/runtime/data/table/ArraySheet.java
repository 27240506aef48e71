package org.meshc.runtime.data.table;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.meshc.runtime.io.CsvWriter;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;
import us.hebi.matlab.mat.types.Sources;
import us.hebi.matlab.mat.types.Sparse;
import us.hebi.matlab.mat.types.Struct;

/** Reads the arrays of NumPy and MATLAB as sheets, with each number spelled so that it reads back exactly. */
final class ArraySheet {
    private record Vector(String name, int length, IntToDoubleFunction values) {}

    private ArraySheet() {}

    static Sheet read(Path file, int maxRows) throws IOException {
        return InputFile.hasEnding(file, List.of(".mat")) ? matlab(file, maxRows) : numPy(file, maxRows);
    }

    private static Sheet numPy(Path file, int maxRows) {
        NpyArray array = NpyReader.read(file);
        if (array.shape().size() != 2 || array.imaginary() != null) {
            String found = array.imaginary() == null ? "of shape " + array.describeShape() : "complex";
            throw InputException.badData(
                    file, "a table is a real array of shape (rows, columns), but this is " + found);
        }
        Sheet sheet = new Sheet(file, null);
        int width = array.shape().get(1);
        for (int row = 0; width > 0 && row < Math.min(maxRows, array.shape().get(0)); row++) {
            sheet.add(row + 1, spelled(Arrays.stream(array.real(), row * width, (row + 1) * width)));
        }
        return sheet;
    }

    /** The columns are the longest real vectors in any variable, field or cell. Those with one name are numbered. */
    private static Sheet matlab(Path file, int maxRows) throws IOException {
        List<Vector> vectors = new ArrayList<>();
        try {
            MatFile variables =
                    Mat5.newReader(Sources.wrap(InputFile.bytes(file))).readMat();
            variables.getEntries().forEach(entry -> collect(entry.getName(), entry.getValue(), vectors));
        } catch (FileSystemException unopened) {
            throw unopened;
        } catch (IOException | RuntimeException | OutOfMemoryError damage) {
            // The library allocates whatever length a damaged file claims.
            throw new IOException(
                    "it is damaged, too large, or not a MAT-file of version 5 to 7; save it again with -v7", damage);
        }
        int length = vectors.stream().mapToInt(Vector::length).max().orElse(0);
        vectors.removeIf(vector -> vector.length < length);
        Map<String, Long> totals = vectors.stream().collect(Collectors.groupingBy(Vector::name, Collectors.counting()));
        Map<String, Integer> seen = new HashMap<>();
        UnaryOperator<String> numbered =
                name -> totals.getOrDefault(name, 1L) == 1 ? name : name + "_" + seen.merge(name, 1, Integer::sum);
        Sheet sheet = new Sheet(file, null);
        sheet.add(1, vectors.stream().map(Vector::name).map(numbered).toList());
        IntStream.range(0, Math.min(length, maxRows))
                .forEach(row -> sheet.add(
                        row + 2, spelled(vectors.stream().mapToDouble(each -> each.values.applyAsDouble(row)))));
        return sheet;
    }

    private static List<String> spelled(DoubleStream numbers) {
        return numbers.mapToObj(CsvWriter::decimal).toList();
    }

    /** A matrix gives vectors along its longer side. */
    private static void collect(String name, Array array, List<Vector> vectors) {
        if (array instanceof Struct struct) {
            List<String> fields = struct.getFieldNames();
            for (int index = 0; index < struct.getNumElements() && !fields.isEmpty(); index++) {
                for (String field : fields) {
                    collect(field, struct.get(field, index), vectors);
                }
            }
        } else if (array instanceof Cell cells) {
            IntStream.range(0, cells.getNumElements()).forEach(index -> collect(name, cells.get(index), vectors));
        } else if (array instanceof Matrix matrix
                && !(matrix instanceof Sparse || matrix.isComplex())
                && matrix.getNumDimensions() == 2) {
            int rows = matrix.getNumRows();
            int columns = matrix.getNumCols();
            IntStream.range(0, Math.min(rows, columns))
                    .mapToObj(side -> rows >= columns
                            ? new Vector(name, rows, at -> matrix.getDouble(at, side))
                            : new Vector(name, columns, at -> matrix.getDouble(side, at)))
                    .forEach(vectors::add);
        }
    }
}

package org.meshc.engine.output;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.Identifiers;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;

/**
 * The rows of {@code --input}, as {@code [column][row]}.
 *
 * @param table where the rows came from, unless that was a .npy file
 */
public record InputRows(
        Path file,
        double[][] real,
        double[][] imaginary,
        @Nullable Table table) {
    /** Reads rows of a given width. In a .npy file, a lone row needs no axis of its own, and a row may have several. */
    public static InputRows read(Path file, int width) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".npy")
                ? of(NpyReader.read(file), file, width)
                : fromTable(file, width).finite();
    }

    private InputRows finite() {
        require((re, im) -> Double.isFinite(re) && Double.isFinite(im), "is not a finite number");
        return this;
    }

    public int count() {
        return real[0].length;
    }

    /** A condition on one complex value. */
    @FunctionalInterface
    public interface Condition {
        boolean holds(double real, double imaginary);
    }

    /** Refuses the first value that fails a condition. The complaint follows "the value in row 3, column 1". */
    public void require(Condition condition, String complaint) {
        for (int row = 0; row < count(); row++) {
            for (int column = 0; column < real.length; column++) {
                if (!condition.holds(real[column][row], imaginary[column][row])) {
                    throw new InputException(
                            InputException.Kind.BAD_DATA,
                            "the value in row " + row + ", column " + column + " (counted from 0) " + complaint,
                            new InputException.Place(file, table == null ? 0 : table.line(row), 0));
                }
            }
        }
    }

    /** The file is what messages name. */
    public static InputRows of(NpyArray array, Path file, int width) {
        int size = array.real().length;
        boolean oneRow = size == width && array.shape().size() == 1;
        int rows = oneRow || array.shape().isEmpty() ? 1 : array.shape().get(0);
        if (rows == 0 || (long) rows * width != size) {
            throw new InputException(
                    InputException.Kind.BAD_DATA,
                    "its shape is " + array.describeShape() + ", but rows of " + width + " values are needed",
                    file);
        }
        double[] imaginary = array.imaginary();
        return new InputRows(
                        file,
                        columns(array.real(), rows, width),
                        imaginary == null ? new double[width][rows] : columns(imaginary, rows, width),
                        null)
                .finite();
    }

    private static double[][] columns(double[] rowMajor, int rows, int width) {
        double[][] columns = new double[width][rows];
        for (int index = 0; index < rowMajor.length; index++) {
            columns[index % width][index / width] = rowMajor[index];
        }
        return columns;
    }

    private static InputRows fromTable(Path file, int width) {
        Table table = Table.read(file);
        List<Column> columns = table.columns().stream()
                .filter(column -> table.columns().size() == width
                        || !(column.isEmpty() || Identifiers.isIdentifier(table, column)))
                .toList();
        if (columns.size() != width) {
            throw table.fault("it has " + columns.size() + " columns, but rows of " + width
                    + " values are needed, with no label");
        }
        double[][] real = new double[width][table.rows()];
        double[][] imaginary = new double[width][table.rows()];
        for (int row = 0; row < table.rows(); row++) {
            for (int column = 0; column < width; column++) {
                double[] value = columns.get(column).complex(row);
                real[column][row] = value[0];
                imaginary[column][row] = value[1];
            }
        }
        return new InputRows(file, real, imaginary, table);
    }
}

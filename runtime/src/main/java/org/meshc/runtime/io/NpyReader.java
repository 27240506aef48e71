package org.meshc.runtime.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads NumPy's .npy format: booleans, integers, and real or complex floats, in either byte order and axis order. */
public final class NpyReader {
    private static final int MAX_HEADER_BYTES = 1 << 16;
    private static final int MAX_DATA_BYTES = Integer.MAX_VALUE - 16;
    private static final Pattern TYPE = Pattern.compile("'descr'\\s*:\\s*'([<>|=])(\\w+)'");
    private static final Pattern SHAPE = Pattern.compile("'shape'\\s*:\\s*\\(([\\d\\s,]*)\\)");
    private static final Pattern COLUMN_MAJOR = Pattern.compile("'fortran_order'\\s*:\\s*True");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private NpyReader() {}

    public static NpyArray read(Path file) {
        try (InputStream bytes = InputFile.open(file)) {
            return read(bytes);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    /** Reads one array and leaves the stream open. The message of a failure gives the cause in a user's words. */
    public static NpyArray read(InputStream bytes) throws IOException {
        String header = header(bytes);
        Matcher type = TYPE.matcher(header);
        if (!type.find()) {
            throw new IOException("it does not hold plain numbers; save an array of floats");
        }
        ToDoubleFunction<ByteBuffer> next = decoder(type.group(2));
        int itemBytes = Integer.parseInt(type.group(2).substring(1));
        List<Integer> shape = shape(header, itemBytes);
        int count = shape.stream().reduce(1, Math::multiplyExact);
        ByteBuffer data = exactly(bytes, count * itemBytes)
                .order(type.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);

        boolean columnMajor = COLUMN_MAJOR.matcher(header).find();
        double[] real = new double[count];
        double[] imaginary = type.group(2).startsWith("c") ? new double[count] : null;
        for (int stored = 0; stored < count; stored++) {
            int index = columnMajor ? rowMajorIndex(stored, shape) : stored;
            real[index] = next.applyAsDouble(data);
            if (imaginary != null) {
                imaginary[index] = next.applyAsDouble(data);
            }
        }
        return new NpyArray(shape, real, imaginary);
    }

    private static String header(InputStream bytes) throws IOException {
        if (!Arrays.equals(bytes.readNBytes(NpyWriter.MAGIC.length), NpyWriter.MAGIC)) {
            throw new IOException("it is not a NumPy .npy file");
        }
        int length = exactly(bytes, 2).get() == 1
                ? Short.toUnsignedInt(exactly(bytes, 2).getShort())
                : exactly(bytes, 4).getInt();
        if (length < 0 || length > MAX_HEADER_BYTES) {
            throw new IOException("its header is damaged");
        }
        return new String(exactly(bytes, length).array(), StandardCharsets.ISO_8859_1);
    }

    private static List<Integer> shape(String header, int itemBytes) throws IOException {
        Matcher tuple = SHAPE.matcher(header);
        if (!tuple.find()) {
            throw new IOException("its header is damaged");
        }
        List<Integer> shape = new ArrayList<>();
        double size = itemBytes;
        for (Matcher digits = DIGITS.matcher(tuple.group(1)); digits.find(); ) {
            double extent = Double.parseDouble(digits.group());
            size *= Math.max(1, extent);
            if (size > MAX_DATA_BYTES) {
                throw new IOException("its array is above the limit of 2 GB");
            }
            shape.add((int) extent);
        }
        return List.copyOf(shape);
    }

    private static ToDoubleFunction<ByteBuffer> decoder(String type) throws IOException {
        return switch (type) {
            case "f8", "c16" -> ByteBuffer::getDouble;
            case "f4", "c8" -> ByteBuffer::getFloat;
            case "f2" -> data -> HalfFloat.decode(data.getShort());
            case "i8" -> data -> (double) data.getLong();
            case "i4" -> ByteBuffer::getInt;
            case "i2" -> ByteBuffer::getShort;
            case "i1", "b1" -> ByteBuffer::get;
            case "u8" -> data -> Double.parseDouble(Long.toUnsignedString(data.getLong()));
            case "u4" -> data -> (double) Integer.toUnsignedLong(data.getInt());
            case "u2" -> data -> Short.toUnsignedInt(data.getShort());
            case "u1" -> data -> Byte.toUnsignedInt(data.get());
            default -> throw new IOException("its type '" + type + "' is not supported; save it as float64");
        };
    }

    private static int rowMajorIndex(int columnMajorIndex, List<Integer> shape) {
        int index = 0;
        int rest = columnMajorIndex;
        for (int extent : shape) {
            index = index * extent + rest % extent;
            rest /= extent;
        }
        return index;
    }

    /** Grows with what the stream really holds, so a damaged header cannot claim memory. */
    private static ByteBuffer exactly(InputStream bytes, int count) throws IOException {
        byte[] read = bytes.readNBytes(count);
        if (read.length < count) {
            throw new EOFException("it is truncated");
        }
        return ByteBuffer.wrap(read).order(ByteOrder.LITTLE_ENDIAN);
    }
}

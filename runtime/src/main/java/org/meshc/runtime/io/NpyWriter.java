package org.meshc.runtime.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Streams one array in NumPy's .npy format, row-major. Complex values are given as real, imaginary pairs. */
public final class NpyWriter {
    static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y'};
    private static final int ALIGNMENT = 64;
    private static final int CHUNK_BYTES = 1 << 18;

    /** The type of the values in the file. Values are converted to it. */
    public enum Type {
        FLOAT64("<f8", Double.BYTES),

        COMPLEX128("<c16", Double.BYTES),
        INT32("<i4", Integer.BYTES);

        private final String code;
        private final int bytes;

        Type(String code, int bytes) {
            this.code = code;
            this.bytes = bytes;
        }
    }

    private final OutputStream sink;
    private final Type type;
    private ByteBuffer chunk = ByteBuffer.allocate(0);

    /** Writes the header. The caller then appends exactly the values that the shape calls for. */
    public NpyWriter(OutputStream sink, Type type, int... shape) throws IOException {
        this.sink = sink;
        this.type = type;
        String extents = Arrays.stream(shape).mapToObj(extent -> extent + ", ").collect(Collectors.joining());
        String fields = "{'descr': '" + type.code + "', 'fortran_order': False, 'shape': (" + extents + "), }";
        int before = MAGIC.length + 4;
        String header = fields + " ".repeat(Math.floorMod(-(before + fields.length() + 1), ALIGNMENT)) + "\n";
        sink.write(ByteBuffer.allocate(before + header.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) header.length())
                .put(header.getBytes(StandardCharsets.US_ASCII))
                .array());
    }

    /** Writes a whole array to its own file. */
    public static void write(Path file, Type type, double[] values, int... shape) {
        OutputFile.write(file, sink -> new NpyWriter(sink, type, shape).append(values));
    }

    public void append(double[] values) throws IOException {
        append(values, values.length);
    }

    /** Appends the first {@code count} values. */
    public void append(double[] values, int count) throws IOException {
        int perChunk = Math.min(count, CHUNK_BYTES / type.bytes);
        if (chunk.capacity() < perChunk * type.bytes) {
            chunk = ByteBuffer.allocate(perChunk * type.bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
        for (int start = 0; start < count; start += perChunk) {
            int length = Math.min(perChunk, count - start);
            if (type == Type.INT32) {
                Arrays.stream(values, start, start + length)
                        .mapToInt(value -> (int) value)
                        .forEach(chunk.asIntBuffer()::put);
            } else {
                chunk.asDoubleBuffer().put(values, start, length);
            }
            sink.write(chunk.array(), 0, length * type.bytes);
        }
    }
}

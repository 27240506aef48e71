package org.meshc.runtime.data.image;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;

/** An array of real numbers in row-major order, from an IDX or a .npy file. Bytes stay bytes. */
record ArrayFile(List<Integer> shape, IntToDoubleFunction values) {

    private static final int NPY_FIRST_BYTE = 0x93;
    private static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    /** Reads a file, gzipped or not, if it is in either format. */
    static Optional<ArrayFile> read(Path file) {
        try (InputStream bytes = InputFile.open(file)) {
            bytes.mark(1);
            int first = bytes.read();
            bytes.reset();
            return first == NPY_FIRST_BYTE
                    ? Optional.of(npy(bytes))
                    : first == 0 ? Optional.of(idx(new DataInputStream(bytes))) : Optional.empty();
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    int size() {
        return shape.stream().reduce(1, Math::multiplyExact);
    }

    private static ArrayFile npy(InputStream bytes) throws IOException {
        NpyArray array = NpyReader.read(bytes);
        if (array.imaginary() != null) {
            throw new IOException("it holds complex numbers; save real ones");
        }
        return new ArrayFile(array.shape(), index -> array.real()[index]).requireFinite();
    }

    /** Two zero bytes, a type, a rank, each extent, and then the values, all big-endian. */
    private static ArrayFile idx(DataInputStream bytes) throws IOException {
        int type = bytes.readShort() == 0 ? bytes.readUnsignedByte() : 0;
        int itemBytes =
                Map.of(0x08, 1, 0x09, 1, 0x0b, 2, 0x0c, 4, 0x0d, 4, 0x0e, 8).getOrDefault(type, 0);
        if (itemBytes == 0) {
            throw new IOException("it is not an IDX file");
        }
        List<Integer> shape = new ArrayList<>();
        long size = itemBytes;
        for (int rank = bytes.readUnsignedByte(); rank > 0; rank--) {
            int extent = bytes.readInt();
            size *= extent;
            if (extent < 0 || size > MAX_BYTES) {
                throw new IOException("its header is damaged, or its array is above the limit of 2 GB");
            }
            shape.add(extent);
        }
        byte[] data = bytes.readNBytes((int) size);
        if (data.length < size) {
            throw new EOFException("it is truncated");
        }
        ByteBuffer buffer = ByteBuffer.wrap(data);
        return switch (type) {
            case 0x08 -> new ArrayFile(shape, index -> Byte.toUnsignedInt(data[index]));
            case 0x09 -> new ArrayFile(shape, index -> data[index]);
            case 0x0b -> new ArrayFile(shape, index -> buffer.getShort(index * itemBytes));
            case 0x0c -> new ArrayFile(shape, index -> buffer.getInt(index * itemBytes));
            case 0x0d -> new ArrayFile(shape, index -> buffer.getFloat(index * itemBytes)).requireFinite();
            default -> new ArrayFile(shape, index -> buffer.getDouble(index * itemBytes)).requireFinite();
        };
    }

    private ArrayFile requireFinite() throws IOException {
        int size = size();
        for (int index = 0; index < size; index++) {
            if (!Double.isFinite(values.applyAsDouble(index))) {
                int row = shape.isEmpty() ? 0 : index / (size / shape.get(0));
                throw new IOException("row " + row + ", counted from 0, holds " + values.applyAsDouble(index));
            }
        }
        return this;
    }
}

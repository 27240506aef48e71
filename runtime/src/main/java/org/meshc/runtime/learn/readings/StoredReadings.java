package org.meshc.runtime.learn.readings;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;

/** The readings of a {@link RowSource}, with some or all of its rows stored. */
public final class StoredReadings implements Readings {
    private static final int ROWS_A_TASK = 16;
    private static final int MIN_CHANNELS_HELD = 256;
    private static final long TWO_TO_THE_52 = Double.doubleToLongBits(0x1p52);

    /** Rows share arrays too large for the young generation, so that the collector never copies them. */
    private static final int SLAB_VALUES = 1 << 27;

    private sealed interface Row {
        void copy(int from, int to, double[] block, int start);

        void set(float[] values);
    }

    /** A row within a slab, from {@code offset} on. */
    private record Counts(char[] slab, int offset) implements Row {
        @Override
        public void copy(int from, int to, double[] block, int start) {
            for (int channel = from; channel < to; channel++) {
                // The count as the low bits of 2⁵², which is quicker than a conversion.
                block[start + channel - from] =
                        Double.longBitsToDouble(TWO_TO_THE_52 | slab[offset + channel]) - 0x1p52;
            }
        }

        @Override
        public void set(float[] values) {
            for (int channel = 0; channel < values.length; channel++) {
                // A cast would test each value for NaN and overflow. Adding 2²³ leaves the integer in the low bits.
                slab[offset + channel] = (char) Float.floatToRawIntBits(values[channel] + 0x1p23f);
            }
        }
    }

    private record Floats(float[] slab, int offset) implements Row {
        @Override
        public void copy(int from, int to, double[] block, int start) {
            for (int channel = from; channel < to; channel++) {
                block[start + channel - from] = slab[offset + channel];
            }
        }

        @Override
        public void set(float[] values) {
            System.arraycopy(values, 0, slab, offset, values.length);
        }
    }

    private final RowSource source;
    private final int first;
    private final int channels;
    private final AtomicReferenceArray<Row> stored;
    private final boolean keepsAll;
    private final PartialGram partialGram;
    private final Progress progress;

    private StoredReadings(RowSource source, int first, int channels, int rows, boolean keepsAll, Progress progress) {
        this.keepsAll = keepsAll;
        this.source = source;
        this.first = first;
        this.channels = channels;
        this.stored = new AtomicReferenceArray<>(rows);
        this.partialGram = new PartialGram(channels);
        this.progress = progress;
    }

    /** Stores only the rows that are asked to be held, out of the source's {@code rows}. */
    public static Readings streaming(RowSource source, int rows, Progress progress) {
        return new StoredReadings(source, 0, source.channels(), rows, false, progress);
    }

    /** Stores every row that is read. */
    public static Readings keeping(RowSource source, int rows, Progress progress) {
        return new StoredReadings(source, 0, source.channels(), rows, true, progress);
    }

    /** The memory that storing this many values takes. */
    public static long bytes(long values, boolean counts) {
        return values * (counts ? Character.BYTES : Float.BYTES);
    }

    @Override
    public int channels() {
        return channels;
    }

    @Override
    public void read(int[] rows, int from, int to, double[] block) {
        if (keepsAll) {
            store(rows, Progress.SILENT);
        }
        int width = to - from;
        int[] positions = new int[rows.length];
        int missing = 0;
        for (int position = 0; position < rows.length; position++) {
            Row row = stored.get(rows[position]);
            if (row == null) {
                positions[missing++] = position;
            } else {
                row.copy(from, to, block, position * width);
            }
        }
        if (missing > 0) {
            int[] wanted = Arrays.stream(positions, 0, missing)
                    .map(position -> rows[position])
                    .toArray();
            compute(
                    wanted,
                    from,
                    to,
                    (index, values) -> new Floats(values, 0).copy(0, width, block, positions[index] * width));
        }
    }

    @Override
    public Readings held(int[] rows, int from, long bytes) {
        if (keepsAll || bytes((long) missing(rows).length * channels, source.givesCounts()) <= bytes) {
            store(rows, progress);
            return slice(from, channels);
        }
        // The window before this one is garbage, and there is no room for both.
        System.gc();
        long room = Math.max(MIN_CHANNELS_HELD, bytes / bytes(rows.length, source.givesCounts()));
        StoredReadings part = new StoredReadings(
                source, first + from, (int) Math.min(channels - from, room), stored.length(), false, progress);
        part.store(rows, progress);
        return part;
    }

    @Override
    public Roundoff roundoff() {
        return source.roundoff();
    }

    @Override
    public Optional<PartialGram> partialGram() {
        return keepsAll ? Optional.of(partialGram) : Optional.empty();
    }

    /** Stores every channel of these rows, where they are not stored yet. */
    private void store(int[] rows, Progress shown) {
        int[] wanted = missing(rows);
        if (wanted.length == 0) {
            return;
        }
        List<Row> room = room(wanted.length);
        try (Progress.Task bar = shown.start("taking readings", wanted.length)) {
            compute(wanted, 0, channels, (index, values) -> {
                room.get(index).set(values);
                stored.set(wanted[index], room.get(index));
                bar.advance(1);
            });
        }
    }

    private int[] missing(int[] rows) {
        return IntStream.of(rows).filter(row -> stored.get(row) == null).toArray();
    }

    private void compute(int[] rows, int from, int to, RowSource.Receiver receiver) {
        Parallel.inBlocks(
                rows,
                ROWS_A_TASK,
                (some, start) -> source.compute(
                        some,
                        first + from,
                        first + to,
                        (position, values) -> receiver.accept(start + position, values)));
    }

    private List<Row> room(int rows) {
        List<Row> room = new ArrayList<>(rows);
        while (room.size() < rows) {
            int count = Math.min(rows - room.size(), Math.max(1, SLAB_VALUES / Math.max(1, channels)));
            char[] counts = new char[source.givesCounts() ? count * channels : 0];
            float[] floats = new float[source.givesCounts() ? 0 : count * channels];
            for (int row = 0; row < count; row++) {
                room.add(
                        source.givesCounts() ? new Counts(counts, row * channels) : new Floats(floats, row * channels));
            }
        }
        return room;
    }
}

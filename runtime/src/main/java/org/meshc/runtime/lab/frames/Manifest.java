package org.meshc.runtime.lab.frames;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.lab.LabTable;
import org.meshc.runtime.text.Wording;

/** The list of exported frames, by which readings find their rows. */
public record Manifest(Path file, List<String> hashes) {
    public static final String FILE = "manifest.csv";

    private static final int MAX_FRAMES = 100_000_000;

    /** How many frames these rows take, if a manifest can hold them. */
    public static int frames(int rows, int framesARow) {
        long count = (long) rows * framesARow;
        if (count > MAX_FRAMES) {
            throw new InputException(
                    InputException.Kind.CANNOT_EXPORT,
                    "these rows take " + count + " frames, and a manifest holds at most " + MAX_FRAMES
                            + "; take fewer rows at a time");
        }
        return (int) count;
    }

    public static Manifest read(Path file) {
        return LabTable.read(file, InputException.Kind.BAD_READINGS, table -> {
            Column frames = table.column("frame");
            for (int row = 0; row < table.rows(); row++) {
                if (frames.number(row) != row) {
                    throw frames.fault(
                            row, "frame " + row + " belongs here; use the manifest as `meshc export` wrote it");
                }
            }
            return new Manifest(
                    file,
                    IntStream.range(0, table.rows())
                            .mapToObj(table.column("hash")::text)
                            .toList());
        });
    }

    /** For each of these phase maps, the frame that showed it. Rows that are equal take their frames in turn. */
    public int[] framesOf(List<String> wanted, int perRow) {
        Map<String, Deque<Integer>> framesByHash = IntStream.range(0, hashes.size())
                .boxed()
                .collect(Collectors.groupingBy(hashes::get, Collectors.toCollection(ArrayDeque::new)));
        List<String> missing = IntStream.range(0, wanted.size())
                .filter(frame -> !framesByHash.containsKey(wanted.get(frame)))
                .map(frame -> frame / perRow)
                .distinct()
                .mapToObj(String::valueOf)
                .toList();
        if (!missing.isEmpty()) {
            String cause = missing.size() == wanted.size() / perRow
                    ? "no frame here has the phase map of any row, so the circuit, the data, the frames, the split or the seed has changed since the export"
                    : "no frame here has the phase map of row " + Wording.listed(missing)
                            + " (counted from 0, test data last)";
            throw new InputException(InputException.Kind.BAD_READINGS, cause + "; export and measure again", file);
        }
        return wanted.stream()
                .map(hash -> Objects.requireNonNull(framesByHash.get(hash)))
                .mapToInt(frames -> frames.size() > 1 ? frames.remove() : frames.element())
                .toArray();
    }
}

package org.meshc.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.data.ZMatrixRMaj;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.runtime.task.Parallel;

class MemoTest {
    private enum Colour {
        RED,
        GREEN
    }

    private record Leaf(String name, long count, boolean lit, Colour colour, OptionalInt bits, OptionalDouble loss) {}

    private record Tree(
            List<Leaf> leaves,
            Map<String, Optional<Leaf>> named,
            Set<Integer> cells,
            double[][] rows,
            int[] order,
            DMatrixRMaj real,
            ZMatrixRMaj complex,
            Object chip) {}

    static final class Hidden {
        final double[] values;

        Hidden(double... values) {
            this.values = values;
        }
    }

    @TempDir
    Path folder;

    private static Tree tree(Object chip) {
        Leaf leaf = new Leaf("é\ud800", Long.MIN_VALUE, true, Colour.GREEN, OptionalInt.of(8), OptionalDouble.empty());
        Map<String, Optional<Leaf>> named = new LinkedHashMap<>();
        named.put("z", Optional.of(leaf));
        named.put("a", Optional.empty());
        return new Tree(
                List.of(leaf, new Leaf("", 0, false, Colour.RED, OptionalInt.empty(), OptionalDouble.of(-0.0))),
                named,
                Set.of(3, 1),
                new double[][] {{0.1, Double.MIN_VALUE}, {}},
                new int[] {2, -1},
                new DMatrixRMaj(2, 3, true, 1, 2, 3, 4, 5, 6),
                new ZMatrixRMaj(1, 2, true, 1, 2, 3, 4),
                chip);
    }

    private static String key(int number) {
        return Memo.fingerprint(number).orElseThrow();
    }

    @Test
    void aResultComesBackWholeAroundTheObjectsThatAreGiven() {
        Hidden first = new Hidden(1);
        Hidden second = new Hidden(1);
        Memo.of(new FolderStore(folder)).put("key", tree(first), List.of(first));

        Tree found = Memo.of(new FolderStore(folder))
                .find(Tree.class, "key", () -> List.of(second))
                .orElseThrow();

        assertThat(found).usingRecursiveComparison().isEqualTo(tree(second));
        assertThat(found.chip).isSameAs(second);
        assertThat(found.named.keySet()).containsExactly("z", "a");
    }

    @Test
    void whatCannotBeReadBackOrToldApartIsNotKept() {
        Memo memo = Memo.of(new FolderStore(folder));
        memo.put("key", tree(new Hidden(1)), List.of());
        memo.put(Path.of("data.csv"), "a file's name says nothing of its content", List.of());
        memo.put((Supplier<Integer>) () -> 1, "nor does a lambda", List.of());

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aKeyIsItsContent() {
        Set<Integer> roomy = new HashSet<>(1024);
        roomy.addAll(List.of(100, 17, 1));

        assertThat(Memo.fingerprint(roomy)).isPresent().isEqualTo(Memo.fingerprint(Set.of(1, 17, 100)));
        assertThat(Memo.fingerprint(tree(new Hidden(1)))).isPresent().isEqualTo(Memo.fingerprint(tree(new Hidden(1))));
        assertThat(Stream.of(
                                tree(new Hidden(1)),
                                tree(new Hidden(Math.nextUp(1.0))),
                                List.of("ab", "c"),
                                List.of("a", "bc"),
                                List.of("c", "ab"),
                                List.of(List.of(), List.of()),
                                List.of(List.of(List.of())),
                                1,
                                1L,
                                1.0)
                        .map(Memo::fingerprint))
                .doesNotHaveDuplicates();
    }

    @Test
    void aDamagedOrMisplacedFileIsNone() throws IOException {
        FolderStore store = new FolderStore(folder);
        store.put("a", new byte[] {1, 2, 3});
        byte[] whole = Files.readAllBytes(folder.resolve("a"));
        Files.write(folder.resolve("b"), whole);

        assertThat(store.find("a")).contains(new byte[] {1, 2, 3});
        assertThat(store.find("b")).isEmpty();
        for (int at = 0; at < whole.length; at++) {
            byte[] flipped = whole.clone();
            flipped[at] ^= 4;
            for (byte[] damaged : List.of(flipped, Arrays.copyOf(whole, at))) {
                Files.write(folder.resolve("a"), damaged);
                assertThat(store.find("a")).isEmpty();
            }
        }
    }

    @Test
    void noBytesMakeTheReaderFail() {
        byte[] whole = SnapshotWriter.value(tree("chip"), List.of(), UnaryOperator.identity())
                .orElseThrow();
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int trial = 0; trial < 2000; trial++) {
            byte[] bytes = whole.clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            refused += SnapshotReader.read(Tree.class, bytes, List.of()).isEmpty() ? 1 : 0;
        }
        assertThat(refused).isBetween(1000, 1999);
    }

    @Test
    void onlyOurOwnRecordsAndEnumsAreMade() {
        assertThat(SnapshotReader.read(Object.class, naming(Tag.ENUM, Colour.class), List.of()))
                .contains(Colour.RED);
        assertThat(SnapshotReader.read(Object.class, naming(Tag.ENUM, Thread.State.class), List.of()))
                .isEmpty();
        assertThat(SnapshotReader.read(Object.class, naming(Tag.RECORD, Hidden.class), List.of()))
                .isEmpty();
    }

    @SuppressWarnings("EnumOrdinal")
    private static byte[] naming(Tag tag, Class<?> type) {
        String name = type.getName();
        ByteBuffer bytes = ByteBuffer.allocate(11 + 2 * name.length())
                .put((byte) tag.ordinal())
                .putShort((short) 0)
                .putInt(name.length());
        name.chars().forEach(letter -> bytes.putChar((char) letter));
        return bytes.array();
    }

    @Test
    void writersAndReadersOfOneKeySeeOnlyWholeValues() {
        Parallel.limitedTo(
                4,
                () -> Parallel.map(200, index -> {
                    Store store = new UserCache(folder.resolve("cache"), 64 << 20);
                    byte[] value = new byte[20_000];
                    Arrays.fill(value, (byte) index);
                    store.put(key(0), value);
                    byte[] found = store.find(key(0)).orElseThrow();
                    Arrays.fill(value, found[0]);
                    return assertThat(found).isEqualTo(value);
                }));
        assertThat(folder.resolve("cache").toFile().list()).containsExactly(key(0));
    }

    @Test
    void theCacheKeepsToItsBoundAndDropsWhatWasUsedLongestAgo() throws IOException {
        Path own = folder.resolve("cache");
        Store store = new UserCache(own, 1 << 20);
        store.put(key(0), new byte[30_000]);
        Path foreign = Files.writeString(own.resolve("notes.txt"), "mine");
        for (int number = 1; number < 100; number++) {
            store.put(key(number), new byte[30_000]);
            own.resolve(key(number)).toFile().setLastModified(1000L * number);
            assertThat(store.find(key(0))).isPresent();
            assertThat(Arrays.stream(own.toFile().listFiles())
                            .mapToLong(File::length)
                            .sum())
                    .isLessThan(1 << 20);
        }
        assertThat(store.find(key(1))).isEmpty();
        assertThat(store.find(key(90))).isPresent();
        assertThat(foreign).hasContent("mine");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theCacheIsPrivateOrUnused() throws IOException {
        Path own = folder.resolve("cache");
        Store store = new UserCache(own, 1 << 20);
        store.put(key(0), new byte[1]);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(own)))
                .isEqualTo("rwx------");

        Files.setPosixFilePermissions(own, PosixFilePermissions.fromString("rwxrwxrwx"));
        store.put(key(1), new byte[1]);

        assertThat(store.find(key(0))).isEmpty();
        assertThat(own.toFile().list()).containsExactly(key(0));
    }

    @Test
    void theEnvironmentChoosesTheFolder() {
        assertThat(UserCache.folder(Map.of("HOME", "/h"))).isEqualTo("/h/.cache/meshc");
        assertThat(UserCache.folder(Map.of("HOME", "/h", "XDG_CACHE_HOME", "/x")))
                .isEqualTo("/x/meshc");
        assertThat(UserCache.folder(Map.of("HOME", "/h", "MESHC_CACHE", "mine")))
                .isEqualTo("mine");
        assertThat(UserCache.folder(Map.of("HOME", "/h", "MESHC_CACHE", "off"))).isEmpty();
        assertThat(UserCache.configured()).as("a test's own process").isSameAs(Store.NONE);
    }
}

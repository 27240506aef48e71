package org.meshc.runtime.cache;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.ByteBuffer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Distinguishes this build of meshc from every other by its code, since a checkout changes without a new version number. */
public final class Build {
    /** One file of each module that results depend on. Those that are not on the class path are skipped. */
    public static final List<String> LANDMARKS = List.of(
            "org/meshc/grammar/source/Source.class",
            "org/meshc/std/rings.mesh",
            Build.class.getName().replace('.', '/') + ".class",
            "org/meshc/compiler/Compiler.class",
            "org/meshc/engine/Engine.class",
            "org/meshc/report/page/Report.class");

    /** Empty if the code cannot be read, and then nothing is kept. */
    static final Optional<Long> CHECKSUM = checksum();

    private Build() {}

    private static Optional<Long> checksum() {
        try {
            Set<Path> homes = new LinkedHashSet<>();
            for (String landmark : LANDMARKS) {
                URL found = Build.class.getResource("/" + landmark);
                if (found != null) {
                    String address = found.toString();
                    homes.add(Path.of(URI.create(address.substring(0, address.length() - landmark.length())
                            .replaceFirst("^jar:(.*)!/$", "$1"))));
                }
            }
            CRC32C sum = new CRC32C();
            for (Path home : homes) {
                add(home, sum);
            }
            return Optional.of(sum.getValue());
        } catch (IOException | RuntimeException unreadable) {
            return Optional.empty();
        }
    }

    /** A jar lists the checksums of its files, so that a large one need not be read. */
    private static void add(Path home, CRC32C sum) throws IOException {
        if (Files.isRegularFile(home)) {
            try (ZipFile jar = new ZipFile(home.toFile())) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    sum.update(ByteBuffer.allocate(Long.BYTES)
                            .putLong(entry.getCrc())
                            .array());
                }
            }
        } else {
            try (Stream<Path> files = Files.walk(home, FileVisitOption.FOLLOW_LINKS)) {
                for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                    sum.update(Files.readAllBytes(file));
                }
            }
        }
    }
}

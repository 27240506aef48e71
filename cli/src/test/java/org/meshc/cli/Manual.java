package org.meshc.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The manual's pages and the project's programs. */
final class Manual {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```(\\w+)\n(.*?)^```$");

    /** A fenced block of code. */
    record Block(String language, String code) {}

    private Manual() {}

    static List<Path> files(String folder, int depth, String ending) throws IOException {
        try (Stream<Path> files = Files.walk(Meshc.ROOT.resolve(folder), depth)) {
            return files.filter(file ->
                            file.toString().endsWith(ending) && !file.toString().contains("/out/"))
                    .sorted()
                    .toList();
        }
    }

    static List<Path> pages() throws IOException {
        return Stream.concat(files(".", 1, ".md").stream(), files("docs", 2, ".md").stream())
                .toList();
    }

    static List<Block> blocks(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .map(found -> new Block(found.group(1), found.group(2)))
                .toList();
    }

    /** Whether a page is a task that shows its program's output, which {@link TaskPagesTest} then runs. */
    static boolean showsOutput(Path page) throws IOException {
        return page.getParent().endsWith("tasks") && Files.readString(page).contains("```text");
    }
}

package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each task page's command prints the lines that the page shows. {@code -Dmeshc.bless=true} draws its pictures anew. */
class TaskPagesTest {
    static List<Path> pages() throws IOException {
        List<Path> pages = new ArrayList<>();
        for (Path page : Manual.pages()) {
            if (Manual.showsOutput(page)) {
                pages.add(page);
            }
        }
        return pages;
    }

    /** The last digits of a search may differ between processors, and {@link ExamplesTest} checks the figures. */
    private static String withoutDecimals(String line) {
        return line.replaceAll("\\d+\\.\\d+", "#").replaceAll(" +", " ").strip();
    }

    @ParameterizedTest
    @MethodSource("pages")
    void theCommandGivesTheOutputAndThePictures(Path page, @TempDir Path folder) throws IOException {
        List<Manual.Block> blocks = Manual.blocks(page);
        List<String> command = List.of(blocks.get(1).code().strip().split(" "));
        String data = "\"" + Meshc.ROOT.resolve("examples/data").toAbsolutePath() + "/";
        Path program = Files.writeString(
                folder.resolve(command.get(1)), blocks.get(0).code().replace("\"data/", data));
        Path output = folder.resolve("out");

        Meshc run = Meshc.ok(
                Stream.concat(Stream.of(program, "-o", output), command.stream().skip(2))
                        .toArray());

        assertThat(run.out().lines().map(TaskPagesTest::withoutDecimals))
                .containsSubsequence(blocks.get(2)
                        .code()
                        .lines()
                        .filter(line -> !line.equals("…"))
                        .map(TaskPagesTest::withoutDecimals)
                        .toList());
        Matcher picture = Pattern.compile("]\\((\\w+-([\\w-]+\\.svg))\\)").matcher(Files.readString(page));
        while (picture.find()) {
            Path drawn = output.resolve("figures").resolve(picture.group(2));
            assertThat(drawn).isNotEmptyFile();
            if (Boolean.getBoolean("meshc.bless")) {
                Files.write(page.resolveSibling(picture.group(1)), Files.readAllBytes(drawn));
            }
        }
    }
}

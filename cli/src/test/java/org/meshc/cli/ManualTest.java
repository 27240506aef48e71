package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.TableChoice;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;

class ManualTest {
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]*))?\\)");
    private static final Path EXAMPLES = Meshc.ROOT.resolve("examples");

    @TestFactory
    Stream<DynamicTest> everyProgramInTheManualCompiles() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        for (Path page : Manual.pages()) {
            Manual.blocks(page).stream()
                    .filter(block -> block.language().equals("mesh"))
                    .forEach(block -> tests.add(DynamicTest.dynamicTest(page.toString(), () -> {
                        Log log = new Log();
                        Request defaults =
                                new Request(List.of(), List.of(), OptionalLong.empty(), false, TableChoice.OWN);
                        assertThat(Compiler.compile(
                                        ProgramLoader.load(
                                                Source.of(EXAMPLES.resolve("manual.mesh"), block.code()), log),
                                        defaults,
                                        log))
                                .as(block.code())
                                .isNotEmpty();
                        assertThat(log.diagnostics())
                                .as(block.code())
                                .map(Diagnostic::message)
                                .isEmpty();
                    })));
        }
        return tests.stream();
    }

    /** Their data is not shipped, and placing each of their circuits would take minutes. */
    @TestFactory
    Stream<DynamicTest> everyStudyFromThePapersElaborates() throws IOException {
        return Manual.files("examples/papers", 1, ".mesh").stream()
                .map(study -> DynamicTest.dynamicTest(study.toString(), () -> {
                    Log log = new Log();
                    Compiler.elaborate(ProgramLoader.load(study, log).orElseThrow(), log);
                    assertThat(log.diagnostics())
                            .filteredOn(Diagnostic::isError)
                            .map(Diagnostic::message)
                            .isEmpty();
                }));
    }

    @Test
    void everyShippedProgramIsFormatted() throws IOException {
        Stream<Path> programs = Stream.concat(
                Manual.files("examples", 2, ".mesh").stream(), Manual.files("stdlib/std", 1, ".mesh").stream());
        Meshc.ok(Stream.concat(Stream.of("fmt", "--check"), programs).toArray());
    }

    @Test
    void everyLinkLeadsSomewhere() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Path page : Manual.pages()) {
            for (Matcher link = LINK.matcher(Files.readString(page)); link.find(); ) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                if (!Files.exists(target)
                        || (link.group(2) != null && !anchors(target).contains(link.group(2)))) {
                    broken.add(page + " " + link.group());
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    private static List<String> anchors(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line -> line.replaceAll("[^\\p{L}\\p{N} _-]", "")
                        .strip()
                        .replace(' ', '-')
                        .toLowerCase(Locale.ROOT))
                .toList();
    }
}

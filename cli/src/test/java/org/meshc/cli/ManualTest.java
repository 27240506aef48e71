package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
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
            if (Manual.showsOutput(page)) {
                continue;
            }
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
    void theArchitecturePageNamesRealClassesAndFollowsItsRingTruly(@TempDir Path folder) throws IOException {
        Path page = Meshc.ROOT.resolve("ARCHITECTURE.md");
        List<Manual.Block> blocks = Manual.blocks(page);
        Meshc.ok("compile", Meshc.program(folder, blocks.get(1).code()), "-o", folder.resolve("out"));

        List<String> rows = Files.readAllLines(folder.resolve("out/phases.csv"));
        List<String> shown = blocks.get(2).code().lines().toList();
        assertThat(rows.get(0)).isEqualTo(shown.get(0));
        assertThat(rows).anyMatch(row -> row.matches(shown.get(1).replace("…", "\\d*")));
        Set<String> types = new HashSet<>();
        for (String module : List.of("grammar", "runtime", "compiler", "engine", "report", "cli")) {
            for (Path source : Manual.files(module + "/src", Integer.MAX_VALUE, ".java")) {
                Matcher declared = Pattern.compile("(?:class|record|enum|interface) (\\w+)")
                        .matcher(Files.readString(source));
                declared.results().forEach(type -> types.add(type.group(1)));
            }
        }
        Matcher named = Pattern.compile("`([A-Z][a-z]\\w+)").matcher(Files.readString(page));
        assertThat(named.results().map(name -> name.group(1))).isSubsetOf(types);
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

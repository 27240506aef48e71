package org.meshc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.meshc.compiler.design.FitSettings;
import org.meshc.compiler.elaborate.Builtins;
import org.meshc.compiler.elaborate.StandardLibrary;
import org.meshc.compiler.symbol.Declarations;
import org.meshc.compiler.symbol.Symbol;
import org.meshc.compiler.train.Training;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Signature;
import org.meshc.grammar.parse.SourceParser;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.syntax.Statement;
import org.meshc.grammar.syntax.SyntaxTree;

/** The reference pages are made from the declarations. {@code -Dmeshc.bless=true} writes them anew. */
class ReferencePagesTest {
    private static final String NOTICE = "<!-- Made by ReferencePagesTest from the declarations. -->\n";

    private static final String GUIDE_OPTIONS =
            "neff = inherited, ng = inherited, index_at = inherited, dispersion = inherited";

    /** The built-in under which the page has described each row so far. */
    private final Map<String, String> describedUnder = new HashMap<>();

    @Test
    void builtIns() throws IOException {
        StringBuilder page = new StringBuilder(NOTICE + """
                # Built-ins

                Every program has these names. Arguments are listed in positional order, and `?` marks an optional one.
                Limits far beyond normal use are not shown; the error message gives them.
                """);
        for (Builtins.Section section : Builtins.SECTIONS) {
            page.append("\n## ").append(section.title()).append('\n');
            Map<Boolean, List<Builtin>> byNeedOfHeading = section.builtins().stream()
                    .collect(Collectors.partitioningBy(
                            builtin -> !List.of("Numbers", "Lists").contains(section.title())
                                    && !builtin.signature().parameters().isEmpty()));
            if (!byNeedOfHeading.get(false).isEmpty()) {
                page.append("\n| Name | Meaning |\n|---|---|\n");
                byNeedOfHeading.get(false).forEach(builtin -> page.append(row("`" + builtin + "`", builtin.help())));
            }
            for (Builtin builtin : byNeedOfHeading.get(true)) {
                page.append("\n### `%s`\n\n%s\n%s"
                        .formatted(builtin.name(), builtin.help(), arguments(builtin.signature())));
            }
        }
        page.append("\n## Settings of `fit`\n").append(arguments(FitSettings.SIGNATURE));
        compare("builtins.md", page + "\n## Settings of `train`\n" + arguments(Training.SETTINGS));
    }

    @Test
    void standardLibrary() throws IOException {
        StringBuilder page = new StringBuilder(NOTICE + """
                # The standard library

                The source is in [`stdlib/std`](../stdlib/std). Every chip also takes the options of [`custom`](builtins.md#custom).
                `size` is as for [`delay_line`](builtins.md#delay_line). `…` stands for `%s`.
                """.formatted(GUIDE_OPTIONS));
        for (String module : StandardLibrary.MODULES) {
            SyntaxTree tree = SourceParser.parse(StandardLibrary.source(module), new Log());
            page.append("\n## `use ").append(module).append("`\n");
            for (Statement.Definition definition : tree.all(Statement.Definition.class)) {
                Symbol symbol = new Declarations(tree).by(definition).get(0);
                String ports = symbol.ports().stream()
                        .map(port -> "`" + port.name() + "`")
                        .collect(Collectors.joining(", ", " Ports: ", "."));
                page.append("\n### `%s`\n\n`%s`\n\n%s%s\n"
                        .formatted(
                                symbol.name(),
                                symbol.detail().replace(GUIDE_OPTIONS, "…"),
                                symbol.help().replace("*", "×"),
                                definition.isChip() ? "" : ports));
            }
        }
        compare("stdlib.md", page.toString());
    }

    /** Consecutive arguments that one earlier built-in describes, or else a single new one, with an empty owner. */
    private record Run(List<Parameter<?>> parameters, String owner) {
        String names() {
            return parameters.stream().map(each -> "`" + each + "`").collect(Collectors.joining(", "));
        }

        String reference() {
            return "as for [`%1$s`](#%1$s)".formatted(owner);
        }

        String asRow() {
            return owner.isEmpty() ? row(parameters.get(0)) : row(names(), "", reference());
        }

        String asSentence() {
            Parameter<?> first = parameters.get(0);
            return names() + (owner.isEmpty() ? " (" + takes(first) + "): " + first.help() : ": " + reference()) + ".";
        }
    }

    /** A table, unless there is at most one argument to describe. */
    private String arguments(Signature signature) {
        List<Run> runs = new ArrayList<>();
        for (Parameter<?> parameter : signature.parameters()) {
            String owner = parameter.help().isEmpty() ? "" : describedUnder.getOrDefault(row(parameter), "");
            describedUnder.putIfAbsent(row(parameter), signature.name());
            if (owner.isEmpty()
                    || runs.isEmpty()
                    || !runs.get(runs.size() - 1).owner.equals(owner)) {
                runs.add(new Run(new ArrayList<>(), owner));
            }
            runs.get(runs.size() - 1).parameters.add(parameter);
        }
        return runs.stream().filter(run -> run.owner.isEmpty()).count() <= 1
                ? runs.stream().map(Run::asSentence).collect(Collectors.joining(" ", "\n", "\n"))
                : runs.stream()
                        .map(Run::asRow)
                        .collect(Collectors.joining("", "\n| Argument | Takes | Meaning |\n|---|---|---|\n", ""));
    }

    private static String takes(Parameter<?> parameter) {
        return parameter.type().description().replaceFirst("^an? ", "");
    }

    private static String row(Parameter<?> parameter) {
        return row("`" + parameter + "`", takes(parameter), parameter.help());
    }

    private static String row(String... cells) {
        return Arrays.stream(cells)
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static void compare(String name, String text) throws IOException {
        Path page = Meshc.ROOT.resolve("docs").resolve(name);
        if (Boolean.getBoolean("meshc.bless")) {
            Files.writeString(page, text);
        }
        assertThat(page).as("run with -Dmeshc.bless=true to write it anew").hasContent(text);
    }
}

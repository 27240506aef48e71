package org.meshc.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.meshc.compiler.check.Compiled;
import org.meshc.compiler.design.Design;
import org.meshc.engine.result.SetupResult;
import org.meshc.runtime.cache.Build;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.learn.Optics;

class ArchitectureTest {
    private static final String API = "org.meshc.engine";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.meshc");

    @ParameterizedTest
    @CsvSource({
        "grammar,",
        "runtime,",
        "compiler,grammar runtime",
        "engine,grammar runtime compiler",
        "report,grammar runtime compiler engine"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String below) {
        String[] allowed = Stream.of((below == null ? module : module + " " + below).split(" ", -1))
                .map(name -> "org.meshc." + name + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("org.meshc." + module + "..")
                .should()
                .dependOnClassesThat(resideInAPackage("org.meshc..").and(resideOutsideOfPackages(allowed)))
                .check(PRODUCT);
    }

    @Test
    void onlyTheCommandLineKnowsOptionsAndTheTerminal() {
        noClasses()
                .that()
                .resideOutsideOfPackage("org.meshc.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.apache.commons.cli..", "me.tongfei..")
                .orShould()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .check(PRODUCT);
    }

    @Test
    void noStaticFieldCanChange() {
        fields().that()
                .areStatic()
                .and()
                .doNotHaveModifier(JavaModifier.SYNTHETIC)
                .and()
                .areDeclaredInClassesThat()
                .resideOutsideOfPackage("org.meshc.grammar.antlr")
                .should()
                .beFinal()
                .check(PRODUCT);
    }

    /** The caches, the observer and the arrays of queries are for front ends, and a panel needs its polarity. */
    @Test
    void theApiShowsOnlyTheInternalTypesThatItNeeds() {
        Stream<String> shown = PRODUCT.stream()
                .filter(type -> type.getPackageName().equals(API)
                        && type.getModifiers().contains(JavaModifier.PUBLIC)
                        && type.getEnclosingClass().stream()
                                .allMatch(outer -> outer.getModifiers().contains(JavaModifier.PUBLIC)))
                .flatMap(type -> type.getMembers().stream())
                .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                .flatMap(member -> member.getAllInvolvedRawTypes().stream())
                .filter(type -> !type.isPrimitive() && !type.getPackageName().matches("java\\..*|" + API))
                .map(JavaClass::getSimpleName);

        assertThat(shown)
                .containsOnly("JsonNode", "Caches", "Observer", "Polarity", "Destination", "NpyArray", "ArraySource");
    }

    /** Finds the types itself: each implementation of the interfaces that stand for a mesh or a bench, and all of free space. */
    @Test
    void noCastOrInstanceofChoosesBetweenMeshAndBench() throws IOException {
        List<String> kinds = PRODUCT.stream()
                .filter(type -> !type.isInterface()
                        && Stream.of(Optics.class, Design.class, Compiled.class, SetupResult.class, Element.class)
                                .anyMatch(type::isAssignableTo))
                .map(JavaClass::getSimpleName)
                .toList();
        assertThat(kinds).contains("MeshOptics", "BenchOptics", "CompiledBench", "CircuitResult", "Lens");
        // The class files cannot tell a written cast from one that a generic type needs, so this reads the source.
        Pattern choice = Pattern.compile(
                "instanceof (%1$s)\\b|(?<![\\w>])\\((%1$s)\\)|\\b(%1$s)\\.class(::|\\.)(isInstance|cast)"
                        .formatted(String.join("|", kinds)));
        List<String> found = new ArrayList<>();
        for (String module : List.of("runtime", "compiler", "engine", "report", "cli")) {
            for (Path file : Manual.files(module + "/src/main/java", Integer.MAX_VALUE, ".java")) {
                choice.matcher(Files.readString(file))
                        .results()
                        .map(MatchResult::group)
                        .filter(text -> !(text + ".java").endsWith(" " + file.getFileName()))
                        .forEach(text -> found.add(file.getFileName() + ": " + text));
            }
        }
        assertThat(found).isEmpty();
    }

    @Test
    void thePythonServerOnlyCallsTheEngine() {
        noClasses()
                .that()
                .resideInAPackage("org.meshc.cli.serve")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.meshc.engine.run",
                        "org.meshc.engine.result",
                        "org.meshc.report..",
                        "org.meshc.runtime.learn..",
                        "org.meshc.runtime.circuit..")
                .check(PRODUCT);
    }

    /** A module whose landmark has moved would change no cache key. */
    @Test
    void theBuildsChecksumFindsEveryModule() {
        assertThat(Build.LANDMARKS).hasSize(6).allMatch(file -> Build.class.getResource("/" + file) != null);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("org.meshc.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void onlyTheParserSeesAntlr() {
        noClasses()
                .that()
                .resideOutsideOfPackages("org.meshc.grammar.parse", "org.meshc.grammar.antlr")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..antlr..")
                .check(PRODUCT);
    }
}

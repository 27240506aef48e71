package org.meshc.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.grammar.source.DiagnosticText;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.cache.Memo;
import org.meshc.runtime.cache.Store;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.task.Progress;

/** A compiler with nothing in its memory, in front of the store that another has filled. */
class StoredResultsTest {
    private static final String DELAY = """
        use std.chips
        circuit c on smartlight { laser(1550 nm) -> route(delay = 250 ps) -> detector() }
        """;

    private final Map<String, byte[]> entries = new HashMap<>();
    private int searches;
    private final Store store = new Store() {
        @Override
        public synchronized Optional<byte[]> find(String key) {
            return Optional.ofNullable(entries.get(key));
        }

        @Override
        public synchronized void put(String key, byte[] value) {
            searches++;
            entries.put(key, value);
        }
    };

    private record Outcome(List<Object> found, List<String> diagnostics) {}

    private static Outcome compile(Source source, Store store) {
        Log log = new Log();
        List<Object> found = new ArrayList<>();
        new Compiler(
                        ProgramLoader.load(source, log),
                        new Request(List.of(), List.of(), OptionalLong.empty(), false, TableChoice.OWN),
                        new CompilerCache().backedBy(store),
                        Progress.SILENT)
                .attempt(key -> true, log).stream()
                        .flatMap(attempt -> attempt.compiled().stream())
                        .map(point -> point.setup().match(circuit -> circuit, bench -> null))
                        .forEach(circuit -> found.add(Memo.fingerprint(List.of(
                                        circuit.placement(),
                                        circuit.circuit(),
                                        circuit.fit().map(FitResult::starts)))
                                .orElseThrow()));
        return new Outcome(
                found,
                log.diagnostics().stream()
                        .map(each -> DiagnosticText.of(each, false))
                        .toList());
    }

    private static Source source(String text) {
        return Source.of(Path.of("main.mesh"), text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"route", "notch", "unitary", "interleaver", "placed"})
    void anExampleIsSearchedOnce(String name) throws IOException {
        Path file = Path.of("..", "examples", name + ".mesh");
        Source source = Source.of(file, Files.readString(file));
        Outcome first = compile(source, store);
        int done = searches;

        assertThat(first.found).isNotEmpty();
        assertThat(done).isPositive();
        assertThat(compile(source, store)).isEqualTo(first);
        assertThat(searches).isEqualTo(done);
    }

    @Test
    void aFitIsSearchedOnceForEachSpecification() {
        String text = """
            circuit c {
              a = coupler(free)
              laser(1550 nm) -> a.in[0]
              a.out[0] -> detector()
              require insertion_loss(band(1549 nm, 1551 nm)) <= 0.01 dB
            }
            fit c { minimize = insertion_loss(band(1549 nm, 1551 nm)) }
            """;
        Outcome plain = compile(source(text), Store.NONE);

        assertThat(plain.found).hasSize(1);
        assertThat(List.of(compile(source(text), store), compile(source(text), store)))
                .containsOnly(plain);
        assertThat(searches).isOne();
        compile(source(text.replace("0.01 dB", "0.02 dB")), store);
        assertThat(searches).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"250 ps", "1 ps"})
    void whatThePlacerSaidPointsAtTheTextAsItIsNow(String delay) {
        String text = DELAY.replace("250 ps", delay);
        compile(source(text), store);
        Source moved = Source.of(Path.of("other.mesh"), "# A remark.\n\n" + text);

        assertThat(compile(moved, store)).isEqualTo(compile(moved, Store.NONE));
        assertThat(searches).isOne();
    }

    @Test
    void anotherChipIsAnotherProblem() {
        compile(source(DELAY), store);
        Source other = source(DELAY.replace("smartlight", "smartlight(dead = [3])"));

        assertThat(compile(other, store)).isEqualTo(compile(other, Store.NONE));
        assertThat(searches).isEqualTo(2);
    }

    @Test
    void anEntryThatMakesNoSenseIsReplaced() {
        Outcome first = compile(source(DELAY), store);
        entries.replaceAll((key, value) -> Arrays.copyOf(value, value.length / 2));

        assertThat(compile(source(DELAY), store)).isEqualTo(first);
        assertThat(searches).isEqualTo(2);
    }
}

package org.meshc.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.meshc.engine.live.ArraySource;
import org.meshc.engine.live.FieldSweep;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.math.Seed;

class QueriesTest {
    private static final double LENGTH = 100e-6;
    private static final double COUPLING = 0.2;
    private static final String RING = """
            circuit ring {
              port input, through
              tap = coupler(0.2)
              loop = waveguide(100 um, neff = 2.4, ng = 2.4, loss = 1 dB)
              input -> tap.in[0]
              tap.out[0] -> through
              tap.out[1] -> loop -> tap.in[1]
            }
            """;
    private static final String CLASSIFIER =
            "circuit elm { laser(1550 nm, power = 10 dBm) -> splitter(3) -> phase_encoder(2, references = 1) -> random(8) -> detector(8) }";

    private final Engine engine = new Engine();
    private final Map<String, byte[]> files = new HashMap<>();

    @TempDir
    Path folder;

    private ProgramRequest program(String text) throws IOException {
        return ProgramRequest.of(Files.writeString(folder.resolve("main.mesh"), text));
    }

    private Result ask(Query query) {
        return engine.answer(query, (name, content) -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            assertThatCode(() -> content.writeTo(bytes)).doesNotThrowAnyException();
            files.put(name, bytes.toByteArray());
        });
    }

    private NpyArray array(String name) throws IOException {
        return NpyReader.read(new ByteArrayInputStream(files.get(name)));
    }

    private static FieldRequest through(ProgramRequest program, double... wavelengths) {
        return new FieldRequest(
                program,
                Optional.of(wavelengths),
                Optional.empty(),
                Optional.of(List.of("input")),
                Optional.of(List.of("through")),
                Optional.empty());
    }

    @Test
    void aRingsTransferIsItsClosedFormAndFollowsAnEdit() throws IOException {
        double[] wavelengths = {1548.39e-9, 1550e-9, 1553e-9};
        for (double coupling : new double[] {COUPLING, 0.35}) {
            ask(CircuitQueries.transfer(through(program(RING.replace("0.2", String.valueOf(coupling))), wavelengths)))
                    .orThrow();

            NpyArray fields = array(FieldSweep.FIELDS);
            for (int at = 0; at < wavelengths.length; at++) {
                double kept = Math.pow(10, -1.0 / 20);
                double passed = Math.sqrt(1 - coupling);
                double cross = 2 * kept * passed * Math.cos(2 * Math.PI * 2.4 * LENGTH / wavelengths[at]);
                assertThat(Math.pow(Math.hypot(fields.real()[at], fields.imaginary()[at]), 2))
                        .isCloseTo(
                                (kept * kept - cross + passed * passed) / (1 - cross + Math.pow(kept * passed, 2)),
                                within(1e-9));
            }
        }
    }

    @Test
    void aFaultInTheProgramIsAResultAndOneInTheRequestAnException() throws IOException {
        assertThat(ask(CircuitQueries.transfer(through(program(RING.replace("100 um", "100")), 1550e-9)))
                        .diagnostics())
                .singleElement()
                .asString()
                .contains("main.mesh:4", "missing-unit");
        ProgramRequest ring = program(RING);
        assertThatThrownBy(() -> ask(CircuitQueries.transfer(through(ring, -1))))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void readingsWithAndWithoutNoiseAreOfTheSameGains() throws IOException {
        ProgramRequest program = program(CLASSIFIER).withSeed(7);
        NpyArray row = new NpyArray(List.of(1, 2), new double[] {0.9, -0.6}, null);

        ask(CircuitQueries.readings(program, row, false)).orThrow();
        double[] clean = array("readings.npy").real();
        ask(CircuitQueries.readings(program, row, true)).orThrow();

        assertThat(array("readings.npy").real())
                .containsExactly(clean, within(2e-6))
                .isNotEqualTo(clean);
    }

    @Test
    void aModelFittedOnArraysClassifiesThemFromItsBytes() throws IOException {
        double[] points =
                IntStream.range(0, 400).mapToDouble(new Seed(3)::gaussian).toArray();
        double[] labels = IntStream.range(0, 200)
                .mapToDouble(row -> points[2 * row] > points[2 * row + 1] ? 1 : 0)
                .toArray();
        NpyArray inputs = new NpyArray(List.of(200, 2), points, null);

        ask(ModelQueries.fit(
                        program(CLASSIFIER),
                        new ArraySource(inputs, new NpyArray(List.of(200), labels, null), List.of("a", "b"))))
                .orThrow();
        ask(ModelQueries.apply("model", files.get("0.npz"), inputs, true, ModelQueries.Answer.DECISIONS))
                .orThrow();

        double[] answers = array("answer.npy").real();
        assertThat(IntStream.range(0, 200)
                        .filter(row -> answers[row] == labels[row])
                        .count())
                .isGreaterThan(180);
        assertThat(ask(ModelQueries.open("mine.npz", new byte[] {1, 2})).diagnostics())
                .singleElement()
                .asString()
                .contains("mine.npz", "not a meshc model");
    }

    @Test
    void eachStateOfADeviceHasItsOwnTransferWhetherListedOrNot() throws IOException {
        ProgramRequest device = program("""
                param step = 0
                param common = 0
                circuit c for step in 0..20 {
                  port input, through
                  input -> shifter(0.1 * step + common) -> through
                }
                """);
        for (double[] values : new double[][] {{3, 0}, {19, 0}, {3, 1}, {2.5, 1}, {0, 0}, {3, 0}}) {
            ask(CircuitQueries.transfer(through(device.withSet("step=" + values[0], "common=" + values[1]), 1550e-9)))
                    .orThrow();
            assertThat(array(FieldSweep.FIELDS).real()[0])
                    .isCloseTo(Math.cos(0.1 * values[0] + values[1]), within(1e-12));
        }
        assertThatThrownBy(() -> ask(CircuitQueries.transfer(through(device, 1550e-9))))
                .hasMessageContaining("one state");
    }
}

package org.meshc.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.value.Limits;
import org.meshc.engine.FieldRequest;
import org.meshc.engine.ProgramRequest;
import org.meshc.engine.live.ArraySource;
import org.meshc.engine.option.UsageException;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;
import org.meshc.runtime.modelfile.ModelFile;

/** A request: a JSON document, and the files that came with it. */
record Message(JsonNode document, Map<String, byte[]> files) {
    String text(String key) {
        return document.path(key).asText();
    }

    boolean flag(String key) {
        return document.path(key).asBoolean();
    }

    /** Empty where the key is missing or null. */
    Optional<JsonNode> find(String key) {
        return Optional.ofNullable(document.get(key)).filter(value -> !value.isNull());
    }

    List<String> texts(String key) {
        return document.path(key).valueStream().map(JsonNode::asText).toList();
    }

    Optional<NpyArray> findArray(String name) {
        try {
            byte[] bytes = files.get(name + ".npy");
            return bytes == null ? Optional.empty() : Optional.of(NpyReader.read(new ByteArrayInputStream(bytes)));
        } catch (IOException failure) {
            throw new UsageException("cannot take `" + name + "`: " + failure.getMessage());
        }
    }

    NpyArray array(String name) {
        return findArray(name).orElseThrow();
    }

    ProgramRequest program() {
        Long seed = find("seed").map(Message::seed).orElse(null);
        return new ProgramRequest(text("program"), Map.of(), texts("set"), texts("vary"), seed, List.of());
    }

    FieldRequest fields() {
        Function<String, Optional<List<String>>> listed = key -> find(key).map(unused -> texts(key));
        return new FieldRequest(
                program(),
                findArray("wavelengths").map(NpyArray::real),
                find("sweep").map(JsonNode::asText),
                listed.apply("inputs"),
                listed.apply("outputs"),
                listed.apply("parts")
                        .map(parts -> new FieldRequest.Tuning(
                                parts, texts("names"), array("values").real())));
    }

    /** The arrays X and y, under names that start with this. */
    Optional<ArraySource> data(String prefix) {
        return findArray(prefix + "X").map(inputs -> new ArraySource(inputs, array(prefix + "y"), texts("classes")));
    }

    byte[] model() {
        return Objects.requireNonNull(files.get(ModelFile.NAME));
    }

    private static long seed(JsonNode given) {
        if (!given.asText().matches("\\d{1,18}") || given.asLong() > Limits.WHOLE) {
            throw UsageException.outside("seed", 0, Limits.WHOLE, given.asText());
        }
        return given.asLong();
    }
}

package org.meshc.runtime.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;

/** JSON documents as Jackson trees. Writing avoids {@code ObjectMapper}, which takes longer to load than a check runs. */
public final class Json {
    private Json() {}

    public static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    public static ArrayNode numbers(double... values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        Arrays.stream(values).forEach(array::add);
        return array;
    }

    public static ArrayNode integers(Iterable<Integer> values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        values.forEach(array::add);
        return array;
    }

    public static ArrayNode strings(Iterable<String> values) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        values.forEach(array::add);
        return array;
    }

    public static JsonNode parse(String text) throws IOException {
        return new ObjectMapper().readTree(text);
    }

    public static void write(Path file, JsonNode document) {
        OutputFile.writeString(file, format(document) + "\n");
    }

    /** Indented text. JSON has no infinity or NaN, so those become null. */
    public static String format(JsonNode document) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            for (JsonParser tokens = document.traverse(); tokens.nextToken() != null; ) {
                if (tokens.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
                    double value = tokens.getDoubleValue();
                    generator.writeRawValue(Double.isFinite(value) ? CsvWriter.decimal(value) : "null");
                } else {
                    generator.copyCurrentEvent(tokens);
                }
            }
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString();
    }
}

package org.meshc.compiler;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Value;

/**
 * One set of parameter values.
 *
 * @param overrides every value that replaces a default
 * @param varied the names among them that a study varies, in its order
 * @param states the last of those, whose values make a state of a device
 */
public record StudyPoint(Map<String, Value> overrides, List<String> varied, List<String> states) {
    /** The program as it is written. */
    public static final StudyPoint DEFAULTS = new StudyPoint(Map.of(), List.of(), List.of());

    private static final int MAX_FOLDER_NAME = 80;

    StudyPoint with(String name, Value value, boolean studied) {
        Map<String, Value> more = new HashMap<>(overrides);
        more.put(name, value);
        return new StudyPoint(
                Map.copyOf(more),
                studied ? Stream.concat(varied.stream(), Stream.of(name)).toList() : varied,
                states);
    }

    StudyPoint withStates(List<String> names) {
        return new StudyPoint(overrides, varied, names);
    }

    /** The point of the study at which its device stands, whatever the state. */
    public StudyPoint device() {
        return new StudyPoint(overrides, varied.subList(0, varied.size() - states.size()), List.of());
    }

    /** Its state alone, whatever else the study varies. */
    public StudyPoint state() {
        return new StudyPoint(overrides, states, states);
    }

    public Value value(String name) {
        return Objects.requireNonNull(overrides.get(name));
    }

    /** A varied value as the command line would give it. */
    public String text(String name) {
        return value(name) instanceof Text text ? text.value() : value(name).toString();
    }

    /** The name of a circuit, bench or experiment, and then each varied value as {@code name=value}. */
    List<String> key(String setup) {
        return Stream.concat(Stream.of(setup), varied.stream().map(name -> name + "=" + value(name)))
                .toList();
    }

    /** Where this point's files go: {@code name=value}, one folder within another for each varied name. */
    public Path folder(Path parent) {
        Path folder = parent;
        for (String name : varied) {
            String plain = value(name) instanceof Text ? text(name) : text(name).replace(" ", "");
            String safe = plain.replaceAll("[^\\p{L}\\p{N}.,+%\\[\\]_-]", "_");
            // Two values must not share a folder just because a file name cannot tell them apart.
            boolean faithful = safe.equals(plain) && safe.length() <= MAX_FOLDER_NAME;
            String tail = safe.substring(Math.max(0, safe.length() - MAX_FOLDER_NAME));
            folder =
                    folder.resolve(name + "=" + (faithful ? safe : tail + "-" + Integer.toHexString(plain.hashCode())));
        }
        return folder;
    }

    @Override
    public String toString() {
        return varied.stream().map(name -> name + "=" + text(name)).collect(Collectors.joining(", "));
    }
}

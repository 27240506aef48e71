package org.meshc.runtime.modelfile.archive;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.meshc.runtime.io.InputException;

/**
 * Arrays and text under names such as {@code optics/theta1}. Arrays are held, not copied. Asking for what is absent or
 * of another type or size reports a damaged model.
 */
public final class Archive {
    /** Far above any physical value in SI units, and low enough that products of them do not overflow. */
    public static final double MAX_MAGNITUDE = 1e30;

    /** What is kept under one name. */
    sealed interface Entry {}

    /** @param whole whether to write them as integers */
    record Numbers(double[] values, boolean whole) implements Entry {}

    record Texts(List<String> values) implements Entry {}

    private final Path file;
    private final Map<String, Entry> entries;
    private final String prefix;

    /** An empty archive, to be kept in this file. */
    public Archive(Path file) {
        this(file, new LinkedHashMap<>(), "");
    }

    Archive(Path file, Map<String, Entry> entries, String prefix) {
        this.file = file;
        this.entries = entries;
        this.prefix = prefix;
    }

    Path file() {
        return file;
    }

    Map<String, Entry> entries() {
        return entries;
    }

    /** A view of the names below this one. */
    public Archive child(String name) {
        return new Archive(file, entries, prefix + name + "/");
    }

    /** This view, once every number below it is known to be finite. */
    public Archive finite() {
        entries.forEach((name, entry) -> {
            if (name.startsWith(prefix) && entry instanceof Numbers numbers) {
                require(Arrays.stream(numbers.values()).allMatch(Double::isFinite), name.substring(prefix.length()));
            }
        });
        return this;
    }

    public boolean has(String name) {
        return entries.containsKey(prefix + name);
    }

    public Archive putDoubles(String name, double... values) {
        return put(name, new Numbers(values, false));
    }

    public Archive putInts(String name, int... values) {
        return put(name, new Numbers(Arrays.stream(values).asDoubleStream().toArray(), true));
    }

    /** One field of each item. */
    public <T> Archive putDoubles(String name, Collection<T> items, ToDoubleFunction<T> field) {
        return putDoubles(name, items.stream().mapToDouble(field).toArray());
    }

    public <T> Archive putInts(String name, Collection<T> items, ToIntFunction<T> field) {
        return putInts(name, items.stream().mapToInt(field).toArray());
    }

    public Archive putInts(String name, Collection<Integer> values) {
        return putInts(name, values, Integer::intValue);
    }

    public Archive putTexts(String name, List<String> values) {
        return put(name, new Texts(List.copyOf(values)));
    }

    public Archive putText(String name, String value) {
        return putTexts(name, List.of(value));
    }

    /** Keeps the constants of an enum by their names. */
    public Archive putNames(String name, List<? extends Enum<?>> constants) {
        return putTexts(
                name,
                constants.stream()
                        .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                        .toList());
    }

    /** Keeps a long, such as a seed's key, exactly. */
    public Archive putLong(String name, long value) {
        return putInts(name, (int) (value >> Integer.SIZE), (int) value);
    }

    private Archive put(String name, Entry entry) {
        require(entries.put(prefix + name, entry) == null, name);
        return this;
    }

    public double[] doubles(String name) {
        double[] values = get(name, Numbers.class).values();
        require(Arrays.stream(values).noneMatch(Double::isNaN), name);
        return values;
    }

    public double[] doubles(String name, int length) {
        double[] values = doubles(name);
        require(values.length == length, name);
        return values;
    }

    /** Numbers that each lie between two bounds, both included. */
    public double[] within(String name, int length, double low, double high) {
        double[] values = doubles(name, length);
        require(Arrays.stream(values).allMatch(value -> value >= low && value <= high), name);
        return values;
    }

    public double number(String name) {
        return doubles(name, 1)[0];
    }

    public double number(String name, double low, double high) {
        return within(name, 1, low, high)[0];
    }

    public int[] ints(String name) {
        double[] values = doubles(name);
        require(Arrays.stream(values).allMatch(value -> value == (int) value), name);
        return Arrays.stream(values).mapToInt(value -> (int) value).toArray();
    }

    public int[] ints(String name, int length) {
        int[] values = ints(name);
        require(values.length == length, name);
        return values;
    }

    /** Integers that each lie in {@code 0..limit}. */
    public int[] indices(String name, int limit) {
        int[] values = ints(name);
        require(Arrays.stream(values).allMatch(index -> index >= 0 && index < limit), name);
        return values;
    }

    public int integer(String name) {
        return ints(name, 1)[0];
    }

    public int integer(String name, int low, int high) {
        require(integer(name) >= low && integer(name) <= high, name);
        return integer(name);
    }

    public long longInteger(String name) {
        int[] halves = ints(name, 2);
        return (long) halves[0] << Integer.SIZE | Integer.toUnsignedLong(halves[1]);
    }

    public List<String> texts(String name) {
        return get(name, Texts.class).values();
    }

    public <E extends Enum<E>> List<E> constants(String name, Class<E> type) {
        try {
            return texts(name).stream()
                    .map(text -> Enum.valueOf(type, text.toUpperCase(Locale.ROOT)))
                    .toList();
        } catch (IllegalArgumentException unknown) {
            throw damaged(name);
        }
    }

    public <E extends Enum<E>> E constant(String name, Class<E> type) {
        require(texts(name).size() == 1, name);
        return constants(name, type).get(0);
    }

    public String text(String name) {
        require(texts(name).size() == 1, name);
        return texts(name).get(0);
    }

    private <T extends Entry> T get(String name, Class<T> type) {
        Entry entry = entries.get(prefix + name);
        if (!type.isInstance(entry)) {
            throw damaged(name);
        }
        return type.cast(entry);
    }

    /** Reports the entry with this name as damaged unless the condition holds. */
    public void require(boolean valid, String name) {
        if (!valid) {
            throw damaged(name);
        }
    }

    public InputException damaged(String name) {
        return new InputException(
                InputException.Kind.BAD_MODEL,
                "this model is damaged: `" + prefix + name + "` is missing or wrong; train it again",
                file);
    }
}

package org.meshc.compiler.value;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds words and units in the headings of a table's columns. */
public final class Headings {
    private Headings() {}

    /** The last unit in a heading that is of one of these dimensions. */
    public static Optional<Unit> unit(String heading, Set<Dimension> dimensions) {
        return units(heading)
                .filter(unit -> dimensions.contains(unit.dimension()))
                .reduce((earlier, later) -> later);
    }

    public static Stream<Unit> units(String heading) {
        return words(heading)
                .flatMap(word ->
                        Stream.of(Unit.values()).filter(unit -> unit.symbol().equalsIgnoreCase(word)));
    }

    public static boolean has(String heading, Pattern... names) {
        return words(heading)
                .anyMatch(word ->
                        Stream.of(names).anyMatch(name -> name.matcher(word).matches()));
    }

    /** A reciprocal unit, as of wavenumbers, is no word. */
    private static Stream<String> words(String heading) {
        String plain = heading.toLowerCase(Locale.ROOT)
                .replaceAll("[µμ]", "u")
                .replaceAll("%|per ?cent|pct", " % ")
                .replaceAll("°|degrees?", " deg ")
                .replaceAll("radians?", "rad")
                .replaceAll("1/\\w+|\\w+(\\^?-1|⁻¹)", " ");
        return Stream.of(plain.split("[^\\p{L}\\d%]+", -1));
    }
}

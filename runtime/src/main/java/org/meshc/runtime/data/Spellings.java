package org.meshc.runtime.data;

import static org.meshc.runtime.text.Wording.quoted;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.text.Wording;

/**
 * Groups the spellings of one name. Spellings are alike if they differ only in case or width, in what joins their
 * words, in invisible characters or in a final full stop. Signs and digits always count: A+ is not A−.
 */
public final class Spellings {
    /** A spelling counts as a typo if the usual one is this many times as common. */
    private static final int TYPO_RATIO = 10;

    /** In a small table, one or two rows count as typos already at this ratio. */
    private static final int RARE_TYPO_RATIO = 3;

    /** Compiled only for names that need them. */
    private static final class Patterns {
        static final Pattern IGNORED = Pattern.compile("\\p{Cf}|(?<=\\p{L})(?:[\\h_‐–-]++(?=[\\p{L}])|\\.$)");
        static final Pattern GAP = Pattern.compile("[\\h_]++");
    }

    private final Labels written;
    private final int[] counts;
    private final int[] usual;

    /** Takes labels in which every spelling is a class of its own. */
    public Spellings(Labels written) {
        this.written = written;
        counts = written.counts();
        List<String> keys = written.classes().stream().map(Spellings::key).toList();
        Map<String, Integer> commonest = new HashMap<>();
        for (int index = 0; index < counts.length; index++) {
            commonest.merge(keys.get(index), index, (one, other) -> counts[other] > counts[one] ? other : one);
        }
        usual = keys.stream().mapToInt(key -> commonest.getOrDefault(key, 0)).toArray();
    }

    /** The labels, with each name in its commonest spelling. */
    public Labels merged() {
        Map<String, String> renames = new HashMap<>();
        variants().forEach(variant -> renames.put(name(variant), name(usual[variant])));
        return renames.isEmpty() ? written : written.renamed(name -> renames.getOrDefault(name, name));
    }

    /** A phrase for each spelling that {@link #merged} replaces. */
    public List<String> replacements() {
        return variants()
                .mapToObj(variant -> quoted(name(variant)) + " as " + quoted(name(usual[variant])))
                .toList();
    }

    /**
     * Stops at a spelling that is too common to be a typing error. Where there is no other name, every variant is.
     *
     * @param fault makes the exception from the row and what was found
     */
    public void requireOnlyTypos(BiFunction<Integer, String, InputException> fault) {
        variants().forEach(variant -> {
            int name = usual[variant];
            long ratio = counts[variant] <= 2 ? RARE_TYPO_RATIO : TYPO_RATIO;
            if (ratio * counts[variant] > counts[name] || Arrays.stream(usual).allMatch(other -> other == name)) {
                String common = quoted(name(name)) + " in " + Wording.count(counts[name], "row");
                int row = Arrays.stream(written.values()).boxed().toList().indexOf((double) variant);
                throw fault.apply(row, common + " and " + quoted(name(variant)) + " in " + counts[variant]);
            }
        });
    }

    /** Each spelling that is not the commonest of its name, as the index of its class. */
    private IntStream variants() {
        return IntStream.range(0, usual.length).filter(at -> usual[at] != at);
    }

    private String name(int spelling) {
        return written.classes().get(spelling);
    }

    /**
     * Finds the known name that a spelling stands for, or gives the spelling back. If two of the known names are
     * themselves alike, spelling matters, and nothing is changed.
     */
    static UnaryOperator<String> matcher(List<String> known) {
        Map<String, String> byKey = new HashMap<>();
        known.forEach(name -> byKey.put(key(name), name));
        return byKey.size() < known.size() ? name -> name : name -> byKey.getOrDefault(key(name), name);
    }

    private static String key(String name) {
        String lower = Normalizer.normalize(name, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
        if (lower.chars().allMatch(Character::isLetterOrDigit)) {
            return lower;
        }
        String joined = Patterns.IGNORED.matcher(lower).replaceAll("");
        return Patterns.GAP.matcher(joined).replaceAll(" ");
    }
}

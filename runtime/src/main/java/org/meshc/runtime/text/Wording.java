package org.meshc.runtime.text;

import java.util.ArrayList;
import java.util.List;

/** Counts and lists in messages. */
public final class Wording {
    private static final int MAX_ITEMS = 12;
    private static final int MAX_RUNS = 40;
    private static final int MAX_QUOTE_LENGTH = 40;

    private Wording() {}

    /** "1 cell", "3 classes". */
    public static String count(long amount, String noun) {
        return amount + " " + plural(amount, noun);
    }

    /** The noun in the singular or the plural, as the amount requires. */
    public static String plural(long amount, String noun) {
        return noun + (amount == 1 ? "" : noun.endsWith("s") ? "es" : "s");
    }

    public static String capitalised(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }

    /** A user's text in backquotes, on one line, and cut short if it is long. */
    public static String quoted(String text) {
        String line = text.replaceAll("\\p{Cntrl}", " ");
        return "`" + (line.length() > MAX_QUOTE_LENGTH ? line.substring(0, MAX_QUOTE_LENGTH) + "…" : line) + "`";
    }

    /** "port 3", "ports 4 to 7". */
    public static String numbered(String noun, List<Integer> numbers) {
        return plural(numbers.size(), noun) + " " + runs(numbers);
    }

    /** In the given order, with each run of four or more as "4 to 9", and cut short if it is very long. */
    public static String runs(List<Integer> numbers) {
        List<String> runs = new ArrayList<>();
        int start = 0;
        while (start < numbers.size() && runs.size() < MAX_RUNS) {
            int end = start + 1;
            while (end < numbers.size() && numbers.get(end) == numbers.get(end - 1) + 1) {
                end++;
            }
            boolean run = end - start >= 4;
            runs.add(numbers.get(start) + (run ? " to " + numbers.get(end - 1) : ""));
            start = run ? end : start + 1;
        }
        return withMore(runs, numbers.size() - start);
    }

    /** The first few items, and how many more there are. */
    public static String listed(List<String> items) {
        return withMore(items.stream().limit(MAX_ITEMS).toList(), items.size() - MAX_ITEMS);
    }

    private static String withMore(List<String> shown, int more) {
        return String.join(", ", shown) + (more > 0 ? " and " + more + " more" : "");
    }
}

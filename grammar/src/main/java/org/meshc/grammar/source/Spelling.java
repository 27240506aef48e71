package org.meshc.grammar.source;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelt word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** "did you mean `x`?" for the nearest candidate, or else the fallback. */
    public static String hint(String word, Collection<String> candidates, String fallback) {
        return nearest(word, candidates)
                .map(meant -> "did you mean `" + meant + "`?")
                .orElse(fallback);
    }

    /** The candidate that is fewest edits away, if that is at most one edit for every three letters. */
    public static Optional<String> nearest(String word, Collection<String> candidates) {
        int allowed = Math.min(3, (word.length() + 1) / 3);
        return candidates.stream()
                .filter(candidate -> Math.abs(candidate.length() - word.length()) <= allowed && !candidate.equals(word))
                .filter(candidate -> word.length() < 100 && distance(word, candidate) <= allowed)
                .min(Comparator.comparingInt((String candidate) -> distance(word, candidate))
                        .thenComparing(candidate -> Math.abs(candidate.length() - word.length()))
                        .thenComparing(candidate -> candidate.isEmpty() || candidate.charAt(0) != word.charAt(0))
                        .thenComparing(String.CASE_INSENSITIVE_ORDER));
    }

    /** The optimal string alignment distance, ignoring case: insertions, deletions, substitutions and adjacent swaps. */
    private static int distance(String one, String other) {
        char[] left = one.toLowerCase(Locale.ROOT).toCharArray();
        char[] right = other.toLowerCase(Locale.ROOT).toCharArray();
        int[][] edits = new int[left.length + 1][right.length + 1];
        for (int row = 0; row <= left.length; row++) {
            for (int column = 0; column <= right.length; column++) {
                if (row == 0 || column == 0) {
                    edits[row][column] = row + column;
                    continue;
                }
                int best = edits[row - 1][column - 1] + (left[row - 1] == right[column - 1] ? 0 : 1);
                best = Math.min(best, 1 + Math.min(edits[row - 1][column], edits[row][column - 1]));
                if (row > 1 && column > 1 && left[row - 1] == right[column - 2] && left[row - 2] == right[column - 1]) {
                    best = Math.min(best, edits[row - 2][column - 2] + 1);
                }
                edits[row][column] = best;
            }
        }
        return edits[left.length][right.length];
    }
}

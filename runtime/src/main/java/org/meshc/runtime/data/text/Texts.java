package org.meshc.runtime.data.text;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.task.Parallel;

/**
 * Texts, each as the words that it holds.
 *
 * @param stems every word that occurs, in no particular order
 * @param words for each text, indices into {@code stems}, sorted, with a word repeated as often as it occurs
 */
public record Texts(List<String> stems, int[][] words, TextLayout layout) implements Samples {
    private static final int MIN_ROWS_PER_TASK = 500;

    public static Texts of(int rows, IntFunction<String> text, TextLayout layout) {
        int tasks = Math.max(1, Math.min(Parallel.threads(), rows / MIN_ROWS_PER_TASK));
        int[][] words = new int[rows][];
        Map<String, Integer> numbers = new ConcurrentHashMap<>();
        AtomicInteger next = new AtomicInteger();
        Parallel.forEach(tasks, task -> {
            Stemmer stemmer = new Stemmer(stem -> numbers.computeIfAbsent(stem, unseen -> next.getAndIncrement()));
            for (int row = task; row < rows; row += tasks) {
                words[row] = stemmer.numbersOf(text.apply(row));
                Arrays.sort(words[row]);
            }
        });
        String[] stems = new String[numbers.size()];
        numbers.forEach((stem, number) -> stems[number] = stem);
        return new Texts(List.of(stems), words, layout);
    }

    /** One text for each file. */
    static Texts ofFiles(List<Path> files, TextLayout layout) {
        return of(files.size(), row -> TextFiles.whole(files.get(row)), layout);
    }

    @Override
    public int rows() {
        return words.length;
    }
}

package org.meshc.runtime.data.text;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private static final int MIN_ROWS_A_TASK = 500;

    public static Texts of(int rows, IntFunction<String> text, TextLayout layout) {
        int tasks = Math.max(1, Math.min(Parallel.threads(), rows / MIN_ROWS_A_TASK));
        int[][] words = new int[rows][];
        List<List<String>> stemsOfTask = Parallel.map(tasks, task -> {
            Words finder = new Words();
            for (int row = task; row < rows; row += tasks) {
                words[row] = finder.of(text.apply(row));
            }
            return finder.stems();
        });
        List<String> stems = new ArrayList<>();
        Map<String, Integer> indices = new HashMap<>();
        int[][] renumbered = new int[tasks][];
        for (int task = 0; task < tasks; task++) {
            renumbered[task] = stemsOfTask.get(task).stream()
                    .mapToInt(stem -> indices.computeIfAbsent(stem, unseen -> {
                        stems.add(unseen);
                        return stems.size() - 1;
                    }))
                    .toArray();
        }
        Parallel.forEach(tasks, task -> {
            for (int row = task; row < rows; row += tasks) {
                int[] numbers = words[row];
                Arrays.setAll(numbers, index -> renumbered[task][numbers[index]]);
                Arrays.sort(numbers);
            }
        });
        return new Texts(stems, words, layout);
    }

    @Override
    public int rows() {
        return words.length;
    }
}

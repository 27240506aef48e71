package org.meshc.runtime.lab.model;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.lab.frames.Hash;
import org.meshc.runtime.learn.Problem;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * Enough about a model's training data to know their file again, and to name each row's split.
 *
 * @param parts the data, and the test data if they came apart
 */
public record KnownRows(List<Part> parts) {
    private static final int SAMPLED_ROWS = 64;
    private static final List<String> SPLITS = List.of("train", "validation", "test", "unused");

    /**
     * One file of rows.
     *
     * @param hash of prepared rows spread through the file
     * @param splits a digit for each row
     */
    public record Part(String hash, String splits) {}

    public static KnownRows of(Problem problem) {
        String[] names = problem.split().names(problem.inputs().rows());
        String splits = Arrays.stream(names)
                .map(name -> String.valueOf(SPLITS.indexOf(name)))
                .collect(Collectors.joining());
        int first = problem.data().rows();
        Part data = new Part(hash(problem.inputs(), 0, first), splits.substring(0, first));
        return new KnownRows(
                first == names.length
                        ? List.of(data)
                        : List.of(
                                data, new Part(hash(problem.inputs(), first, names.length), splits.substring(first))));
    }

    private static String hash(Features inputs, int from, int to) {
        Seed key = new Seed(0);
        for (int row = to - 1; row >= from; row -= 1 + (to - from) / SAMPLED_ROWS) {
            key = Hash.fold(key, inputs.row(row));
        }
        return Hash.text(key);
    }

    /** The frames of a file's prepared rows. The file may go on past the rows that training read. */
    public ExportedRows frames(Features inputs) {
        return parts.stream()
                .filter(part -> part.splits.length() <= inputs.rows()
                        && part.hash.equals(hash(inputs, 0, part.splits.length())))
                .findFirst()
                .map(part -> new ExportedRows(
                        inputs,
                        IntStream.range(0, inputs.rows())
                                .mapToObj(row -> new ExportedRows.Origin(
                                        row,
                                        row < part.splits.length()
                                                ? SPLITS.get(part.splits.charAt(row) - '0')
                                                : ExportedRows.NEW))
                                .toList()))
                .orElseGet(() -> ExportedRows.unseen(inputs));
    }

    public void save(Archive archive) {
        archive.putTexts("hashes", parts.stream().map(Part::hash).toList())
                .putTexts("splits", parts.stream().map(Part::splits).toList());
    }

    public static KnownRows load(Archive archive) {
        List<String> hashes = archive.texts("hashes");
        List<String> splits = archive.texts("splits");
        archive.require(
                splits.size() == hashes.size() && splits.stream().allMatch(digits -> digits.matches("[0-3]*+")),
                "splits");
        return new KnownRows(IntStream.range(0, hashes.size())
                .mapToObj(part -> new Part(hashes.get(part), splits.get(part)))
                .toList());
    }
}

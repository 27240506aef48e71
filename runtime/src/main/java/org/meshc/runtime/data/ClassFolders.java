package org.meshc.runtime.data;

import static org.meshc.runtime.io.InputException.badData;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.io.InputSnapshot;
import org.meshc.runtime.text.Wording;

/**
 * A data set with one file for each row, in one folder for each class.
 *
 * @param files in the order of their paths
 */
public record ClassFolders(List<Path> files, Labels labels, List<String> notes) {
    /** Where the IMDb archive keeps its reviews that have no label. */
    private static final String UNLABELLED = "unsup";

    /** Lists the files with one of these endings. A limit on the rows takes from each class in turn. */
    public static ClassFolders read(Path root, List<String> endings, int maxRows) {
        List<String> notes = new ArrayList<>();
        List<List<Path>> classes = new ArrayList<>();
        for (Path folder : entries(root).stream().filter(Files::isDirectory).toList()) {
            List<Path> entries = entries(folder);
            if (entries.stream().anyMatch(Files::isDirectory)) {
                throw badData(
                        root,
                        "a class's folder must hold only files, but `" + name(folder) + "` holds folders;"
                                + " name the folder that holds the classes, such as " + folder);
            }
            List<Path> files = withEnding(entries, endings);
            if (name(folder).equals(UNLABELLED)) {
                notes.add("left out the folder `" + UNLABELLED + "`: its rows have no label");
                continue;
            }
            if (files.size() < entries.size()) {
                int others = entries.size() - files.size();
                notes.add("left out " + Wording.count(others, "file") + " in `" + name(folder) + "`: not "
                        + kinds(endings));
            }
            classes.add(files);
        }
        List<Path> files = roundRobin(classes, maxRows);
        Labels labels = Labels.ofNames(
                files.size(), row -> name(Objects.requireNonNull(files.get(row).getParent())));
        if (labels.classes().size() < 2) {
            throw badData(
                    root, "this folder must hold a folder of " + kinds(endings) + " for each of at least two classes");
        }
        return new ClassFolders(files, labels, notes);
    }

    /** The files to predict, in the order of their paths: those in a folder's classes, or else those in the folder. */
    public static List<Path> unlabelled(Path root, List<String> endings) {
        List<Path> entries = entries(root);
        List<Path> nested = entries.stream()
                .filter(entry -> Files.isDirectory(entry) && !name(entry).equals(UNLABELLED))
                .flatMap(folder -> withEnding(entries(folder), endings).stream())
                .toList();
        List<Path> files = nested.isEmpty() ? withEnding(entries, endings) : nested;
        if (files.isEmpty()) {
            throw badData(root, "this folder holds no " + kinds(endings));
        }
        return files;
    }

    /** The data set of these files, once they are read. */
    public Dataset dataset(Path root, Samples samples, String description, Task task) {
        if (task == Task.REGRESS) {
            throw badData(
                    root,
                    "folder names are class labels, but regression needs a number for each row; use `task = classify`");
        }
        return new Dataset(name(root), samples, List.of(description), labels, "folder", notes, new int[0]);
    }

    private static List<Path> roundRobin(List<List<Path>> classes, int maxRows) {
        int longest = classes.stream().mapToInt(List::size).max().orElse(0);
        Set<Path> taken = new HashSet<>();
        for (int index = 0; index < longest; index++) {
            for (List<Path> members : classes) {
                if (index < members.size() && taken.size() < maxRows) {
                    taken.add(members.get(index));
                }
            }
        }
        return classes.stream().flatMap(List::stream).filter(taken::contains).toList();
    }

    /** What a folder holds, in order, without what file managers and archivers hide in it. */
    private static List<Path> entries(Path folder) {
        try {
            return InputSnapshot.list(folder).stream()
                    .filter(entry -> !name(entry).matches("(?s)\\..*|__MACOSX"))
                    .sorted(Comparator.comparing(ClassFolders::name))
                    .toList();
        } catch (IOException failure) {
            throw InputException.unreadable(folder, failure);
        }
    }

    private static List<Path> withEnding(List<Path> entries, List<String> endings) {
        return entries.stream()
                .filter(entry -> InputFile.hasEnding(entry, endings))
                .toList();
    }

    private static String kinds(List<String> endings) {
        return String.join(" or ", endings) + " files";
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }
}

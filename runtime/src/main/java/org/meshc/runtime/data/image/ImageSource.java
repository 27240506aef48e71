package org.meshc.runtime.data.image;

import static org.meshc.runtime.io.InputException.badData;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.data.ClassFolders;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.table.Column;
import org.meshc.runtime.data.table.LabelColumn;
import org.meshc.runtime.data.table.Table;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.math.Seed;

/**
 * Labelled pictures: an IDX or .npy array or a TIFF stack with a file of labels, or a folder of picture files for each class.
 *
 * @param rows how many to read at most
 * @param exactNames whether labels such as {@code A} and {@code a} in a table are different classes
 */
public record ImageSource(Path file, Optional<Path> labels, int rows, Optional<Boolean> exactNames)
        implements DataSource {

    @Override
    public List<Path> files() {
        return Stream.concat(Stream.of(file), labels.stream()).toList();
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        Dataset data = read(task, Optional.empty());
        int classes = data.labels().classes().size();
        if (classes == 1) {
            throw badData(labels.orElse(file), "every image has the same label; read more rows");
        }
        if (classes > LabelColumn.MAX_CLASSES) {
            String fix = "use `task = regress` to predict a number";
            throw badData(labels.orElse(file), classes + " different labels do not look like classes; " + fix);
        }
        return data;
    }

    @Override
    public Dataset loadLike(Dataset training, Seed seed) {
        Dataset test = read(training.labels().task(), Optional.of(training.labels()));
        return exactNames.orElse(false) ? test : test.spelledLike(training);
    }

    private Dataset read(Task task, Optional<Labels> training) {
        if (Files.isDirectory(file)) {
            if (labels.isPresent()) {
                throw badData(file, "the subfolder names are the class labels; leave out the label file");
            }
            ClassFolders folders = ClassFolders.read(file, PictureFile.ENDINGS, rows);
            Images images = Images.read(folders.files());
            return folders.dataset(file, images, images.describe(), task);
        }
        Images all =
                InputFile.hasEnding(file, PictureFile.ENDINGS) ? Images.readStack(file) : images(file, array(file));
        Path labelFile = labels.orElseThrow(
                () -> badData(file, "these images need a label file, as in images(\"x.npy\", \"y.npy\")"));
        List<String> notes = new ArrayList<>();
        Labels every = ArrayFile.read(labelFile)
                .map(array -> labels(labelFile, array, task))
                .orElseGet(() -> lastColumn(labelFile, task, training, notes));
        if (every.rows() != all.rows()) {
            String pictures = file.getFileName() + " has " + all.rows() + " images";
            throw badData(labelFile, "this file has " + every.rows() + " labels, but " + pictures);
        }
        int count = Math.min(rows, all.rows());
        Images images = new Images(
                all.height(), all.width(), Features.computed(count, all.pixels().width(), all.pixels()::fill));
        Labels first = task == Task.REGRESS
                ? Labels.ofNumbers(Arrays.copyOf(every.values(), count))
                : Labels.ofNames(count, row -> every.text(every.values()[row]));
        String label = String.valueOf(labelFile.getFileName());
        return new Dataset(
                String.valueOf(file.getFileName()),
                images,
                List.of(images.describe()),
                first,
                label,
                notes,
                new int[0]);
    }

    /** Pictures to predict, for a model of pictures of this size: an array, one picture file, or a folder of them. */
    static Images unlabelled(Path file, int height, int width) {
        if (Files.isDirectory(file)) {
            return Images.read(ClassFolders.unlabelled(file, PictureFile.ENDINGS));
        }
        if (InputFile.hasEnding(file, PictureFile.ENDINGS)) {
            return Images.readStack(file);
        }
        ArrayFile array = array(file);
        boolean single =
                array.shape().equals(List.of(height, width)) || array.shape().equals(List.of(height * width));
        return images(file, single ? new ArrayFile(List.of(1, height, width), array.values()) : array);
    }

    private static ArrayFile array(Path file) {
        String formats = "images must be in an IDX file, a .npy file, a TIFF stack or a folder";
        return ArrayFile.read(file).orElseThrow(() -> badData(file, formats + "; read a table of pixels with `table`"));
    }

    private static Images images(Path file, ArrayFile array) {
        List<Integer> shape = new ArrayList<>(array.shape());
        if (shape.size() == 4 && shape.get(1) == 1) {
            shape.remove(1);
        }
        int colours = shape.size() == 4 ? shape.get(3) : 1;
        if (shape.size() < 2 || shape.size() > 4 || array.size() == 0 || (colours != 1 && colours != 3)) {
            String needed = "[count, height, width], or [count, height, width, 3] in colour";
            throw badData(file, "this array has the shape " + array.shape() + ", but images need " + needed);
        }
        int height = shape.size() == 2 ? 1 : shape.get(1);
        int width = shape.get(shape.size() == 2 ? 1 : 2);
        int pixels = height * width;
        IntToDoubleFunction values = array.values();
        IntToDoubleFunction ofColour = at -> Images.grey(
                values.applyAsDouble(3 * at), values.applyAsDouble(3 * at + 1), values.applyAsDouble(3 * at + 2));
        IntToDoubleFunction grey = colours == 1 ? values : ofColour;
        return new Images(height, width, Features.computed(shape.get(0), pixels, (row, into) -> {
            for (int pixel = 0; pixel < pixels; pixel++) {
                into[pixel] = grey.applyAsDouble(row * pixels + pixel);
            }
        }));
    }

    private static Labels labels(Path file, ArrayFile array, Task task) {
        if (array.shape().isEmpty() || array.size() != array.shape().get(0)) {
            throw badData(
                    file, "this array has the shape " + array.shape() + ", but labels need one number for each image");
        }
        double[] numbers =
                IntStream.range(0, array.size()).mapToDouble(array.values()).toArray();
        return task == Task.REGRESS
                ? Labels.ofNumbers(numbers)
                : Labels.ofNames(numbers.length, row -> Labels.nameOf(numbers[row]));
    }

    private Labels lastColumn(Path file, Task task, Optional<Labels> training, List<String> notes) {
        Table table = Table.read(file, Table.Options.DEFAULT.withExactNames(exactNames));
        Column last = table.columns().get(table.columns().size() - 1);
        return LabelColumn.values(last, task, training, notes);
    }
}

package org.meshc.engine.live;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.engine.option.UsageException;
import org.meshc.runtime.data.DataSource;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.Task;
import org.meshc.runtime.data.image.Images;
import org.meshc.runtime.data.image.Pixels;
import org.meshc.runtime.data.prepare.Preparation;
import org.meshc.runtime.data.table.Columns;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.learn.Model;
import org.meshc.runtime.math.Seed;
import org.meshc.runtime.text.Wording;

/** A data set that the caller holds in memory. */
public final class ArraySource implements DataSource {
    private final Dataset data;

    /**
     * @param inputs {@code [row, feature]}, or pictures {@code [row, y, x]}
     * @param answers for each row the index of its class, or one number, or several
     * @param classes none for numbers
     */
    public ArraySource(NpyArray inputs, NpyArray answers, List<String> classes) {
        Features features = features(inputs);
        requireFinite(answers, "y");
        if (answers.shape().isEmpty()
                || answers.shape().size() > 2
                || answers.shape().contains(0)
                || answers.shape().get(0) != features.rows()) {
            throw new UsageException("X has " + Wording.count(features.rows(), "row") + ", but y has the shape "
                    + answers.describeShape());
        }
        int width = answers.real().length / features.rows();
        boolean pictures = inputs.shape().size() == 3;
        data = new Dataset(
                "the arrays",
                pictures ? new Images(inputs.shape().get(1), inputs.shape().get(2), features) : features,
                numbered("x", features.width()),
                new Labels(classes, answers.real(), width > 1 ? numbered("y", width) : List.of()),
                "y",
                List.of(),
                new int[0]);
    }

    @Override
    public Dataset load(Task task, Seed seed) {
        return data;
    }

    public Task task() {
        return data.labels().task();
    }

    /** New rows for a model, as the kind of samples that it was trained on. */
    public static Samples rowsFor(Model model, NpyArray inputs) {
        Features features = features(inputs);
        Preparation first = model.preparation().first();
        if (first instanceof Pixels) {
            int height = inputs.shape().size() == 3 ? inputs.shape().get(1) : 1;
            return new Images(height, features.width() / height, features);
        }
        if (!(first instanceof Columns columns)) {
            throw new UsageException("this model reads its rows from a file; pass a file to `predict`");
        }
        if (columns.width() != features.width() || inputs.shape().size() != 2) {
            throw new UsageException("X has the shape " + inputs.describeShape() + ", but the model takes rows of "
                    + Wording.count(columns.width(), "feature"));
        }
        return features;
    }

    private static Features features(NpyArray inputs) {
        List<Integer> shape = inputs.shape();
        if (shape.size() < 2 || shape.size() > 3 || shape.contains(0)) {
            throw new UsageException("X has the shape " + inputs.describeShape()
                    + ", but must be (rows, features) or (rows, height, width)");
        }
        requireFinite(inputs, "X");
        return Features.stored(shape.get(0), inputs.real().length / shape.get(0), inputs.real());
    }

    /** The limit is that of a table's cells, whose squares must not overflow. */
    private static void requireFinite(NpyArray array, String name) {
        if (array.imaginary() != null) {
            throw new UsageException(name + " is complex, and must be real");
        }
        double[] values = array.real();
        for (int index = 0; index < values.length; index++) {
            if (!(Math.abs(values[index]) <= 1e150)) {
                int row = array.shape().isEmpty()
                        ? 0
                        : index / (values.length / array.shape().get(0));
                throw new UsageException("row " + row + " of " + name + " holds " + values[index]
                        + "; NaN, inf and magnitudes above 1e150 cannot be used");
            }
        }
    }

    private static List<String> numbered(String stem, int count) {
        return IntStream.range(0, count).mapToObj(index -> stem + index).toList();
    }
}

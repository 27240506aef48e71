package org.meshc.runtime.data;

import java.nio.file.Path;
import java.util.List;
import org.meshc.runtime.math.Seed;

/** Where a data set comes from. Sources that are equal give the same data, so a study reads them once. */
public interface DataSource {
    /** Every file or folder that it reads. */
    default List<Path> files() {
        return List.of();
    }

    /** Reads or generates the data. Only generated data depend on the seed. */
    Dataset load(Task task, Seed seed);

    /** Reads rows for testing a model of the given data, whose choice of columns is the default here. */
    default Dataset loadLike(Dataset training, Seed seed) {
        return load(training.labels().task(), seed);
    }
}

package org.meshc.runtime.data.prepare;

import java.nio.file.Path;
import java.util.List;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.modelfile.archive.Archive;

/** A fitted step between samples and the optics. It treats every row alike, and is saved with the model. */
public interface Preparation {
    Features apply(Samples samples);

    /** The name under which a saved model finds this step's loader. */
    String kind();

    void save(Archive archive);

    /** What the user should know about the fit, each as a phrase. */
    default List<String> notes() {
        return List.of();
    }

    /** What the user should know about how new samples differ from those of training, each as a phrase. */
    default List<String> warnings(Samples samples) {
        return List.of();
    }

    /** Reads a file of new samples, with or without labels. Only the first step of a model is asked. */
    default Samples read(Path file) {
        throw new IllegalStateException(kind() + " cannot be the first step of a model");
    }
}

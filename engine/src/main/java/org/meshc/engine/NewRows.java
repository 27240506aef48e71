package org.meshc.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.meshc.compiler.train.TrainCode;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.data.prepare.Preparations;

/** Reads a file of rows for a model that is already trained. */
final class NewRows {
    private NewRows() {}

    /** Warns of the ways in which they differ from the rows of training. */
    static Samples read(Path file, Preparations preparation, Function<Samples, List<String>> warningsAbout, Log log) {
        Samples samples = preparation.read(file);
        List<String> warnings = warningsAbout.apply(samples);
        if (!warnings.isEmpty()) {
            log.report(TrainCode.DOUBTFUL_DATA.at(file, String.join("\n  ", warnings)));
        }
        return samples;
    }
}

package org.meshc.compiler;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import org.meshc.compiler.check.Compiled;
import org.meshc.compiler.train.Training;
import org.meshc.runtime.math.Seed;

/**
 * One circuit or bench at one point of a study.
 *
 *
 * @param training the experiment on it, if there is one
 * @param inputs the files and folders that the program names, and its own
 * @param device the one that it is a state of, if the circuit has states
 */
public record Compilation(
        String name,
        StudyPoint point,
        long seed,
        Compiled setup,
        Optional<Training> training,
        Set<Path> inputs,
        Optional<Device> device)
        implements Attempt {
    @Override
    public Optional<Compilation> compiled() {
        return Optional.of(this);
    }

    /** The seed of the first repeat. */
    public Seed firstRepeat() {
        return Seed.ofRepeat(seed, 0);
    }
}

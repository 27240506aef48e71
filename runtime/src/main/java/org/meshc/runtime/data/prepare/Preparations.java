package org.meshc.runtime.data.prepare;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;

/** The steps from samples to the values that the optics encode, in order. There is at least one. */
public record Preparations(List<Preparation> steps) {
    public Preparations {
        steps = List.copyOf(steps);
    }

    /** Fits each step on what the steps before it make of the training rows. */
    public static Preparations fit(List<Recipe> recipes, Samples samples, int[] training) {
        List<Preparation> steps = new ArrayList<>();
        Samples current = samples;
        for (Recipe recipe : recipes) {
            if (recipe.appliesTo(current)) {
                Preparation step = recipe.fit(current, training);
                steps.add(step);
                current = step.apply(current);
            }
        }
        return new Preparations(steps);
    }

    public Preparation first() {
        return steps.get(0);
    }

    /** Reads a file of the kind of samples that this chain was fitted on. */
    public Samples read(Path file) {
        return first().read(file);
    }

    public Features apply(Samples samples) {
        Features features = first().apply(samples);
        for (Preparation step : steps.subList(1, steps.size())) {
            features = step.apply(features);
        }
        return features;
    }

    public Optional<Differences> differences() {
        return steps.stream()
                .filter(Differences.class::isInstance)
                .map(Differences.class::cast)
                .findFirst();
    }

    /** How new samples differ from those of training, each as a phrase. */
    public List<String> warnings(Samples samples) {
        List<String> warnings = new ArrayList<>();
        Samples current = samples;
        for (Preparation step : steps) {
            warnings.addAll(step.warnings(current));
            current = step.apply(current);
        }
        return warnings;
    }
}

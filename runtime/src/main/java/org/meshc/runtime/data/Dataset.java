package org.meshc.runtime.data;

import java.util.List;

/**
 * Samples and their labels, row for row.
 *
 * @param source the file or generator that they came from
 * @param features what the inputs are, for the user to check: each column's name, or a phrase such as "28 × 28 pixels"
 * @param label the name of the label
 * @param notes what was left out or filled in,  each as a phrase
 * @param groups for each row the number of its group, where the split is by group, and otherwise none
 */
public record Dataset(
        String source,
        Samples samples,
        List<String> features,
        Labels labels,
        String label,
        List<String> notes,
        int[] groups) {
    public Dataset {
        features = List.copyOf(features);
        notes = List.copyOf(notes);
        if (samples.rows() != labels.rows()) {
            throw new IllegalArgumentException("there must be a label for each sample");
        }
    }

    /** These test rows, with their classes spelled as in training. */
    public Dataset spelledLike(Dataset training) {
        return new Dataset(
                source, samples, features, labels.spelledLike(training.labels.classes()), label, notes, groups);
    }

    public int rows() {
        return samples.rows();
    }
}

package org.meshc.runtime.data.prepare;

import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * A fitted {@link Pca}.
 *
 * @param axes {@code [component, feature]}, which multiply the features less their means
 */
public record Projection(double[] means, double[] axes) implements Preparation {
    public static final String KIND = "pca";

    @Override
    public Features apply(Samples samples) {
        Features features = (Features) samples;
        int components = axes.length / means.length;
        return Features.computed(features.rows(), components, (row, into) -> {
            double[] values = features.row(row);
            for (int axis = 0; axis < components; axis++) {
                double sum = 0;
                for (int feature = 0; feature < means.length; feature++) {
                    sum += axes[axis * means.length + feature] * (values[feature] - means[feature]);
                }
                into[axis] = sum;
            }
        });
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putDoubles("means", means).putDoubles("axes", axes);
    }

    public static Projection load(Archive archive) {
        double[] means = archive.doubles("means");
        double[] axes = archive.doubles("axes");
        archive.require(means.length > 0 && axes.length % means.length == 0, "axes");
        return new Projection(means, axes);
    }
}

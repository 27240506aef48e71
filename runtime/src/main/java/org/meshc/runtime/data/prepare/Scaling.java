package org.meshc.runtime.data.prepare;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.data.Features;
import org.meshc.runtime.data.Interval;
import org.meshc.runtime.data.Samples;
import org.meshc.runtime.modelfile.archive.Archive;

/**
 * A fitted {@link Scale}: {@code centre + gain (x − origin)}. New rows may fall outside the target, and it is for the
 * optics to saturate or wrap.
 *
 * @param origins one for each feature, or one for all; likewise {@code gains}
 */
public record Scaling(double[] origins, double[] gains, double centre, Interval target) implements Preparation {
    public static final String KIND = "scaling";

    @Override
    public Features apply(Samples samples) {
        Features features = (Features) samples;
        int width = features.width();
        return Features.computed(features.rows(), width, (row, into) -> {
            features.fill(row, into);
            if (gains.length == 1) {
                double gain = gains[0];
                double origin = origins[0];
                for (int feature = 0; feature < width; feature++) {
                    into[feature] = centre + gain * (into[feature] - origin);
                }
            } else {
                for (int feature = 0; feature < width; feature++) {
                    into[feature] = centre + gains[feature] * (into[feature] - origins[feature]);
                }
            }
        });
    }

    /** A value that is a whole range away from those of training is most often in another unit. */
    @Override
    public List<String> warnings(Samples samples) {
        if (((Features) samples).sharesOneScale()) {
            return List.of();
        }
        Features scaled = apply(samples);
        double limit = 1.5 * target.length();
        int[] far = scaled.rowsOutside(
                new Interval(centre - limit, centre + limit),
                IntStream.range(0, scaled.rows()).toArray());
        return far.length == 0
                ? List.of()
                : List.of(far.length + " of " + scaled.rows() + " rows lie far outside the range of the training rows"
                        + " (the first is row " + far[0] + ", counted from 0); check their units");
    }

    @Override
    public String kind() {
        return KIND;
    }

    @Override
    public void save(Archive archive) {
        archive.putDoubles("origins", origins).putDoubles("gains", gains);
        archive.putDoubles("centre", centre).putDoubles("target", target.low(), target.high());
    }

    public static Scaling load(Archive archive) {
        double[] origins = archive.doubles("origins");
        double[] target = archive.doubles("target", 2);
        double[] gains = archive.doubles("gains", origins.length);
        return new Scaling(origins, gains, archive.number("centre"), new Interval(target[0], target[1]));
    }
}

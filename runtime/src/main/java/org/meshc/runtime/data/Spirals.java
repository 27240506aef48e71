package org.meshc.runtime.data;

import java.util.List;
import org.meshc.runtime.math.Seed;

/**
 * Points on two interleaved spirals, labelled by their spiral. The radius grows evenly from a tenth to 1.
 *
 * @param noise the standard deviation that is added to each coordinate
 */
public record Spirals(int rows, double turns, double noise) implements DataSource {
    private static final double INNER = 0.1;

    @Override
    public Dataset load(Task task, Seed seed) {
        Seed places = seed.split("places");
        Seed scatter = seed.split("scatter");
        Features points = Features.computed(rows, 2, (row, into) -> {
            double along = places.uniform(row);
            double radius = INNER + (1 - INNER) * along;
            double angle = 2 * Math.PI * turns * along + Math.PI * (row % 2);
            into[0] = radius * Math.cos(angle) + noise * scatter.gaussian(2L * row);
            into[1] = radius * Math.sin(angle) + noise * scatter.gaussian(2L * row + 1);
        });
        Labels labels = Labels.binary(task, rows, row -> row % 2 == 1);
        return new Dataset("two generated spirals", points, List.of("x", "y"), labels, "spiral", List.of(), new int[0]);
    }
}

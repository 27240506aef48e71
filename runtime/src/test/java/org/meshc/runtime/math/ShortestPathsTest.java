package org.meshc.runtime.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShortestPathsTest {
    private static final int NODES = 30;

    @Test
    void oneSearchAfterAnotherAgreesWithFloydAndWarshall() {
        Random random = new Random(2);
        double[][] edges = new double[NODES][NODES];
        Arrays.stream(edges)
                .forEach(row -> Arrays.setAll(
                        row, to -> random.nextInt(10) == 0 ? random.nextInt(9) : Double.POSITIVE_INFINITY));
        IntStream.range(0, NODES).forEach(node -> edges[node][node] = 0);
        double[][] all = Arrays.stream(edges).map(double[]::clone).toArray(double[][]::new);
        for (int via = 0; via < NODES; via++) {
            for (double[] from : all) {
                for (int to = 0; to < NODES; to++) {
                    from[to] = Math.min(from[to], from[via] + all[via][to]);
                }
            }
        }
        ShortestPaths paths = new ShortestPaths(NODES);
        for (int source = 0; source < NODES; source++) {
            paths.clear();
            paths.offer(ShortestPaths.NONE, source, 0);
            paths.search(
                    node -> false,
                    node -> IntStream.range(0, NODES)
                            .forEach(to -> paths.offer(node, to, paths.cost(node) + edges[node][to])));
            assertThat(IntStream.range(0, NODES).mapToDouble(paths::cost).toArray())
                    .containsExactly(all[source]);
            if (Double.isFinite(paths.cost(0))) {
                List<Integer> path = paths.pathTo(0);
                assertThat(path).startsWith(source).endsWith(0);
                assertThat(IntStream.range(1, path.size())
                                .mapToDouble(at -> edges[path.get(at - 1)][path.get(at)])
                                .sum())
                        .isEqualTo(all[source][0]);
            }
        }
    }
}

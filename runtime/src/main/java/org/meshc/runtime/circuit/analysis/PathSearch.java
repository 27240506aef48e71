package org.meshc.runtime.circuit.analysis;

import java.util.function.IntToDoubleFunction;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.math.ShortestPaths;

/** The cheapest paths that light can take from one wave. One thread uses it, again and again. */
public final class PathSearch {
    /** Makes the path with fewer parts win among those of equal cost. */
    private static final double COST_OF_A_PART = 1e-12;

    private final SignalFlow flow;
    private final ShortestPaths paths;

    public PathSearch(SignalFlow flow) {
        this.flow = flow;
        this.paths = new ShortestPaths(flow.wiring().terminals());
    }

    /**
     * Finds the paths that cost less than a limit, and stops if one leads back to the start.
     *
     * @param cost of each passage, not negative; infinite for one that may not be taken
     */
    public ShortestPaths from(int start, IntToDoubleFunction cost, double limit) {
        paths.clear();
        expand(start, ShortestPaths.NONE, 0, cost, limit);
        paths.search(wave -> wave == start, wave -> expand(wave, wave, paths.cost(wave), cost, limit));
        return paths;
    }

    private void expand(int wave, int from, double spent, IntToDoubleFunction cost, double limit) {
        for (int passage : flow.after(wave)) {
            if (flow.fed(passage) != SignalFlow.NONE) {
                double total = spent + cost.applyAsDouble(passage) + COST_OF_A_PART;
                if (total < limit) {
                    paths.offer(from, flow.fed(passage), total);
                }
            }
        }
    }
}

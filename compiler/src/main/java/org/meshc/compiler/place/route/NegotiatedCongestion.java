package org.meshc.compiler.place.route;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.meshc.compiler.place.floorplan.Fabric;

/**
 * Negotiated congestion (McMurchie and Ebeling's PathFinder). Nets may share a link at a cost, which rises with the
 * number of its users and with the history of its conflicts, until the net with the best alternative gives way.
 */
public final class NegotiatedCongestion {
    /**
     * How long a negotiation goes on, and how fast it raises the cost of sharing.
     *
     * @param patience it stops after this many rounds in which the conflicts did not get fewer
     * @param period every net is routed again once in this many rounds, and in the others only those with a conflict
     * @param pressure the relative cost of each other user of a link, which grows by a factor in each round
     */
    public record Schedule(int rounds, int patience, int period, double pressure, double growth) {}

    private static final double MAX_PRESSURE = 8;

    private final Schedule schedule;
    private final IntToDoubleFunction penalty;
    private final int[] users;
    private final double[] history;
    private double pressure;

    /** The penalty is what each user of a shared link adds to its history, given how many users it has. */
    public NegotiatedCongestion(Fabric fabric, Schedule schedule, IntToDoubleFunction penalty) {
        this.schedule = schedule;
        this.penalty = penalty;
        users = new int[fabric.outside];
        history = new double[users.length];
        pressure = schedule.pressure();
    }

    /** The cost of taking a link now. It is 1 for a link that no other net has wanted. */
    public double cost(int link) {
        return (1 + history[link]) * (1 + pressure * users[link]);
    }

    /**
     * Rips up and reroutes the nets until no two share a link, and returns whether they got there.
     *
     * @param links for each net, those of its first route, or none. It is overwritten
     * @param reroute gives the links of a net's cheapest route under {@link #cost}, or none to end the negotiation
     */
    public boolean negotiate(int[][] links, IntFunction<int[]> reroute) {
        Arrays.stream(links).forEach(route -> use(route, 1));
        int minConflicts = Integer.MAX_VALUE;
        for (int round = 0, stale = 0; round < schedule.rounds() && stale < schedule.patience(); round++) {
            for (int net = 0; net < links.length; net++) {
                if (round == 0
                        ? links[net].length == 0
                        : round % schedule.period() == 0 || conflicts(links[net], 0) > 0) {
                    use(links[net], -1);
                    links[net] = reroute.apply(net);
                    use(links[net], 1);
                }
                if (links[net].length == 0) {
                    return false;
                }
            }
            int conflicts =
                    Arrays.stream(links).mapToInt(route -> conflicts(route, 1)).sum();
            if (conflicts == 0) {
                return true;
            }
            stale = conflicts < minConflicts ? 0 : stale + 1;
            minConflicts = Math.min(minConflicts, conflicts);
            pressure = Math.min(MAX_PRESSURE, pressure * schedule.growth());
        }
        return false;
    }

    private void use(int[] links, int change) {
        for (int link : links) {
            users[link] += change;
        }
    }

    /** Counts the shared links among these, and adds the penalty to their history with this weight. */
    private int conflicts(int[] links, double weight) {
        int conflicts = 0;
        for (int link : links) {
            if (users[link] > 1) {
                conflicts++;
                history[link] += weight * penalty.applyAsDouble(users[link]);
            }
        }
        return conflicts;
    }
}

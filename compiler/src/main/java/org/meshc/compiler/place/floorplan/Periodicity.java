package org.meshc.compiler.place.floorplan;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * The parity of a lattice, in general form. Each exit gets a potential: the length of a way to it from an origin. All
 * ways give the same potential modulo one period, which is 2 cells on a hexagonal lattice.
 */
public final class Periodicity {
    /** Two ways between the same two places differ by a multiple of this. 0 if they never differ. */
    public final double period;

    private final Fabric fabric;
    private final double[] potentials;
    private final int[] origins;

    /** A breadth-first search, whose period is the greatest common divisor of the amounts by which two ways disagree. */
    public Periodicity(Fabric fabric) {
        this.fabric = fabric;
        int[] mates = fabric.mates;
        potentials = new double[mates.length];
        origins = new int[mates.length];
        Arrays.fill(potentials, Double.NaN);
        double divisor = 0;
        Deque<Integer> queue = new ArrayDeque<>();
        for (int origin = 0; origin < fabric.outside; origin++) {
            offer(origin, 0, queue);
            while (!queue.isEmpty()) {
                int exit = queue.remove();
                origins[exit] = origin;
                for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                    if (fabric.allows(mates[exit], turn)) {
                        double onwards = potentials[exit] + fabric.lengths[Slot.partOf(mates[exit])];
                        divisor = Fabric.gcd(divisor, offer(mates[exit] ^ turn, onwards, queue));
                    }
                    if (fabric.allows(exit, turn) && mates[exit ^ turn] != fabric.outside) {
                        double backwards = potentials[exit] - fabric.lengths[Slot.partOf(exit)];
                        divisor = Fabric.gcd(divisor, offer(mates[exit ^ turn], backwards, queue));
                    }
                }
            }
        }
        period = divisor;
    }

    /** Gives an exit this potential if it has none. Returns by how much its potential differs. */
    private double offer(int exit, double potential, Deque<Integer> queue) {
        if (Double.isNaN(potentials[exit])) {
            potentials[exit] = potential;
            queue.add(exit);
        }
        return Math.abs(potentials[exit] - potential);
    }

    public double potential(int exit) {
        return potentials[exit];
    }

    /** No way joins two exits with different origins. */
    public int origin(int exit) {
        return origins[exit];
    }

    /** False if no walk of this length from one exit can end with the other. */
    public boolean admits(int from, double length, int to) {
        return !fabric.isDiscrete() || Fabric.isMultiple(potentials[to] - potentials[from] - length, period);
    }
}

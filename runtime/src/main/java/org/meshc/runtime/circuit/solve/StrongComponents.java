package org.meshc.runtime.circuit.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Splits waves into groups whose members all feed each other: the strongly connected components, by Tarjan's method
 * with its own stack. A wave on no loop is a group of one. O(waves).
 */
public final class StrongComponents {
    private static final int FINISHED = Integer.MAX_VALUE;

    private final SignalFlow flow;
    private final BitSet waves;
    private final List<int[]> groups = new ArrayList<>();
    private final int[] discovery;
    private final int[] lowLink;
    private final int[] passagesTried;
    private final int[] callStack;
    private final int[] unassigned;
    private int callDepth;
    private int unassignedSize;
    private int clock;

    private StrongComponents(SignalFlow flow, BitSet waves) {
        this.flow = flow;
        this.waves = waves;
        discovery = new int[waves.length()];
        lowLink = new int[waves.length()];
        passagesTried = new int[waves.length()];
        callStack = new int[waves.cardinality()];
        unassigned = new int[waves.cardinality()];
    }

    /** The groups among these waves. Each comes after every group that feeds it. */
    public static List<int[]> of(SignalFlow flow, BitSet waves) {
        StrongComponents search = new StrongComponents(flow, waves);
        for (int wave = waves.nextSetBit(0); wave >= 0; wave = waves.nextSetBit(wave + 1)) {
            if (search.discovery[wave] == 0) {
                search.searchUpstreamOf(wave);
            }
        }
        return search.groups;
    }

    /** Whether light can go round within a group. */
    public static boolean isLoop(SignalFlow flow, int[] group) {
        if (group.length > 1) {
            return true;
        }
        for (int passage : flow.before(group[0])) {
            if (flow.feeder(passage) == group[0]) {
                return true;
            }
        }
        return false;
    }

    private void searchUpstreamOf(int start) {
        enter(start);
        while (callDepth > 0) {
            int wave = callStack[callDepth - 1];
            int[] passages = flow.before(wave);
            if (passagesTried[wave] == passages.length) {
                leave(wave);
                continue;
            }
            int feeder = flow.feeder(passages[passagesTried[wave]++]);
            if (feeder == SignalFlow.NONE || !waves.get(feeder)) {
                continue;
            }
            if (discovery[feeder] == 0) {
                enter(feeder);
            } else {
                lowLink[wave] = Math.min(lowLink[wave], discovery[feeder]);
            }
        }
    }

    private void enter(int wave) {
        discovery[wave] = ++clock;
        lowLink[wave] = clock;
        callStack[callDepth++] = wave;
        unassigned[unassignedSize++] = wave;
    }

    private void leave(int wave) {
        callDepth--;
        if (lowLink[wave] < discovery[wave]) {
            int parent = callStack[callDepth - 1];
            lowLink[parent] = Math.min(lowLink[parent], lowLink[wave]);
            return;
        }
        int end = unassignedSize;
        do {
            discovery[unassigned[--unassignedSize]] = FINISHED;
        } while (unassigned[unassignedSize] != wave);
        groups.add(Arrays.copyOfRange(unassigned, unassignedSize, end));
    }
}

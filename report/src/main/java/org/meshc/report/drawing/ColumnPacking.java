package org.meshc.report.drawing;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds the heights of slots in columns by the barycentre method: each moves to the mean of those it is tied to. */
final class ColumnPacking {
    private static final int SWEEPS = 40;

    /** A preferred offset, in rows, below another slot. */
    private record Tie(Slot other, double below) {}

    /** The room for a part, or for a link that passes a column. */
    static final class Slot {
        final int column;
        private final int rows;
        private final List<Tie> ties = new ArrayList<>();
        private double height;

        private Slot(int column, int rows, double height) {
            this.column = column;
            this.rows = rows;
            this.height = height;
        }

        /** In rows, downwards. */
        double height() {
            return height;
        }

        void tie(Slot other, double rowsBelowIt) {
            ties.add(new Tie(other, rowsBelowIt));
            other.ties.add(new Tie(this, -rowsBelowIt));
        }

        private void followTies() {
            double sum = 0;
            for (Tie tie : ties) {
                sum += tie.other().height + tie.below();
            }
            height = ties.isEmpty() ? height : sum / ties.size();
        }
    }

    private final List<List<Slot>> columns = new ArrayList<>();

    /** The rank gives a column its first order, from the top. */
    Slot add(int column, int rows, double rank) {
        while (columns.size() <= column) {
            columns.add(new ArrayList<>());
        }
        Slot slot = new Slot(column, rows, rank);
        columns.get(column).add(slot);
        return slot;
    }

    void settle(boolean mayReorder) {
        Comparator<Slot> downwards = Comparator.comparingDouble(Slot::height);
        for (List<Slot> column : columns) {
            column.sort(downwards);
            column.forEach(slot -> slot.height = 0);
            spread(column);
        }
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            for (int step = 0; step < columns.size(); step++) {
                List<Slot> column = columns.get(sweep % 2 == 0 ? step : columns.size() - 1 - step);
                column.forEach(Slot::followTies);
                if (mayReorder) {
                    column.sort(downwards);
                }
                spread(column);
            }
        }
    }

    /** Separates a sorted column's slots with the minimum movement, by pooling adjacent violators. */
    private static void spread(List<Slot> column) {
        double[] packed = new double[column.size()];
        double[] shifts = new double[column.size()];
        int[] sizes = new int[column.size()];
        int pools = 0;
        for (int index = 0; index < column.size(); index++) {
            Slot slot = column.get(index);
            packed[index] = index == 0 ? 0 : packed[index - 1] + (column.get(index - 1).rows + slot.rows) / 2.0;
            shifts[pools] = slot.height - packed[index];
            sizes[pools++] = 1;
            for (; pools > 1 && shifts[pools - 2] > shifts[pools - 1]; pools--) {
                int size = sizes[pools - 2] + sizes[pools - 1];
                shifts[pools - 2] += (shifts[pools - 1] - shifts[pools - 2]) * sizes[pools - 1] / size;
                sizes[pools - 2] = size;
            }
        }
        for (int pool = 0, index = 0; pool < pools; pool++) {
            for (int member = 0; member < sizes[pool]; member++, index++) {
                column.get(index).height = packed[index] + shifts[pool];
            }
        }
    }
}

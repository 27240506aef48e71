package org.meshc.runtime.learn.readings;

/** A source that computes all channels of a row at once, so that reading a few costs as much as reading all. */
public interface RowSource {
    int channels();

    /** Whether every value is a whole number from 0 to 65,535, which can be stored in half the space. */
    default boolean givesCounts() {
        return false;
    }

    /** As {@link Readings#roundoff}. */
    default Roundoff roundoff() {
        return Roundoff.DOUBLE;
    }

    /** Hands over each row in turn, on this thread, with channels {@code from..to} in an array that it reuses. */
    void compute(int[] rows, int from, int to, Receiver receiver);

    /** Takes the values of the row at this position in the list. */
    @FunctionalInterface
    interface Receiver {
        void accept(int position, float[] values);
    }
}

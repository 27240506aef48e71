package org.meshc.runtime.data;

/** The numbers from one end to the other, both included. */
public record Interval(double low, double high) {
    public double length() {
        return high - low;
    }

    public boolean contains(Interval other) {
        return low <= other.low && other.high <= high;
    }

    /** The shortest interval that holds both. */
    public Interval union(Interval other) {
        return new Interval(Math.min(low, other.low), Math.max(high, other.high));
    }

    public double clamp(double value) {
        return Math.max(low, Math.min(high, value));
    }
}

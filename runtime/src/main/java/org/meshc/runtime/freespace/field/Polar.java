package org.meshc.runtime.freespace.field;

/** A complex number. */
public record Polar(double magnitude, double phase) {
    public static final Polar ZERO = new Polar(0, 0);

    public static Polar of(double real, double imaginary) {
        return new Polar(Math.hypot(real, imaginary), Math.atan2(imaginary, real));
    }

    public float real() {
        return (float) (magnitude * Math.cos(phase));
    }

    public float imaginary() {
        return (float) (magnitude * Math.sin(phase));
    }
}

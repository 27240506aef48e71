package org.meshc.compiler.value;

/** A complex number without a unit, for the entries of a matrix. It is written {@code 0.5 + 0.5i}. */
public record Complex(double real, double imaginary) implements Value {
    public static Complex polar(double magnitude, double angle) {
        return new Complex(magnitude * Math.cos(angle), magnitude * Math.sin(angle));
    }

    public double magnitude() {
        return Math.hypot(real, imaginary);
    }

    public double angle() {
        return Math.atan2(imaginary, real);
    }

    Complex plus(int sign, Complex other) {
        return new Complex(real + sign * other.real, imaginary + sign * other.imaginary);
    }

    Complex times(Complex other) {
        return new Complex(
                real * other.real - imaginary * other.imaginary, real * other.imaginary + imaginary * other.real);
    }

    @Override
    public String describe() {
        return "a complex number";
    }

    @Override
    public String toString() {
        return Quantity.digits(real) + (imaginary < 0 ? " - " : " + ") + Quantity.digits(Math.abs(imaginary)) + "i";
    }
}

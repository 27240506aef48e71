package org.meshc.runtime.freespace.element;

/** The ray transfer (ABCD) matrix of lenses and distances, in metres. */
public record RayMatrix(double a, double b, double c, double d) {
    public static final RayMatrix IDENTITY = distance(0);

    public static RayMatrix distance(double metres) {
        return new RayMatrix(1, metres, 0, 1);
    }

    public RayMatrix then(RayMatrix next) {
        return new RayMatrix(
                next.a * a + next.b * c, next.a * b + next.b * d, next.c * a + next.d * c, next.c * b + next.d * d);
    }
}

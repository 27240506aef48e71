package org.meshc.compiler.place;

/**
 * A figure that placing changed.
 *
 * @param subject such as "the ring through arm"
 * @param figure its name, in words
 * @param cause as a clause
 */
public record Change(String subject, String figure, Unit unit, double written, double placed, String cause) {
    /** The subject of a route that was given a length or a delay. */
    static final String ROUTE = "a route";

    /** Each is named as it ends a key in JSON. */
    public enum Unit {
        HZ,
        S,
        M,
        DB
    }
}

package org.meshc.compiler.place;

/**
 * A figure that placing changed.
 *
 * @param subject such as "the ring through arm"
 * @param figure its name, in words
 * @param cause as a clause
 */
public record Change(Kind kind, String subject, String figure, Unit unit, double written, double placed, String cause) {
    /** What the figure belongs to. */
    public enum Kind {
        /** A ring, an interferometer, or paths to one bus. */
        CYCLE,
        /** A route that was given a length or a delay. */
        ROUTE,
        /** The spectrum between two ports. */
        RESPONSE
    }

    /** Each is named as it ends a key in JSON. */
    public enum Unit {
        HZ,
        S,
        M,
        DB
    }
}

package org.meshc.engine.option;

/** A request is at fault. The message gives the cause and the right form. */
public final class UsageException extends IllegalArgumentException {
    public UsageException(String message) {
        super(message);
    }

    /** For an option whose value is no whole number within its range. */
    public static UsageException outside(String option, long min, long max, Object given) {
        return new UsageException(
                "--" + option + " takes an integer from " + min + " to " + max + ", not `" + given + "`");
    }

    /** The value of an option, if it lies within its range. */
    public static int within(String option, int min, int max, int value) {
        if (value < min || value > max) {
            throw outside(option, min, max, value);
        }
        return value;
    }
}

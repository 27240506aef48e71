package org.meshc.runtime.freespace.element;

/**
 * A step that cannot be computed, or is computed wastefully.
 *
 * @param argument the one to change
 */
public record SamplingFault(Cause cause, String argument, String message, String help) {
    public enum Cause {
        IMPOSSIBLE,
        ALIASING,
        TOO_LARGE,
        REDUNDANT_PIXELS,
        ORDERS_LOST
    }
}

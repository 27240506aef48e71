package org.meshc.runtime.circuit.analysis;

/** A figure cannot be judged over the whole of its band, so it has no value. The message gives the cause. */
public final class UnresolvedBandException extends RuntimeException {
    private final String remedy;

    UnresolvedBandException(String cause, String remedy) {
        super(cause);
        this.remedy = remedy;
    }

    public String remedy() {
        return remedy;
    }
}

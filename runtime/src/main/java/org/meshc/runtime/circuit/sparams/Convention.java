package org.meshc.runtime.circuit.sparams;

import java.util.Locale;

/** The sign with which a file writes the phase of a delay. */
public enum Convention {
    /** A delay is exp(+iωτ), as in meshc. */
    OPTICS,
    /** A delay is exp(−iωτ), so the part is the complex conjugate of the file. */
    RADIO;

    /** What decided a part's convention. */
    public enum Basis {
        ARGUMENT("as `convention` says"),
        FORMAT("as the file's format defines"),
        DELAY("since its strong paths would otherwise have a negative delay"),
        ASSUMED("as is usual in Touchstone; its phases are ambiguous, so set `convention = optics` or"
                + " `radio` to be sure");

        public final String explanation;

        Basis(String explanation) {
            this.explanation = explanation;
        }
    }

    /** The convention in which a file was read, and why. */
    public record Choice(Convention convention, Basis basis) {}

    /** Its name in a program. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }
}

package org.meshc.compiler.value;

import org.meshc.grammar.source.Code;

/** Why a circuit cannot be fitted. */
public enum FitCode implements Code {
    BAD_FIT("""
            A `fit` block names a circuit in the same file, and each circuit can have only one fit. It needs
            something to optimise: `free` cells, `free` arguments of parts, or a unitary. It also needs a target: a
            `require` on a figure, `minimize` or `maximize`. Only a coupling or a phase can be `free` without bounds,
            and on a chip nothing else can be free. A `free` has no value until a fit determines it."""),
    FIT_FAILED("""
            No start of the fit met every `require` over its whole band. The message gives the requirement that the
            best attempt missed the most, and the notes give that attempt's other figures. Loosen the bound, make
            more values free, or raise `starts`. The search is not exhaustive, so the specification may still be
            achievable."""),
    UNDETERMINED("""
            A `mismatch` does not determine this value. The value may have no effect on the spectrum, be correlated
            with another (such as a length and a group index), be at its bound, or have a second solution (such as a
            ring's coupling and loss). A standard error is valid only near the solution that was found.""");

    private final String explanation;

    FitCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }

    @Override
    public Severity severity() {
        return this == UNDETERMINED ? Severity.WARNING : Severity.ERROR;
    }
}

package org.meshc.compiler.value;

import org.meshc.grammar.source.Code;

/** Why a circuit cannot be fitted. */
public enum FitCode implements Code {
    BAD_FIT("""
            A `fit` block names one circuit of its file, which has only that one. It needs something to choose: cells or
            numbers of parts that are `free`, or else a unitary. And it needs something to reach: a `require` on a figure,
            `minimize` or `maximize`. Only a coupling or a phase is `free` with no bounds, and on a chip nothing else can
            be free. A free value has none until a fit gives it one."""),
    FIT_FAILED("""
            No start of the fit met every `require` over its whole band. The message gives the one that fell furthest
            short in the best attempt, and the notes give the other figures there. Loosen it, give the circuit more that
            is free, or raise `starts`. A search proves nothing, so a specification that it misses may yet be possible."""),
    UNDETERMINED("""
            A `mismatch` does not fix this value. It may change nothing in the table, trade against another as a length
            does against a group index, end at its bound, or have a second solution, as the coupling and the loss of a
            ring do. A standard error holds only near the solution that was found.""");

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

package org.meshc.compiler.place.assign;

import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.graph.Retiming;

/**
 * One decision of the search. An <em>ear</em> is a list of moves that the search makes together.
 *
 * @param start the end that is given a place, or from which the joint is walked
 * @param goal the joint's other end
 * @param joint {@link #NONE} for a seed
 * @param shift how the offsets follow the length of a {@code FREE} joint that lies on a cycle
 * @param slack what bounds that length
 */
record Move(
        Kind kind,
        int start,
        int goal,
        int joint,
        Retiming.@Nullable Shift shift,
        @Nullable Slack slack) {
    static final int NONE = -1;

    enum Kind {
        /** Gives a mixer any cell, or an outlet any port. */
        SEED,
        /** Walks a joint whose length is open. Shorter walks are tried first. */
        FREE,
        /** Walks a joint that closes a cycle, so that its length is decided. */
        EXACT
    }

    static Move seed(int end) {
        return new Move(Kind.SEED, end, NONE, NONE, null, null);
    }

    boolean isExact() {
        return kind == Kind.EXACT;
    }
}

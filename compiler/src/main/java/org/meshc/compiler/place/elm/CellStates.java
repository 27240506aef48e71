package org.meshc.compiler.place.elm;

/** A point in the search. Only the cells' states are chosen; the arms, encoders and ports follow from them. */
final class CellStates {
    final PipelineProblem problem;
    final byte[] states;

    /** The cells that the search may change. Never written to. */
    final boolean[] window;

    /**
     * A slot that the laser's light enters, where the placer chooses the laser's port. The port is found by going back
     * from here, so that a change on the way in moves the laser and leaves the rest alone.
     */
    int root;

    /** The slot at which the arm begins that is the last to be given an encoder. */
    int reference = -1;

    CellStates(PipelineProblem problem, byte[] states, boolean[] window, int root) {
        this.problem = problem;
        this.states = states.clone();
        this.window = window;
        this.root = root;
    }

    CellStates copy() {
        CellStates copy = new CellStates(problem, states, window, root);
        copy.reference = reference;
        return copy;
    }
}

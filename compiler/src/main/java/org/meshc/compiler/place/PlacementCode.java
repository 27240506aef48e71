package org.meshc.compiler.place;

import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Span;

/** Why stages cannot be placed on a chip. */
public enum PlacementCode implements Code {
    UNPLACEABLE_CHAIN("""
            A chip takes any netlist of couplers, shifters, waveguides, cells, routes, rings, splitters, delays and
            matrices, but a learning pipeline stands alone: splitter -> encoder -> random, of which any may be left out,
            with equal shares. A splitter is entered by its input only, and not by a route of a given length. For anything
            else, set the cells by hand, or leave out `on CHIP` to have the circuit purpose-built."""),
    NO_SUCH_LENGTH("""
            Placing keeps the length of every ring, and the difference between every two ways that part and meet again
            or that end on one bus. A lattice has only some: on the hexagonal one a difference is an even number of
            cells, and a ring has 6, 10, 12 or more. A length within 2% of one that exists is taken as that. Write
            lengths as multiples of chip.cell_length, and delays as multiples of chip.cell_delay."""),
    WRONG_PARITY("""
            All the paths between two given ports of a lattice differ by multiples of one length: 2 cells on the hexagonal
            one, so that they are all even or all odd. The ports of a bus must keep the written differences of delay,
            and these ports cannot, however large the chip. Use the ports that the message names, or declare them with
            `port` and let the compiler choose."""),
    SEARCH_GAVE_UP("""
            The search for a placement counts its steps, and it spent them all without finding one or proving that there
            is none. The message says how far its best attempt got. Ports that the compiler may choose, shorter rings
            and imbalances, and a larger chip all leave more room."""),
    NO_ROUTE("""
            Light cannot get from this port to that one, or not to all of a splitter's ports at once. It never turns back
            inside a cell, passes no dead cell, keeps to the state of each cell that is set, and stays off waveguides
            that carry other light. On some chips, such as the square lattice, only some pairs of ports can be joined."""),
    ROUTES_CONFLICT("""
            Each of these routes fits on its own, but no way was found for all of them to have waveguides to themselves.
            Two routes may share a cell, one on each of its tracks, but never a waveguide. Use other ports, fewer routes
            or a larger chip."""),
    ROUTE_LENGTH_MISSED("""
            A route is a whole number of cells, and takes the length nearest to the one asked for. Here that is more than
            two cells off: the ports are too far apart for so short a route, or the chip has no room for so long a one."""),
    NO_RING("""
            A ring needs a closed track of cells that touches the route, and so does random(resonant = true). Lattices
            have rings of certain sizes only: 6, 10, 12 and more cells on the hexagonal one. Clements and Reck meshes have
            none."""),
    DOES_NOT_FIT("""
            The chip has too few ports, cells, waveguides or heaters for this, and the message says which. For a netlist
            that is certain: it was counted, or every way was tried. A pipeline needs a splitter for each arm, a cell and
            a way off the chip for each encoder, and a port for each detector. Its search is bounded, so a very tight fit
            may exist, and the message gives a smaller size that was placed."""),
    STATES_CONFLICT("""
            The states of a device share their ports, so that no fibre moves. This state fits on ports of its own, but
            the search found none that serve every state. The search is bounded, so such ports may exist. Fewer states,
            smaller delays and a larger chip all leave more room."""),
    STATES_DIFFER("""
            The states of a device differ only in their heaters. They are on one chip, or on one purpose-built circuit
            with the same parts and joints, and their lasers and detectors stay at their ports. Use a `cell` where a
            coupling changes and a `shifter` where a phase does. To compare different hardware, use --vary."""),
    POINTS_DO_NOT_FIT("""
            At some points of this study the circuit has no placement. They keep their rows, with no figures, and the rest
            of the study is made as usual. --json gives each one's reason, and --set shows it in full."""),
    ENCODERS_DISAGREE("""
            Cells set with encoders(n) tell the placer where the `encoder` stage goes, so there must be one for each of
            its features. Set all of them or none."""),
    NOT_UNITARY("""
            Cells and shifters neither add nor remove light, so they make only unitary matrices: those whose rows are
            orthogonal and of length 1. The distance in the message is that of the farthest singular value from 1, which
            is the spectral norm of the difference from the nearest unitary. Up to 0.002 passes as rounding, and the
            nearest unitary is made. Write 0.707 or sqrt(0.5), and not 0.7."""),
    NO_UNITARY_MESH("""
            On a rectangular (Clements) or triangular (Reck) mesh, a unitary goes from ports on one side to ports on the
            other. A cell has no outer phase shifter, so the mesh needs one on every input and output, and a rectangular
            one also in its idle edge slots. clements(n) and reck(n) in std.chips have them. A lattice needs none, and
            without `on CHIP` the compiler builds a mesh itself."""),
    UNITARY_OBSTRUCTED("""
            A matrix decides the state of every cell that its light passes, and a full mesh has no cell to spare. Some of
            those cells are dead, or are set to something else. A smaller matrix on other ports of the mesh may avoid
            them.""");

    private final String explanation;

    PlacementCode(String explanation) {
        this.explanation = explanation;
    }

    @Override
    public String explanation() {
        return explanation;
    }

    @Override
    public Severity severity() {
        return this == ROUTE_LENGTH_MISSED || this == POINTS_DO_NOT_FIT ? Severity.WARNING : Severity.ERROR;
    }

    CompileError error(Span span, String message, String help) {
        return new CompileError(this, span, message, help);
    }

    /** Whether it says that the chip has no room for the circuit, and not that the program is at fault. */
    public boolean isMisfit() {
        return switch (this) {
            case NO_SUCH_LENGTH,
                    WRONG_PARITY,
                    SEARCH_GAVE_UP,
                    NO_ROUTE,
                    ROUTES_CONFLICT,
                    STATES_CONFLICT,
                    NO_RING,
                    DOES_NOT_FIT,
                    UNITARY_OBSTRUCTED -> true;
            default -> false;
        };
    }
}

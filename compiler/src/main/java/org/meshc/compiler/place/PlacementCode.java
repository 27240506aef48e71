package org.meshc.compiler.place;

import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Span;

/** Why stages cannot be placed on a chip. */
public enum PlacementCode implements Code {
    UNPLACEABLE_CHAIN("""
            A chip takes any netlist of couplers, shifters, waveguides, cells, routes, rings, splitters, delays and
            matrices, but a learning pipeline cannot be combined with other parts. It is splitter -> encoder ->
            random, with an equal split, and any stage may be left out. Light may enter a splitter only at its input,
            and not from a route of a given length. For anything else, set the cells by hand, or leave out `on CHIP`
            to have the circuit purpose-built."""),
    NO_SUCH_LENGTH("""
            Placement preserves the length of every ring, and the length difference between any two paths that split
            and recombine or that end on the same bus. A lattice offers only some lengths: on a hexagonal one, a
            difference is an even number of cells, and a ring has 6, 10, 12 or more cells. A length within 2% of a
            possible one is rounded to it. Write lengths as multiples of chip.cell_length, and delays as multiples of
            chip.cell_delay."""),
    WRONG_PARITY("""
            All the paths between two given ports of a lattice differ by multiples of one length: 2 cells on the hexagonal
            one, so that they are all even or all odd. The ports of a bus must keep the written differences of delay,
            and these ports cannot, however large the chip. Use the ports that the message names, or declare them with
            `port` and let the compiler choose."""),
    SEARCH_GAVE_UP("""
            The placement search reached its step limit. It found no placement, but did not prove that none exists.
            The message says how much its best attempt placed. To leave more room, let the compiler choose the ports,
            shorten rings and path imbalances, or use a larger chip."""),
    NO_ROUTE("""
            Light cannot get from this port to that one, or not to all of a splitter's ports at once. A route cannot
            reverse inside a cell, pass through a dead cell, change a cell that is set, or use a waveguide that
            carries other light. On some chips, such as the square lattice, only some pairs of ports can be
            connected."""),
    ROUTES_CONFLICT("""
            Each of these routes can be placed alone, but no placement was found that gives each its own waveguides.
            Two routes may share a cell, one on each of its tracks, but never a waveguide. Use other ports, fewer
            routes or a larger chip."""),
    ROUTE_LENGTH_MISSED("""
            A route is an integer number of cells, and takes the length nearest to the one asked for. Here that is
            more than two cells from the target: the ports are too far apart for so short a route, or the chip has no
            room for so long a one."""),
    NO_RING("""
            A ring needs a closed loop of cells that touches the route, and so does random(resonant = true). Lattices
            have rings of certain sizes only: 6, 10, 12 and more cells on the hexagonal one. Clements and Reck meshes
            have none."""),
    DOES_NOT_FIT("""
            The chip has too few ports, cells, waveguides or heaters for this, and the message says which. For a
            netlist this is certain: the resources were counted, or the search was exhaustive. A pipeline needs a
            splitter for each arm, a cell and a path off the chip for each encoder's unused light, and a port for
            each detector. Its search is bounded, so a very dense placement may still exist. The message gives a
            smaller size that was placed."""),
    STATES_CONFLICT("""
            The states of a device share their ports, so that no fibre moves. This state can be placed on ports of
            its own, but the search found no ports that work for every state. The search is bounded, so such ports
            may exist. Fewer states, smaller delays and a larger chip all leave more room."""),
    STATES_DIFFER("""
            The states of a device differ only in their heaters. They are on one chip, or on one purpose-built
            circuit with the same parts and connections, and their lasers and detectors stay at their ports. Use a
            `cell` where a coupling changes and a `shifter` where a phase does. To compare different hardware, use
            --vary."""),
    POINTS_DO_NOT_FIT("""
            At some points of this study the circuit has no placement. They keep their rows, with no figures, and the
            rest of the study runs as usual. --json gives the reason for each point, and --set shows it in full."""),
    ENCODERS_DISAGREE("""
            Cells set with encoders(n) tell the placer where the `encoder` stage goes, so there must be one for each of
            its features. Set all of them or none."""),
    NOT_UNITARY("""
            Cells and shifters conserve power, so they can implement only unitary matrices, whose rows are
            orthonormal. The distance in the message is that of the farthest singular value from 1, which is the
            spectral norm of the difference from the nearest unitary. A distance of up to 0.002 is accepted as
            rounding error, and the nearest unitary is used. Write 0.707 or sqrt(0.5), and not 0.7."""),
    NO_UNITARY_MESH("""
            On a rectangular (Clements) or triangular (Reck) mesh, a unitary goes from ports on one side to ports on the
            other. A cell has no outer phase shifter, so the mesh needs one on every input and output, and a rectangular
            one also in its idle edge slots. clements(n) and reck(n) in std.chips have them. A lattice needs none, and
            without `on CHIP` the compiler builds a mesh itself."""),
    UNITARY_OBSTRUCTED("""
            A matrix determines the state of every cell that its light passes through, and a full mesh has no unused
            cells. Some of those cells are dead, or are set to something else. A smaller matrix on other ports of the
            mesh may avoid them.""");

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

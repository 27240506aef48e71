package org.meshc.compiler.place.floorplan;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Settings;
import org.meshc.runtime.circuit.model.Wiring;

/**
 * A chip while it is being programmed. Each job settles cells and holds links, and later jobs work around them.
 *
 * <p>Two paths that share no link always agree about a cell that they both pass: once one has taken two terminals, the
 * two that remain are joined in the same state. So the links are all that jobs compete for.
 */
public final class Floorplan {
    /** A share of the power below which a path counts as dark. Bar and cross leak 4e-33 by rounding. */
    public static final double DARK = 1e-15;

    public final SearchHints hints;

    private final Chip chip;
    private final Lattice lattice;
    private final Role[] roles;
    private final Settings settings;
    private final boolean[] held;
    private final boolean[] reservedPorts;

    /** Starts from the cells that the program sets. Those with the role {@code UNUSED} are open. */
    public Floorplan(Chip chip, List<Role> roles, Settings settings, SearchHints hints) {
        this.hints = hints;
        this.chip = chip;
        this.lattice = new Lattice(chip.wiring());
        this.roles = roles.toArray(Role[]::new);
        this.settings = settings.copy();
        this.held = new boolean[lattice.slots()];
        this.reservedPorts = new boolean[lattice.ports()];
        chip.dead().forEach(cell -> this.roles[cell] = Role.DEAD);
    }

    /** A chip on which nothing is set. */
    public static Floorplan of(Chip chip) {
        return new Floorplan(
                chip,
                Collections.nCopies(chip.wiring().cells(), Role.UNUSED),
                Settings.atRest(chip.wiring()),
                SearchHints.USUAL);
    }

    public Chip chip() {
        return chip;
    }

    public Lattice lattice() {
        return lattice;
    }

    public List<Role> roles() {
        return List.of(roles);
    }

    /** A part's role. Parts other than cells are fixed by the chip's maker. */
    public Role role(int part) {
        return part < roles.length ? roles[part] : Role.FIXED;
    }

    public Settings settings() {
        return settings.copy();
    }

    public Phases phases(int cell) {
        return settings.phases(cell);
    }

    /** Whether this part is a cell whose state is still to be chosen. */
    public boolean isOpen(int part) {
        return role(part) == Role.UNUSED;
    }

    /** Whether this part, as it is set, sends light from one input to both outputs. */
    public boolean splits(int part) {
        return !role(part).isConstant() || (coupling(part) > DARK && coupling(part) < 1 - DARK);
    }

    /** Whether this part is a shifter that is still free to be set. One that the program sets to 0 counts as free. */
    public boolean isFreeShifter(int part) {
        return lattice.part(part).kind() == Part.Kind.SHIFTER && settings.theta1()[part] == 0;
    }

    /** Whether this part is an open cell or a free shifter. */
    public boolean hasFreeHeater(int part) {
        return isOpen(part) || isFreeShifter(part);
    }

    /** The share of the power that crosses a part as it is set now. */
    public double coupling(int part) {
        return part < roles.length
                ? phases(part).coupling()
                : lattice.part(part).coupling();
    }

    /** {@link Slot#BAR} or {@link Slot#CROSS}: the way that most of the light takes through a part as it is set now. */
    public int turn(int part) {
        return coupling(part) > 0.5 ? Slot.CROSS : Slot.BAR;
    }

    /** The share of the power, loss apart, that a route gets from an entry to an exit of one part. An open cell gives all. */
    public double share(int entry, int exit) {
        int part = Slot.partOf(entry);
        return isOpen(part) ? 1 : (entry ^ exit) == Slot.CROSS ? coupling(part) : 1 - coupling(part);
    }

    /** The phase that light gains from an entry to an exit of one part, as it is set now. */
    public double phase(int entry, int exit, double wavelength) {
        return phase(entry, exit, settings.phases(Slot.partOf(entry)), wavelength);
    }

    /** The same in another state. A cell's couplers are taken as even. */
    public double phase(int entry, int exit, Phases state, double wavelength) {
        int index = Slot.partOf(entry);
        Part part = lattice.part(index);
        if (part.kind() == Part.Kind.PORT) {
            return 0;
        }
        double[] matrix = new double[2 * part.model().passages().size()];
        (index < roles.length ? Cell.BALANCED : part.model()).scatter(state, wavelength, matrix, 0);
        Wiring wiring = chip.wiring();
        int passage = wiring.passages().between(wiring.id(Slot.terminal(entry)), wiring.id(Slot.terminal(exit)));
        int at = 2 * (passage - wiring.passages().first(index));
        return Math.atan2(matrix[at + 1], matrix[at]) + part.guide().phase(wavelength);
    }

    /** Gives an open cell its role and state. Any other part stays as it is. */
    public void settle(int part, Role role, Phases phases) {
        if (isOpen(part)) {
            roles[part] = role;
            settings.set(part, phases);
        }
    }

    /** Adds a phase to all the light through a cell or a shifter. */
    public void advance(int part, double phase) {
        if (part < roles.length) {
            Phases before = settings.phases(part);
            settings.set(part, new Phases(before.theta1() + phase, before.theta2() + phase));
        } else {
            settings.shift(part, settings.theta1()[part] + phase);
        }
    }

    /** Whether the link at this slot carries another job's light. */
    public boolean isHeld(int slot) {
        return held[slot];
    }

    /** Whether any of a part's links is held. */
    public boolean carriesLight(int part) {
        return Slot.all(part).anyMatch(this::isHeld);
    }

    public void hold(int slot) {
        held[slot] = true;
        if (lattice.mate(slot) != Lattice.OPEN) {
            held[lattice.mate(slot)] = true;
        }
    }

    /** Holds all of a part's links, so that no other light may pass it. */
    public void holdAll(int part) {
        Slot.all(part).forEach(this::hold);
    }

    /** Keeps a port for the use that the program names: no job may choose it, or spill light into it. */
    public void reserve(int port) {
        reservedPorts[port] = true;
    }

    public boolean isReserved(int port) {
        return reservedPorts[port];
    }

    /** The ports that a job may choose for a laser or a detector. */
    public List<Integer> sparePorts() {
        return IntStream.range(0, lattice.ports())
                .filter(port -> !reservedPorts[port] && !chip.unusablePorts().contains(port))
                .filter(port -> !held[lattice.portSlot(port)])
                .boxed()
                .toList();
    }
}

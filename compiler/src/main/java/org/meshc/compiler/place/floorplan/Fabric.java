package org.meshc.compiler.place.floorplan;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/**
 * A snapshot of what a floorplan still offers, in the flat arrays that every search reads and none may change. Lengths
 * are group delays, in units of a cell's. Costs are losses in units of a cell's, or lengths on a chip that has no loss.
 */
public final class Fabric {
    public static final double ROUNDING = 1e-6;

    /** Lengths whose common divisor is below this are taken to have none. */
    private static final double MIN_STEP = 0.02;

    public final Floorplan floorplan;
    public final Lattice lattice;

    /** A slot of one extra part, which is the mate of every open slot. It is held, and light cannot pass it. */
    public final int outside;

    // By slot.
    public final int[] mates;
    public final boolean[] held;

    // By part.
    public final double[] lengths;
    public final double[] costs;

    /** Whether each part is a cell whose state is still to be chosen. */
    public final boolean[] open;

    /** Whether each part is set to split, so that only one walk may pass it. */
    public final boolean[] leaks;

    /** The slots of the ports that the placer may choose. */
    public final int[] sparePorts;

    /** The slots by which light leaves the chip and meets nothing. */
    public final int[] drains;

    /** How many slots the window has. */
    public final int usableSlots;

    /** Every walk's length is a multiple of this. */
    public final double step;

    /** Whether all parts are whole steps of one waveguide, so that equal lengths have equal loss and phase. */
    public final boolean isRegular;

    private final boolean leaky;

    /** For each part, the bits {@code 1 << BAR} and {@code 1 << CROSS} of the ways that light may take through it. */
    private final int[] turns;

    private Fabric(Floorplan floorplan, boolean leaky, IntPredicate window) {
        this.floorplan = floorplan;
        this.leaky = leaky;
        lattice = floorplan.lattice();
        outside = lattice.slots();
        mates = new int[outside + Slot.PER_PART];
        held = new boolean[mates.length];
        for (int slot = 0; slot < mates.length; slot++) {
            mates[slot] = slot >= outside || lattice.mate(slot) == Lattice.OPEN ? outside : lattice.mate(slot);
            held[slot] = slot >= outside || floorplan.isHeld(slot);
        }
        turns = new int[lattice.parts().size() + 1];
        open = new boolean[turns.length];
        leaks = new boolean[turns.length];
        parts().filter(window).forEach(this::allowTurns);
        usableSlots = Slot.PER_PART * (int) parts().filter(window).count();
        IntStream ports = floorplan.sparePorts().stream().mapToInt(lattice::portSlot);
        sparePorts = ports.filter(slot -> window.test(Slot.partOf(slot))).toArray();
        drains = IntStream.range(0, outside).filter(this::isDrain).toArray();
        lengths = sizes(part -> part.guide().delay());
        double[] losses = parts().mapToDouble(this::minLoss).toArray();
        costs = Arrays.stream(losses).allMatch(loss -> loss == 0) || isLength(losses) ? lengths : losses;
        step = Arrays.stream(lengths).reduce(0, Fabric::gcd);
        isRegular = costs == lengths
                && step >= MIN_STEP
                && parts().mapToObj(lattice::guide).allMatch(this::isLikeACell);
    }

    /** Takes whether light may pass a cell that is set to split, and lose the rest there. */
    public static Fabric of(Floorplan floorplan, boolean leaky) {
        return new Fabric(floorplan, leaky, part -> true);
    }

    /** The same, with light kept to these parts. */
    public Fabric within(IntPredicate window) {
        return new Fabric(floorplan, leaky, window);
    }

    public IntStream parts() {
        return IntStream.range(0, lattice.parts().size());
    }

    private void allowTurns(int part) {
        Part.Kind kind = lattice.part(part).kind();
        open[part] = floorplan.isOpen(part);
        leaks[part] =
                leaky && floorplan.role(part).isConstant() && floorplan.splits(part) && !floorplan.carriesLight(part);
        if (open[part] || leaks[part]) {
            turns[part] = 1 << Slot.BAR | 1 << Slot.CROSS;
        } else if (kind != Part.Kind.PORT && kind != Part.Kind.MULTIPORT && !floorplan.splits(part)) {
            turns[part] = 1 << floorplan.turn(part);
        }
    }

    private boolean isDrain(int slot) {
        if (!isPassable(Slot.partOf(slot)) || held[slot]) {
            return false;
        }
        if (mates[slot] == outside) {
            Wiring wiring = floorplan.chip().wiring();
            int sides = lattice.part(Slot.partOf(slot)).model().inputs();
            return (slot & 1) < sides && wiring.mate(wiring.id(Slot.terminal(slot))) == Wiring.OPEN;
        }
        return lattice.portAt(mates[slot]) >= 0 && !floorplan.isReserved(lattice.portAt(mates[slot]));
    }

    private double minLoss(int part) {
        double db = leaks[part]
                ? lossDb(Slot.in(part, 0), floorplan.turn(part))
                : lattice.guide(part).lossDb();
        return db / unit(each -> each.guide().lossDb());
    }

    private boolean isLikeACell(Guide guide) {
        return guide.length() == 0 || guide.index().equals(lattice.cell().index());
    }

    /** Whether light that enters by this slot may take this turn. */
    public boolean allows(int entry, int turn) {
        return (turns[Slot.partOf(entry)] >> turn & 1) != 0;
    }

    public boolean isPassable(int part) {
        return turns[part] != 0;
    }

    /** The loss of a turn, with what a part that splits sends the other way. Infinite if it is not allowed. */
    public double lossDb(int entry, int turn) {
        double share = allows(entry, turn) ? floorplan.share(entry, entry ^ turn) : 0;
        return lattice.guide(Slot.partOf(entry)).lossDb() - Decibels.ofRatio(share);
    }

    /** The one number by which both ends of a link are known. */
    public int link(int slot) {
        return Math.min(slot, mates[slot]);
    }

    /** The same walk from its other end. */
    public int[] reversed(int[] walk) {
        int[] reversed = new int[walk.length];
        Arrays.setAll(reversed, hop -> mates[walk[walk.length - 1 - hop]]);
        return reversed;
    }

    /** A measure of each part, in units of a cell's. */
    public double[] sizes(ToDoubleFunction<Part> measure) {
        double unit = unit(measure);
        return parts().mapToDouble(part -> measure.applyAsDouble(lattice.part(part)) / unit)
                .toArray();
    }

    public double unit(ToDoubleFunction<Part> measure) {
        double unit = measure.applyAsDouble(Part.cell("", lattice.cell()));
        return unit > 0 ? unit : 1;
    }

    public boolean isLength(double[] sizes) {
        return parts().allMatch(part -> Math.abs(sizes[part] - lengths[part]) < 1e-12);
    }

    /** Whether a walk's length is the number of its cells. */
    public boolean countsCells() {
        return isLength(sizes(part -> part.kind() == Part.Kind.CELL ? 1 : 0));
    }

    /** Whether the lengths that exist are far enough apart to round to. */
    public boolean isDiscrete() {
        return step >= MIN_STEP || step == 0;
    }

    /** No set of walks that share no waveguide is longer than this. */
    public double capacity() {
        return capacity(slot -> !held[slot]);
    }

    double capacity(IntPredicate usable) {
        IntStream slots = IntStream.range(0, outside).filter(slot -> mates[slot] != outside);
        IntStream parts = slots.filter(usable).map(Slot::partOf).filter(this::isPassable);
        return parts.mapToDouble(part -> lengths[part]).sum() / 2;
    }

    /** Euclid's algorithm, on lengths. */
    static double gcd(double one, double other) {
        return other < ROUNDING ? one : gcd(other, Math.abs(one - other * Math.rint(one / other)));
    }

    public static boolean isMultiple(double length, double of) {
        return Math.abs(of == 0 ? length : length - of * Math.rint(length / of)) < ROUNDING;
    }
}

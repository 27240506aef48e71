package org.meshc.compiler.place.assign;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.meshc.compiler.place.floorplan.Floorplan;
import org.meshc.compiler.place.floorplan.Lattice;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.math.Decibels;

/**
 * What a floorplan still offers to a search, in flat arrays. Lengths are group delays, in units of a cell's. Costs are
 * losses in units of a cell's, or lengths on a chip that has no loss.
 */
public final class Fabric {
    static final double ROUNDING = 1e-6;

    /** Lengths whose common divisor is below this are taken to have none. */
    private static final double FINEST_STEP = 0.02;

    /** Rings up to this many cells are looked for. Longer ones are taken to exist. */
    private static final int LONGEST_PROBED_RING = 12;

    final Lattice lattice;
    final int[] mates;
    final double[] lengths;
    final double[] costs;

    /** For each part, the bits {@code 1 << BAR} and {@code 1 << CROSS} of the ways that light may take through it. */
    final int[] turns;

    /** Whether each part is a cell whose state is still to be chosen. */
    final boolean[] open;

    /** Whether each part has a heater that may still be set. */
    final boolean[] heated;

    /** Whether each part is set to split, so that only one walk may pass it. */
    final boolean[] leaks;

    final boolean[] held;

    /** How many slots the window has. */
    final int usableSlots;

    /** The slots of the ports that the placer may choose. */
    final int[] sparePorts;

    /** The slots by which light leaves the chip and meets nothing. */
    final int[] drains;

    /** The length from a common origin to each exit, which is the same by every way up to a multiple of the period. */
    private final double[] labels;

    /** The origin of each label. No way joins two exits with different origins. */
    private final int[] origins;

    private final Floorplan floorplan;
    private final boolean leaky;
    private final Guide cell;
    private final double period;
    private final double step;
    private final boolean regular;
    private final boolean onlyEqualCells;
    private final boolean[] onRing;

    /** Takes whether light may pass a cell that is set to split, and lose the rest there. */
    public Fabric(Floorplan floorplan, boolean leaky) {
        this(floorplan, leaky, part -> true);
    }

    private Fabric(Floorplan floorplan, boolean leaky, IntPredicate window) {
        this.floorplan = floorplan;
        this.leaky = leaky;
        lattice = floorplan.lattice();
        cell = lattice.cell();
        mates = IntStream.range(0, lattice.slots()).map(lattice::mate).toArray();
        int parts = lattice.parts().size();
        turns = new int[parts];
        open = new boolean[parts];
        heated = new boolean[parts];
        leaks = new boolean[parts];
        held = new boolean[mates.length];
        int[] usable = IntStream.range(0, parts).filter(window).toArray();
        usableSlots = Slot.PER_PART * usable.length;
        for (int part : usable) {
            Part.Kind kind = lattice.part(part).kind();
            open[part] = floorplan.isOpen(part);
            heated[part] = floorplan.hasFreeHeater(part);
            leaks[part] = leaky
                    && floorplan.role(part).isConstant()
                    && floorplan.splits(part)
                    && !floorplan.carriesLight(part);
            if (open[part] || leaks[part]) {
                turns[part] = 1 << Slot.BAR | 1 << Slot.CROSS;
            } else if (kind != Part.Kind.PORT && kind != Part.Kind.MULTIPORT && !floorplan.splits(part)) {
                turns[part] = 1 << (floorplan.coupling(part) > 0.5 ? Slot.CROSS : Slot.BAR);
            }
        }
        IntStream.range(0, mates.length).forEach(slot -> held[slot] = floorplan.isHeld(slot));
        lengths = sizes(Extent.Measure.DELAY);
        double[] losses = IntStream.range(0, parts)
                .mapToDouble(part -> (lattice.part(part).guide().lossDb()
                                - (leaks[part]
                                        ? Decibels.ofRatio(
                                                Math.max(floorplan.coupling(part), 1 - floorplan.coupling(part)))
                                        : 0))
                        / (cell.lossDb() > 0 ? cell.lossDb() : 1))
                .toArray();
        boolean lossless = Arrays.stream(losses).allMatch(loss -> loss == 0);
        costs = lossless || isLength(losses) ? lengths : losses;
        sparePorts = floorplan.sparePorts().stream()
                .mapToInt(lattice::portSlot)
                .filter(slot -> window.test(Slot.partOf(slot)))
                .toArray();
        drains = IntStream.range(0, mates.length)
                .filter(slot -> turns[Slot.partOf(slot)] != 0 && !held[slot] && leavesChip(slot))
                .toArray();
        labels = new double[mates.length];
        origins = new int[mates.length];
        period = label();
        step = Arrays.stream(lengths).reduce(0, Fabric::divisor);
        regular = costs == lengths
                && step >= FINEST_STEP
                && lattice.parts().stream()
                        .map(Part::guide)
                        .allMatch(guide -> guide.length() == 0 || guide.index().equals(cell.index()));
        onlyEqualCells = regular && IntStream.range(0, parts).allMatch(part -> turns[part] == 0 || lengths[part] == 1);
        onRing = slotsOnRings();
    }

    /** The same, with light kept to these parts. */
    Fabric within(IntPredicate window) {
        return new Fabric(floorplan, leaky, window);
    }

    private boolean leavesChip(int slot) {
        Part part = lattice.part(Slot.partOf(slot));
        if (mates[slot] == Lattice.OPEN) {
            Wiring wiring = floorplan.chip().wiring();
            return (slot & 1) < part.model().inputs()
                    && wiring.mate(wiring.id(new Slot(slot).terminal())) == Wiring.OPEN;
        }
        return lattice.portAt(mates[slot]) >= 0 && !floorplan.isReserved(lattice.portAt(mates[slot]));
    }

    /** The guide of a cell, whose delay and loss are the units. */
    public Guide cell() {
        return cell;
    }

    /** A measure of each part, in units of a cell's. */
    double[] sizes(Extent.Measure measure) {
        double unit = unit(measure);
        return lattice.parts().stream()
                .mapToDouble(part -> measure.applyAsDouble(part) / unit)
                .toArray();
    }

    double unit(Extent.Measure measure) {
        double unit = measure.applyAsDouble(Part.cell("", cell));
        return unit > 0 ? unit : 1;
    }

    boolean isLength(double[] sizes) {
        return IntStream.range(0, sizes.length).allMatch(part -> Math.abs(sizes[part] - lengths[part]) < 1e-12);
    }

    /** Whether all parts are whole steps of one waveguide, so that equal lengths have equal loss and phase. */
    public boolean isRegular() {
        return regular;
    }

    /** Whether the lengths that exist are far enough apart to round to. */
    public boolean isDiscrete() {
        return step >= FINEST_STEP || step == 0;
    }

    /** Two ways between the same two places differ by a multiple of this. 0 if they never differ. */
    public double period() {
        return period;
    }

    /** Every walk's length is a multiple of this. */
    public double step() {
        return step;
    }

    public int openCells() {
        return (int) IntStream.range(0, open.length)
                .filter(part -> open[part]
                        && IntStream.range(0, Slot.PER_PART).noneMatch(at -> held[Slot.PER_PART * part + at]))
                .count();
    }

    public int sparePorts() {
        return sparePorts.length;
    }

    /** No set of walks that share no waveguide is longer than this. */
    public double capacity() {
        return capacity(slot -> !held[slot]);
    }

    /** The same for closed walks. */
    public double ringCapacity() {
        return capacity(slot -> onRing[slot]);
    }

    private double capacity(IntPredicate counts) {
        return IntStream.range(0, mates.length)
                        .filter(slot ->
                                mates[slot] != Lattice.OPEN && turns[Slot.partOf(slot)] != 0 && counts.test(slot))
                        .mapToDouble(slot -> lengths[Slot.partOf(slot)])
                        .sum()
                / 2;
    }

    /** False if counting shows that no walk from one exit, through this length, can end with the other. */
    boolean isInStep(int from, double length, int to) {
        return !isDiscrete() || isMultiple(labels[to] - labels[from] - length, period);
    }

    double label(int exit) {
        return labels[exit];
    }

    int origin(int exit) {
        return origins[exit];
    }

    static boolean isMultiple(double length, double of) {
        return Math.abs(of == 0 ? length : length - of * Math.rint(length / of)) < ROUNDING;
    }

    /** False if the chip is known to have no free closed track of this length. */
    public boolean mayHaveRing(double length) {
        return length > ROUNDING
                && length < ringCapacity() + ROUNDING
                && (!isDiscrete()
                        || (isMultiple(length, period)
                                && (length > LONGEST_PROBED_RING * step || hasRing(lengths, length))));
    }

    /** No closed track is smaller than this. */
    double minRing(double[] sizes) {
        return IntStream.rangeClosed(1, LONGEST_PROBED_RING)
                .filter(size -> hasRing(sizes, size))
                .findFirst()
                .orElse(0);
    }

    private boolean hasRing(double[] sizes, double size) {
        boolean[] used = new boolean[mates.length];
        return IntStream.range(0, mates.length).anyMatch(exit -> onRing[exit] && closes(exit, exit, sizes, size, used));
    }

    /** Whether a walk through no exit before {@code first} gets back to it with this much left to go. */
    private boolean closes(int first, int exit, double[] sizes, double left, boolean[] used) {
        int entry = mates[exit];
        double rest = left - sizes[Slot.partOf(entry)];
        if (rest < -ROUNDING || used[exit]) {
            return false;
        }
        used[exit] = true;
        used[entry] = true;
        boolean closes = false;
        for (int turn = Slot.BAR; turn <= Slot.CROSS && !closes; turn++) {
            int next = entry ^ turn;
            if (allows(entry, turn) && onRing[next] && next >= first) {
                closes = next == first ? rest < ROUNDING : closes(first, next, sizes, rest, used);
            }
        }
        used[exit] = false;
        used[entry] = false;
        return closes;
    }

    boolean allows(int slot, int turn) {
        return (turns[Slot.partOf(slot)] >> turn & 1) != 0;
    }

    /** Peels off the links from which light can only leave, in either direction, until only rings and what joins them remain. */
    private boolean[] slotsOnRings() {
        boolean[] kept = new boolean[mates.length];
        Deque<Integer> doubtful = new ArrayDeque<>();
        for (int slot = 0; slot < mates.length; slot++) {
            kept[slot] = !held[slot] && mates[slot] != Lattice.OPEN;
            doubtful.add(slot);
        }
        while (!doubtful.isEmpty()) {
            int slot = doubtful.remove();
            boolean goesOn = (allows(slot, Slot.BAR) && kept[slot ^ Slot.BAR])
                    || (allows(slot, Slot.CROSS) && kept[slot ^ Slot.CROSS]);
            if (kept[slot] && !goesOn) {
                kept[slot] = false;
                kept[mates[slot]] = false;
                doubtful.addAll(List.of(mates[slot] ^ Slot.BAR, mates[slot] ^ Slot.CROSS));
            }
        }
        return kept;
    }

    /** Fills in the labels, and gives the greatest common divisor of the amounts by which two ways disagree. */
    private double label() {
        Arrays.fill(labels, Double.NaN);
        double divisor = 0;
        Deque<Integer> reached = new ArrayDeque<>();
        for (int origin = 0; origin < mates.length; origin++) {
            if (Double.isNaN(labels[origin])) {
                labels[origin] = 0;
                reached.add(origin);
            }
            while (!reached.isEmpty()) {
                int exit = reached.remove();
                origins[exit] = origin;
                for (int turn = Slot.BAR; turn <= Slot.CROSS; turn++) {
                    int entry = mates[exit];
                    if (entry != Lattice.OPEN && allows(entry, turn)) {
                        divisor = divisor(
                                divisor, offer(entry ^ turn, labels[exit] + lengths[Slot.partOf(entry)], reached));
                    }
                    if (allows(exit, turn) && mates[exit ^ turn] != Lattice.OPEN) {
                        divisor = divisor(
                                divisor, offer(mates[exit ^ turn], labels[exit] - lengths[Slot.partOf(exit)], reached));
                    }
                }
            }
        }
        return divisor;
    }

    private double offer(int exit, double label, Deque<Integer> reached) {
        if (Double.isNaN(labels[exit])) {
            labels[exit] = label;
            reached.add(exit);
        }
        return Math.abs(labels[exit] - label);
    }

    /** Euclid's algorithm. */
    private static double divisor(double one, double other) {
        return other < ROUNDING ? one : divisor(other, Math.abs(one - other * Math.rint(one / other)));
    }

    /** Whether a walk's length is the number of its cells. */
    public boolean countsCells() {
        return isLength(sizes(Extent.Measure.CELLS));
    }

    /** The same walk from its other end. */
    int[] reversed(int[] walk) {
        int[] reversed = new int[walk.length];
        Arrays.setAll(reversed, hop -> mates[walk[walk.length - 1 - hop]]);
        return reversed;
    }

    /** Whether every part that light may pass is one cell long. */
    boolean hasOnlyEqualCells() {
        return onlyEqualCells;
    }
}

package org.meshc.compiler.place.graph;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * Mixers, outlets and the joints between their <em>ends</em>. Mixer m has the ends {@code 4m} to {@code 4m + 3}, in the
 * order of a cell's slots, and the outlets follow. An end with no joint is dark. Immutable.
 *
 * <p>Each mixer and each bus is a <em>group</em>. Lengthening all joints at a mixer's inputs and shortening those at its
 * outputs by as much changes no response but by a delay, and the same goes for phase. That amount is the group's
 * <em>offset</em>, as in the retiming of a digital circuit.
 */
public final class MixerGraph {
    public final List<Mixer> mixers;
    public final List<Outlet> outlets;
    public final List<Joint> joints;
    public final List<Extent> extents;

    /** The end of the first outlet. */
    public final int firstOutlet;

    public final int ends;
    public final int groups;
    private final int[] froms;
    private final int[] tos;
    private final int[][] jointsAt;

    public MixerGraph(List<Mixer> mixers, List<Outlet> outlets, List<Joint> joints, List<Extent> extents) {
        this.mixers = List.copyOf(mixers);
        this.outlets = List.copyOf(outlets);
        this.joints = List.copyOf(joints);
        this.extents = List.copyOf(extents);
        firstOutlet = Slot.PER_PART * mixers.size();
        ends = firstOutlet + outlets.size();
        groups = mixers.size() + outlets.size();
        froms = joints.stream().mapToInt(Joint::from).toArray();
        tos = joints.stream().mapToInt(Joint::to).toArray();
        jointsAt = new int[ends][0];
        allJoints()
                .forEach(joint -> endsOf(joint).forEach(end -> jointsAt[end] = ArrayUtils.add(jointsAt[end], joint)));
    }

    public Joint joint(int index) {
        return joints.get(index);
    }

    public IntStream allJoints() {
        return IntStream.range(0, froms.length);
    }

    public int from(int joint) {
        return froms[joint];
    }

    public int to(int joint) {
        return tos[joint];
    }

    public IntStream endsOf(int joint) {
        return IntStream.of(froms[joint], tos[joint]);
    }

    /** The other end of a joint. */
    public int across(int joint, int end) {
        return froms[joint] + tos[joint] - end;
    }

    /** The joints at an end. Nobody may change the array. */
    public int[] jointsAt(int end) {
        return jointsAt[end];
    }

    public IntStream jointsOf(int mixer) {
        return Slot.all(mixer).flatMap(end -> Arrays.stream(jointsAt[end]));
    }

    public boolean isBranch(int joint) {
        return jointsAt[froms[joint]].length > 1;
    }

    /** Whether this end has just one joint, which is no branch. */
    public boolean hasPlainJoint(int end) {
        return jointsAt[end].length == 1 && !isBranch(jointsAt[end][0]);
    }

    /** Whether both ends of a joint are on mixers. */
    public boolean isInner(int joint) {
        return !isOutlet(froms[joint]) && !isOutlet(tos[joint]);
    }

    public boolean isOutlet(int end) {
        return end >= firstOutlet;
    }

    public Outlet outlet(int end) {
        return outlets.get(end - firstOutlet);
    }

    public Mixer mixerAt(int end) {
        return mixers.get(Slot.partOf(end));
    }

    public boolean isDrain(int end) {
        return isOutlet(end) && outlet(end).slot() == Outlet.DRAIN;
    }

    /** Whether this is an output of a mixer. A joint's placed length includes the cell at such an end. */
    public boolean isOutput(int end) {
        return !isOutlet(end) && (end & Slot.BAR) != 0;
    }

    /** Whether this is an end of a mixer whose cell's state the placer chooses. */
    public boolean isTrimmed(int end) {
        return !isOutlet(end) && mixerAt(end).isTrimmed();
    }

    /** Whether this end is an outlet that shares its bus. */
    public boolean isOnBus(int end) {
        return isOutlet(end)
                && IntStream.range(firstOutlet, ends).anyMatch(other -> other != end && group(other) == group(end));
    }

    public int group(int end) {
        return isOutlet(end) ? mixers.size() + outlet(end).bus() : Slot.partOf(end);
    }

    /** By how much a joint at this end grows with its group's offset. */
    public int sign(int end) {
        return isOutlet(end) ? outlet(end).sign() : isOutput(end) ? -1 : 1;
    }

    /** What these offsets add to a joint. */
    public double shift(int joint, double[] offsets) {
        return sign(from(joint)) * offsets[group(from(joint))] + sign(to(joint)) * offsets[group(to(joint))];
    }

    /** A joint's written length, with what these offsets add. */
    public double length(int joint, double[] offsets) {
        return joint(joint).length() + shift(joint, offsets);
    }
}

package org.meshc.compiler.place.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.ejml.data.ZMatrixRMaj;
import org.ejml.dense.row.CommonOps_ZDRM;
import org.meshc.compiler.place.floorplan.Slot;

/**
 * A graph in which two mixers that a pair of equally long arms joins have become one, since one cell can be any such
 * interferometer.
 *
 * @param origins for each joint of the merged graph, its index in the written one. The outlets are the same
 */
public record MergedGraph(MixerGraph written, MixerGraph merged, List<Integer> origins) {
    private static final double ROUNDING = 1e-9;

    public static MergedGraph of(MixerGraph written) {
        MergedGraph graph =
                new MergedGraph(written, written, written.allJoints().boxed().toList());
        int end = 0;
        while (end < graph.merged.firstOutlet) {
            if (graph.isBalanced(end)) {
                graph = graph.mergedAt(end);
                end = Math.max(0, Slot.in(Slot.partOf(end) - 1, 0));
            } else {
                end += 2;
            }
        }
        return graph;
    }

    /** Whether the joints at this end and the next are such arms. Parts that a fit will change stay apart. */
    private boolean isBalanced(int end) {
        return isArm(end)
                && isArm(end + 1)
                && farEnd(end + 1) == (farEnd(end) ^ 1)
                && Slot.partOf(farEnd(end)) > Slot.partOf(end)
                && Math.abs(arm(end).length() - arm(end + 1).length()) < ROUNDING
                && IntStream.of(end, farEnd(end))
                        .allMatch(each ->
                                merged.isTrimmed(each) && !merged.mixerAt(each).isFree());
    }

    private boolean isArm(int end) {
        return merged.hasPlainJoint(end) && arm(end).keepsLength() && !arm(end).hasFreeShifters();
    }

    private Joint arm(int end) {
        return merged.joint(merged.jointsAt(end)[0]);
    }

    private int farEnd(int end) {
        return merged.across(merged.jointsAt(end)[0], end);
    }

    /** The new mixer has the first one's outer end as its input, and the arms' length moves to its outputs. */
    private MergedGraph mergedAt(int near) {
        int first = Slot.partOf(near);
        int second = Slot.partOf(farEnd(near));
        List<Mixer> mixers = new ArrayList<>(merged.mixers);
        mixers.set(first, interferometer(near, farEnd(near)));
        mixers.remove(second);
        IntUnaryOperator renumbered = end -> {
            int mixer = Slot.partOf(end);
            return mixer == first || mixer == second
                    ? Slot.in(first, end & 1) + (mixer == second ? Slot.BAR : 0)
                    : end - (mixer > second ? Slot.PER_PART : 0);
        };
        List<Integer> kept = merged.allJoints().boxed().collect(Collectors.toCollection(ArrayList::new));
        kept.removeAll(List.of(merged.jointsAt(near)[0], merged.jointsAt(near + 1)[0]));
        List<Joint> joints = new ArrayList<>();
        for (int index : kept) {
            Joint joint = merged.joint(index);
            long outputs = merged.endsOf(index)
                    .filter(end -> Slot.partOf(end) == second)
                    .count();
            Joint moved = joint.between(renumbered.applyAsInt(joint.from()), renumbered.applyAsInt(joint.to()));
            joints.add(moved.withLength(joint.length() + outputs * arm(near).length()));
        }
        List<Extent> extents = merged.extents.stream()
                .map(each -> each.withJoints(
                        each.joints().stream().map(kept::indexOf).toList()))
                .toList();
        MixerGraph graph = new MixerGraph(mixers, merged.outlets, joints, extents);
        return new MergedGraph(written, graph, kept.stream().map(origins::get).toList());
    }

    private Mixer interferometer(int near, int far) {
        ZMatrixRMaj arms = new ZMatrixRMaj(2, 2);
        for (int side = 0; side < 2; side++) {
            double phase = arm(near + side).phase();
            arms.set((far & 1) ^ side, side, Math.cos(phase), Math.sin(phase));
        }
        Mixer one = merged.mixerAt(near);
        Mixer two = merged.mixerAt(far);
        ZMatrixRMaj matrix =
                product(facing(two, !merged.isOutput(far)), product(arms, facing(one, merged.isOutput(near))));
        return new Mixer(one.name() + " + " + two.name(), one.span(), matrix, one.role(), false);
    }

    private static ZMatrixRMaj facing(Mixer mixer, boolean forwards) {
        return forwards ? mixer.matrix() : CommonOps_ZDRM.transpose(mixer.matrix(), null);
    }

    private static ZMatrixRMaj product(ZMatrixRMaj left, ZMatrixRMaj right) {
        ZMatrixRMaj product = new ZMatrixRMaj(2, 2);
        CommonOps_ZDRM.mult(left, right, product);
        return product;
    }
}

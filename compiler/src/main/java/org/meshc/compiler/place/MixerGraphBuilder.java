package org.meshc.compiler.place;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.DisjointSets;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Span;

/**
 * Collects mixers, outlets, splitters and {@link JointPiece}s with the wires between them, and then follows the wires to
 * find the joints of a {@link MixerGraph}.
 */
final class MixerGraphBuilder {
    /** A terminal of a mixer, an outlet, a splitter or a piece, to which one wire may be attached. */
    static final class Endpoint {
        private @Nullable Endpoint mate;
        private @Nullable Span wiredAt;
        private @Nullable JointPiece piece;

        /** Where light that comes in here goes out. */
        private final List<Endpoint> onward = new ArrayList<>();

        /** For the input of a splitter, the share of each output. */
        private List<Double> shares = List.of();

        private int mixerEnd = NONE;
        private int outlet = NONE;
        private double wavelength;
    }

    private static final int NONE = -1;

    private final List<Mixer> mixers = new ArrayList<>();
    private final List<Endpoint> mixerEnds = new ArrayList<>();
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<Endpoint> outletEnds = new ArrayList<>();
    private final List<List<Endpoint>> buses = new ArrayList<>();
    private final List<Endpoint> oneWay = new ArrayList<>();
    private final List<Joint> joints = new ArrayList<>();
    private final List<Extent> extents = new ArrayList<>();
    private final Set<Endpoint> traced = new HashSet<>();
    private final Set<Endpoint> lit = new HashSet<>();

    /** Returns a new list of its four endpoints, in the order of a cell's slots. */
    List<Endpoint> addMixer(Mixer mixer, double wavelength) {
        mixers.add(mixer);
        List<Endpoint> ends = connected(2, 2);
        for (Endpoint end : ends) {
            end.mixerEnd = mixerEnds.size();
            end.wavelength = wavelength;
            mixerEnds.add(end);
        }
        return ends;
    }

    /** Outlets are numbered as they are added, and joints run from the earlier. */
    Endpoint addOutlet(Outlet outlet, double wavelength) {
        Endpoint end = new Endpoint();
        end.outlet = outlets.size();
        end.wavelength = wavelength;
        outlets.add(outlet);
        outletEnds.add(end);
        return end;
    }

    /** Returns its input and its output. */
    List<Endpoint> addPiece(JointPiece piece) {
        List<Endpoint> ends = connected(1, 1);
        ends.forEach(end -> end.piece = piece);
        return ends;
    }

    /** Returns its input and then its outputs. */
    List<Endpoint> addSplitter(List<Double> shares) {
        List<Endpoint> ends = connected(1, shares.size());
        ends.get(0).shares = shares;
        keepOneWay(ends.get(0).onward);
        return ends;
    }

    /** Inputs and then outputs, with light going from each of the one kind to all of the other. */
    private static List<Endpoint> connected(int inputs, int outputs) {
        List<Endpoint> ends = new ArrayList<>(
                Stream.generate(Endpoint::new).limit((long) inputs + outputs).toList());
        for (int at = 0; at < ends.size(); at++) {
            ends.get(at).onward.addAll(at < inputs ? ends.subList(inputs, ends.size()) : ends.subList(0, inputs));
        }
        return ends;
    }

    /** Has the ports that each of two sets leads to keep their relative delay and phase. Returns both in one list. */
    List<Endpoint> keepAsBuses(List<Endpoint> inputs, List<Endpoint> outputs) {
        buses.addAll(List.of(inputs, outputs));
        return Stream.concat(inputs.stream(), outputs.stream()).toList();
    }

    /** Has the ports that these endpoints lead to count as outputs alone. */
    void keepOneWay(List<Endpoint> ends) {
        oneWay.addAll(ends);
    }

    void wire(Endpoint one, Endpoint other, Span span) {
        one.mate = other;
        other.mate = one;
        one.wiredAt = span;
        other.wiredAt = span;
    }

    /** Call it once. */
    MixerGraph build() {
        numberBuses();
        lit.addAll(downstream(outletEnds.stream().filter(this::isSource).toList(), false));
        Stream<Endpoint> ends = Stream.concat(outletEnds.stream(), mixerEnds.stream());
        for (Endpoint end :
                ends.sorted(Comparator.comparingInt(this::precedence)).toList()) {
            if (traced.add(end)) {
                trace(end, end, List.of(), 1);
            }
        }
        return new MixerGraph(mixers, outlets, joints, extents);
    }

    private boolean isSource(Endpoint end) {
        return outlets.get(end.outlet).isSource();
    }

    /** The outlets of one bus, or else of one pinned cell, get the number of the first of them. */
    private void numberBuses() {
        DisjointSets shared = new DisjointSets(outlets.size());
        Set<Integer> onBuses = new HashSet<>();
        for (List<Endpoint> bus : buses) {
            List<Integer> members = outletsAfter(bus, true);
            members.forEach(member -> shared.union(member, members.get(0)));
            onBuses.addAll(members.size() > 1 ? members : List.of());
        }
        Set<Integer> outputs = Set.copyOf(outletsAfter(oneWay, false));
        Map<Integer, Integer> firsts = new HashMap<>();
        IntStream.range(0, outlets.size()).forEach(index -> {
            Outlet own = outlets.get(index);
            boolean onBus = onBuses.contains(index);
            int bus = onBus ? shared.find(index) : firsts.computeIfAbsent(own.bus(), node -> index);
            outlets.set(
                    index,
                    new Outlet(own.slot(), bus, onBus ? 1 : own.sign(), own.isSource() && !outputs.contains(index)));
        });
    }

    /** Joints run the way that light does where that is clear: from a splitter's feed, a source or an output. */
    private int precedence(Endpoint end) {
        Endpoint far = pastPieces(end, new ArrayList<>()).mate;
        if (far != null && !far.shares.isEmpty()) {
            return 0;
        }
        if (end.outlet == NONE) {
            return (end.mixerEnd & Slot.BAR) != 0 ? 1 : 2;
        }
        return isSource(end) && (far == null || far.outlet != NONE || (far.mixerEnd & Slot.BAR) == 0) ? 1 : 3;
    }

    /** Follows the wires through pieces, which it adds to the list. Returns the last endpoint that light leaves by. */
    private static Endpoint pastPieces(Endpoint from, List<JointPiece> pieces) {
        Endpoint last = from;
        while (last.mate != null && last.mate.piece != null) {
            pieces.add(last.mate.piece);
            last = last.mate.onward.get(0);
        }
        return last;
    }

    private static List<Integer> outletsAfter(List<Endpoint> ends, boolean keptLengthsOnly) {
        Stream<Endpoint> entered =
                downstream(ends, keptLengthsOnly).stream().flatMap(end -> Stream.ofNullable(end.mate));
        return entered.map(end -> end.outlet).filter(outlet -> outlet != NONE).toList();
    }

    /** The endpoints by which light goes out once it has gone out by these. */
    private static Set<Endpoint> downstream(List<Endpoint> ends, boolean keptLengthsOnly) {
        Set<Endpoint> reached = new LinkedHashSet<>(ends);
        Deque<Endpoint> queue = new ArrayDeque<>(ends);
        while (!queue.isEmpty()) {
            Endpoint next = queue.remove().mate;
            if (next != null
                    && (!keptLengthsOnly || next.piece == null || next.piece.keep() == Joint.Keep.LENGTH_AND_PHASE)) {
                next.onward.stream().filter(reached::add).forEach(queue::add);
            }
        }
        return reached;
    }

    /** Follows the wires from an endpoint to the next mixer or outlet, or to each of them past a splitter. */
    private void trace(Endpoint start, Endpoint from, List<JointPiece> before, double share) {
        List<JointPiece> pieces = new ArrayList<>(before);
        Endpoint last = pastPieces(from, pieces);
        Endpoint far = last.mate;
        if (far == null) {
            if (lit.contains(last) || start.outlet != NONE) {
                outlets.add(new Outlet(Outlet.DRAIN, outlets.size(), 1, false));
                addJoint(start, mixerEnds.size() + outlets.size() - 1, pieces, share, true);
            }
        } else if (!far.shares.isEmpty()) {
            if (pieces.stream().anyMatch(piece -> piece.extent().isPresent())) {
                throw unplaceable(
                        far,
                        "a route of a given length cannot lead into a splitter",
                        "put a route on each of the splitter's outputs instead");
            }
            pieces.removeIf(piece -> piece.keep() == Joint.Keep.NOTHING);
            for (int way = 0; way < far.shares.size(); way++) {
                trace(start, far.onward.get(way), pieces, share * far.shares.get(way));
            }
        } else if (far.mixerEnd == NONE && far.outlet == NONE) {
            throw unplaceable(
                    far, "light cannot go backwards into a splitter here", "combine its outputs with couplers");
        } else {
            traced.add(far);
            boolean isPlainRoute = start.outlet != NONE && far.outlet != NONE && pieces.isEmpty() && share == 1;
            addJoint(start, end(far), pieces, share, isPlainRoute);
        }
    }

    private static CompileError unplaceable(Endpoint at, String message, String help) {
        return PlacementCode.UNPLACEABLE_CHAIN.error(Objects.requireNonNull(at.wiredAt), message, help);
    }

    private int end(Endpoint of) {
        return of.outlet == NONE ? of.mixerEnd : mixerEnds.size() + of.outlet;
    }

    private void addJoint(Endpoint start, int end, List<JointPiece> pieces, double share, boolean keepsNothing) {
        Span span = start.wiredAt != null
                ? start.wiredAt
                : mixers.get(Slot.partOf(start.mixerEnd)).span();
        JointPiece whole = JointPiece.join(pieces, span, start.wavelength);
        whole.extent().ifPresent(extent -> extents.add(extent.withJoints(List.of(joints.size()))));
        Joint.Keep keep = keepsNothing ? Joint.Keep.NOTHING : whole.keep();
        joints.add(new Joint(
                end(start), end, keep, whole.length(), whole.phase(), whole.wavelength(), share, whole.label()));
    }
}

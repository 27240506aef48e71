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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.place.floorplan.Slot;
import org.meshc.compiler.place.graph.Extent;
import org.meshc.compiler.place.graph.Joint;
import org.meshc.compiler.place.graph.Mixer;
import org.meshc.compiler.place.graph.MixerGraph;
import org.meshc.compiler.place.graph.Outlet;
import org.meshc.compiler.place.graph.Partition;
import org.meshc.compiler.value.CompileError;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Role;

/**
 * Points, and the wires and parts between them, on the way from a schematic to a {@link MixerGraph}. A point has a wire
 * on one side, and on the other a mixer, an outlet, a splitter, or a segment that leads to another point.
 */
final class MixerGraphBuilder {
    /**
     * A part or a stage with one way through it.
     *
     * @param length in cells
     * @param extent what a route or a ring asks for, with no joints yet
     */
    record Segment(
            Joint.Keep keep,
            double length,
            double phase,
            double wavelength,
            Joint.Label label,
            Optional<Extent> extent) {}

    /** One side of a wire. */
    static final class Point {
        private @Nullable Point mate;
        private @Nullable Span wiredAt;
        private @Nullable Segment segment;

        /** Where light that comes in by this point goes out. */
        private final List<Point> onward = new ArrayList<>();

        /** For the input of a splitter, the share of each output. */
        private List<Double> shares = List.of();

        private int mixerEnd = NONE;
        private int outlet = NONE;
        private double wavelength;
    }

    private static final int NONE = -1;

    private final List<Mixer> mixers = new ArrayList<>();
    private final List<Point> mixerEnds = new ArrayList<>();
    private final List<Outlet> outlets = new ArrayList<>();
    private final List<Point> outletEnds = new ArrayList<>();
    private final List<List<Point>> buses = new ArrayList<>();
    private final List<Point> oneWay = new ArrayList<>();
    private final List<Joint> joints = new ArrayList<>();
    private final List<Extent> extents = new ArrayList<>();
    private final Set<Point> traced = new HashSet<>();
    private final Set<Point> lit = new HashSet<>();

    /** Gives its four points in the order of a cell's slots. */
    List<Point> addMixer(Mixer mixer, double wavelength) {
        mixers.add(mixer);
        List<Point> ends = Stream.generate(Point::new).limit(Slot.PER_PART).toList();
        for (int end = 0; end < ends.size(); end++) {
            ends.get(end).mixerEnd = mixerEnds.size();
            ends.get(end).wavelength = wavelength;
            ends.get(end).onward.addAll(List.of(ends.get(end ^ Slot.BAR), ends.get(end ^ Slot.CROSS)));
            mixerEnds.add(ends.get(end));
        }
        return ends;
    }

    /** Outlets are numbered as they are added, and joints run from the earlier. */
    Point addOutlet(Outlet outlet, double wavelength) {
        Point point = new Point();
        point.outlet = outlets.size();
        point.wavelength = wavelength;
        outlets.add(outlet);
        outletEnds.add(point);
        return point;
    }

    int outlets() {
        return outlets.size();
    }

    /** Gives its input and its output. */
    List<Point> addSegment(Segment segment) {
        List<Point> ends = List.of(new Point(), new Point());
        for (int end = 0; end < 2; end++) {
            ends.get(end).segment = segment;
            ends.get(end).onward.add(ends.get(1 - end));
        }
        return ends;
    }

    /** Gives its input and then its outputs. */
    List<Point> addSplitter(List<Double> shares) {
        Point input = new Point();
        input.shares = shares;
        Stream.generate(Point::new).limit(shares.size()).forEach(output -> {
            input.onward.add(output);
            output.onward.add(input);
        });
        keepOneWay(input.onward);
        return Stream.concat(Stream.of(input), input.onward.stream()).toList();
    }

    /** Has the ports that these points lead to keep their relative delay and phase. */
    void keepAsBus(List<Point> points) {
        buses.add(points);
    }

    /** Has the ports that these points lead to count as outputs alone. */
    void keepOneWay(List<Point> points) {
        oneWay.addAll(points);
    }

    void wire(Point one, Point other, Span span) {
        one.mate = other;
        other.mate = one;
        one.wiredAt = span;
        other.wiredAt = span;
    }

    /** Call it once. */
    MixerGraph graph() {
        Partition shared = new Partition(outlets.size());
        Set<Integer> onBuses = new HashSet<>();
        for (List<Point> bus : buses) {
            List<Integer> members = outletsAfter(bus, true);
            members.forEach(member -> shared.join(member, members.get(0)));
            onBuses.addAll(members.size() > 1 ? members : List.of());
        }
        Set<Integer> outputs = Set.copyOf(outletsAfter(oneWay, false));
        Map<Integer, Integer> cells = new HashMap<>();
        for (int index = 0; index < outlets.size(); index++) {
            Outlet own = outlets.get(index);
            boolean onBus = onBuses.contains(index);
            int first = index;
            int bus = onBus ? shared.of(index) : cells.computeIfAbsent(own.bus(), key -> first);
            outlets.set(
                    index,
                    new Outlet(own.slot(), bus, onBus ? 1 : own.sign(), own.isSource() && !outputs.contains(index)));
        }
        lit.addAll(leftFrom(
                outletEnds.stream()
                        .filter(end -> outlets.get(end.outlet).isSource())
                        .toList(),
                false));
        List<Point> ends =
                Stream.concat(outletEnds.stream(), mixerEnds.stream()).toList();
        ends.stream()
                .sorted(Comparator.comparingInt(this::precedence))
                .filter(end -> !traced.contains(end))
                .forEach(end -> trace(end, end, List.of(), 1));
        return new MixerGraph(mixers, outlets, joints, extents);
    }

    /** Joints run the way that light does where that is plain: from a splitter's feed, a source or an output. */
    private int precedence(Point end) {
        Point far = end.mate;
        while (far != null && far.segment != null) {
            far = far.onward.get(0).mate;
        }
        if (far != null && !far.shares.isEmpty()) {
            return 0;
        }
        return end.outlet != NONE
                ? outlets.get(end.outlet).isSource()
                                && (far == null || far.outlet != NONE || (far.mixerEnd & Slot.BAR) == 0)
                        ? 1
                        : 3
                : (end.mixerEnd & Slot.BAR) != 0 ? 1 : 2;
    }

    private List<Integer> outletsAfter(List<Point> points, boolean tiedOnly) {
        return leftFrom(points, tiedOnly).stream()
                .flatMap(point -> Stream.ofNullable(point.mate))
                .filter(point -> point.outlet != NONE)
                .map(point -> point.outlet)
                .toList();
    }

    /** The points by which light goes out once it has gone out by these. */
    private static Set<Point> leftFrom(List<Point> points, boolean tiedOnly) {
        Set<Point> left = new LinkedHashSet<>(points);
        Deque<Point> queue = new ArrayDeque<>(points);
        while (!queue.isEmpty()) {
            Point entered = queue.remove().mate;
            if (entered != null
                    && !(tiedOnly
                            && entered.segment != null
                            && entered.segment.keep() != Joint.Keep.LENGTH_AND_PHASE)) {
                entered.onward.stream().filter(left::add).forEach(queue::add);
            }
        }
        return left;
    }

    /** Follows the wires from a point to the next mixer or outlet, or to each of them past a splitter. */
    private void trace(Point start, Point from, List<Segment> before, double share) {
        traced.add(start);
        List<Segment> segments = new ArrayList<>(before);
        Point last = from;
        while (last.mate != null && last.mate.segment != null) {
            segments.add(last.mate.segment);
            last = last.mate.onward.get(0);
        }
        Point far = last.mate;
        if (far == null) {
            if (lit.contains(last) || start.outlet != NONE) {
                outlets.add(new Outlet(Outlet.DRAIN, outlets.size(), 1, false));
                addJoint(start, mixerEnds.size() + outlets.size() - 1, segments, share, true);
            }
        } else if (!far.shares.isEmpty()) {
            if (segments.stream().anyMatch(segment -> segment.extent().isPresent())) {
                throw unplaceable(
                        far, "a route of a given length cannot lead into a splitter", "put one on each of its outputs");
            }
            segments.removeIf(segment -> segment.keep() == Joint.Keep.NOTHING);
            for (int way = 0; way < far.shares.size(); way++) {
                trace(start, far.onward.get(way), segments, share * far.shares.get(way));
            }
        } else if (far.mixerEnd == NONE && far.outlet == NONE) {
            throw unplaceable(far, "light cannot go backwards into a splitter here", "join its outputs with couplers");
        } else {
            traced.add(far);
            addJoint(
                    start,
                    end(far),
                    segments,
                    share,
                    start.outlet != NONE && far.outlet != NONE && segments.isEmpty() && share == 1);
        }
    }

    private static CompileError unplaceable(Point at, String message, String help) {
        return new CompileError(PlacementCode.UNPLACEABLE_CHAIN, Objects.requireNonNull(at.wiredAt), message, help);
    }

    private int end(Point point) {
        return point.outlet == NONE ? point.mixerEnd : mixerEnds.size() + point.outlet;
    }

    private void addJoint(Point start, int end, List<Segment> segments, double share, boolean loose) {
        Optional<Segment> longest = segments.stream().max(Comparator.comparingDouble(Segment::length));
        Joint.Label label = new Joint.Label(
                name(segments),
                longest.map(segment -> segment.label().span())
                        .orElseGet(() -> start.wiredAt != null
                                ? start.wiredAt
                                : mixers.get(Slot.partOf(start.mixerEnd)).span()),
                segments.stream()
                        .map(segment -> segment.label().role())
                        .distinct()
                        .reduce((one, other) -> Role.ROUTE)
                        .orElse(Role.ROUTE),
                segments.stream()
                        .flatMap(segment -> segment.label().freeShifters().stream())
                        .toList(),
                segments.stream()
                        .map(segment -> segment.label().written())
                        .reduce(Joint.Written.NOTHING, Joint.Written::plus));
        segments.stream()
                .flatMap(segment -> segment.extent().stream())
                .map(extent -> new Extent(List.of(joints.size()), extent.measure(), extent.target(), extent.span()))
                .reduce(MixerGraphBuilder::sum)
                .ifPresent(extents::add);
        joints.add(new Joint(
                end(start),
                end,
                loose
                        ? Joint.Keep.NOTHING
                        : segments.stream()
                                .map(Segment::keep)
                                .max(Comparator.naturalOrder())
                                .orElse(Joint.Keep.LENGTH_AND_PHASE),
                segments.stream().mapToDouble(Segment::length).sum(),
                segments.stream().mapToDouble(Segment::phase).sum(),
                longest.map(Segment::wavelength).orElse(start.wavelength),
                share,
                label));
    }

    /** Routes in a row add up to one. */
    static Extent sum(Extent one, Extent other) {
        if (one.measure() != other.measure()) {
            throw new CompileError(
                    PlacementCode.UNPLACEABLE_CHAIN,
                    one.span(),
                    "this chain asks for both a length and a delay",
                    "give one of the two");
        }
        return new Extent(
                Stream.concat(one.joints().stream(), other.joints().stream())
                        .distinct()
                        .toList(),
                one.measure(),
                one.target() + other.target(),
                one.span());
    }

    /** Such as {@code filter.arm + trim}: a part in the first one's component goes by its own name alone. */
    private static String name(List<Segment> segments) {
        List<String> names = segments.stream()
                .map(segment -> segment.label().name())
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
        String component =
                names.isEmpty() ? "" : names.get(0).substring(0, names.get(0).lastIndexOf('.') + 1);
        return IntStream.range(0, names.size())
                .mapToObj(at ->
                        names.get(at).substring(at > 0 && names.get(at).startsWith(component) ? component.length() : 0))
                .collect(Collectors.joining(" + "));
    }
}

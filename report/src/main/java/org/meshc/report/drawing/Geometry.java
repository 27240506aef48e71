package org.meshc.report.drawing;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;

/** Where each part and terminal is drawn, in pixels: by the chip's own sketch if it has one, and otherwise by a layout. */
final class Geometry {
    /** The usual distance from one cell's place to the next. */
    static final double PITCH = 72;

    /** A sketch is scaled to this median distance between the centres of a cell and its neighbours. */
    private static final double SKETCH_GAP = 62;

    static final double CELL_LENGTH = 36;
    static final double TRACK_OFFSET = 5;
    private static final double SHORT_PART_LENGTH = 18;
    private static final double LANE_REACH = PITCH / 3;
    private static final double TURN_REACH = LANE_REACH + CELL_LENGTH / 2;
    private static final double PORT_STUB = 24;
    private static final double PORT_SPREAD = 5;
    private static final int FLIPPING_SWEEPS = 4;

    private final Wiring wiring;
    private final List<Pose> poses;
    private final Map<Integer, List<Position>> lanes;

    /** The parts whose side 0 is drawn on the right of their direction, because that makes their links shorter. */
    private final boolean[] flipped;

    Geometry(Chip chip) {
        this.wiring = chip.wiring();
        this.flipped = new boolean[wiring.parts().size()];
        int inner = wiring.parts().size() - wiring.ports();
        boolean sketched = inner > 0 && IntStream.range(0, inner).allMatch(chip.sketch()::containsKey);
        Arrangement arrangement = sketched
                ? new Arrangement(scaled(chip, inner), Map.of())
                : ColumnLayout.of(wiring).orElseGet(() -> new Arrangement(SpringLayout.of(wiring), Map.of()));
        this.poses = new ArrayList<>(arrangement.poses());
        this.lanes = arrangement.lanes();
        untangle(inner);
        for (int part = poses.size(); part < flipped.length; part++) {
            poses.add(beside(part));
        }
    }

    private static List<Pose> scaled(Chip chip, int parts) {
        List<Chip.Segment> segments =
                IntStream.range(0, parts).mapToObj(chip.sketch()::get).toList();
        Wiring wiring = chip.wiring();
        IntFunction<Position> centreAt = id -> middle(segments.get(wiring.partOf(id)));
        double[] gaps = IntStream.range(0, Math.max(1, wiring.cells()))
                .flatMap(part -> linkedTerminals(wiring, part, parts))
                .mapToDouble(id -> centreAt.apply(id)
                        .minus(centreAt.apply(wiring.mate(id)))
                        .length())
                .filter(gap -> gap > 0)
                .sorted()
                .toArray();
        double scale = SKETCH_GAP / (gaps.length > 0 ? gaps[gaps.length / 2] : 1);
        return segments.stream()
                .map(each -> new Pose(middle(each).times(scale), span(each).unit()))
                .toList();
    }

    /** A part's terminals that are linked to one of the first so many parts. */
    private static IntStream linkedTerminals(Wiring wiring, int part, int parts) {
        return wiring.terminalsOf(part)
                .filter(id -> wiring.mate(id) != Wiring.OPEN && wiring.partOf(wiring.mate(id)) < parts);
    }

    private static Position middle(Chip.Segment segment) {
        return new Position(segment.inX(), segment.inY()).plus(span(segment), 0.5);
    }

    private static Position span(Chip.Segment segment) {
        return new Position(segment.outX() - segment.inX(), segment.outY() - segment.inY());
    }

    private void untangle(int parts) {
        for (int sweep = 0; sweep < FLIPPING_SWEEPS; sweep++) {
            for (int part = 0; part < parts; part++) {
                double before = linkLength(part);
                flipped[part] = !flipped[part];
                flipped[part] ^= linkLength(part) > before - 1e-6;
            }
        }
    }

    private double linkLength(int part) {
        return linkedTerminals(wiring, part, poses.size())
                .mapToDouble(id -> at(id).minus(headsFor(id)).length())
                .sum();
    }

    /** Where the link from a terminal goes first. */
    private Position headsFor(int id) {
        List<Position> own = lanes.getOrDefault(id, List.of());
        List<Position> arriving = lanes.getOrDefault(wiring.mate(id), List.of());
        if (!own.isEmpty()) {
            return own.get(0);
        }
        return arriving.isEmpty() ? at(wiring.mate(id)) : arriving.get(arriving.size() - 1);
    }

    /** A port that no layout has placed sits just off the terminal that it is joined to. */
    private Pose beside(int port) {
        int mate = wiring.mate(wiring.id(Terminal.in(port, 0)));
        if (mate == Wiring.OPEN || wiring.partOf(mate) >= poses.size()) {
            return new Pose(new Position(-PITCH, PORT_STUB * (port - flipped.length + wiring.ports())), Position.RIGHT);
        }
        Position outward = outward(mate);
        if (offset(wiring, mate) == 0) {
            return new Pose(at(mate).plus(outward, PORT_STUB), outward);
        }
        int inner = offset(wiring, mate) < 0 ? mate + 1 : mate - 1;
        Position aside = at(mate).minus(at(inner));
        // Next to a link, which bends away from it, a port leans out to stay clear of the junction.
        boolean crowded = wiring.mate(inner) != Wiring.OPEN && wiring.portAt(wiring.mate(inner)) < 0;
        Position centre = at(mate).plus(outward, crowded ? PORT_STUB / 2 : PORT_STUB)
                .plus(aside.unit(), crowded ? 3 * PORT_SPREAD : PORT_SPREAD);
        return new Pose(centre, crowded ? aside.unit() : outward);
    }

    Pose pose(int part) {
        return poses.get(part);
    }

    double length(int part) {
        Part drawn = wiring.part(part);
        return drawn.kind() == Part.Kind.PORT ? 0 : sides(drawn) > 1 ? CELL_LENGTH : SHORT_PART_LENGTH;
    }

    /** How many tracks wide a part is. */
    static int sides(Part part) {
        return Math.max(part.model().inputs(), part.model().outputs());
    }

    /** How many tracks a terminal lies from the middle of its end. */
    static double offset(Wiring wiring, int id) {
        Terminal terminal = wiring.terminal(id);
        PartModel model = wiring.part(terminal.part()).model();
        return terminal.side() - ((terminal.isOut() ? model.outputs() : model.inputs()) - 1) / 2.0;
    }

    Position at(int id) {
        int part = wiring.partOf(id);
        Position end = pose(part).centre().plus(outward(id), length(part) / 2);

        return end.plus(pose(part).along().turned(), (flipped[part] ? -2 : 2) * TRACK_OFFSET * offset(wiring, id));
    }

    /** The direction in which light leaves a terminal. */
    Position outward(int id) {
        return pose(wiring.partOf(id)).along().times(wiring.terminal(id).isOut() ? 1 : -1);
    }

    /** The path of the link at a terminal. */
    String link(int id) {
        List<Position> points = course(id);
        StringBuilder path = new StringBuilder("M" + points.get(0) + "C" + points.get(1));
        points.stream().skip(2).forEach(point -> path.append(' ').append(point));
        return path.toString();
    }

    /** Each link, by the lower of its two terminals. */
    IntStream links() {
        return IntStream.range(0, wiring.terminals()).filter(id -> wiring.mate(id) > id);
    }

    /** The rectangle around each part's centre and the middle of each curve of a link. */
    Rectangle2D extent() {
        Position first = poses.isEmpty() ? Position.ORIGIN : pose(0).centre();
        Rectangle2D extent = new Rectangle2D.Double(first.x(), first.y(), 0, 0);
        Stream.concat(poses.stream().map(Pose::centre), links().boxed().flatMap(this::bends))
                .forEach(point -> extent.add(point.x(), point.y()));
        return extent;
    }

    /** The point half way along each curve of a link. */
    Stream<Position> bends(int id) {
        List<Position> points = course(id);
        return IntStream.iterate(0, at -> at + 3 < points.size(), at -> at + 3).mapToObj(at -> {
            Position ends = points.get(at).plus(points.get(at + 3), 1).times(0.125);
            return ends.plus(points.get(at + 1), 0.375).plus(points.get(at + 2), 0.375);
        });
    }

    /** The start of a link, and then two handles and an end for each of its Bézier curves. It is the same from both ends. */
    private List<Position> course(int either) {
        int mate = wiring.mate(either);
        int id = lanes.containsKey(either) ? either : lanes.containsKey(mate) ? mate : Math.min(either, mate);
        List<Position> lane = lanes.get(id);
        return lane == null ? direct(id) : along(id, lane);
    }

    /** A smooth line through the places of a lane, which overshoots none of them. */
    private List<Position> along(int id, List<Position> lane) {
        int mate = wiring.mate(id);
        boolean returns = at(mate).x() < at(id).x();
        List<Position> places = Stream.of(List.of(at(id)), lane, List.of(at(mate)))
                .flatMap(List::stream)
                .toList();
        List<Position> points = new ArrayList<>(List.of(at(id), at(id).plus(outward(id), LANE_REACH)));
        for (int index = 1; index <= lane.size(); index++) {
            Position place = places.get(index);
            double before = place.y() - places.get(index - 1).y();
            double after = places.get(index + 1).y() - place.y();
            boolean first = returns && index == 1;
            boolean last = returns && index == lane.size();
            double rise = first || last || before * after <= 0 ? 0 : 2 * before * after / (before + after);
            Position heading = new Position(returns ? -1 : 1, rise / PITCH);
            points.addAll(List.of(place.plus(heading, first ? -TURN_REACH : -LANE_REACH), place));
            points.add(place.plus(heading, last ? TURN_REACH : LANE_REACH));
        }
        points.addAll(List.of(at(mate).plus(outward(mate), LANE_REACH), at(mate)));
        return points;
    }

    private List<Position> direct(int id) {
        int mate = wiring.mate(id);
        Position gap = at(mate).minus(at(id));
        double reach = Math.min(PITCH, gap.length() * 0.4);
        // A link that ends behind where it starts swings out, so as not to run through its own parts.
        boolean returns = gap.x() * outward(id).x() + gap.y() * outward(id).y() < -CELL_LENGTH / 2;
        Position swing = at(id).minus(pose(wiring.partOf(id)).centre())
                .plus(outward(id), -length(wiring.partOf(id)) / 2)
                .unit();
        double sway = returns ? Math.min(PITCH, gap.length() * 0.6) : 0;
        IntFunction<Position> handle = end -> at(end).plus(outward(end), reach).plus(swing, sway);
        return List.of(at(id), handle.apply(id), handle.apply(mate), at(mate));
    }

    /** The path through a part between two of its terminals. */
    String passage(int entry, int exit) {
        double reach = -length(wiring.partOf(entry)) / 2;
        return "M" + at(entry) + "C" + at(entry).plus(outward(entry), reach) + " " + at(exit).plus(outward(exit), reach)
                + " " + at(exit);
    }
}

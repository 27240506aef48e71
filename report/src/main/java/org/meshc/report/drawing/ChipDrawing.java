package org.meshc.report.drawing;

import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.runtime.circuit.analysis.Loop;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Passages;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.circuit.model.Terminal;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.io.Resource;

/**
 * A circuit as one {@code svg} element, which stands alone as a file and can be pasted into a page. Alone it is
 * white, and in a page it follows the {@code color-scheme} around it.
 * Each cell is a {@code g.cell} with a title, and with {@code data-cell}, {@code -role}, {@code -part},  {@code -theta1}, {@code
 * -theta2}, {@code -coupling}, {@code -phase} and {@code -power-dbm}, which is empty where the cell is dark.
 */
public final class ChipDrawing {
    /** Past this many parts a picture is too large to open or to read. */
    public static final int MAX_PARTS = 20_000;

    private static final double MARGIN = 44;
    private static final double MIN_WIDTH = 420;
    private static final double LABEL_OFFSET = 18;
    private static final int LABEL_SIZE = 10;
    private static final double PORT_RADIUS = 8.5;
    private static final double OPEN_SHARE = 1e-9;

    private final Circuit circuit;
    private final PartNames names;
    private final Layout layout;
    private final Wiring wiring;
    private final Geometry geometry;
    private final PowerShading shading;
    private final Scattering scattering;
    private final Legend legend;
    private final Svg svg;

    /** Lays out the circuit and its legend, and opens a picture of their size. */
    private ChipDrawing(Circuit circuit, boolean hasLoops, PartNames names) {
        this.names = names;
        this.circuit = circuit;
        this.layout = circuit.layout();
        this.wiring = circuit.wiring();
        this.geometry = new Geometry(layout.chip());
        this.shading = new PowerShading(circuit);
        this.scattering = new Scattering(circuit);
        Rectangle2D extent = geometry.extent();
        double margin = margin();
        double width = Math.max(MIN_WIDTH, extent.getWidth() + 2 * margin);
        double left = extent.getCenterX() - width / 2;
        double top = extent.getMinY() - MARGIN;
        Position legendCorner = new Position(left + MARGIN / 2, extent.getMaxY() + 1.2 * MARGIN);
        legend = new Legend(layout, shading, hasLoops, legendCorner, width - MARGIN);
        svg = Svg.document("meshc-chip", layout.chip().name(), left, top, width, legend.bottom() - top);
        svg.open("style").close(Resource.text(ChipDrawing.class, "chip.css"));
        svg.open("rect", "class", "paper")
                .box(left, top, width, legend.bottom() - top)
                .close();
    }

    public static boolean canDraw(Circuit circuit) {
        return circuit.wiring().parts().size() <= MAX_PARTS;
    }

    /** Draws the light with the encoders at full scale, and highlights the loops. */
    public static String of(CompiledCircuit compiled) {
        return of(compiled.circuit(), compiled.analysis().loops(), PartNames.of(compiled.placement()));
    }

    public static String of(Circuit circuit, List<Loop> loops, PartNames names) {
        return new ChipDrawing(circuit, !loops.isEmpty(), names).draw(loops);
    }

    /** The room on each side for the names of ports and parts. */
    private double margin() {
        double margin = MARGIN;
        for (int port = 0; port < wiring.ports(); port++) {
            double name = TextMetrics.width(names.beside(wiring, port).orElse(""), Legend.TEXT_SIZE);
            margin = Math.max(margin, 2 * PORT_RADIUS + name + Legend.TEXT_SIZE);
        }
        for (String label : names.labels().values()) {
            margin = Math.max(margin, LABEL_OFFSET + TextMetrics.width(label, LABEL_SIZE));
        }
        return margin;
    }

    private String draw(List<Loop> loops) {
        loops.forEach(this::highlight);
        geometry.links().forEach(id -> svg.path(shading.style(shading.wattsAt(id)), geometry.link(id)));
        IntStream.range(0, wiring.parts().size() - wiring.ports()).forEach(this::part);
        IntStream.range(0, wiring.ports()).forEach(this::port);
        legend.draw(svg);
        return svg.close().toString();
    }

    /** Draws each link of a group of coupled loops, and each open passage between two of them. */
    private void highlight(Loop loop) {
        BitSet exits = new BitSet();
        Arrays.stream(loop.waves()).forEach(exits::set);
        Passages passages = wiring.passages();
        StringBuilder path = new StringBuilder();
        for (int exit : loop.waves()) {
            path.append(geometry.link(exit));
            int part = wiring.partOf(exit);
            for (int passage = passages.first(part); passage < passages.first(part + 1); passage++) {
                int entrance = passages.entrance(passage);
                int source = wiring.mate(entrance);
                if (passages.exit(passage) == exit
                        && source != Wiring.OPEN
                        && exits.get(source)
                        && isOut(entrance) != isOut(exit)
                        && scattering.share(passage) > OPEN_SHARE) {
                    path.append(geometry.passage(entrance, exit));
                }
            }
        }
        svg.path("loop", path);
    }

    private boolean isOut(int id) {
        return wiring.terminal(id).isOut();
    }

    private void part(int index) {
        Part part = wiring.part(index);
        Pose pose = geometry.pose(index);
        boolean cell = part.kind() == Part.Kind.CELL;
        svg.open("g", "class", cell ? "cell" : "part");
        if (cell) {
            describeCell(index);
        }
        svg.open("title").close(Tooltip.of(circuit, index, names, shading));
        double length = geometry.length(index);
        double height = 2 * Geometry.TRACK_OFFSET * Geometry.sides(part);
        String degrees = Svg.number(
                Math.toDegrees(Math.atan2(pose.along().y(), pose.along().x())));
        svg.open("rect", "class", "body " + (cell ? layout.roles().get(index).label() : Legend.name(part.kind())));
        svg.box(-length / 2, -height / 2, length, height);
        svg.set("rx", height / 3, "transform", "translate(" + pose.centre() + ")rotate(" + degrees + ")")
                .close();
        passages(index);
        if (cell) {
            labelCell(index, pose);
        }
        svg.close();
    }

    /** The number goes above a cell or to its right, and the name of an encoder or a written part on the other side. */
    private void labelCell(int cell, Pose pose) {
        Position aside = pose.along().turned();
        boolean flip = Math.abs(aside.y()) > 0.3 ? aside.y() > 0 : aside.x() < 0;
        double offset = (flip ? -1 : 1) * (LABEL_OFFSET + 3 * Math.abs(aside.x()));
        Role role = layout.roles().get(cell);
        Position centre = pose.centre();
        svg.label(role.isSpare() ? "number idle" : "number", centre.plus(aside, offset))
                .close(Integer.toString(cell));
        String label = names.labels().get(cell);
        if (role == Role.ENCODER) {
            svg.label("number feature", centre.plus(aside, -offset))
                    .close(encoderName(layout.encoders().indexOf(cell)));
        } else if (label != null) {
            double clear = Math.abs(aside.x()) * (TextMetrics.width(label, LABEL_SIZE) / 2 - 6);
            svg.label("number played", centre.plus(aside, -offset - Math.signum(offset) * clear));
            svg.fitting(label, LABEL_SIZE).close(label);
        }
    }

    /** By its place among the encoders. Which feature it shows may depend on the data and the frame. */
    public static String encoderName(int encoder) {
        return "e" + encoder;
    }

    private void describeCell(int cell) {
        Phases phases = circuit.settings().phases(cell);
        svg.set("data-cell", cell, "data-role", layout.roles().get(cell).label());
        svg.set("data-part", names.cells().getOrDefault(cell, ""));
        svg.set("data-theta1", Tooltip.rounded(phases.theta1()), "data-theta2", Tooltip.rounded(phases.theta2()));
        svg.set("data-coupling", Tooltip.rounded(phases.coupling()), "data-phase", Tooltip.rounded(phases.phase()));
        svg.set("data-power-dbm", shading.dbm(cell));
    }

    /** The tracks that are open in a part, each as bright as the light that enters it times its share. */
    private void passages(int index) {
        record Track(double watts, String path) {}
        if (index < wiring.cells() && layout.roles().get(index) == Role.DEAD) {
            return;
        }
        List<Track> tracks = new ArrayList<>();
        Passages passages = wiring.passages();
        for (int passage = passages.first(index); passage < passages.first(index + 1); passage++) {
            int entrance = passages.entrance(passage);
            int exit = passages.exit(passage);
            if (!isOut(entrance) && isOut(exit) && scattering.share(passage) > OPEN_SHARE) {
                double watts = scattering.share(passage) * shading.wattsEntering(entrance, exit);
                tracks.add(new Track(watts, geometry.passage(entrance, exit)));
            }
        }
        tracks.sort(Comparator.comparingDouble(Track::watts));
        tracks.forEach(track -> svg.path(shading.style(track.watts()), track.path()));
    }

    private void port(int port) {
        Terminal terminal = wiring.portTerminal(port);
        Position centre = portCentre(port);
        String unusable = layout.chip().unusablePorts().contains(port) ? " unusable" : "";
        List<String> uses = Tooltip.uses(layout, port);
        String use = uses.isEmpty() ? unusable : " " + uses.get(0);
        svg.open("g", "class", "port" + use, "data-port", port, "data-power-dbm", shading.dbm(terminal.part()));
        svg.open("title").close(Tooltip.of(circuit, terminal.part(), names, shading));
        svg.open("circle", "class", "socket" + use, "cx", centre.x(), "cy", centre.y(), "r", PORT_RADIUS);
        svg.close().label("number", centre).close(Integer.toString(port));
        names.beside(wiring, port).ifPresent(name -> labelPort(port, name));
        svg.close();
    }

    /** On the side away from the port's waveguide, and raised or lowered where another port would be nearer to it. */
    private void labelPort(int port, String name) {
        Position centre = portCentre(port);
        int mate = wiring.mate(wiring.id(wiring.portTerminal(port)));
        boolean before = mate == Wiring.OPEN || geometry.at(mate).x() > centre.x();
        double width = TextMetrics.width(name, Legend.TEXT_SIZE);
        double side = before ? -1 : 1;
        Position beside = centre.plus(Position.RIGHT, side * (PORT_RADIUS + 4));
        Position corner = centre.plus(Position.RIGHT, side * (PORT_RADIUS - 1));
        Position down = Position.RIGHT.turned();
        Position anchor = Stream.of(beside, corner.plus(down, -Legend.TEXT_SIZE), corner.plus(down, Legend.TEXT_SIZE))
                .filter(at -> {
                    Rectangle2D reach = new Rectangle2D.Double(
                            at.x() - (before ? width : 0) - PORT_RADIUS,
                            at.y() - Legend.TEXT_SIZE - PORT_RADIUS,
                            width + 2 * PORT_RADIUS,
                            2 * (Legend.TEXT_SIZE + PORT_RADIUS));
                    return IntStream.range(0, wiring.ports())
                            .filter(other -> other != port)
                            .mapToObj(this::portCentre)
                            .noneMatch(other -> reach.contains(other.x(), other.y()));
                })
                .findFirst()
                .orElse(beside);
        svg.label(before ? "key before" : "key", anchor)
                .fitting(name, Legend.TEXT_SIZE)
                .close(name);
    }

    private Position portCentre(int port) {
        return geometry.pose(wiring.portTerminal(port).part()).centre();
    }
}

package org.meshc.report.drawing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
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

    private final Circuit circuit;
    private final PartNames names;
    private final Layout layout;
    private final Wiring wiring;
    private final Geometry geometry;
    private final PowerShading shading;
    private final Scattering scattering;
    private final Svg svg = new Svg();

    private ChipDrawing(Circuit circuit, PartNames names) {
        this.names = names;
        this.circuit = circuit;
        this.layout = circuit.layout();
        this.wiring = circuit.wiring();
        this.geometry = new Geometry(layout.chip());
        this.shading = new PowerShading(circuit);
        this.scattering = new Scattering(circuit);
    }

    public static boolean canDraw(Circuit circuit) {
        return circuit.wiring().parts().size() <= MAX_PARTS;
    }

    /** Draws the light with the encoders at full scale, and highlights the loops. */
    public static String of(CompiledCircuit compiled) {
        return of(compiled.circuit(), compiled.analysis().loops(), PartNames.of(compiled.placement()));
    }

    public static String of(Circuit circuit, List<Loop> loops, PartNames names) {
        return new ChipDrawing(circuit, names).draw(loops);
    }

    private String draw(List<Loop> loops) {
        DoubleSummaryStatistics across = extent(Position::x);
        DoubleSummaryStatistics down = extent(Position::y);
        double widestName = IntStream.range(0, wiring.ports())
                .mapToDouble(
                        port -> TextMetrics.width(names.beside(wiring, port).orElse(""), Legend.TEXT_SIZE))
                .max()
                .orElse(0);
        double widestLabel = names.labels().values().stream()
                .mapToDouble(label -> TextMetrics.width(label, LABEL_SIZE))
                .max()
                .orElse(0);
        double margin =
                Math.max(MARGIN, Math.max(2 * PORT_RADIUS + widestName + Legend.TEXT_SIZE, LABEL_OFFSET + widestLabel));
        double width = Math.max(MIN_WIDTH, across.getMax() - across.getMin() + 2 * margin);
        Position corner = new Position((across.getMin() + across.getMax() - width) / 2, down.getMin() - MARGIN);
        Legend legend = new Legend(
                layout,
                shading,
                !loops.isEmpty(),
                new Position(corner.x() + MARGIN / 2, down.getMax() + 1.2 * MARGIN),
                width - MARGIN);
        Position size = new Position(width, legend.bottom() - corner.y());
        svg.open(
                        "svg",
                        "xmlns",
                        "http://www.w3.org/2000/svg",
                        "class",
                        "meshc-chip",
                        "role",
                        "img",
                        "aria-label",
                        layout.chip().name(),
                        "viewBox",
                        corner + " " + size,
                        "width",
                        size.x(),
                        "height",
                        size.y())
                .element("style", Resource.text(ChipDrawing.class, "chip.css"))
                .empty(
                        "rect",
                        "class",
                        "paper",
                        "x",
                        corner.x(),
                        "y",
                        corner.y(),
                        "width",
                        size.x(),
                        "height",
                        size.y());
        loops.forEach(loop -> highlight(loop.parts()));
        links().forEach(this::link);
        IntStream.range(0, wiring.parts().size() - wiring.ports()).forEach(this::part);
        IntStream.range(0, wiring.ports()).forEach(this::port);
        legend.draw(svg);
        return svg.close("svg").toString();
    }

    private DoubleSummaryStatistics extent(ToDoubleFunction<Position> coordinate) {
        DoubleSummaryStatistics extent = Stream.concat(
                        IntStream.range(0, wiring.parts().size())
                                .mapToObj(part -> geometry.pose(part).centre()),
                        links().boxed().flatMap(geometry::bends))
                .mapToDouble(coordinate)
                .summaryStatistics();
        return extent.getCount() > 0 ? extent : new DoubleSummaryStatistics(1, 0, 0, 0);
    }

    /** Follows a loop from link to link, through the passage that joins each pair. */
    private void highlight(List<Integer> loop) {
        StringBuilder path = new StringBuilder();
        for (int index = 0; index < loop.size(); index++) {
            int[] entries = wiring.terminalsBetween(loop.get(index), loop.get(Math.floorMod(index - 1, loop.size())))
                    .toArray();
            for (int exit : wiring.terminalsBetween(loop.get(index), loop.get((index + 1) % loop.size()))
                    .toArray()) {
                path.append(geometry.link(exit));
                Arrays.stream(entries)
                        .filter(entry -> wiring.terminal(entry).isOut()
                                != wiring.terminal(exit).isOut())
                        .forEach(entry -> path.append(geometry.passage(entry, exit)));
            }
        }
        svg.empty("path", "class", "loop", "d", path);
    }

    /** Each link, by the lower of its two terminals. */
    private IntStream links() {
        return IntStream.range(0, wiring.terminals()).filter(id -> wiring.mate(id) > id);
    }

    private void link(int id) {
        svg.empty("path", "class", shading.style(shading.wattsAt(id)), "d", geometry.link(id));
    }

    private void part(int index) {
        Part part = wiring.part(index);
        Pose pose = geometry.pose(index);
        if (part.kind() == Part.Kind.CELL) {
            openCell(index);
        } else {
            svg.open("g", "class", "part");
        }
        svg.element("title", Tooltip.of(circuit, index, names, shading));
        String style = part.kind() == Part.Kind.CELL ? layout.roles().get(index).label() : Legend.name(part.kind());
        double length = geometry.length(index);
        double height = 2 * Geometry.TRACK_OFFSET * Geometry.sides(part);
        double degrees =
                Math.toDegrees(Math.atan2(pose.along().y(), pose.along().x()));
        svg.empty(
                "rect",
                "class",
                "body " + style,
                "x",
                -length / 2,
                "y",
                -height / 2,
                "width",
                length,
                "height",
                height,
                "rx",
                height / 3,
                "transform",
                "translate(" + pose.centre() + ")rotate(" + Svg.number(degrees) + ")");
        passages(index);
        if (part.kind() == Part.Kind.CELL) {
            labelCell(index, pose);
        }
        svg.close("g");
    }

    /** The number goes above a cell or to its right, and the name of an encoder or a played part on the other side. */
    private void labelCell(int cell, Pose pose) {
        Position aside = pose.along().turned();
        boolean flip = Math.abs(aside.y()) > 0.3 ? aside.y() > 0 : aside.x() < 0;
        double offset = (flip ? -1 : 1) * (LABEL_OFFSET + 3 * Math.abs(aside.x()));
        svg.label(
                Integer.toString(cell),
                layout.roles().get(cell) == Role.UNUSED ? "number idle" : "number",
                pose.centre().plus(aside, offset));
        if (layout.roles().get(cell) == Role.ENCODER) {
            svg.label(
                    encoderName(layout.encoders().indexOf(cell)),
                    "number feature",
                    pose.centre().plus(aside, -offset));
        } else if (names.labels().containsKey(cell)) {
            String label = names.labels().get(cell);
            double clear = Math.abs(aside.x()) * (TextMetrics.width(label, LABEL_SIZE) / 2 - 6);
            svg.label(
                    label,
                    "number played",
                    pose.centre().plus(aside, -offset - Math.signum(offset) * clear),
                    TextMetrics.fitted(label, LABEL_SIZE));
        }
    }

    /** By its place among the encoders. Which feature it shows may depend on the data and the frame. */
    public static String encoderName(int encoder) {
        return "e" + encoder;
    }

    private void openCell(int cell) {
        Phases phases = circuit.settings().phases(cell);
        svg.open(
                "g",
                "class",
                "cell",
                "data-cell",
                cell,
                "data-role",
                layout.roles().get(cell).label(),
                "data-part",
                names.cells().getOrDefault(cell, ""),
                "data-theta1",
                Tooltip.rounded(phases.theta1()),
                "data-theta2",
                Tooltip.rounded(phases.theta2()),
                "data-coupling",
                Tooltip.rounded(phases.coupling()),
                "data-phase",
                Tooltip.rounded(phases.phase()),
                "data-power-dbm",
                shading.dbm(cell));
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
            if (!wiring.terminal(entrance).isOut()
                    && wiring.terminal(exit).isOut()
                    && scattering.share(passage) > 1e-9) {
                double watts = shading.wattsEntering(entrance) + shading.wattsEntering(exit);
                tracks.add(new Track(scattering.share(passage) * watts, geometry.passage(entrance, exit)));
            }
        }
        tracks.sort(Comparator.comparingDouble(Track::watts));
        tracks.forEach(track -> svg.empty("path", "class", shading.style(track.watts()), "d", track.path()));
    }

    private void port(int port) {
        Terminal terminal = wiring.portTerminal(port);
        Position centre = geometry.pose(terminal.part()).centre();
        String use = "";
        if (layout.lasers().stream().anyMatch(laser -> laser.port() == port)) {
            use = " laser";
        } else if (layout.detectors().stream().anyMatch(detector -> detector.port() == port)) {
            use = " detector";
        } else if (layout.chip().unusablePorts().contains(port)) {
            use = " unusable";
        }
        svg.open("g", "class", "port" + use, "data-port", port, "data-power-dbm", shading.dbm(terminal.part()))
                .element("title", Tooltip.of(circuit, terminal.part(), names, shading))
                .empty("circle", "class", "socket" + use, "cx", centre.x(), "cy", centre.y(), "r", PORT_RADIUS)
                .label(Integer.toString(port), "number", centre);
        names.beside(wiring, port).ifPresent(name -> {
            int mate = wiring.mate(wiring.id(terminal));
            boolean before = mate == Wiring.OPEN || geometry.at(mate).x() > centre.x();
            svg.label(
                    name,
                    before ? "key before" : "key",
                    centre.plus(new Position(before ? -1 : 1, 0), PORT_RADIUS + 4),
                    TextMetrics.fitted(name, Legend.TEXT_SIZE));
        });
        svg.close("g");
    }
}

package org.meshc.report.drawing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.Role;
import org.meshc.runtime.math.Decibels;

/** The key under a drawing, with only what the drawing shows. It wraps to the drawing's width. */
final class Legend {
    /** The size of text in the style {@code key}. */
    static final int TEXT_SIZE = 12;

    private static final double LINE = 22;
    private static final double SWATCH = 22;

    private static final double GAP = 18;

    /** The keys of the loop and the light stay together on one line. */
    private static final double LINES_WIDTH = 350;

    private enum Shape {
        RECT,
        CIRCLE,
        PATH
    }

    private record Entry(Shape shape, String style, String label, Position at) {}

    private final List<Entry> entries = new ArrayList<>();
    private final Position corner;
    private final double width;
    private Position next;

    Legend(Layout layout, PowerShading shading, boolean loops, Position corner, double width) {
        this.corner = corner;
        this.width = width;
        this.next = corner;
        Stream<String> roles = layout.roles().stream().distinct().sorted().map(Role::label);
        Stream<Part.Kind> kinds =
                layout.wiring().parts().stream().map(Part::kind).distinct();
        Stream.concat(
                        roles,
                        kinds.filter(kind -> kind != Part.Kind.CELL && kind != Part.Kind.PORT)
                                .map(Legend::name))
                .forEach(name -> add(Shape.RECT, "body " + name, name));
        if (!layout.lasers().isEmpty()) {
            add(Shape.CIRCLE, "socket laser", "laser");
        }
        if (!layout.detectors().isEmpty()) {
            add(Shape.CIRCLE, "socket detector", "detector");
        }
        if (!layout.chip().unusablePorts().isEmpty()) {
            add(Shape.CIRCLE, "socket unusable", "unusable port");
        }
        if (shading.brightest() > 0) {
            makeRoom(LINES_WIDTH);
        }
        if (loops) {
            add(Shape.PATH, "loop", "loop");
        }
        for (int level = 0; level < PowerShading.LEVELS && shading.brightest() > 0; level += 3) {
            long dbm = Math.round(Decibels.dbm(shading.brightest()) - level * PowerShading.DB_PER_LEVEL);
            add(Shape.PATH, PowerShading.level(level), (dbm + " dBm").replace('-', '−'));
        }
    }

    private void add(Shape shape, String style, String label) {
        double length = SWATCH + 6 + TextMetrics.width(label, TEXT_SIZE);
        makeRoom(length);
        entries.add(new Entry(shape, style, label, next));
        next = new Position(next.x() + length + GAP, next.y());
    }

    private void makeRoom(double length) {
        if (next.x() + length > corner.x() + width) {
            next = new Position(corner.x(), next.y() + LINE);
        }
    }

    /** Also the style class of such a part. */
    static String name(Part.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }

    double bottom() {
        return next.y() + LINE;
    }

    void draw(Svg svg) {
        svg.open("g", "class", "legend");
        for (Entry entry : entries) {
            double x = entry.at().x();
            double y = entry.at().y();
            svg.open(entry.shape().name().toLowerCase(Locale.ROOT), "class", entry.style());
            switch (entry.shape()) {
                case RECT -> svg.box(x, y - 6, SWATCH, 12).set("rx", 4);
                case CIRCLE -> svg.set("cx", x + SWATCH - 7, "cy", y, "r", 6);
                case PATH -> svg.set("d", "M" + new Position(x + 4, y) + "h" + Svg.number(SWATCH - 8));
            }
            svg.close().label("key", new Position(x + SWATCH + 6, y));
            svg.fitting(entry.label(), TEXT_SIZE).close(entry.label());
        }
        svg.close();
    }
}

package org.meshc.report.drawing;

import java.util.ArrayDeque;
import java.util.Deque;

/** Builds SVG text. Attribute values and content are escaped, so users' names stay text. */
public final class Svg {
    private final StringBuilder text = new StringBuilder();
    private final Deque<String> openElements = new ArrayDeque<>();
    private boolean inStartTag;

    /** Opens a picture that shows this rectangle. The label is what a screen reader says. */
    public static Svg document(String style, String label, double x, double y, double width, double height) {
        Svg svg = new Svg().open("svg", "xmlns", "http://www.w3.org/2000/svg", "class", style, "role", "img");
        String view = new Position(x, y) + " " + new Position(width, height);
        return svg.set("aria-label", label, "viewBox", view, "width", width, "height", height);
    }

    /** To a tenth of a pixel. */
    public static String number(double value) {
        long tenths = Math.round(10 * value);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    /** Opens an element within the current one. */
    public Svg open(String name, Object... attributes) {
        text.append(inStartTag ? "><" : "<").append(name);
        openElements.push(name);
        inStartTag = true;
        return set(attributes);
    }

    /** Adds attributes, as names and values in turn, to the element that was just opened. */
    public Svg set(Object... attributes) {
        for (int index = 0; index < attributes.length; index += 2) {
            Object value = attributes[index + 1];
            String shown = value instanceof Double coordinate ? number(coordinate) : escaped(value.toString());
            text.append(' ')
                    .append(attributes[index])
                    .append("=\"")
                    .append(shown)
                    .append('"');
        }
        return this;
    }

    public Svg box(double x, double y, double width, double height) {
        return set("x", x, "y", y, "width", width, "height", height);
    }

    /** Holds a text to the width that {@link TextMetrics} gives it, in whatever font it is drawn. */
    public Svg fitting(String content, int size) {
        return set("textLength", TextMetrics.width(content, size), "lengthAdjust", "spacingAndGlyphs");
    }

    public Svg close() {
        String name = openElements.pop();
        text.append(inStartTag ? "/>" : "</" + name + ">\n");
        inStartTag = false;
        return this;
    }

    /** Closes the element that was just opened, with this text in it. */
    public Svg close(String content) {
        text.append('>').append(escaped(content));
        inStartTag = false;
        return close();
    }

    void path(String style, CharSequence data) {
        open("path", "class", style, "d", data).close();
    }

    /** Opens a text whose middle is at this height. */
    Svg label(String style, Position at) {
        return open("text", "class", style, "x", at.x(), "y", at.y(), "dy", ".35em");
    }

    /** Text as it must be written in XML or HTML, as content or in double quotes. */
    public static String escaped(String raw) {
        StringBuilder text = new StringBuilder();
        raw.chars().forEach(unit -> {
            switch (unit) {
                case '&' -> text.append("&amp;");
                case '<' -> text.append("&lt;");
                case '>' -> text.append("&gt;");
                case '"' -> text.append("&quot;");
                // XML cannot hold other control characters in any form.
                default -> text.append((unit < ' ' && unit != '\n') || unit >= 0xfffe ? ' ' : (char) unit);
            }
        });
        return text.toString();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}

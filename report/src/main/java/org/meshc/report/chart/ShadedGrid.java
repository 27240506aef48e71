package org.meshc.report.chart;

import java.util.function.BiFunction;
import org.jfree.chart.annotations.XYTextAnnotation;

/** A grid of shaded cells, each with its figure written in it. */
public final class ShadedGrid {
    /** The most rows or columns whose figures can still be read. */
    public static final int MAX_SIDE = 20;

    /** Text stays legible on the strongest shade, in light and dark. */
    private static final double STRONGEST = 0.62;

    private static final double HALF = 0.48;

    /** A figure, on a shade that grows with its share from 0 to 1. */
    public record Cell(double share, String text) {}

    private ShadedGrid() {}

    public static Chart of(AxisScale columns, AxisScale rows, BiFunction<Integer, Integer, Cell> cellAtRowAndColumn) {
        Chart chart = new Chart(columns, rows);
        double widest = 0;
        for (int row = 0; row < rows.names().size(); row++) {
            for (int column = 0; column < columns.names().size(); column++) {
                Cell cell = cellAtRowAndColumn.apply(row, column);
                widest = Math.max(widest, Typeface.SMALL.width(cell.text()));
                draw(chart, cell, column, row);
            }
        }
        double margin = 70 + Axes.widest(rows.names());
        int width = (int) Math.max(Chart.NARROW, margin + columns.names().size() * Math.max(24, widest + 8));
        double below = Axes.fitSideBySide(columns.names(), width - margin) ? 0 : Axes.widest(columns.names());
        return chart.sized(
                width, (int) (64 + below + Math.max(208, 26 * rows.names().size())));
    }

    private static void draw(Chart chart, Cell cell, int x, int y) {
        chart.box(x - HALF, x + HALF, y, HALF, null, Ink.BLUE.tint(0.03 + STRONGEST * Math.pow(cell.share(), 0.7)));
        XYTextAnnotation text = new XYTextAnnotation(cell.text(), x, y);
        text.setFont(Typeface.SMALL);
        text.setPaint((cell.share() > 0 ? Ink.TEXT : Ink.GREY).solid());
        chart.behind(text);
    }
}

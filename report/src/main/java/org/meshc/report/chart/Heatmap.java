package org.meshc.report.chart;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.renderer.LookupPaintScale;
import org.jfree.chart.title.PaintScaleLegend;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;

/**
 * Values on a grid of pixels, row by row from the top.
 *
 * @param unit what a row or a column counts, such as "pixel"
 */
public record Heatmap(double[] values, int width, int height, String unit) {
    /** Of a larger picture only the middle is shown: averaging would wash its speckle out. */
    public static final int MAX_SIDE = 384;

    private static final int SHADES = 64;

    /** From black through purple and orange to pale yellow, steadily lighter. */
    private static final int[] RAMP = {0x05040f, 0x3d1263, 0x8c2468, 0xd8493f, 0xf99a1c, 0xfbf6a8};

    /** Colours run from 0 to {@code max}, and larger values get the last. */
    public Chart chart(String measure, double max) {
        int columns = Math.min(width, MAX_SIDE);
        int rows = Math.min(height, MAX_SIDE);
        int left = (width - columns) / 2;
        int top = (height - rows) / 2;
        int[] colours = IntStream.range(0, SHADES).map(Heatmap::colour).toArray();
        BufferedImage image = new BufferedImage(
                columns,
                rows,
                BufferedImage.TYPE_BYTE_INDEXED,
                new IndexColorModel(8, SHADES, colours, 0, false, -1, DataBuffer.TYPE_BYTE));
        int[] shades = new int[columns * rows];
        Arrays.setAll(shades, pixel -> {
            double value = values[(top + pixel / columns) * width + left + pixel % columns];
            return (int) Math.max(0, Math.min(SHADES - 1, SHADES * value / max));
        });
        image.getRaster().setPixels(0, 0, columns, rows, shades);
        Chart chart = new Chart(AxisScale.grid("x (" + unit + ")"), AxisScale.grid("y (" + unit + ")"));
        chart.cover(left - 0.5, top - 0.5);
        chart.cover(left + columns - 0.5, top + rows - 0.5);

        int pixelsUp = (int) Math.max(120, Math.min(420, 290.0 * rows / columns));
        return chart.filled(image, colourBar(colours, measure, max, pixelsUp)).sized(Chart.NARROW, pixelsUp + 56);
    }

    private static PaintScaleLegend colourBar(int[] colours, String measure, double max, int pixels) {
        LookupPaintScale scale = new LookupPaintScale(0, max, new Color(colours[SHADES - 1]));
        for (int shade = 0; shade < SHADES; shade++) {
            scale.add(max * shade / SHADES, new Color(colours[shade]));
        }
        PaintScaleLegend bar = new PaintScaleLegend(
                scale,
                Axes.of(AxisScale.tight(measure), new DoubleSummaryStatistics(2, 0, max, max), pixels + 30, true));
        bar.setPosition(RectangleEdge.RIGHT);
        bar.setAxisLocation(AxisLocation.BOTTOM_OR_RIGHT);
        bar.setSubdivisionCount(SHADES);
        bar.setStripWidth(12);
        bar.setBackgroundPaint(null);
        bar.setMargin(new RectangleInsets(8, 0, 48, 0));
        return bar;
    }

    private static int colour(int shade) {
        double place = (double) shade / (SHADES - 1) * (RAMP.length - 1);
        int stop = Math.min((int) place, RAMP.length - 2);
        int colour = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            int from = RAMP[stop] >> shift & 0xff;
            int to = RAMP[stop + 1] >> shift & 0xff;
            colour |= (int) Math.round(from + (place - stop) * (to - from)) << shift;
        }
        return colour;
    }
}

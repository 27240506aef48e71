package org.meshc.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Image;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.annotations.XYAnnotation;
import org.jfree.chart.annotations.XYPolygonAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.text.TextUtils;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.title.Title;
import org.jfree.chart.ui.Layer;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.xy.DefaultXYDataset;
import org.jspecify.annotations.Nullable;

/** Marks on two axes, which grow to hold them. A mark with a name is listed in the legend. */
public final class Chart {
    /** The width of a figure that shares its row with another, in pixels. */
    public static final int NARROW = 460;

    public static final int HEIGHT = 320;

    private static final int WIDE = 940;
    private static final int MAX_NAME_PIXELS = 320;

    /** How far a drawn line may stray from its points, in pixels. */
    private static final double TOLERANCE = 0.1;

    private static final BasicStroke THIN = new BasicStroke(1);
    private static final BasicStroke SOLID = new BasicStroke(1.6f);
    private static final BasicStroke DASHED =
            new BasicStroke(1.3f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {5, 4}, 0);

    static {
        // Otherwise turned text is drawn as the outlines of a system font.
        TextUtils.setUseDrawRotatedStringWorkaround(false);
    }

    private final AxisScale across;
    private final AxisScale up;
    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();
    private final List<Mark> marks = new ArrayList<>();
    private final List<XYAnnotation> backdrop = new ArrayList<>();
    private final List<Title> sides = new ArrayList<>();
    private @Nullable Image background;
    private int width = NARROW;
    private int height = HEIGHT;
    private double floor = Double.NEGATIVE_INFINITY;

    public Chart(AxisScale across, AxisScale up) {
        this.across = across;
        this.up = up;
    }

    public Chart sized(int pixelsAcross, int pixelsUp) {
        width = pixelsAcross;
        height = pixelsUp;
        return this;
    }

    /** Across the whole page. */
    public Chart wide(int pixelsUp) {
        return sized(WIDE, pixelsUp);
    }

    /** A line, with a dot at each point if they are few. Earlier marks lie on top of later ones. */
    public Chart line(String name, Ink ink, Curve curve) {
        return add(Mark.Style.LINE, name, ink, curve);
    }

    public Chart dashed(String name, Ink ink, Curve curve) {
        return add(Mark.Style.DASHED, name, ink, curve);
    }

    /** Dots that grow smaller and fainter as they grow in number. */
    public Chart dots(String name, Ink ink, Curve curve) {
        return add(Mark.Style.DOTS, name, ink, curve);
    }

    /** The area between two curves. */
    public Chart band(Ink ink, Curve low, Curve high) {
        return add(Mark.Style.BAND, "", ink, Curve.outline(low, high));
    }

    /** A line through the mean of each item's values, in a band from the lowest to the highest. */
    public <T> Chart meanAndRange(
            String name, Ink ink, List<T> items, ToDoubleFunction<T> x, Function<T, double[]> values) {
        Curve mean = Curve.of(
                items, x, item -> DoubleStream.of(values.apply(item)).average().orElse(Double.NaN));
        Curve low = Curve.of(
                items, x, item -> DoubleStream.of(values.apply(item)).min().orElse(Double.NaN));
        Curve high = Curve.of(
                items, x, item -> DoubleStream.of(values.apply(item)).max().orElse(Double.NaN));
        return mean.extent().getCount() == 0 ? this : line(name, ink, mean).band(ink, low, high);
    }

    /** A dashed line from the bottom to the top. */
    public Chart verticalLine(String name, double x) {
        xs.accept(x);
        marks.add(new Mark(Mark.Style.UPRIGHT, name, Ink.GREY, new Curve(new double[] {x}, new double[] {Double.NaN})));
        return this;
    }

    /** Draws the marks that follow no lower than this. Pointing at them still gives their true values. */
    public Chart cutOffAt(double level) {
        floor = level;
        return this;
    }

    /** Widens the vertical axis to hold these values. */
    public Chart spanning(double low, double high) {
        ys.accept(low);
        ys.accept(high);
        return this;
    }

    private Chart add(Mark.Style style, String name, Ink ink, Curve curve) {
        double[] y = new double[curve.size()];
        Arrays.setAll(
                y, index -> cover(curve.x()[index], Math.max(floor, curve.y()[index])) ? curve.y()[index] : Double.NaN);
        marks.add(new Mark(style, name, ink, new Curve(curve.x(), y)));
        return this;
    }

    /** Widens the axes to hold a point, and tells whether it can be drawn. */
    boolean cover(double x, double y) {
        boolean finite = Double.isFinite(x) && Double.isFinite(y);
        if (finite) {
            xs.accept(x);
            ys.accept(y);
        }
        return finite;
    }

    Chart behind(XYAnnotation annotation) {
        backdrop.add(annotation);
        return this;
    }

    /** A rectangle, which may have no width. */
    Chart box(double left, double right, double y, double halfHeight, @Nullable Color outline, Color fill) {
        double[] corners = {left, y - halfHeight, right, y - halfHeight, right, y + halfHeight, left, y + halfHeight};
        return behind(new XYPolygonAnnotation(corners, THIN, outline, fill));
    }

    /** Fills the axes with an image, whose key stands beside them. */
    Chart filled(Image image, Title key) {
        background = image;
        sides.add(key);
        return this;
    }

    /** The description is what a screen reader says. */
    public Artwork draw(String description) {
        XYPlot plot = plot(width);
        return new Artwork(
                svg(plot, description, width),
                width > 1.15 * NARROW,
                width == WIDE && !marks.isEmpty() ? svg(plot(NARROW), description, NARROW) : "",
                marks.isEmpty() ? "" : samples(plot));
    }

    /** The same as a picture alone. */
    public String svg(String description) {
        return svg(plot(width), description, width);
    }

    private XYPlot plot(int pixelsAcross) {
        ValueAxis yAxis = Axes.of(up, ys, height - 30, true);
        ValueAxis xAxis = Axes.of(across, xs, pixelsAcross - 60 - Axes.widestLabel(yAxis), false);
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer();
        renderer.setDrawSeriesLineAsPath(true);
        renderer.setDrawOutlines(false);
        backdrop.forEach(annotation -> renderer.addAnnotation(annotation, Layer.BACKGROUND));
        DefaultXYDataset data = new DefaultXYDataset();
        XYPlot plot = new GroupedPlot(data, xAxis, yAxis, renderer);
        double tolerance = TOLERANCE * yAxis.getRange().getLength() / height;
        for (Mark mark : marks) {
            Color colour = mark.ink().tint(mark.opacity());
            Curve curve = simplified(mark, tolerance, Double.POSITIVE_INFINITY)
                    .curve()
                    .mapped(y -> Math.max(floor, y));
            switch (mark.style()) {
                case BAND ->
                    renderer.addAnnotation(
                            new XYPolygonAnnotation(curve.corners(), null, null, colour), Layer.BACKGROUND);
                case UPRIGHT -> plot.addDomainMarker(new ValueMarker(curve.x()[0], colour, DASHED), Layer.BACKGROUND);
                default -> {
                    int series = data.getSeriesCount();
                    data.addSeries(series, new double[][] {curve.x(), curve.y()});
                    renderer.setSeriesPaint(series, colour);
                    renderer.setSeriesStroke(series, stroke(mark));
                    renderer.setSeriesLinesVisible(series, mark.style() != Mark.Style.DOTS);
                    renderer.setSeriesShapesVisible(series, mark.radius() > 0);
                    renderer.setSeriesShape(series, dot(mark.radius()));
                }
            }
        }
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.REVERSE);
        plot.setBackgroundPaint(null);
        plot.setBackgroundImage(background);
        plot.setBackgroundImageAlpha(1);
        plot.setOutlineVisible(false);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        // A label at the very end of the axis is centred there, so half of it hangs over.
        double overhang = across.kind() == AxisScale.Kind.NAMED ? 0 : Axes.widestLabel(xAxis) / 2;
        plot.setInsets(new RectangleInsets(
                8, Math.max(2, overhang - Axes.widestLabel(yAxis) - 10), 2, Math.max(18, overhang + 3)));
        plot.setDomainGridlinesVisible(background == null && across.kind() != AxisScale.Kind.NAMED);
        plot.setRangeGridlinesVisible(background == null && up.kind() != AxisScale.Kind.NAMED);
        plot.setDomainGridlinePaint(Ink.GRID.solid());
        plot.setRangeGridlinePaint(Ink.GRID.solid());
        plot.setDomainGridlineStroke(THIN);
        plot.setRangeGridlineStroke(THIN);
        return plot;
    }

    /** Whether a mark is a long line on even axes, which can be simplified and zoomed. */
    private boolean isDense(Mark mark) {
        return mark.isDense() && across.kind().isUniform() && up.kind().isUniform();
    }

    private Mark simplified(Mark mark, double tolerance, double longest) {
        Curve curve = isDense(mark) ? mark.curve().simplified(tolerance, longest) : mark.curve();
        return new Mark(mark.style(), mark.name(), mark.ink(), curve);
    }

    private String samples(XYPlot plot) {
        double tolerance = TOLERANCE * plot.getRangeAxis().getRange().getLength() / height;
        double pixel = plot.getDomainAxis().getRange().getLength() / width;
        List<Mark> thinned = new ArrayList<>(marks);
        thinned.replaceAll(mark -> simplified(mark, tolerance / 4, 2 * pixel));
        return PlotData.of(thinned, across, plot.getDomainAxis(), up, plot.getRangeAxis())
                .put("floor", Math.max(floor, -Double.MAX_VALUE))
                .put("zooms", marks.stream().anyMatch(this::isDense))
                .toString();
    }

    private String svg(XYPlot plot, String description, int pixelsAcross) {
        JFreeChart chart = new JFreeChart(null, Typeface.TITLE, plot, false);
        chart.setBackgroundPaint(Ink.PAPER.solid());
        sides.forEach(chart::addSubtitle);
        LegendItemCollection items = new LegendItemCollection();
        marks.stream().filter(mark -> !mark.name().isEmpty()).map(Chart::key).forEach(items::add);
        if (items.getItemCount() > 0) {
            LegendTitle legend = new LegendTitle(() -> items);
            legend.setItemFont(Typeface.SMALL);
            legend.setItemPaint(Ink.TEXT.solid());
            legend.setItemLabelPadding(new RectangleInsets(2, 3, 2, 12));
            legend.setPosition(RectangleEdge.TOP);
            chart.addLegend(legend);
        }
        SvgGraphics graphics = new SvgGraphics(description, pixelsAcross, height);
        chart.draw(graphics, new Rectangle2D.Double(0, 0, pixelsAcross, height));
        return graphics.svg.close().toString();
    }

    private static LegendItem key(Mark mark) {
        String name = Typeface.SMALL.cut(mark.name(), MAX_NAME_PIXELS);
        Color colour = mark.ink().solid();
        return mark.style() == Mark.Style.DOTS
                ? new LegendItem(name, null, null, null, dot(4), colour)
                : new LegendItem(name, null, null, null, new Line2D.Double(-8, 0, 8, 0), stroke(mark), colour);
    }

    private static BasicStroke stroke(Mark mark) {
        return mark.style() == Mark.Style.LINE ? SOLID : DASHED;
    }

    private static Shape dot(double radius) {
        return new Ellipse2D.Double(-radius, -radius, 2 * radius, 2 * radius);
    }
}

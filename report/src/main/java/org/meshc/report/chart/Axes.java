package org.meshc.report.chart;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.axis.NumberTickUnitSource;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.TickUnit;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;
import org.meshc.compiler.value.Quantity;
import org.meshc.runtime.text.Decimals;

/** Sets up JFreeChart's axes, with numbers that do not depend on the machine's locale. */
final class Axes {
    private static final double MARGIN = 0.04;
    private static final double PIXELS_PER_TICK = 40;

    /** The library's arithmetic on an axis overflows, and then never ends, at sizes beyond these. */
    private static final double MAX_MAGNITUDE = 1e300;

    private static final double MIN_MAGNITUDE = 1e-300;

    private Axes() {}

    /** @param pixels about how long the axis will be */
    static ValueAxis of(AxisScale scale, DoubleSummaryStatistics extent, double pixels, boolean vertical) {
        double low = extent.getCount() > 0 ? drawable(extent.getMin()) : 1;
        double high = extent.getCount() > 0 ? drawable(extent.getMax()) : 1;
        ValueAxis axis = switch (scale.kind()) {
            case NAMED -> named(scale.names(), pixels, vertical);
            case LOGARITHMIC -> new Decades(low, high);
            default -> numbered(scale.kind(), low, high, pixels, vertical);
        };
        axis.setLabel(scale.title().isEmpty() ? null : Typeface.TITLE.cut(scale.title(), pixels - (vertical ? 30 : 0)));
        axis.setInverted(vertical && scale.kind().runsDown());
        axis.setLabelFont(Typeface.TITLE);
        axis.setLabelPaint(Ink.TEXT.solid());
        axis.setLabelInsets(new RectangleInsets(5, 5, 5, 5));
        axis.setTickLabelFont(Typeface.SMALL);
        axis.setTickLabelPaint(Ink.TEXT.solid());
        axis.setTickLabelInsets(new RectangleInsets(6, 7, 2, 7));
        axis.setAxisLinePaint(Ink.GREY.solid());
        axis.setAxisLineStroke(new BasicStroke(1));
        axis.setTickMarkPaint(Ink.GREY.solid());
        axis.setTickMarkStroke(new BasicStroke(1));
        axis.setTickMarkOutsideLength(4);
        return axis;
    }

    private static double drawable(double value) {
        return Double.isNaN(value) ? 1 : Math.max(-MAX_MAGNITUDE, Math.min(MAX_MAGNITUDE, value));
    }

    private static ValueAxis named(List<String> names, double pixels, boolean vertical) {
        SymbolAxis axis = new SymbolAxis(null, names.toArray(String[]::new));
        axis.setGridBandsVisible(false);
        axis.setRange(-0.5, names.size() - 0.5);
        axis.setVerticalTickLabels(!vertical && !fitSideBySide(names, pixels));
        return axis;
    }

    static double widest(List<String> names) {
        return names.stream().mapToDouble(Typeface.SMALL::width).max().orElse(0);
    }

    static boolean fitSideBySide(List<String> names, double pixels) {
        return (widest(names) + 6) * names.size() < pixels;
    }

    /** In pixels, of the labels that it may have. */
    static double widestLabel(ValueAxis axis) {
        if (axis instanceof SymbolAxis named) {
            return widest(List.of(named.getSymbols()));
        }
        if (axis instanceof NumberAxis numbered) {
            NumberTickUnit step = numbered.getTickUnit();
            return widest(DoubleStream.iterate(
                            Math.ceil(axis.getLowerBound() / step.getSize()) * step.getSize(),
                            tick -> tick <= axis.getUpperBound() + step.getSize() / 2,
                            tick -> tick + step.getSize())
                    .mapToObj(step::valueToString)
                    .toList());
        }
        return widest(((Decades) axis).ticks().stream().map(Quantity::digits).toList());
    }

    private static ValueAxis numbered(AxisScale.Kind kind, double low, double high, double pixels, boolean vertical) {
        double size = Math.max(Math.abs(low), Math.abs(high));
        boolean vanishing = size < 1e15 * MIN_MAGNITUDE;
        boolean flat = vanishing || high - low <= (kind.isWhole() ? 1e-14 : 1e-10) * size;
        double margin = flat ? (vanishing ? 1 : size / 100) : kind.isTight() ? 0 : MARGIN * (high - low);
        NumberAxis axis = new NumberAxis();
        axis.setRange(low - margin, high + margin);
        if (kind == AxisScale.Kind.PERCENT && flat) {
            axis.setRange(Math.max(low - margin, -MARGIN * margin), Math.min(high + margin, 100 + MARGIN * margin));
        }
        double length = axis.getRange().getLength();
        NumberTickUnitSource steps = new NumberTickUnitSource();
        double minStep = length * PIXELS_PER_TICK * (vertical ? 1 : 1.4) / pixels;
        TickUnit step = steps.getCeilingTickUnit(kind.isWhole() ? Math.max(1, minStep) : minStep);
        axis.setTickUnit(new TickStep(step.getSize()));
        while (!vertical && step.getSize() < length && step.getSize() / length * pixels < widestLabel(axis) + 12) {
            step = steps.getLargerTickUnit(step);
            axis.setTickUnit(new TickStep(step.getSize()));
        }
        return axis;
    }

    private static final class TickStep extends NumberTickUnit {
        private static final long serialVersionUID = 1;

        TickStep(double size) {
            super(size);
        }

        @Override
        public String valueToString(double value) {
            int decimals = (int) -Math.floor(Math.log10(getSize()) + 1e-9);
            double tick = Math.rint(value / getSize()) * getSize();
            String text = Math.abs(decimals) <= 5 ? Decimals.fixed(tick, Math.max(0, decimals)) : Quantity.digits(tick);
            return text.replace('-', '−');
        }
    }

    /** The library's own labels for powers of ten are attributed text, which only a real font can lay out. */
    private static final class Decades extends LogAxis {
        private static final long serialVersionUID = 1;

        private static final double MAX_SPARE_DECADES = 5;

        Decades(double low, double high) {
            double bottom = Math.max(MIN_MAGNITUDE, low);
            double top = Math.max(2 * bottom, high);
            double margin = Math.pow(10, Math.min(MAX_SPARE_DECADES, MARGIN * (Math.log10(top) - Math.log10(bottom))));
            setSmallestValue(Double.MIN_NORMAL);
            setRange(bottom / margin, top * margin);
        }

        @Override
        public List<NumberTick> refreshTicks(
                Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
            TextAnchor anchor = RectangleEdge.isLeftOrRight(edge) ? TextAnchor.CENTER_RIGHT : TextAnchor.TOP_CENTER;
            return ticks().stream()
                    .map(value -> new NumberTick(value, Quantity.digits(value), anchor, anchor, 0))
                    .toList();
        }

        List<Double> ticks() {
            int first = (int) Math.floor(Math.log10(getLowerBound()));
            int last = (int) Math.ceil(Math.log10(getUpperBound()));
            List<Integer> digits = last - first <= 3 ? List.of(1, 2, 5) : List.of(1);
            return IntStream.iterate(first, power -> power <= last, power -> power + 1 + (last - first) / 8)
                    .boxed()
                    .flatMap(power -> digits.stream().map(digit -> digit * Math.pow(10, power)))
                    .filter(getRange()::contains)
                    .toList();
        }
    }
}

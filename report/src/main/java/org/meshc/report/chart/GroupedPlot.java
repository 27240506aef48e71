package org.meshc.report.chart;

import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.PlotState;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.data.xy.XYDataset;
import org.meshc.report.drawing.Svg;

/** Draws its axes and marks as one SVG group, with an empty rectangle where the data lie, for the page's script. */
final class GroupedPlot extends XYPlot {
    private static final long serialVersionUID = 1;

    GroupedPlot(XYDataset data, ValueAxis across, ValueAxis up, XYItemRenderer renderer) {
        super(data, across, up, renderer);
    }

    @Override
    public void draw(Graphics2D graphics, Rectangle2D area, Point2D anchor, PlotState parent, PlotRenderingInfo info) {
        Svg svg = ((SvgGraphics) graphics).svg.open("g", "class", "plot");
        super.draw(graphics, area, anchor, parent, info);
        svg.close();
    }

    @Override
    public void drawBackground(Graphics2D graphics, Rectangle2D area) {
        Svg svg = ((SvgGraphics) graphics).svg.open("rect", "class", "area", "fill", "none");
        svg.box(area.getX(), area.getY(), area.getWidth(), area.getHeight()).close();
        super.drawBackground(graphics, area);
    }
}

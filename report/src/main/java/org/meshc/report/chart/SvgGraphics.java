package org.meshc.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics;
import java.awt.GraphicsConfiguration;
import java.awt.Image;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.image.ImageObserver;
import java.awt.image.RenderedImage;
import java.awt.image.renderable.RenderableImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.apache.xmlgraphics.java2d.AbstractGraphics2D;
import org.apache.xmlgraphics.java2d.GraphicContext;
import org.meshc.report.drawing.Svg;
import org.meshc.report.drawing.TextMetrics;

/**
 * Records what is drawn as plain SVG, with no styles or ids, so that any editor opens it and many fit on one page. It
 * does not clip: a chart's axes cover all its marks. Batik's writer would add a tenth of a second to every run.
 */
final class SvgGraphics extends AbstractGraphics2D {
    final Svg svg;

    SvgGraphics(String description, int width, int height) {
        super(false);
        gc = new GraphicContext();
        svg = Svg.document("meshc-chart", description, 0, 0, width, height);
        svg.set("xmlns:xlink", "http://www.w3.org/1999/xlink", "font-family", TextMetrics.FAMILIES);
        svg.set("text-anchor", "middle", "stroke-linejoin", "round");
    }

    @Override
    public void draw(Shape shape) {
        BasicStroke pen = (BasicStroke) getStroke();
        open("path", "stroke").set("fill", "none", "stroke-width", (double) pen.getLineWidth());
        float[] dashes = pen.getDashArray();
        if (dashes != null) {
            svg.set("stroke-dasharray", Svg.number(dashes[0]) + " " + Svg.number(dashes[1]));
        }
        svg.set("d", outline(shape)).close();
    }

    @Override
    public void fill(Shape shape) {
        open("path", "fill").set("d", outline(shape)).close();
    }

    /** Opens an element whose fill or stroke has the current colour. */
    private Svg open(String element, String property) {
        Color colour = (Color) getPaint();
        svg.open(element, property, Ink.hex(colour.getRGB()));
        String opacity = Double.toString(Math.round(colour.getAlpha() / 2.55) / 100.0);
        return colour.getAlpha() < 255 ? svg.set("opacity", opacity) : svg;
    }

    private CharSequence outline(Shape shape) {
        StringBuilder data = new StringBuilder();
        double[] points = new double[6];
        for (PathIterator steps = shape.getPathIterator(getTransform()); !steps.isDone(); steps.next()) {
            int kind = steps.currentSegment(points);
            data.append("MLQCZ".charAt(kind));
            int count = kind == PathIterator.SEG_CLOSE ? 0 : 2 * Math.max(1, kind);
            for (int index = 0; index < count; index++) {
                data.append(index == 0 ? "" : " ").append(Svg.number(points[index]));
            }
        }
        return data;
    }

    @Override
    public void drawString(String text, float x, float y) {
        if (text.isEmpty()) {
            return;
        }
        AffineTransform transform = getTransform();
        // Some editors ignore the fitted width. Anchored at its middle, text then strays half as far.
        Point2D at = transform.transform(new Point2D.Double(x + getFontMetrics().stringWidth(text) / 2.0, y), null);
        double degrees = Math.toDegrees(Math.atan2(transform.getShearY(), transform.getScaleX()));
        int size = getFont().getSize();
        open("text", "fill")
                .set("font-size", size, "x", at.getX(), "y", at.getY())
                .fitting(text, size);
        if (degrees != 0) {
            String centre = Svg.number(at.getX()) + " " + Svg.number(at.getY());
            svg.set("transform", "rotate(" + Svg.number(degrees) + " " + centre + ")");
        }
        svg.close(text);
    }

    @Override
    public boolean drawImage(Image image, int x, int y, int width, int height, ImageObserver observer) {
        ByteArrayOutputStream png = new ByteArrayOutputStream();
        try (ImageOutputStream sink = new MemoryCacheImageOutputStream(png)) {
            ImageIO.write((RenderedImage) image, "png", sink);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        String data = "data:image/png;base64," + Base64.getEncoder().encodeToString(png.toByteArray());
        svg.open("image").box(x, y, width, height).set("preserveAspectRatio", "none");
        svg.set("image-rendering", "optimizeSpeed", "style", "image-rendering:pixelated", "xlink:href", data);
        svg.close();
        return true;
    }

    @Override
    public boolean drawImage(Image image, int x, int y, ImageObserver observer) {
        return drawImage(image, x, y, image.getWidth(observer), image.getHeight(observer), observer);
    }

    @Override
    public FontMetrics getFontMetrics(Font font) {
        return Typeface.metrics(font);
    }

    @Override
    public void clip(Shape shape) {}

    @Override
    public void dispose() {}

    @Override
    public Graphics create() {
        throw new UnsupportedOperationException();
    }

    @Override
    public GraphicsConfiguration getDeviceConfiguration() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawRenderedImage(RenderedImage image, AffineTransform transform) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void drawRenderableImage(RenderableImage image, AffineTransform transform) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setXORMode(Color colour) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copyArea(int x, int y, int width, int height, int across, int down) {
        throw new UnsupportedOperationException();
    }
}

package org.meshc.report.chart;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import org.jfree.chart.axis.ValueAxis;
import org.meshc.runtime.io.Json;

/**
 * A chart's axes and points as JSON, from which the page's script reads values and draws a zoomed view. Coordinates
 * are delta-encoded multiples of a power of ten, so a sample takes about a dozen bytes; null is a gap.
 */
final class PlotData {
    /** How many digits of an axis's length are kept. A line may be a millionth of its sweep wide. */
    private static final int DIGITS_ACROSS = 8;

    private static final int DIGITS_UP = 5;

    /** On a logarithmic axis, it is the logarithms that are counted in steps of ten to this power. */
    private record DeltaCoding(AxisScale scale, double low, double high, int power) {
        static DeltaCoding of(AxisScale scale, ValueAxis axis, int digits) {
            double low = along(scale, axis.getLowerBound());
            double high = along(scale, axis.getUpperBound());
            // Beyond 15 digits, a script's numbers are no longer whole.
            double minStep = Math.max(1e-300, 1e-14 * Math.max(Math.abs(low), Math.abs(high)));
            return new DeltaCoding(scale, low, high, (int)
                    Math.max(Math.floor(Math.log10(high - low)) - digits, Math.log10(minStep)));
        }

        private static double along(AxisScale scale, double value) {
            return scale.kind() == AxisScale.Kind.LOGARITHMIC ? Math.log10(value) : value;
        }

        ObjectNode axis() {
            return Json.object()
                    .put("title", scale.title())
                    .put("low", low)
                    .put("high", high)
                    .put("power", power)
                    .put("log", scale.kind() == AxisScale.Kind.LOGARITHMIC)
                    .put("whole", scale.kind().isWhole())
                    .put("down", scale.kind().runsDown())
                    .set("names", Json.strings(scale.names()));
        }

        void encode(double[] values, ArrayNode deltas) {
            double step = Math.pow(10, power);
            long before = 0;
            for (double value : values) {
                double steps = along(scale, value) / step;
                if (Double.isFinite(steps)) {
                    deltas.add(Math.round(steps) - before);
                    before = Math.round(steps);
                } else {
                    deltas.addNull();
                }
            }
        }
    }

    private PlotData() {}

    static ObjectNode of(List<Mark> marks, AxisScale across, ValueAxis xAxis, AxisScale up, ValueAxis yAxis) {
        DeltaCoding x = DeltaCoding.of(across, xAxis, DIGITS_ACROSS);
        DeltaCoding y = DeltaCoding.of(up, yAxis, DIGITS_UP);
        ObjectNode json = Json.object();
        json.set("x", x.axis());
        json.set("y", y.axis());
        ArrayNode all = json.putArray("marks");
        for (Mark mark : marks) {
            ObjectNode entry = all.addObject()
                    .put("style", mark.style().name().toLowerCase(Locale.ROOT))
                    .put("name", mark.name())
                    .put("ink", mark.ink().hex())
                    .put("opacity", mark.opacity())
                    .put("radius", mark.radius());
            x.encode(mark.curve().x(), entry.putArray("x"));
            y.encode(mark.curve().y(), entry.putArray("y"));
        }
        return json;
    }
}

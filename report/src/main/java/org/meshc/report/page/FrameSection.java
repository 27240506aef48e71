package org.meshc.report.page;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.ShadedGrid;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.circuit.model.Modulation;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.mesh.Frame;
import org.meshc.runtime.text.Wording;

/** Which feature each encoder shows in each frame, and how strongly. */
final class FrameSection {
    private FrameSection() {}

    static Section of(Results results) {
        List<Frame> frames = results.first().model().optics().frames();
        if (frames.isEmpty()) {
            return Section.NONE;
        }
        Layout layout = frames.get(0).circuit().layout();
        if (layout.encoders().isEmpty()
                || (frames.size() == 1 && layout.modulations().isEmpty())) {
            return Section.NONE;
        }
        int width = results.first().problem().inputs().width();
        int rows = Math.min(ShadedGrid.MAX_SIDE, frames.size());
        int columns = Math.min(ShadedGrid.MAX_SIDE, layout.encoders().size());
        Chart chart = ShadedGrid.of(
                AxisScale.named(
                        "Encoder",
                        IntStream.range(0, columns)
                                .mapToObj(ChipDrawing::encoderName)
                                .toList()),
                AxisScale.named(
                        "Frame",
                        IntStream.range(0, rows).mapToObj(Integer::toString).toList()),
                (frame, encoder) -> cell(frames.get(frame), encoder, width));
        return new Section(
                "Encoding",
                List.of(PageBlock.Figure.of(
                        "frames",
                        "What each encoder shows",
                        chart,
                        "In the saved model. The values of a row are x0, x1 and so on. A value without a gain"
                                + " multiplies the field. With a gain, the product is a phase shift in radians; a larger gain"
                                + " has a stronger shade."
                                + (rows < frames.size()
                                                || columns < layout.encoders().size()
                                        ? " These are the first of " + Wording.count(frames.size(), "frame") + " and "
                                                + Wording.count(
                                                        layout.encoders().size(), "encoder") + "."
                                        : ""))));
    }

    private static ShadedGrid.Cell cell(Frame frame, int encoder, int width) {
        int feature = frame.features()[encoder];
        double gain = frame.gains()[encoder];
        Modulation modulation = frame.circuit().layout().modulation(encoder);
        if (feature < 0 || feature >= width) {
            return new ShadedGrid.Cell(0, "dark");
        }
        return modulation.isPhase()
                ? new ShadedGrid.Cell(
                        Math.min(1, Math.abs(gain) / modulation.span()), Numbers.fixed(gain, 1) + " x" + feature)
                : new ShadedGrid.Cell(1, "x" + feature);
    }
}

package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.Chart;
import org.meshc.report.drawing.Ellipsis;
import org.meshc.report.text.SpecificationText;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.sparams.SampledElement;
import org.meshc.runtime.circuit.sparams.SampledPart;
import org.meshc.runtime.math.Decibels;

/** The S-parameters of the parts that were read from files. */
final class PartSection {
    private static final int MAX_PARTS = 4;
    private static final double UNSEEN_ASYMMETRY = 0.01;

    private PartSection() {}

    static Section of(CircuitResult result) {
        List<PageBlock> blocks = new ArrayList<>(PageBlock.Note.paragraph(SpecificationText.parts(result)));
        List<SampledPart> parts =
                result.sampledParts().keySet().stream().limit(MAX_PARTS).toList();
        parts.forEach(
                part -> blocks.add(figure(part, result.sampledParts().getOrDefault(part, ""), parts.indexOf(part))));
        return new Section("Parts from files", blocks);
    }

    private static PageBlock figure(SampledPart part, String name, int index) {
        // Of a reciprocal pair, one stands for both.
        boolean paired = part.quality().asymmetry() < UNSEEN_ASYMMETRY;
        List<SampledElement> elements = part.elements().stream()
                .filter(element ->
                        !paired || element.passage().from() <= element.passage().to())
                .toList();
        double[] wavelengths = Arrays.stream(part.hertz())
                .map(hertz -> Guide.SPEED_OF_LIGHT / hertz)
                .toArray();
        IntToDoubleFunction strength =
                at -> Arrays.stream(elements.get(at).magnitudes()).sum();
        List<SampledElement> shown = Traces.brightest(elements, strength);
        List<String> names = shown.stream()
                .map(SampledElement::passage)
                .map(passage -> "port[" + passage.from() + "] → port[" + passage.to() + "]")
                .toList();
        Traces traces = SpectralWindow.at(wavelengths).traces(names, (all, sink) -> {
            for (int each = 0; each < shown.size(); each++) {
                double[] magnitudes = shown.get(each).magnitudes();
                for (int sample = 0; sample < all.length; sample++) {
                    sink.accept(each, sample, Decibels.ofRatio(Math.pow(magnitudes[sample], 2)), 0);
                }
            }
        });
        Chart chart = traces.powerChart("Transmission (dB)", Chart.HEIGHT);
        String oneWay = " Each path is drawn in one direction, since the reverse direction differs by less than "
                + UNSEEN_ASYMMETRY + " in the field.";
        String caption =
                "The file's own samples. A path from a port to itself is a reflection." + (paired ? oneWay : "")
                        + (shown.size() < elements.size() ? " These are the strongest of " + elements.size() + "." : "")
                        + traces.remark();
        return PageBlock.Figure.of(
                PageBlock.Figure.nth("part", index), "The S-parameters of " + Ellipsis.to(name, 60), chart, caption);
    }
}

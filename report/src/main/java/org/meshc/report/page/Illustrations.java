package org.meshc.report.page;

import java.util.List;
import java.util.Map;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.result.StudyResult;
import org.meshc.engine.run.Illustrator;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Envelope;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.report.drawing.PartNames;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;

/** The engine's illustrator. */
public final class Illustrations implements Illustrator {
    @Override
    public boolean canDraw(Circuit circuit) {
        return ChipDrawing.canDraw(circuit);
    }

    @Override
    public String chip(CompiledCircuit compiled) {
        return ChipDrawing.of(compiled);
    }

    @Override
    public String chip(Analysis analysis) {
        return ChipDrawing.of(analysis.circuit(), analysis.loops(), PartNames.NONE);
    }

    @Override
    public String spectrum(double[] wavelengths, List<String> names, double[] decibels) {
        Chart chart = new Chart(AxisScale.tight("Wavelength (nm)"), AxisScale.linear("Transmission (dB)"))
                .wide(Chart.HEIGHT + 40);
        for (int path = 0; path < names.size(); path++) {
            Envelope envelope = new Envelope(wavelengths.length);
            for (int index = 0; index < wavelengths.length; index++) {
                envelope.add(index, decibels[path * wavelengths.length + index]);
            }
            chart.line(names.get(path), Ink.ofSeries(path), envelope.curve(index -> 1e9 * wavelengths[index]));
        }
        return chart.svg("Transmission");
    }

    @Override
    public Map<String, String> report(
            StudyResult study,
            List<Diagnostic> warnings,
            List<String> arguments,
            List<String> ports,
            List<String> probes) {
        return new Report(ports, probes).files(study, warnings, arguments);
    }
}

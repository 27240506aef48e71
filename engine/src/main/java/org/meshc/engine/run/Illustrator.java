package org.meshc.engine.run;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.result.StudyResult;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.model.Circuit;

/** Draws results. The report module provides it, as a service, so that the engine needs no charting library. */
public interface Illustrator {
    String PAGE = "report.html";
    String FIGURES = "figures";

    static Illustrator load() {
        return ServiceLoader.load(Illustrator.class, Illustrator.class.getClassLoader())
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("meshc-report is not on the class path"));
    }

    boolean canDraw(Circuit circuit);

    /** As SVG, with each cell and port named after what it implements in the program. */
    String chip(CompiledCircuit compiled);

    /** The same for a circuit that has no program, such as a saved model's. */
    String chip(Analysis analysis);

    /** A chart as SVG, from rising wavelengths and a row of decibels for each name. */
    String spectrum(double[] wavelengths, List<String> names, double[] decibels);

    /**
     * The text of the page and of each figure, by its path from the output folder.
     *
     * @param arguments of the command that gives the same results; the first is the program's name
     * @param ports the paths whose spectra were asked for
     * @param probes the terminals whose fields were asked for
     */
    Map<String, String> report(
            StudyResult study,
            List<Diagnostic> warnings,
            List<String> arguments,
            List<String> ports,
            List<String> probes);
}

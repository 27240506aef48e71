package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.engine.option.Ports;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Envelope;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.PartNames;
import org.meshc.report.text.ResonanceText;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.analysis.Resonances;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.WavelengthRange;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.circuit.solve.Spectrum.PortPair;
import org.meshc.runtime.lab.imperfect.SpectrumSpread;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Decimals;

/** The loops that resonate, and the power and delay against the wavelength. */
final class SpectrumSection {
    private static final int TRIAL_WAVELENGTHS = 32;
    private static final int CLOSE_UP_WIDTHS = 4;
    private static final int CLOSE_UP_SAMPLES = 400;

    private final CircuitResult result;
    private final Circuit circuit;
    private final PartNames names;

    SpectrumSection(CircuitResult result) {
        this.result = result;
        this.circuit = result.circuit();
        this.names = PartNames.of(result.compiled().placement());
    }

    static Section of(CircuitResult result, List<String> ports) {
        SpectrumSection section = new SpectrumSection(result);
        Resonances resonances = result.resonances(ports);
        List<PageBlock> blocks = new ArrayList<>();
        SpectralWindow.of(result, resonances.all())
                .ifPresent(window -> blocks.addAll(section.figures(Ports.paths(result.compiled(), ports), window)));
        resonances.all().stream()
                .flatMap(resonance -> section.closeUp(resonance).stream())
                .findFirst()
                .ifPresent(blocks::add);
        blocks.addAll(ResonanceTables.of(resonances, result.circuit().wiring()));
        return new Section(resonances.all().isEmpty() ? "Spectrum" : "Resonances", blocks);
    }

    private List<PageBlock> figures(List<PortPair> paths, SpectralWindow window) {
        List<PortPair> drawn = brightest(paths, window);
        Traces traces = traces(drawn, window).lit();
        if (traces.all().isEmpty()) {
            return List.of(new PageBlock.Note(
                    "There is no spectrum, since no light takes these paths. --ports chooses others."));
        }
        Chart power = traces.powerChart("Transmission (dB)", Chart.HEIGHT + 40);
        result.spread().ifPresent(chips -> shade(power, chips, drawn, traces, window));
        double laser = circuit.layout().workingWavelength();
        if (!circuit.layout().lasers().isEmpty() && window.holds(laser)) {
            power.verticalLine(circuit.layout().wavelengths().length > 1 ? "first laser line" : "laser", laser * 1e9);
        }
        String brightest = " Only the brightest of " + paths.size() + " paths are drawn; --ports chooses others.";
        String dark = paths.size() > traces.all().size() ? " Paths with no light are left out." : "";
        String shades = " Lines are the ideal circuit, and shaded bands span the minimum to the maximum over the"
                + " imperfect chips.";
        String centres = " Each listed line is sampled at its centre, however coarse the sweep.";
        String caption = "The power transmission of each path, excluding fibre coupling loss."
                + (window.asked() ? "" : " --sweep chooses other wavelengths.")
                + (paths.size() > Ink.SERIES ? brightest : dark) + (result.isImperfect() ? shades : "")
                + traces.remark() + (window.asked() && window.acrossLines().length > 0 ? centres : "");
        String delay = "The group delay of the same paths. It peaks at resonances, and can be negative within a dip.";
        return List.of(
                PageBlock.Figure.of("spectrum", "Transmission", power, caption),
                PageBlock.Figure.of("group-delay", "Group delay", traces.otherChart("Group delay (ps)"), delay));
    }

    /** The line nearest the middle, if it is too narrow to make out in a whole free spectral range. */
    private Optional<PageBlock> closeUp(Resonance resonance) {
        return resonance.nearest(1).stream()
                .filter(line -> line.width() > 0 && 2 * CLOSE_UP_WIDTHS * line.width() < resonance.freeSpectralRange())
                .flatMap(line -> line.depth().map(depth -> closeUp(line, depth)).stream())
                .findFirst();
    }

    private PageBlock closeUp(Resonance.Line line, Resonance.Depth depth) {
        WavelengthRange known = circuit.wiring().range();
        double reach = CLOSE_UP_WIDTHS * line.width();
        SpectralWindow window = SpectralWindow.between(
                known.clamp(line.wavelength() - reach), known.clamp(line.wavelength() + reach), CLOSE_UP_SAMPLES);
        Chart chart = traces(List.of(depth.path()), window)
                .powerChart("Transmission (dB)", Chart.HEIGHT - 50)
                .verticalLine("full width at half maximum", 1e9 * (line.wavelength() - line.width() / 2))
                .verticalLine("", 1e9 * (line.wavelength() + line.width() / 2));
        String title = "The line at " + Decimals.fixed(line.wavelength() * 1e9, 4) + " nm";
        String caption = "It is " + ResonanceText.width(line) + " wide, with a Q of " + ResonanceText.quality(line)
                + ", and " + ResonanceText.depth(depth, circuit.wiring()) + ".";
        return PageBlock.Figure.of("resonance", title, chart, caption);
    }

    /** Adds a band for each trace, from the lowest imperfect chip to the highest. */
    private static void shade(
            Chart chart, SpectrumSpread chips, List<PortPair> paths, Traces traces, SpectralWindow window) {
        double[] some = window.sample(Envelope.MAX_KEPT / 2);
        SpectrumSpread.Range[][] ranges = chips.over(
                some,
                traces.all().stream().map(trace -> paths.get(trace.index())).toList());

        IntStream.range(0, traces.all().size())
                .forEach(path -> chart.band(
                        Ink.ofSeries(path),
                        Curve.of(
                                some.length,
                                at -> some[at] * 1e9,
                                at -> Math.max(Traces.DARK_DB, ranges[at][path].lowestDb())),
                        Curve.of(
                                some.length,
                                at -> some[at] * 1e9,
                                at -> Math.max(Traces.DARK_DB, ranges[at][path].highestDb()))));
    }

    /** As many paths as there are colours, judged at a few of the wavelengths. */
    private List<PortPair> brightest(List<PortPair> paths, SpectralWindow window) {
        if (paths.size() <= Ink.SERIES) {
            return paths;
        }
        double[] sums = new double[paths.size()];
        new Spectrum(circuit, paths).sweep(window.sample(TRIAL_WAVELENGTHS), Spectrum.Block::samples, block -> {
            for (Spectrum.Sample[] samples : block) {
                Arrays.setAll(sums, path -> sums[path] + Decibels.toRatio(samples[path].powerDb()));
            }
        });
        return Traces.brightest(paths, path -> sums[path]);
    }

    /** The power of each path, and its group delay in picoseconds. */
    Traces traces(List<PortPair> paths, SpectralWindow window) {
        Spectrum spectrum = new Spectrum(circuit, paths);
        List<String> labels = paths.stream()
                .map(path -> names.port(circuit.wiring(), path.in()) + " → " + names.port(circuit.wiring(), path.out()))
                .toList();
        return window.traces(
                labels,
                (wavelengths, sink) -> spectrum.sweep(wavelengths, block -> block, block -> {
                    for (int lane = 0; lane < block.samples().length; lane++) {
                        for (int path = 0; path < paths.size(); path++) {
                            Spectrum.Sample sample = block.samples()[lane][path];
                            sink.accept(path, block.first() + lane, sample.powerDb(), sample.groupDelay() * 1e12);
                        }
                    }
                }));
    }
}

package org.meshc.report.page;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.option.Ports;
import org.meshc.engine.option.Terminals;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.solve.Probes;
import org.meshc.runtime.circuit.solve.Spectrum.PortPair;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.text.Decimals;

/** The light at the terminals that {@code --probe} names, from the first input. */
final class ProbeSection {
    private static final int MAX_TERMINALS = 64;

    private ProbeSection() {}

    static Section of(CircuitResult result, List<String> ports, List<String> probes) {
        List<PortPair> paths = probes.isEmpty() ? List.of() : Ports.paths(result.compiled(), ports);
        if (paths.isEmpty()) {
            return Section.NONE;
        }
        int input = paths.get(0).in();
        SpectralWindow window = SpectralWindow.of(
                        result, result.resonances(ports).all())
                .orElseGet(() -> SpectralWindow.at(result.wavelengths()[0]));
        List<String> terminals = probes.stream()
                .map(String::strip)
                .distinct()
                .limit(MAX_TERMINALS)
                .toList();
        Traces waves = waves(result.compiled(), input, terminals, window).lit();
        String source = "light at " + CircuitText.port(result, input);
        if (waves.all().isEmpty()) {
            return new Section("Probes", List.of(new PageBlock.Note("No " + source + " reaches these terminals.")));
        }
        return new Section(
                "Probes",
                window.evenly().length == 1 ? table(waves, source, window.evenly()[0]) : figures(waves, source));
    }

    private static List<PageBlock> table(Traces waves, String source, double wavelength) {
        TextTable table = TextTable.of(
                List.of("terminal", "power (dB)", "phase (rad)"),
                waves.all(),
                wave -> List.of(
                        wave.name(),
                        Decimals.fixed(wave.powerDb().y()[0], 2),
                        Decimals.fixed(wave.other().y()[0], 3)));
        return List.of(
                new PageBlock.Note("Relative to the " + source + ", at " + Decimals.fixed(wavelength * 1e9, 4)
                        + " nm. --sweep draws them against the wavelength."),
                PageBlock.Table.of(table, "probes.csv"));
    }

    private static List<PageBlock> figures(Traces waves, String source) {
        String caption = "Relative to the " + source + ". Values above 0 dB show resonant build-up in a loop."
                + (waves.all().size() > Ink.SERIES
                        ? " These are the first " + Ink.SERIES + "; probes.csv has them all."
                        : "")
                + waves.remark();
        Chart phase = waves.otherChart("Phase (rad)");
        return List.of(
                PageBlock.Figure.of(
                        "probe-power", "Power at the probes", waves.powerChart("Power (dB)", Chart.HEIGHT), caption),
                PageBlock.Figure.of(
                        "probe-phase", "Phase at the probes", phase, "The phase of the same light, wrapped to ±π."));
    }

    /** The power and the phase of the light that enters and leaves each terminal. */
    private static Traces waves(CompiledCircuit compiled, int input, List<String> terminals, SpectralWindow window) {
        Probes probes = new Probes(
                compiled.circuit(),
                List.of(input),
                terminals.stream().map(name -> Terminals.named(name, compiled)).toList());
        List<String> names = terminals.stream()
                .flatMap(name -> Stream.of(name + ", entering", name + ", leaving"))
                .toList();
        return window.traces(names, (wavelengths, sink) -> {
            AtomicInteger next = new AtomicInteger();
            probes.sweep(wavelengths, fields -> {
                for (int at = 0; at < fields.length; at += 2) {
                    int wave = next.getAndIncrement();
                    double powerDb = Decibels.ofRatio(fields[at] * fields[at] + fields[at + 1] * fields[at + 1]);
                    sink.accept(
                            wave % names.size(), wave / names.size(), powerDb, Math.atan2(fields[at + 1], fields[at]));
                }
            });
        });
    }
}

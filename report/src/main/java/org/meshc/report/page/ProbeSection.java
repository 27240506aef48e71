package org.meshc.report.page;

import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.option.Ports;
import org.meshc.engine.option.Terminals;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.PartNames;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Probes;
import org.meshc.runtime.circuit.solve.Spectrum.PortPair;
import org.meshc.runtime.math.Decibels;

/** The light at the terminals that {@code --probe} names, from the first input. */
final class ProbeSection {
    private static final int MAX_TERMINALS = 64;
    private static final List<String> DIRECTIONS = List.of("entering", "leaving");

    /** The light that passes a terminal one way. */
    private record Wave(String name, Curve powerDb, Curve phase) {}

    private ProbeSection() {}

    static Section of(CircuitResult result, List<String> ports, List<String> probes) {
        Circuit circuit = result.circuit();
        List<PortPair> paths = probes.isEmpty() ? List.of() : Ports.paths(result.compiled(), ports);
        if (paths.isEmpty()) {
            return Section.NONE;
        }
        int input = paths.get(0).in();
        SpectralWindow window = SpectralWindow.of(
                        result, result.resonances(ports).all())
                .orElseGet(() -> SpectralWindow.at(result.wavelengths()[0]));
        List<Wave> all = waves(
                result.compiled(),
                input,
                probes.stream()
                        .map(String::strip)
                        .distinct()
                        .limit(MAX_TERMINALS)
                        .toList(),
                window);
        Levels levels = Levels.of(all.stream().map(Wave::powerDb).toList());
        List<Wave> lit =
                all.stream().filter(wave -> levels.isLit(wave.powerDb())).toList();
        String source =
                "light at " + PartNames.of(result.compiled().placement()).port(circuit.wiring(), input);
        if (lit.isEmpty()) {
            return new Section("Probes", List.of(new Block.Note("No " + source + " reaches these terminals.")));
        }
        return new Section(
                "Probes",
                window.evenly().length == 1 ? table(lit, source, window.evenly()[0]) : figures(lit, source, levels));
    }

    private static List<Block> table(List<Wave> waves, String source, double wavelength) {
        return List.of(
                new Block.Note("Relative to the " + source + ", at " + Numbers.withUnit(wavelength * 1e9, 4, "nm")
                        + ". --sweep draws them against the wavelength."),
                Block.Table.of(
                        List.of("terminal", "power (dB)", "phase (rad)"),
                        waves,
                        wave -> List.of(
                                wave.name(),
                                Numbers.fixed(wave.powerDb().y()[0], 2),
                                Numbers.fixed(wave.phase().y()[0], 3)),
                        "probes.csv"));
    }

    private static List<Block> figures(List<Wave> waves, String source, Levels levels) {
        Chart power = SpectralWindow.chart("Power (dB)", Chart.HEIGHT);
        Chart phase = SpectralWindow.chart("Phase (rad)", Chart.HEIGHT - 50);
        for (int index = 0; index < Math.min(Ink.SERIES, waves.size()); index++) {
            Wave wave = waves.get(index);
            power.line(wave.name(), Ink.ofSeries(index), levels.floored(wave.powerDb()));
            phase.line(wave.name(), Ink.ofSeries(index), wave.phase());
        }
        return List.of(
                Block.Figure.of(
                        "probe-power",
                        "Power at the probes",
                        power,
                        "Relative to the " + source + ". Above 0 dB, it has built up in a loop."
                                + (waves.size() > Ink.SERIES
                                        ? " These are the first " + Ink.SERIES + "; probes.csv has them all."
                                        : "")
                                + levels.remark(
                                        waves.stream().map(Wave::powerDb).toList())),
                Block.Figure.of("probe-phase", "Phase at the probes", phase, "Of the same light, wrapped to ±π."));
    }

    private static List<Wave> waves(
            CompiledCircuit compiled, int input, List<String> terminals, SpectralWindow window) {
        Probes probes = new Probes(
                compiled.circuit(),
                List.of(input),
                terminals.stream().map(name -> Terminals.named(name, compiled)).toList());
        int waves = DIRECTIONS.size() * terminals.size();
        List<Curve> curves = window.curves(2 * waves, (wavelengths, sink) -> {
            PrimitiveIterator.OfInt samples =
                    IntStream.range(0, wavelengths.length).iterator();
            probes.sweep(wavelengths, fields -> {
                for (int first = 0; first < fields.length; first += 2 * waves) {
                    int sample = samples.nextInt();
                    for (int wave = 0; wave < waves; wave++) {
                        double real = fields[first + 2 * wave];
                        double imaginary = fields[first + 2 * wave + 1];
                        sink.accept(
                                2 * wave, sample, Levels.finite(Decibels.ofRatio(real * real + imaginary * imaginary)));
                        sink.accept(2 * wave + 1, sample, Math.atan2(imaginary, real));
                    }
                }
            });
        });
        return IntStream.range(0, waves)
                .mapToObj(wave -> new Wave(
                        terminals.get(wave / 2) + ", " + DIRECTIONS.get(wave % 2),
                        curves.get(2 * wave),
                        curves.get(2 * wave + 1)))
                .toList();
    }
}

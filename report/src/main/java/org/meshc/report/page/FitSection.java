package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.EvenSample;
import org.meshc.report.chart.Ink;
import org.meshc.report.drawing.PartNames;
import org.meshc.report.text.SpecificationText;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.SpectralMask;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.circuit.solve.Spectrum;

/** A circuit's spectrum within its mask, and how far each start of its fit got. */
final class FitSection {
    private static final int SAMPLES = 1201;
    private static final int MAX_MASKS = 4;

    /** The mask is drawn this far below its lowest edge. */
    private static final double DEPTH_DB = 25;

    private enum Ending {
        MET("meets all", Ink.BLUE),
        MISSED("misses a bound", Ink.ROSE),
        ABANDONED("given up early", Ink.GREY);

        private final String label;
        private final Ink ink;

        Ending(String label, Ink ink) {
            this.label = label;
            this.ink = ink;
        }

        static Ending of(FitResult.StartResult start) {
            return !start.finished() ? ABANDONED : start.shortfall() > 0 ? MISSED : MET;
        }
    }

    private FitSection() {}

    static Section of(CircuitResult result) {
        List<PageBlock> blocks = new ArrayList<>(PageBlock.Note.paragraph(SpecificationText.fit(result)));
        List<Requirement.Bound> bounds = result.compiled().specification().bounds();
        Map<Spectrum.PortPair, List<SpectralMask>> byPath = new LinkedHashMap<>();
        for (FigureOfMerit figure : result.figures()) {
            Stream<Requirement.Bound> own =
                    bounds.stream().filter(bound -> bound.figure().equals(figure));
            figure.mask(
                            result.compiled().analysis(),
                            own.map(Requirement.Bound::limit).toList())
                    .ifPresent(mask -> byPath.computeIfAbsent(mask.path(), unused -> new ArrayList<>())
                            .add(mask));
        }
        List<List<SpectralMask>> paths = List.copyOf(byPath.values());
        for (int index = 0; index < Math.min(MAX_MASKS, paths.size()); index++) {
            blocks.add(spectrum(result, paths.get(index), index));
        }
        result.compiled().fit().filter(fit -> fit.starts().size() > 1).ifPresent(fit -> blocks.add(starts(fit)));
        return new Section(result.compiled().fit().isPresent() ? "Fit" : "Specification", blocks);
    }

    /** Takes the masks of one path. */
    private static PageBlock spectrum(CircuitResult result, List<SpectralMask> masks, int number) {
        Spectrum.PortPair path = masks.get(0).path();
        Wiring wiring = result.circuit().wiring();
        DoubleSummaryStatistics extent = masks.stream()
                .flatMap(mask -> mask.bands().stream())
                .flatMapToDouble(band -> DoubleStream.of(band.low(), band.high()))
                .summaryStatistics();
        double centre = (extent.getMin() + extent.getMax()) / 2;
        double reach = Math.max(0.55 * (extent.getMax() - extent.getMin()), 1e-6 * centre);
        DoubleUnaryOperator gigahertz = frequency -> (frequency - centre) / Phases.FULL_TURN / 1e9;
        DoubleUnaryOperator detuning = gigahertz.compose(Guide::angularFrequency);
        double[] wavelengths = new Band(centre - reach, centre + reach).samples(0, SAMPLES, SAMPLES);
        Arrays.setAll(wavelengths, at -> wiring.range().clamp(Guide.angularFrequency(wavelengths[at])));
        double[] powers = result.compiled().analysis().bands().samples(path, wavelengths).stream()
                .mapToDouble(Spectrum.Sample::powerDb)
                .toArray();
        List<SpectralMask.Limit> limits =
                masks.stream().flatMap(mask -> mask.limits().stream()).toList();
        OptionalDouble lowest =
                limits.stream().mapToDouble(SpectralMask.Limit::powerDb).min();
        double floor = lowest.orElse(Arrays.stream(powers).max().orElseThrow() - 40) - DEPTH_DB;
        String axis = "Frequency from " + Numbers.fixed(centre / Phases.FULL_TURN / 1e12, 4) + " THz (GHz)";
        Curve curve = new Curve(Arrays.stream(wavelengths).map(detuning).toArray(), powers);
        Chart chart = new Chart(AxisScale.tight(axis), AxisScale.linear("Transmission (dB)"))
                .wide(Chart.HEIGHT + 40)
                .line("circuit", Ink.BLUE, curve.mapped(db -> Math.max(db, floor)));
        if (!limits.isEmpty()) {
            DoubleStream.Builder edges = DoubleStream.builder();
            DoubleStream.Builder levels = DoubleStream.builder();
            for (SpectralMask.Limit limit : limits) {
                edges.add(limit.band().low())
                        .add(limit.band().high())
                        .add(limit.band().high());
                levels.add(limit.powerDb()).add(limit.powerDb()).add(Double.NaN);
            }
            chart.dashed(
                    "mask",
                    Ink.ROSE,
                    new Curve(
                            edges.build().map(gigahertz).toArray(),
                            levels.build().toArray()));
        }
        for (SpectralMask mask : masks) {
            if (!mask.wavelengths().isEmpty()) {
                List<Integer> rows = EvenSample.indices(mask.wavelengths().size(), SAMPLES / 4);
                Curve target = Curve.of(
                        rows, row -> detuning.applyAsDouble(mask.wavelengths().get(row)), mask.targetDb()::get);
                chart.dots("target", Ink.ORANGE, target);
            }
        }
        PartNames names = PartNames.of(result.compiled().placement());
        String caption = "From " + names.port(wiring, path.in()) + " to " + names.port(wiring, path.out())
                + ", without the fibres' loss. Dashed lines are the requirements' limits;"
                + " those of a ripple and a rejection follow from the pass band's own level.";
        return PageBlock.Figure.of(
                PageBlock.Figure.nth("mask", number), "The spectrum within its mask", chart, caption);
    }

    private static PageBlock starts(FitResult fit) {
        Optional<FigureOfMerit> goal = fit.specification().goal().map(Specification.Goal::figure);

        ChartMeasure measure = goal.map(ChartMeasure::of).orElseGet(() -> ChartMeasure.of("shortfall", "", 1));
        Chart chart = new Chart(AxisScale.whole("Start"), measure.scale());
        List<FitResult.StartResult> starts = fit.starts();
        ToDoubleFunction<FitResult.StartResult> cost =
                start -> measure.shown(goal.isPresent() ? start.goal() : start.shortfall());
        for (Ending ending : Ending.values()) {
            List<Integer> some = IntStream.range(0, starts.size())
                    .filter(index -> Ending.of(starts.get(index)) == ending)
                    .boxed()
                    .toList();
            if (!some.isEmpty()) {
                chart.dots(
                        ending.label,
                        ending.ink,
                        Curve.of(some, at -> at + 1, at -> cost.applyAsDouble(starts.get(at))));
            }
        }
        String caption =
                "The worse starts are given up on the way. If few end near the best, more starts may do better.";
        return PageBlock.Figure.of("fit-starts", "The cost of each start", chart, caption);
    }
}

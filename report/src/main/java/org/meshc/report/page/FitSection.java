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
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.result.CircuitResult;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.CircuitText;
import org.meshc.report.text.SpecificationText;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.CombinedFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Measure;
import org.meshc.runtime.circuit.analysis.MeasuredCurve;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.circuit.analysis.SpectralMask;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Specification;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.solve.Spectrum;
import org.meshc.runtime.math.Vectors;

/** A circuit's spectra within their masks or beside their tables, its fitted values, and how far each start got. */
final class FitSection {
    private static final int SAMPLES = 1201;
    private static final int MAX_CHARTS = 6;

    /** The mask is drawn this far below its lowest edge. */
    private static final double DEPTH_DB = 25;

    private enum Ending {
        MET("meets all", Ink.BLUE),
        MISSED("misses a bound", Ink.ROSE),
        ABANDONED("stopped early", Ink.GREY);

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
        Analysis analysis = result.compiled().analysis();
        Map<List<Object>, List<SpectralMask>> byChart = new LinkedHashMap<>();
        for (FigureOfMerit figure : result.figures()) {
            List<Double> limits = result.compiled().specification().bounds().stream()
                    .filter(bound -> bound.figure().equals(figure)
                            || (bound.figure() instanceof CombinedFigure all
                                    && all.isExtreme()
                                    && all.operands().contains(figure)))
                    .map(Requirement.Bound::limit)
                    .toList();
            // A figure with no bound, such as a goal, is drawn at the level that it reached.
            figure.mask(
                            analysis,
                            limits.isEmpty()
                                    ? result.figure(figure).stream().boxed().toList()
                                    : limits)
                    .ifPresent(mask -> byChart.computeIfAbsent(
                                    List.of(mask.path(), mask.measure(), mask.isRadio()), unused -> new ArrayList<>())
                            .add(mask));
        }
        List<List<SpectralMask>> charts = List.copyOf(byChart.values());
        for (int index = 0; index < Math.min(MAX_CHARTS, charts.size()); index++) {
            blocks.add(spectrum(result, charts.get(index), index));
        }
        List<MeasuredCurve> curves = result.figures().stream()
                .flatMap(figure -> figure.comparisons(analysis).stream())
                .limit(MAX_CHARTS)
                .toList();
        for (int index = 0; index < curves.size(); index++) {
            blocks.addAll(comparison(result, curves.get(index), index));
        }
        result.compiled().fit().filter(fit -> fit.starts().size() > 1).ifPresent(fit -> blocks.add(starts(fit)));
        List<List<String>> values = result.compiled().fittedValues().stream()
                .map(value -> List.of(value.name(), value.text()))
                .toList();
        blocks.add(new PageBlock.Folded(
                "Every fitted value", PageBlock.Table.of(new TextTable(List.of("name", "value"), values), "--json")));
        return new Section(result.compiled().fit().isPresent() ? "Fit" : "Specification", blocks);
    }

    private static String path(CircuitResult result, Spectrum.PortPair path) {
        return "From " + CircuitText.port(result, path.in()) + " to " + CircuitText.port(result, path.out());
    }

    /** Takes the masks of one path and one measure. */
    private static PageBlock spectrum(CircuitResult result, List<SpectralMask> masks, int number) {
        Spectrum.PortPair path = masks.get(0).path();
        Measure measure = masks.get(0).measure();
        DoubleSummaryStatistics extent = masks.stream()
                .flatMap(mask -> mask.bands().stream())
                .flatMapToDouble(band -> DoubleStream.of(band.low(), band.high()))
                .summaryStatistics();
        double centre = (extent.getMin() + extent.getMax()) / 2;
        double reach = Math.max(0.55 * (extent.getMax() - extent.getMin()), 1e-6 * centre);
        boolean isRadio = masks.get(0).isRadio();
        double carrier =
                new Band(0, 0, isRadio).optical(result.circuit().layout()).low();
        DoubleUnaryOperator gigahertz = frequency -> (frequency - (isRadio ? 0 : centre)) / Phases.FULL_TURN / 1e9;
        // A band may be narrow beside the whole chart, so each has samples of its own.
        Stream<double[]> own = masks.stream()
                .flatMap(mask -> mask.bands().stream())
                .distinct()
                .limit(16)
                .map(band -> band.samples(0, SAMPLES / 16, SAMPLES / 16));
        double[] wavelengths = Stream.concat(
                        own,
                        Stream.of(new Band(Math.max(0, centre - reach), centre + reach).samples(0, SAMPLES, SAMPLES)))
                .flatMapToDouble(Arrays::stream)
                .sorted()
                .map(frequency -> result.circuit().wiring().range().clamp(Guide.angularFrequency(carrier + frequency)))
                .toArray();
        double[] values = result.compiled().analysis().bands().samples(path, isRadio, wavelengths).stream()
                .mapToDouble(sample -> measure.shown * measure.of(sample))
                .toArray();
        List<SpectralMask.Limit> limits =
                masks.stream().flatMap(mask -> mask.limits().stream()).toList();
        OptionalDouble lowest =
                limits.stream().mapToDouble(SpectralMask.Limit::powerDb).min();
        double floor = measure == Measure.LOSS
                ? lowest.orElse(Arrays.stream(values).max().orElseThrow() - 40) - DEPTH_DB
                : Double.NEGATIVE_INFINITY;
        String axis = isRadio
                ? "Radio frequency (GHz)"
                : "Frequency from " + Numbers.fixed(centre / Phases.FULL_TURN / 1e12, 4) + " THz (GHz)";
        Curve curve = new Curve(
                Arrays.stream(wavelengths)
                        .map(gigahertz.compose(wavelength -> Guide.angularFrequency(wavelength) - carrier))
                        .toArray(),
                values);
        Chart chart = new Chart(
                        AxisScale.tight(axis),
                        AxisScale.linear((isRadio && measure == Measure.LOSS ? "Gain" : measure.title) + " ("
                                + measure.unit + ")"))
                .wide(Chart.HEIGHT + 40)
                .cutOffAt(floor)
                .line("circuit", Ink.BLUE, curve);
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
        String caption = (isRadio ? "From the drive to " + CircuitText.port(result, path.out()) : path(result, path))
                + (measure == Measure.LOSS && !isRadio ? ", excluding fibre coupling loss." : ".")
                + (limits.isEmpty()
                        ? ""
                        : " Dashed lines are the requirements' limits, and the level that a goal reached. Ripple and"
                                + " rejection limits are drawn relative to the pass band's level.")
                + (curve.extent().getMin() < floor ? " Nulls are clipped; point at one for its depth." : "");
        return PageBlock.Figure.of(
                PageBlock.Figure.nth("mask", number),
                measure == Measure.LOSS ? "The spectrum within its mask" : "The group delay",
                chart,
                caption);
    }

    private static List<PageBlock> comparison(CircuitResult result, MeasuredCurve curve, int number) {
        Function<double[], Curve> drawn = values -> {
            Curve thinned = Curve.of(values);
            return new Curve(
                    Arrays.stream(thinned.x())
                            .map(row -> 1e9 * curve.wavelengths()[(int) row])
                            .toArray(),
                    thinned.y());
        };
        double[] residuals = curve.measured().clone();
        Vectors.addScaled(residuals, -1, curve.model());
        String unit = " (" + curve.measure().unit + ")";
        Chart both = new Chart(AxisScale.tight("Wavelength (nm)"), AxisScale.linear(curve.measure().title + unit))
                .wide(Chart.HEIGHT)
                .line("model", Ink.BLUE, drawn.apply(curve.model()))
                .line("table", Ink.ORANGE, drawn.apply(curve.measured()));
        Chart rest = new Chart(AxisScale.tight("Wavelength (nm)"), AxisScale.linear("Residual" + unit))
                .wide(Chart.HEIGHT - 100)
                .line("", Ink.BLUE, drawn.apply(residuals));
        return List.of(
                PageBlock.Figure.of(
                        PageBlock.Figure.nth("mismatch", number),
                        "The table and the model",
                        both,
                        path(result, curve.path()) + ". The model includes the baseline that was fitted."),
                PageBlock.Figure.of(
                        PageBlock.Figure.nth("residual", number),
                        "The residual",
                        rest,
                        "The table minus the model. A systematic pattern indicates an effect that the model lacks."));
    }

    private static PageBlock starts(FitResult fit) {
        Optional<FigureOfMerit> goal = fit.specification().goal().map(Specification.Goal::figure);
        ChartMeasure measure = goal.map(ChartMeasure::of).orElseGet(() -> new ChartMeasure("shortfall", "", 1));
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
                "Poor starts are stopped early. If few end near the best cost, more starts may find a better result."
                        + (fit.specification().namesYield()
                                ? " A yield here is for the sample of chips used in the fit."
                                : "");
        return PageBlock.Figure.of("fit-starts", "The cost of each start", chart, caption);
    }
}

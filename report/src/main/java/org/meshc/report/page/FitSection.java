package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
import org.meshc.runtime.circuit.analysis.Analysis;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Mismatch;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.Requirement;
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

    /** A level that the spectrum must stay above or below within a band. */
    private record Limit(Band band, double powerDb) {}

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

        static Ending of(FitResult.Start start) {
            return !start.finished() ? ABANDONED : start.shortfall() > 0 ? MISSED : MET;
        }
    }

    private FitSection() {}

    static Section of(CircuitResult result) {
        List<Block> blocks = new ArrayList<>(Block.Note.paragraph(SpecificationText.fit(result)));
        Map<Spectrum.PortPair, List<FigureOfMerit>> byPath = new LinkedHashMap<>();
        for (FigureOfMerit figure : result.figures()) {
            Optional<PathEnds> ends = figure instanceof BandFigure band
                    ? Optional.of(band.ends())
                    : figure instanceof Mismatch target ? Optional.of(target.ends()) : Optional.empty();
            ends.flatMap(known -> known.in(result.circuit().layout()))
                    .ifPresent(path -> byPath.computeIfAbsent(path, unused -> new ArrayList<>())
                            .add(figure));
        }
        List<Map.Entry<Spectrum.PortPair, List<FigureOfMerit>>> masks = List.copyOf(byPath.entrySet());
        for (int index = 0; index < Math.min(MAX_MASKS, masks.size()); index++) {
            blocks.add(mask(result, masks.get(index).getKey(), masks.get(index).getValue(), index));
        }
        result.compiled().fit().filter(fit -> fit.starts().size() > 1).ifPresent(fit -> blocks.add(starts(fit)));
        return new Section(result.compiled().fit().isPresent() ? "Fit" : "Specification", blocks);
    }

    private static Block mask(CircuitResult result, Spectrum.PortPair path, List<FigureOfMerit> figures, int number) {
        Analysis analysis = result.compiled().analysis();
        DoubleSummaryStatistics extent =
                figures.stream().flatMapToDouble(FitSection::edges).summaryStatistics();
        double centre = (extent.getMin() + extent.getMax()) / 2;
        double reach = Math.max(0.55 * (extent.getMax() - extent.getMin()), 1e-6 * centre);
        DoubleUnaryOperator gigahertz = frequency -> (frequency - centre) / Phases.FULL_TURN / 1e9;
        double[] wavelengths = Arrays.stream(new Band(centre - reach, centre + reach).samples(0, SAMPLES, SAMPLES))
                .map(Guide::angularFrequency)
                .map(result.circuit().wiring().range()::clamp)
                .toArray();
        List<Limit> limits = new ArrayList<>();
        for (Requirement requirement : result.compiled().specification().requirements()) {
            if (requirement instanceof Requirement.Bound bound
                    && figures.contains(bound.figure())
                    && bound.figure() instanceof BandFigure figure
                    && figure.measure() == FigureOfMerit.Measure.DECIBELS) {
                limits.addAll(limits(
                        figure,
                        bound.limit(),
                        term -> analysis.bands()
                                .extreme(path, figure.measure(), term)
                                .value()));
            }
        }
        double[] powers = analysis.bands().samples(path, wavelengths).stream()
                .mapToDouble(Spectrum.Sample::powerDb)
                .toArray();
        double floor = limits.stream()
                        .mapToDouble(Limit::powerDb)
                        .min()
                        .orElse(Arrays.stream(powers).max().orElseThrow() - 40)
                - DEPTH_DB;
        Chart chart = new Chart(
                        AxisScale.tight(
                                "Frequency from " + Numbers.fixed(centre / Phases.FULL_TURN / 1e12, 4) + " THz (GHz)"),
                        AxisScale.linear("Transmission (dB)"))
                .wide(Chart.HEIGHT + 40)
                .line(
                        "circuit",
                        Ink.BLUE,
                        new Curve(
                                        Arrays.stream(wavelengths)
                                                .map(Guide::angularFrequency)
                                                .map(gigahertz)
                                                .toArray(),
                                        powers)
                                .mapped(db -> Math.max(db, floor)));
        if (!limits.isEmpty()) {
            chart.dashed(
                    "mask",
                    Ink.ROSE,
                    new Curve(
                            limits.stream()
                                    .flatMapToDouble(limit -> DoubleStream.of(
                                                    limit.band().low(),
                                                    limit.band().high(),
                                                    limit.band().high())
                                            .map(gigahertz))
                                    .toArray(),
                            limits.stream()
                                    .flatMapToDouble(
                                            limit -> DoubleStream.of(limit.powerDb(), limit.powerDb(), Double.NaN))
                                    .toArray()));
        }
        for (FigureOfMerit figure : figures) {
            if (figure instanceof Mismatch target) {
                List<Integer> rows = EvenSample.indices(target.wavelengths().size(), SAMPLES / 4);
                chart.dots(
                        "target",
                        Ink.ORANGE,
                        Curve.of(
                                rows,
                                row -> gigahertz.applyAsDouble(Guide.angularFrequency(
                                        target.wavelengths().get(row))),
                                target.powersDb()::get));
            }
        }
        PartNames names = PartNames.of(result.compiled().placement());
        Wiring wiring = result.circuit().wiring();
        return Block.Figure.of(
                Block.Figure.nth("mask", number),
                "The spectrum within its mask",
                chart,
                "From " + names.port(wiring, path.in()) + " to " + names.port(wiring, path.out())
                        + ", without the fibres' loss. Dashed lines are the requirements' limits;"
                        + " those of a ripple and a rejection follow from the pass band's own level.");
    }

    private static DoubleStream edges(FigureOfMerit figure) {
        return figure instanceof BandFigure band
                ? band.terms().stream()
                        .flatMap(term -> term.bands().stream())
                        .flatMapToDouble(each -> DoubleStream.of(each.low(), each.high()))
                : ((Mismatch) figure).wavelengths().stream().mapToDouble(Guide::angularFrequency);
    }

    /** The first term may reach the bound plus whatever the second takes away. A ripple's second term is an edge too. */
    private static List<Limit> limits(BandFigure figure, double bound, ToDoubleFunction<BandFigure.Term> lossDb) {
        List<BandFigure.Term> terms = figure.terms();
        double other = terms.size() > 1 ? lossDb.applyAsDouble(terms.get(1)) : 0;
        boolean ripple =
                terms.size() > 1 && terms.get(0).bands().equals(terms.get(1).bands());
        return terms.get(0).bands().stream()
                .flatMap(band -> ripple
                        ? Stream.of(new Limit(band, -bound - other), new Limit(band, -other))
                        : Stream.of(new Limit(band, -bound - other)))
                .toList();
    }

    private static Block starts(FitResult fit) {
        Optional<FigureOfMerit> goal = fit.specification().goal().map(Specification.Goal::figure);

        Measure measure = goal.map(Measure::of).orElseGet(() -> Measure.of("shortfall", "", 1));
        Chart chart = new Chart(AxisScale.whole("Start"), measure.scale());
        List<FitResult.Start> starts = fit.starts();
        for (Ending ending : Ending.values()) {
            List<Integer> some = IntStream.range(0, starts.size())
                    .filter(index -> Ending.of(starts.get(index)) == ending)
                    .boxed()
                    .toList();
            if (!some.isEmpty()) {
                chart.dots(
                        ending.label,
                        ending.ink,
                        Curve.of(
                                some,
                                index -> index + 1,
                                index -> measure.shown(
                                        goal.isPresent()
                                                ? starts.get(index).goal()
                                                : starts.get(index).shortfall())));
            }
        }
        return Block.Figure.of(
                "fit-starts",
                "The cost of each start",
                chart,
                "The worse starts are given up on the way. If few end near the best, more starts may do better.");
    }
}

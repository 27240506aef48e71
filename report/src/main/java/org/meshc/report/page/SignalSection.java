package org.meshc.report.page;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.value.Unit;
import org.meshc.engine.result.CircuitResult;
import org.meshc.engine.result.Notation;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Envelope;
import org.meshc.report.chart.Ink;
import org.meshc.report.text.CircuitText;
import org.meshc.runtime.circuit.radio.RadioSweep;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.signal.DriveSignal;
import org.meshc.runtime.signal.Eye;
import org.meshc.runtime.signal.Waveforms;
import org.meshc.runtime.text.Decimals;

/** The radio response, the waveforms with their eye diagrams, and a reservoir's memory. */
final class SignalSection {

    private static final int MAX_EYES = 4;
    /** The bits of the chart of waveforms, and those of an eye diagram. */
    private static final int SHOWN_BITS = 48;

    private static final int OVERLAID_BITS = 128;
    /** More lines would hide each other. */
    private static final int MAX_WAVEFORMS = 4;

    private SignalSection() {}

    private static String name(CircuitResult result, int detector) {
        return CircuitText.port(
                result, result.circuit().layout().detectors().get(detector).port());
    }

    private static List<Envelope> envelopes(int curves, int samples) {
        return Stream.generate(() -> new Envelope(samples)).limit(curves).toList();
    }

    static Section radio(CircuitResult result) {
        return result.signals()
                .radio()
                .filter(sweep -> sweep.count() > 1)
                .map(sweep -> new Section("Radio response", radio(result, sweep)))
                .orElse(Section.NONE);
    }

    private static List<PageBlock> radio(CircuitResult result, RadioSweep sweep) {
        int detectors = sweep.detectorNames().size();
        List<Envelope> gains = envelopes(detectors, sweep.count());
        List<Envelope> delays = envelopes(detectors, sweep.count());
        List<Envelope> noises = envelopes(detectors, sweep.count());
        double peakDb = sweep.peak().gainDb();
        if (!Double.isFinite(peakDb)) {
            return List.of(new PageBlock.Note(
                    "No signal reaches a detector. A phase modulator needs a filter or dispersion behind it."));
        }
        double floorDb = peakDb - Traces.DEPTH_DB;
        double[] gigahertz = new double[sweep.count()];
        AtomicInteger next = new AtomicInteger();
        sweep.forEach(row -> {
            int at = next.getAndIncrement();
            gigahertz[at] = row.get(0).hertz() / 1e9;
            for (int detector = 0; detector < detectors; detector++) {
                RadioSweep.Gain gain = row.get(detector);
                gains.get(detector).add(at, Math.max(Traces.DARK_DB, gain.gainDb()));
                delays.get(detector).add(at, gain.gainDb() > floorDb ? 1e12 * gain.groupDelay() : Double.NaN);
                noises.get(detector).add(at, gain.gainDb() > floorDb ? gain.noiseFigureDb() : Double.NaN);
            }
        });
        List<Integer> drawn = Traces.greatest(
                detectors,
                Ink.SERIES,
                detector -> gains.get(detector).curve(at -> at).extent().getMax());
        Function<String, Chart> axes =
                title -> new Chart(AxisScale.tight("Radio frequency (GHz)"), AxisScale.linear(title));
        BiFunction<Chart, List<Envelope>, Chart> chart = (empty, curves) ->
                lines(result, empty, drawn, detector -> curves.get(detector).curve(at -> gigahertz[at]));
        return List.of(
                PageBlock.Figure.of(
                        "rf-gain",
                        "Gain",
                        chart.apply(axes.apply("Gain (dB)").cutOffAt(floorDb), gains)
                                .wide(Chart.HEIGHT),
                        "The small-signal gain from the drive voltage to the photocurrent's voltage across 50 Ω."
                                + others(drawn, detectors, "rf.csv")),
                PageBlock.Figure.of(
                        "rf-delay",
                        "Group delay",
                        chart.apply(axes.apply("Group delay (ps)"), delays),
                        "The group delay of the radio signal, including the detector's."),
                PageBlock.Figure.of(
                        "rf-noise",
                        "Noise figure",
                        chart.apply(axes.apply("Noise figure (dB)"), noises),
                        "Includes thermal, shot and laser noise, for a source at 290 K."));
    }

    private static Chart lines(CircuitResult result, Chart chart, List<Integer> detectors, IntFunction<Curve> curve) {
        IntStream.range(0, detectors.size())
                .forEach(at ->
                        chart.line(name(result, detectors.get(at)), Ink.ofSeries(at), curve.apply(detectors.get(at))));
        return chart;
    }

    private static String others(List<Integer> drawn, int detectors, String file) {
        return drawn.size() < detectors
                ? " These are the " + drawn.size() + " strongest of " + detectors + " detectors; " + file
                        + " has them all."
                : "";
    }

    static Section waveforms(CircuitResult result) {
        return result.signals()
                .waveforms()
                .map(waveforms -> new Section("Waveforms", waveforms(result, waveforms)))
                .orElse(Section.NONE);
    }

    private static List<PageBlock> waveforms(CircuitResult result, Waveforms waveforms) {
        DriveSignal drive = waveforms.drive();
        List<Eye> eyes = result.signals().eyes();
        int detectors = waveforms.detectors().size();
        int skipped = Math.max(0, eyes.stream().mapToInt(Eye::decision).min().orElse(0) - 2 * DriveSignal.STEPS_A_BIT);
        int shown = eyes.isEmpty()
                ? waveforms.count()
                : Math.min(waveforms.count() - skipped, SHOWN_BITS * DriveSignal.STEPS_A_BIT);
        List<Envelope> curves = envelopes(detectors, shown);
        Map<Integer, double[]> overlaid = new TreeMap<>();
        Traces.greatest(
                        eyes.size(),
                        MAX_EYES,
                        detector -> eyes.get(detector).heightWatts()
                                + 1e-6 * eyes.get(detector).swingWatts())
                .forEach(detector -> overlaid.put(
                        detector,
                        new double
                                [Math.min(
                                        waveforms.count(),
                                        eyes.get(detector).decision()
                                                + Math.min(OVERLAID_BITS, drive.bits().length)
                                                        * DriveSignal.STEPS_A_BIT)]));
        waveforms.stream(block -> block, block -> {
            for (int detector = 0; detector < detectors; detector++) {
                for (int at = Math.max(0, skipped - block.first());
                        at < Math.min(block.count(), skipped + shown - block.first());
                        at++) {
                    curves.get(detector).add(block.first() + at - skipped, 1e3 * block.watts()[detector][at]);
                }
            }
            overlaid.forEach((detector, watts) -> IntStream.range(
                            block.first(), Math.min(watts.length, block.first() + block.count()))
                    .forEach(at -> watts[at] = block.watts()[detector][at - block.first()]));
        });
        List<Integer> drawn = Traces.greatest(detectors, MAX_WAVEFORMS, detector -> {
            DoubleSummaryStatistics extent =
                    curves.get(detector).curve(at -> at).extent();
            return extent.getMax() - extent.getMin();
        });
        Unit unit = Stream.of(Unit.PICOSECOND, Unit.NANOSECOND, Unit.MICROSECOND, Unit.MILLISECOND)
                .filter(each -> each.count(shown * drive.step()) < 2000)
                .findFirst()
                .orElse(Unit.SECOND);
        // Times after a long fibre would take more digits than an axis has room for.
        double origin = waveforms.time(0) - drive.start() > shown * drive.step() ? waveforms.latency() : 0;
        IntToDoubleFunction time = at -> unit.count(waveforms.time(skipped + at) - origin);
        long firstVolts = Math.round((waveforms.time(skipped) - origin - drive.start()) / drive.step());
        String axis = "Time (" + unit.symbol().replace('u', 'µ') + ")";
        Envelope volts = new Envelope(shown);
        IntStream.range(0, shown)
                .forEach(at -> volts.add(
                        at, drive.volts()[(int) Math.max(0, Math.min(firstVolts + at, drive.volts().length - 1))]));
        List<PageBlock> blocks = new ArrayList<>(PageBlock.Note.paragraph(waveforms.notes()));
        blocks.add(PageBlock.Figure.of(
                "waveforms",
                "At the detectors",
                lines(
                                result,
                                new Chart(AxisScale.tight(axis), AxisScale.linear("Power (mW)")),
                                drawn,
                                detector -> curves.get(detector).curve(time))
                        .wide(Chart.HEIGHT),
                "Filtered by each detector's bandwidth."
                        + (origin > 0 ? " The delay of " + Decimals.prefixed(origin, "s") + " is subtracted." : "")
                        + (shown < waveforms.count() ? " Only the first bits are drawn." : "")
                        + others(drawn, detectors, "waveform.csv")));
        blocks.add(PageBlock.Figure.of(
                "drive",
                "The drive",
                new Chart(AxisScale.tight(axis), AxisScale.linear("Drive (V)"))
                        .wide(Chart.HEIGHT - 130)
                        .line("", Ink.GREY, volts.curve(time)),
                "The voltage on the modulator."));
        List<Integer> order = List.copyOf(overlaid.keySet());
        overlaid.forEach((detector, watts) ->
                blocks.add(eye(name(result, detector), order.indexOf(detector), eyes.get(detector), watts, drive)));
        return blocks;
    }

    /** Two bits' time around each decision, one on top of the other. */
    private static PageBlock eye(String name, int number, Eye eye, double[] watts, DriveSignal drive) {
        int steps = DriveSignal.STEPS_A_BIT;
        // Each trace ends in a gap.
        int points = 2 * steps + 2;
        IntUnaryOperator fromDecision = point -> point % points - steps;
        Curve traces = Curve.of(
                (watts.length - eye.decision()) / steps * points,
                point -> (double) Math.min(steps, fromDecision.applyAsInt(point)) / steps,
                point -> {
                    int at = eye.decision() + point / points * steps + fromDecision.applyAsInt(point);
                    return fromDecision.applyAsInt(point) > steps || at < 0 || at >= watts.length
                            ? Double.NaN
                            : 1e3 * watts[at];
                });
        Chart chart = new Chart(AxisScale.tight("Time from the decision (bits)"), AxisScale.linear("Power (mW)"));
        if (eye.opening() > 0) {
            chart.line("opening", Ink.ORANGE, new Curve(new double[2], new double[] {
                1e3 * eye.lowWatts(), 1e3 * eye.highWatts()
            }));
        }
        String opening = eye.opening() > 0
                ? "The opening is " + Notation.PERCENT.text(eye.opening()) + " of the swing, or "
                        + Decimals.prefixed(eye.heightWatts(), "W")
                : "The eye is closed";
        return PageBlock.Figure.of(
                PageBlock.Figure.nth("eye", number),
                "The eye at " + name,
                chart.line("", Ink.BLUE, traces),
                opening + ", over all " + Decimals.whole(drive.bits().length) + " bits."
                        + (drive.bits().length > OVERLAID_BITS ? " The first " + OVERLAID_BITS + " are drawn." : ""));
    }

    static Section memory(Results results) {
        return results.first()
                .model()
                .optics()
                .streaming()
                .map(stream -> {
                    double[] memory = stream.memory();
                    Chart chart = new Chart(AxisScale.whole("Delay (symbols)"), AxisScale.linear("Fraction recovered"))
                            .spanning(0, 1)
                            .line("", Ink.BLUE, Curve.of(memory));
                    return new Section(
                            "Memory",
                            List.of(PageBlock.Figure.of(
                                    "memory",
                                    "Memory of the reservoir",
                                    chart,
                                    "The fraction of a random input's variance that a linear readout recovers after each delay."
                                            + " Its sum is the memory capacity, "
                                            + Decimals.fixed(stream.memoryCapacity(), 1) + " symbols.")));
                })
                .orElse(Section.NONE);
    }
}

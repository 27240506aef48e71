package org.meshc.compiler.bench;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.bench.Sampling;

/** Checks that a bench can be built, that the model describes it, and that its cameras are not wasted. */
final class BenchChecks {
    private final Bench bench;
    private final Sampling sampling;
    private final Arguments slm;
    private final Arguments cameras;
    private final List<Arguments> calls;
    private final Log log;
    private boolean failed;

    BenchChecks(Bench bench, Arguments slm, Arguments cameras, Log log) {
        this.bench = bench;
        this.sampling = new Sampling(bench.wavelength(), bench.modulator());
        this.slm = slm;
        this.cameras = cameras;
        this.calls = cameras.get(BenchBuiltins.PLANES);
        this.log = log;
    }

    /** Logs every fault, and then throws if one was an error. */
    void run() {
        checkPanel();
        checkSize();
        for (int index = 0; index < calls.size(); index++) {
            if (bench.path() instanceof Bench.Lens lens) {
                checkChirp(lens, bench.planes().get(index), calls.get(index));
            } else {
                checkPadding((Bench.FreeSpace) bench.path(), bench.planes().get(index), calls.get(index));
            }
        }
        if (failed) {
            throw CompileError.reported();
        }
        checkSpacing();
        for (int index = 0; index < calls.size() && bench.path() instanceof Bench.Lens; index++) {
            checkRedundancy(bench.planes().get(index), calls.get(index));
        }
    }

    private void checkPanel() {
        Modulator modulator = bench.modulator();
        Modulator.Panel panel = modulator.panel();
        if (modulator.block() == 0) {
            report(
                    BenchCode.MODES_DO_NOT_FIT,
                    slm.spanOf(modulator.rows() > panel.height() ? BenchBuiltins.ROWS : BenchBuiltins.COLUMNS),
                    modulator.rows() + " rows and " + modulator.columns() + " columns of modes do not fit a panel "
                            + panel.width() + " pixels wide and " + panel.height() + " high",
                    "use at most slm(" + panel.height() + ", " + panel.width()
                            + "), or give your device's `panel = [width, height]`");
        }
    }

    private void checkSize() {
        if (!bench.isWithinLimits()) {
            report(
                    BenchCode.BENCH_TOO_LARGE,
                    cameras.span(),
                    "these planes are too large to compute",
                    "keep to " + Bench.MAX_SAMPLES_A_SIDE + " samples a side and " + Bench.MAX_SAMPLES
                            + " in all: use fewer modes or planes, or "
                            + (bench.path() instanceof Bench.Lens
                                    ? "less `oversample`"
                                    : "a shorter distance, a larger pitch or a lens"));
        }
    }

    private void checkChirp(Bench.Lens lens, Plane plane, Arguments call) {
        double most = sampling.maxDefocus(lens);
        if (Math.abs(plane.defocus()) > most * (1 + 1e-12)) {
            double pitch = bench.modulator().pitch() * Math.sqrt(most / Math.abs(plane.defocus()));
            report(
                    BenchCode.ALIASING,
                    call.spanOf(BenchBuiltins.DEFOCUS),
                    "this plane is too far from the focus, and its picture would alias",
                    "keep the defocus within ±" + show(most, Unit.MILLIMETRE, RoundingMode.DOWN)
                            + ", or make the pitch at most " + show(pitch, Unit.MICROMETRE, RoundingMode.DOWN));
        }
    }

    private void checkPadding(Bench.FreeSpace space, Plane plane, Arguments call) {
        double distance = space.distance() + plane.defocus();
        if (distance < 0) {
            report(
                    BenchCode.BAD_BENCH,
                    call.spanOf(BenchBuiltins.DEFOCUS),
                    "this plane lies before the modulator",
                    "keep the defocus above " + show(-space.distance(), Unit.MILLIMETRE, RoundingMode.DOWN));
        } else if (call.has(BenchBuiltins.OVERSAMPLE) && plane.oversample() < sampling.minOversample(distance)) {
            double least = sampling.minOversample(distance);
            report(
                    BenchCode.ALIASING,
                    call.spanOf(BenchBuiltins.OVERSAMPLE),
                    "the light spreads past the edge of this picture, and would wrap around",
                    least > Bench.MAX_SAMPLES_A_SIDE
                            ? "use a shorter distance, a larger pitch or a lens"
                            : "use `oversample = " + (int) least + "`, or leave it out");
        }
    }

    private void checkSpacing() {
        List<Integer> order = IntStream.range(0, calls.size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        index -> bench.planes().get(index).defocus()))
                .toList();
        for (int place = 1; place < order.size(); place++) {
            Plane nearer = bench.planes().get(order.get(place - 1));
            double gap = bench.planes().get(order.get(place)).defocus() - nearer.defocus();
            double least = sampling.speckleLength(bench.path(), nearer) / 2;
            if (gap < least) {
                log.report(BenchCode.PLANES_TOO_CLOSE
                        .at(
                                calls.get(order.get(place)).spanOf(BenchBuiltins.DEFOCUS),
                                "this plane is " + show(gap, Unit.MILLIMETRE, RoundingMode.HALF_EVEN)
                                        + " from another, and sees much the same speckle")
                        .withHelp("put planes at least " + show(least, Unit.MILLIMETRE, RoundingMode.UP) + " apart")
                        .withNote(calls.get(order.get(place - 1)).spanOf(BenchBuiltins.DEFOCUS), "the other plane"));
            }
        }
    }

    /** The least oversampling that misses nothing gives a row and a column to spare, and is not blamed for them. */
    private void checkRedundancy(Plane plane, Arguments call) {
        if (bench.pixels(plane) > 4L * bench.modulator().modes()) {
            report(
                    BenchCode.REDUNDANT_PIXELS,
                    call.spanOf(BenchBuiltins.OVERSAMPLE),
                    "this plane has " + bench.pixels(plane) + " pixels, but only " + sampling.independentReadings()
                            + " can be independent",
                    "use `oversample = " + 2 * plane.bin() + "`, and add planes for more channels");
        }
    }

    private void report(BenchCode code, Span span, String message, String help) {
        log.report(code.at(span, message).withHelp(help));
        failed |= code.severity() == Code.Severity.ERROR;
    }

    /** A length to three digits. A limit is rounded to the side on which it holds. */
    private static String show(double metres, Unit unit, RoundingMode rounding) {
        BigDecimal count = new BigDecimal(unit.count(metres), new MathContext(12)).round(new MathContext(3, rounding));
        return count.stripTrailingZeros().toPlainString() + " " + unit.symbol();
    }
}

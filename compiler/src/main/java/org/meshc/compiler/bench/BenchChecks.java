package org.meshc.compiler.bench;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Parameter;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.bench.Sampling;
import org.meshc.runtime.freespace.element.Lengths;
import org.meshc.runtime.freespace.element.SamplingFault;

/** Checks that a bench can be built, that the model describes it, and that its cameras are not wasted. */
record BenchChecks(Bench bench, List<Arguments> chain, Arguments cameras, Log log) {
    /**
     * Logs every error and then throws, or else logs every warning.
     *
     * @param spreads whether the light spreads, so that the planes are padded by default
     */
    void run(boolean spreads) {
        List<Diagnostic> found = new ArrayList<>();
        Modulator.among(bench.chain())
                .forEach(
                        (index, modulator) -> panel(modulator, chain.get(index)).ifPresent(found::add));
        for (Sampling.Placed placed : bench.sampling().screens()) {
            // What lies behind a screen that is wrong has no grid to be checked on.
            if (found.stream().noneMatch(Diagnostic::isError)) {
                Sampling.check(placed).forEach(fault -> found.add(diagnose(fault, chain.get(placed.index()))));
            }
        }
        if (found.stream().noneMatch(Diagnostic::isError)) {
            size(spreads).ifPresent(found::add);
        }
        if (found.stream().noneMatch(Diagnostic::isError)) {
            List<Arguments> calls = cameras.get(BenchBuiltins.PLANES);
            for (int index = 0; index < calls.size(); index++) {
                Plane plane = bench.planes().get(index);
                Arguments call = calls.get(index);
                bench.sampling().check(plane, bench.pixels(plane)).ifPresent(fault -> found.add(diagnose(fault, call)));
            }
        }
        List<Diagnostic> errors = found.stream().filter(Diagnostic::isError).toList();
        if (!errors.isEmpty()) {
            errors.forEach(log::report);
            throw CompileError.reported();
        }
        checkSpacing();
        found.forEach(log::report);
    }

    private Span spanOf(int plane, Parameter<?> argument) {
        return cameras.get(BenchBuiltins.PLANES).get(plane).spanOf(argument);
    }

    private static Diagnostic diagnose(SamplingFault fault, Arguments call) {
        BenchCode code = switch (fault.cause()) {
            case IMPOSSIBLE -> BenchCode.BAD_BENCH;
            case ALIASING -> BenchCode.ALIASING;
            case TOO_LARGE -> BenchCode.BENCH_TOO_LARGE;
            case REDUNDANT_PIXELS -> BenchCode.REDUNDANT_PIXELS;
            case ORDERS_LOST -> BenchCode.ORDERS_LOST;
        };
        return code.at(BenchCall.spanOf(call, fault.argument()), fault.message(), fault.help());
    }

    private static Optional<Diagnostic> panel(Modulator modulator, Arguments slm) {
        Modulator.Panel panel = modulator.panel();
        if (modulator.block() > 0) {
            return Optional.empty();
        }
        return Optional.of(BenchCode.MODES_DO_NOT_FIT.at(
                slm.spanOf(modulator.rows() > panel.height() ? BenchBuiltins.ROWS : BenchBuiltins.COLUMNS),
                modulator.rows() + " rows and " + modulator.columns() + " columns of modes are too many for a panel "
                        + panel.width() + " pixels wide and " + panel.height() + " high",
                "use at most slm(" + panel.height() + ", " + panel.width()
                        + "), or give your device's `panel = [width, height]`"));
    }

    private Optional<Diagnostic> size(boolean spreads) {
        if (bench.isWithinLimits()) {
            return Optional.empty();
        }
        return Optional.of(BenchCode.BENCH_TOO_LARGE.at(
                cameras.span(),
                (bench.sampling().screens().size() > 1 ? "this bench's fields" : "these planes")
                        + " are too large to compute",
                "the limit is " + Bench.MAX_SAMPLES_A_SIDE + " samples per side and " + Bench.MAX_SAMPLES
                        + " in all: use fewer modes or planes, or "
                        + (spreads ? "give each plane a `size`" : "less `oversample`")));
    }

    private void checkSpacing() {
        List<Integer> order = IntStream.range(0, bench.planes().size())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        index -> bench.planes().get(index).defocus()))
                .toList();
        for (int place = 1; place < order.size(); place++) {
            Plane nearer = bench.planes().get(order.get(place - 1));
            double gap = bench.planes().get(order.get(place)).defocus() - nearer.defocus();
            double minGap = bench.speckleLength(nearer) / 2;
            if (gap < minGap) {
                log.report(BenchCode.PLANES_TOO_CLOSE
                        .at(
                                spanOf(order.get(place), BenchBuiltins.DEFOCUS),
                                "this plane is " + Lengths.millimetres(gap, RoundingMode.HALF_EVEN)
                                        + " from another, and sees nearly the same speckle",
                                "put planes at least " + Lengths.millimetres(minGap, RoundingMode.UP) + " apart")
                        .withNote(spanOf(order.get(place - 1), BenchBuiltins.DEFOCUS), "the other plane"));
            }
        }
    }
}

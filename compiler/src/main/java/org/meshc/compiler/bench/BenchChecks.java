package org.meshc.compiler.bench;

import java.math.RoundingMode;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Parameter;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Element;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.element.Lengths;

/** Checks that a bench can be built, that the model describes it, and that its cameras are not wasted. */
record BenchChecks(Bench bench, Arguments slm, Arguments cameras, Log log) {
    /**
     * Logs every error and then throws, or else logs every warning.
     *
     * @param spreads whether the light spreads, so that the planes are padded by default
     */
    void run(boolean spreads) {
        List<Diagnostic> ofPlanes = IntStream.range(0, bench.planes().size())
                .boxed()
                .flatMap(plane -> bench.last().check(bench, bench.planes().get(plane)).stream()
                        .map(fault -> diagnose(fault, plane)))
                .toList();
        List<Diagnostic> errors = Stream.of(
                        panel().stream(),
                        size(spreads).stream(),
                        ofPlanes.stream().filter(Diagnostic::isError))
                .flatMap(Function.identity())
                .toList();
        if (!errors.isEmpty()) {
            errors.forEach(log::report);
            throw CompileError.reported();
        }
        checkSpacing();
        ofPlanes.forEach(log::report);
    }

    private Span spanOf(int plane, Parameter<?> argument) {
        return cameras.get(BenchBuiltins.PLANES).get(plane).spanOf(argument);
    }

    private Diagnostic diagnose(Element.Fault fault, int plane) {
        BenchCode code = switch (fault.cause()) {
            case IMPOSSIBLE -> BenchCode.BAD_BENCH;
            case ALIASING -> BenchCode.ALIASING;
            case REDUNDANT_PIXELS -> BenchCode.REDUNDANT_PIXELS;
        };
        Parameter<?> argument = BenchBuiltins.PLANE_ARGUMENTS.stream()
                .filter(each -> each.name().equals(fault.argument()))
                .findFirst()
                .orElseThrow();
        return code.at(spanOf(plane, argument), fault.message(), fault.help());
    }

    private Optional<Diagnostic> panel() {
        Modulator modulator = bench.modulator();
        Modulator.Panel panel = modulator.panel();
        if (modulator.block() > 0) {
            return Optional.empty();
        }
        return Optional.of(BenchCode.MODES_DO_NOT_FIT.at(
                slm.spanOf(modulator.rows() > panel.height() ? BenchBuiltins.ROWS : BenchBuiltins.COLUMNS),
                modulator.rows() + " rows and " + modulator.columns() + " columns of modes do not fit a panel "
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
                "these planes are too large to compute",
                "keep to " + Bench.MAX_SAMPLES_A_SIDE + " samples a side and " + Bench.MAX_SAMPLES
                        + " in all: use fewer modes or planes, or "
                        + (spreads ? "a shorter distance, a larger pitch or a lens" : "less `oversample`")));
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
                                        + " from another, and sees much the same speckle",
                                "put planes at least " + Lengths.millimetres(minGap, RoundingMode.UP) + " apart")
                        .withNote(spanOf(order.get(place - 1), BenchBuiltins.DEFOCUS), "the other plane"));
            }
        }
    }
}

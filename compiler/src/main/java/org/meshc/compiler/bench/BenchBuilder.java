package org.meshc.compiler.bench;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.design.BenchDesign;
import org.meshc.compiler.lab.BenchImperfect;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.element.Element;

/** Joins elements into a bench. */
public final class BenchBuilder {
    private static final String SHAPE =
            "a bench is laser(…) -> slm(…), then any elements, such as lens(…) or propagate(…), and finally cameras([…])";

    private BenchBuilder() {}

    /** Builds a bench from its elements, in the order that light meets them, and checks it. */
    public static BenchDesign build(
            Located<String> name, List<Located<Value>> path, Optional<Located<Value>> imperfections, Log log) {
        Deque<Located<Value>> rest = new ArrayDeque<>(path);
        Span end = path.isEmpty() ? name.span() : path.get(path.size() - 1).span();
        Laser laser = laser(rest, end);
        List<BenchCall> chain =
                new ArrayList<>(List.of(take(rest, call -> call.builtin().equals(Modulator.KIND), "a modulator", end)));
        while (next(rest)
                .filter(call -> call.builtin().equals(BenchCall.CAMERAS))
                .isEmpty()) {
            chain.add(take(
                    rest,
                    call -> !call.builtin().equals(BenchCall.PLANE),
                    rest.isEmpty() ? "cameras" : "an element of a bench",
                    end));
        }
        Arguments cameras = take(rest, call -> true, "cameras", end).arguments();
        if (!rest.isEmpty()) {
            throw new CompileError(
                    BenchCode.BAD_BENCH,
                    rest.peek().span(),
                    "no element can follow the cameras",
                    "put the cameras at the end of the chain");
        }
        List<Arguments> calls = cameras.get(BenchBuiltins.PLANES);
        Arguments slm = chain.get(0).arguments();
        Modulator modulator = BenchBuiltins.modulator(slm, slm, calls);
        List<Element> elements = chain.stream()
                .skip(1)
                .map(call -> call.element().orElseGet(() -> laterModulator(call.arguments(), slm, modulator)))
                .toList();
        Bench bare = new Bench(laser.wavelength(), laser.watts(), modulator, elements, List.of());
        // All planes get the padding that the farthest needs, so that their pictures have one size.
        int oversample = calls.stream()
                .filter(call -> !call.has(BenchBuiltins.PICTURE_SIZE))
                .mapToInt(call -> bare.sampling().minOversample(call.get(BenchBuiltins.DEFOCUS)))
                .max()
                .orElse(1);
        List<Plane> planes = calls.stream()
                .map(call -> BenchBuiltins.plane(call, call.has(BenchBuiltins.PICTURE_SIZE) ? 1 : oversample, bare))
                .toList();
        Bench bench = new Bench(laser.wavelength(), laser.watts(), modulator, elements, planes);
        new BenchChecks(bench, chain.stream().map(BenchCall::arguments).toList(), cameras, log).run(oversample > 1);
        return new BenchDesign(name.value(), name.span(), bench, imperfections.map(BenchImperfect::of));
    }

    /** A modulator behind the first, which shows the same row. */
    private static Modulator laterModulator(Arguments call, Arguments slm, Modulator first) {
        Modulator modulator = BenchBuiltins.modulator(call, slm, List.of());
        if (modulator.rows() != first.rows()
                || modulator.columns() != first.columns()
                || (modulator.span() > 0) != (first.span() > 0)) {
            throw new CompileError(
                    BenchCode.BAD_BENCH,
                    call.span(),
                    "every modulator shows the same row, so they need the same rows and columns, and either all"
                            + " or none has a `span`",
                    "write slm(" + first.rows() + ", " + first.columns() + ", …) "
                            + (first.span() > 0 ? "with" : "without") + " a span");
        }
        for (Parameter<Double> option : List.of(BenchBuiltins.WAIST, BenchBuiltins.FRAME_RATE)) {
            if (call.has(option)) {
                throw new CompileError(
                        BenchCode.BAD_BENCH,
                        call.spanOf(option),
                        "`" + option.name() + "` belongs to the first modulator",
                        "move it there");
            }
        }
        return modulator;
    }

    private static Laser laser(Deque<Located<Value>> rest, Span end) {
        Located<Value> first = rest.poll();
        if (first == null || !(first.value() instanceof Blueprint.OfLaser laser)) {
            throw expected("a laser", first, end);
        }
        if (laser.lines().size() != 1) {
            throw new CompileError(
                    BenchCode.BAD_BENCH,
                    first.span(),
                    "a bench's laser has one wavelength",
                    "to compare several, make it a `param` and use --vary");
        }
        return laser.lines().get(0);
    }

    private static Optional<BenchCall> next(Deque<Located<Value>> rest) {
        return !rest.isEmpty() && rest.getFirst().value() instanceof BenchCall call
                ? Optional.of(call)
                : Optional.empty();
    }

    private static BenchCall take(Deque<Located<Value>> rest, Predicate<BenchCall> suits, String wanted, Span end) {
        BenchCall call = next(rest).filter(suits).orElseThrow(() -> expected(wanted, rest.peek(), end));
        rest.remove();
        return call;
    }

    private static CompileError expected(String wanted, @Nullable Located<Value> found, Span end) {
        return found == null
                ? new CompileError(BenchCode.BAD_BENCH, end, "this bench ends without " + wanted, SHAPE)
                : new CompileError(
                        BenchCode.BAD_BENCH,
                        found.span(),
                        "expected " + wanted + ", found " + found.value().describe(),
                        SHAPE);
    }
}

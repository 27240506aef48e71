package org.meshc.compiler.bench;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.design.BenchDesign;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Element;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;

/** Joins elements into a bench. */
public final class BenchBuilder {
    private static final String SHAPE =
            "a bench is laser(…) -> slm(…) -> lens(…) -> cameras([…]), or has propagate(…) for the lens";

    private BenchBuilder() {}

    /** Builds a bench from its elements, in the order that light meets them, and checks it. */
    public static BenchDesign build(Located<String> name, List<Located<Value>> path, Log log) {
        Deque<Located<Value>> rest = new ArrayDeque<>(path);
        Span end = path.isEmpty() ? name.span() : path.get(path.size() - 1).span();
        Laser laser = laser(rest, end);
        Arguments slm = take(rest, BenchCall.SLM, "a modulator", end);
        Element element = element(rest, end);
        Arguments cameras = take(rest, BenchCall.CAMERAS, "cameras", end);
        if (!rest.isEmpty()) {
            throw new CompileError(
                    BenchCode.BAD_BENCH, rest.peek().span(), "no light passes the cameras", "end the chain with them");
        }
        List<Arguments> calls = cameras.get(BenchBuiltins.PLANES);
        Modulator modulator = BenchBuiltins.modulator(slm, calls);
        // All planes get the padding that the farthest needs, so that their pictures have one size.
        int oversample = calls.stream()
                .mapToInt(call -> element.minOversample(laser.wavelength(), modulator, call.get(BenchBuiltins.DEFOCUS)))
                .max()
                .orElseThrow();
        List<Plane> planes = calls.stream()
                .map(call -> BenchBuiltins.plane(call, oversample))
                .toList();
        Bench bench = new Bench(laser.wavelength(), laser.watts(), modulator, List.of(element), planes);
        new BenchChecks(bench, slm, cameras, log).run(oversample > 1);
        return new BenchDesign(name.value(), name.span(), bench);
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
                    "to compare several, make it a `param` and study it");
        }
        return laser.lines().get(0);
    }

    /** The next element, joined with those after it that combine with it, as distances do. */
    private static Element element(Deque<Located<Value>> rest, Span end) {
        Element joined = next(rest)
                .flatMap(BenchCall::element)
                .orElseThrow(() -> expected("a lens or propagate(…)", rest.peek(), end));
        rest.remove();
        while (true) {
            Optional<Element> longer = next(rest).flatMap(BenchCall::element).flatMap(joined::followedBy);
            if (longer.isEmpty()) {
                return joined;
            }
            joined = longer.get();
            rest.remove();
        }
    }

    private static Optional<BenchCall> next(Deque<Located<Value>> rest) {
        return !rest.isEmpty() && rest.getFirst().value() instanceof BenchCall call
                ? Optional.of(call)
                : Optional.empty();
    }

    private static Arguments take(Deque<Located<Value>> rest, String builtin, String wanted, Span end) {
        BenchCall call = next(rest)
                .filter(found -> found.builtin().equals(builtin))
                .orElseThrow(() -> expected(wanted, rest.peek(), end));
        rest.remove();
        return call.arguments();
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

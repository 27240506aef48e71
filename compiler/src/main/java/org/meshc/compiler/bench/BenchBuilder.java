package org.meshc.compiler.bench;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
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
import org.meshc.runtime.freespace.bench.Plane;
import org.meshc.runtime.freespace.bench.Sampling;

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
        Arguments slm = take(rest, Element.Kind.SLM, "a modulator", end);
        Bench.Path between = between(rest, end);
        Arguments cameras = take(rest, Element.Kind.CAMERAS, "cameras", end);
        if (!rest.isEmpty()) {
            throw new CompileError(
                    BenchCode.BAD_BENCH, rest.peek().span(), "no light passes the cameras", "end the chain with them");
        }

        List<Arguments> calls = cameras.get(BenchBuiltins.PLANES);
        Sampling sampling = new Sampling(laser.wavelength(), BenchBuiltins.modulator(slm, calls));
        int oversample = usualOversample(sampling, between, calls);
        List<Plane> planes = calls.stream()
                .map(call -> BenchBuiltins.plane(call, oversample))
                .toList();
        Bench bench = new Bench(laser.wavelength(), laser.watts(), sampling.modulator(), between, planes);
        new BenchChecks(bench, slm, cameras, log).run();
        return new BenchDesign(name.value(), name.span(), bench);
    }

    /** Without a lens, all planes get the padding that the farthest needs, so that their pictures have one size. */
    private static int usualOversample(Sampling sampling, Bench.Path path, List<Arguments> planes) {
        if (!(path instanceof Bench.FreeSpace space)) {
            return 1;
        }
        double farthest = planes.stream()
                .mapToDouble(call -> call.get(BenchBuiltins.DEFOCUS))
                .max()
                .orElseThrow();
        return (int) sampling.minOversample(Math.max(0, space.distance() + farthest));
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

    private static Bench.Path between(Deque<Located<Value>> rest, Span end) {
        if (!isNext(rest, Element.Kind.PROPAGATE)) {
            return new Bench.Lens(
                    take(rest, Element.Kind.LENS, "a lens or propagate(…)", end).get(BenchBuiltins.FOCAL_LENGTH));
        }
        double distance = 0;
        while (isNext(rest, Element.Kind.PROPAGATE)) {
            distance += take(rest, Element.Kind.PROPAGATE, "free space", end).get(BenchBuiltins.DISTANCE);
        }
        return new Bench.FreeSpace(distance);
    }

    private static boolean isNext(Deque<Located<Value>> rest, Element.Kind kind) {
        return !rest.isEmpty() && rest.getFirst().value() instanceof Element element && element.kind() == kind;
    }

    private static Arguments take(Deque<Located<Value>> rest, Element.Kind kind, String wanted, Span end) {
        if (!isNext(rest, kind)) {
            throw expected(wanted, rest.peek(), end);
        }
        return ((Element) rest.remove().value()).call();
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

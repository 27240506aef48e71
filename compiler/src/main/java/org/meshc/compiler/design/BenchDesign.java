package org.meshc.compiler.design;

import java.util.Optional;
import java.util.function.Function;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.lab.imperfect.BenchImperfections;

/** An elaborated {@code bench} that has passed its checks. */
public record BenchDesign(String name, Span span, Bench bench, Optional<BenchImperfections> imperfections)
        implements Design {
    @Override
    public <T> T match(Function<CircuitDesign, T> circuit, Function<BenchDesign, T> bench) {
        return bench.apply(this);
    }
}

package org.meshc.compiler.check;

import java.util.Optional;
import java.util.function.Function;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.lab.imperfect.BenchImperfections;

/** A bench, which has nothing to place. */
public record CompiledBench(String name, Span span, Bench bench, Optional<BenchImperfections> imperfections)
        implements Compiled {
    @Override
    public <T> T match(Function<CompiledCircuit, T> circuit, Function<CompiledBench, T> bench) {
        return bench.apply(this);
    }
}

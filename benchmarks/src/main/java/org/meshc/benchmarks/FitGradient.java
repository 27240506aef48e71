package org.meshc.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.FitState;
import org.meshc.runtime.circuit.fit.Lagrangian;
import org.meshc.runtime.optimize.Objective;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The cost of a program's fit and its gradient, at drawn values, on one thread. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(value = 1, jvmArgs = "-XX:+UseParallelGC")
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
public class FitGradient {
    @Param("")
    public String program = "";

    /** Gets the values, the wavelengths and the answers, for the peer. */
    @Param("")
    public String answers = "";

    private @Nullable Lagrangian cost;
    private double[] angles = {};

    @Setup
    public void compile() throws IOException {
        CompiledCircuit compiled = (CompiledCircuit) Compiler.compile(Path.of(program), Request.AS_WRITTEN, new Log())
                .get(0)
                .setup();
        FitResult fit = compiled.fit().orElseThrow();
        Lagrangian made = new Lagrangian(List.of(new FitState(fit.fitted(), compiled.analysis(), fit.specification())));
        cost = made;
        angles = new SplittableRandom(1)
                .doubles(fit.fitted().values().size(), 0, Math.PI / 2)
                .toArray();
        Objective.Evaluation found = made.at(angles);
        new ObjectMapper()
                .writeValue(
                        Path.of(answers).toFile(),
                        Map.of(
                                "angles",
                                angles,
                                "wavelengths",
                                made.wavelengths(),
                                "margin",
                                Lagrangian.FIRST_MARGIN,
                                "cost",
                                found.value(),
                                "gradient",
                                found.gradient()));
    }

    @Benchmark
    public Objective.Evaluation evaluate() {
        return Objects.requireNonNull(cost).at(angles);
    }
}

package org.meshc.benchmarks;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.TableChoice;
import org.meshc.grammar.source.Log;
import org.meshc.runtime.cache.LruCache;
import org.meshc.runtime.data.Dataset;
import org.meshc.runtime.learn.Experiment;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Workspace;
import org.meshc.runtime.task.Parallel;
import org.meshc.runtime.task.Progress;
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

/** A program's experiment, once it is compiled and its data are read. Like the peer, it trains no baselines. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseParallelGC", "-Xmn96m"})
@Warmup(iterations = 6, time = 2)
@Measurement(iterations = 5, time = 1)
public class WarmTraining {
    @Param("")
    public String program = "";

    @Param("")
    public String file = "";

    @Param("2")
    public int threads;

    private final LruCache<Object, Dataset> datasets = new LruCache<>(1);
    private @Nullable Experiment experiment;

    @Setup
    public void compile() {
        Request request = new Request(List.of("file=" + file), List.of(), OptionalLong.empty(), true, TableChoice.OWN);
        Compilation first =
                Compiler.compile(Path.of(program), request, new Log()).get(0);
        Experiment whole = first.training().orElseThrow().experiment(first.setup(), first.seed());
        experiment = new Experiment(
                whole.plan(),
                whole.optics(),
                whole.measurement(),
                whole.learner(),
                whole.optimizer(),
                List.of(),
                whole.repeats());
    }

    @Benchmark
    public Results train() {
        return Parallel.limitedTo(
                threads,
                () -> Objects.requireNonNull(experiment).run(Workspace.of(Progress.SILENT, Optional.of(datasets))));
    }
}

package org.meshc.benchmarks;

import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.Compiler;
import org.meshc.compiler.Request;
import org.meshc.compiler.elaborate.ProgramLoader;
import org.meshc.grammar.source.Log;
import org.meshc.grammar.source.Source;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.solve.Plan;
import org.meshc.runtime.circuit.solve.Scattering;
import org.meshc.runtime.circuit.solve.SignalFlow;
import org.meshc.runtime.circuit.solve.Solver;
import org.meshc.runtime.freespace.fourier.ComplexRows;
import org.meshc.runtime.freespace.fourier.Fft;
import org.meshc.runtime.math.Seed;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The inner loops, on one thread. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(
        value = 1,
        jvmArgs = {"-XX:+UseParallelGC", "-Xmn96m"})
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
public class Kernels {
    private static final int WAVELENGTHS = 256;
    private static final int FRAMES = 4;

    private final Circuit smartlight = smartlight();
    private final Scattering scattering = new Scattering(smartlight);
    private final int source = SignalFlow.launchedBy(smartlight.wiring(), 0);
    private final Solver solver = new Solver(Plan.everywhere(SignalFlow.of(smartlight), source), WAVELENGTHS);
    private final double[] wavelengths =
            new Seed(0).stream().doubles(WAVELENGTHS, 1549e-9, 1551e-9).toArray();
    private final Fft powerOfTwo = new Fft(128);
    private final Fft twiceAPrime = new Fft(362);
    private final ComplexRows small = powerOfTwo.newField(FRAMES * 128);
    private final ComplexRows large = twiceAPrime.newField(FRAMES * 362);

    private static Circuit smartlight() {
        Log log = new Log();
        Source text =
                Source.of(Path.of("kernels.mesh"), "use std.chips\ncircuit c on smartlight { set chip.cell = free }");
        Compilation first = Compiler.compile(ProgramLoader.load(text, log), Request.AS_WRITTEN, log)
                .get(0);
        return first.setup().asCircuit().orElseThrow().circuit();
    }

    @Benchmark
    @OperationsPerInvocation(WAVELENGTHS)
    public void solveSmartlightAtOneWavelength() {
        solver.factor(scattering, wavelengths, 0);
        solver.launch(source);
    }

    @Benchmark
    @OperationsPerInvocation(FRAMES * 128)
    public void fftOf128() {
        powerOfTwo.forward(small);
    }

    @Benchmark
    @OperationsPerInvocation(FRAMES * 362)
    public void fftOf362() {
        twiceAPrime.forward(large);
    }
}

package org.meshc.cli.serve;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.live.Compilations;
import org.meshc.engine.live.FieldSweep;
import org.meshc.engine.live.FreeValues;
import org.meshc.engine.option.Ports;
import org.meshc.engine.option.Sweeps;
import org.meshc.engine.option.Terminals;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.Destination;
import org.meshc.engine.output.InputRows;
import org.meshc.engine.output.PictureFiles;
import org.meshc.engine.output.ReadingsFile;
import org.meshc.engine.run.Execution;
import org.meshc.engine.run.Illustrator;
import org.meshc.report.drawing.ChipDrawing;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.math.Seed;

/** The requests for the light in a program's one circuit or bench. */
final class CircuitRequests {
    private final Compilations compilations;
    private final Destination reply;

    CircuitRequests(Compilations compilations, Destination reply) {
        this.compilations = compilations;
        this.reply = reply;
    }

    void transfer(Message request, Execution execution) {
        CompiledCircuit compiled = circuit(request, execution);
        sweep(compiled, tuned(compiled, request), request, execution)
                .transfer(ports("outputs", compiled, request, execution), reply);
    }

    void probe(Message request, Execution execution) {
        CompiledCircuit compiled = circuit(request, execution);
        sweep(compiled, tuned(compiled, request), request, execution)
                .probe(
                        request.texts("terminals").stream()
                                .map(name -> Terminals.named(name, compiled))
                                .toList(),
                        reply);
    }

    void tuning(Message request, Execution execution) {
        FreeValues free = FreeValues.of(circuit(request, execution), request.texts("parts"));
        execution.document().set("names", Json.strings(free.names()));
        double[] values = free.tunable().standing();
        reply.write("values.npy", values, values.length);
    }

    void jacobian(Message request, Execution execution) {
        CompiledCircuit compiled = circuit(request, execution);
        Tunable tunable = tunable(compiled, request);
        sweep(compiled, tunable.circuit(), request, execution)
                .jacobian(tunable, ports("outputs", compiled, request, execution), reply);
    }

    void gradient(Message request, Execution execution) {
        CompiledCircuit compiled = circuit(request, execution);
        Tunable tunable = tunable(compiled, request);
        double[] gradient = sweep(compiled, tunable.circuit(), request, execution)
                .gradient(tunable, ports("outputs", compiled, request, execution), request.array("weights"));
        reply.write("gradient.npy", gradient, gradient.length);
    }

    void readings(Message request, Execution execution) {
        Compilation compilation = compilations.single(request.program(), execution.log());
        Seed repeat = Seed.ofRepeat(compilation.seed(), 0);
        boolean noisy = request.flag("noise");
        NpyArray rows = request.array("inputs");
        Path name = Path.of("inputs");
        compilation
                .setup()
                .<Runnable>match(
                        circuit -> () -> reply.write(
                                "readings.npy",
                                ReadingsFile.content(
                                        circuit.circuit(),
                                        width -> InputRows.of(rows, name, width),
                                        noisy ? repeat : Seed.ofRepeat(0, 0),
                                        noisy)),
                        bench -> () -> PictureFiles.write(
                                noisy ? bench.bench() : bench.bench().noiseless(),
                                PictureFiles.phases(rows, name, bench.bench().modulator()),
                                repeat,
                                reply))
                .run();
    }

    /** Gives no picture of a bench, or of a circuit that is too large. */
    void draw(Message request, Execution execution) {
        compilations
                .single(request.program(), execution.log())
                .setup()
                .<Optional<CompiledCircuit>>match(Optional::of, bench -> Optional.empty())
                .filter(compiled -> ChipDrawing.canDraw(compiled.circuit()))
                .ifPresent(compiled ->
                        execution.document().put("svg", Illustrator.load().chip(compiled)));
    }

    private CompiledCircuit circuit(Message request, Execution execution) {
        return compilations.single(request.program(), execution.log()).setup().match(circuit -> circuit, bench -> {
            throw new UsageException("this is a bench, which has no ports; `readings` gives its pictures");
        });
    }

    private static Circuit tuned(CompiledCircuit compiled, Message request) {
        return request.find("parts").isPresent() ? tunable(compiled, request).circuit() : compiled.circuit();
    }

    private static Tunable tunable(CompiledCircuit compiled, Message request) {
        FreeValues free = FreeValues.of(compiled, request.texts("parts"));
        if (!free.names().equals(request.texts("names"))) {
            throw new UsageException("the program now has other values to tune; ask for its tuning again");
        }
        return free.movedTo(request.array("values").real());
    }

    private FieldSweep sweep(CompiledCircuit compiled, Circuit circuit, Message request, Execution execution) {
        double[] wavelengths = request.findArray("wavelengths")
                .map(NpyArray::real)
                .or(() -> request.find("sweep").map(text -> Sweeps.wavelengths(text.asText())))
                .orElseGet(circuit.layout()::workingWavelengths);
        ObjectNode document = execution.document();
        document.set("ports", Json.strings(Ports.names(compiled)));
        document.set("chip_ports", Json.strings(circuit.wiring().portNames()));
        Stream<Integer> lit = circuit.layout().lasers().isEmpty()
                ? compiled.placement().ports().values().stream().limit(1)
                : circuit.layout().lasers().stream().map(Laser::port).distinct();
        document.set("lasers", Json.integers(lit.toList()));
        reply.write("wavelengths.npy", wavelengths, wavelengths.length);
        return new FieldSweep(circuit, wavelengths, ports("inputs", compiled, request, execution));
    }

    /** Those under a key, or else all. The reply has their numbers under the same key. */
    private static int[] ports(String key, CompiledCircuit compiled, Message request, Execution execution) {
        List<Integer> ports = request.find(key).isPresent()
                ? request.texts(key).stream()
                        .map(name -> Ports.port(name, compiled))
                        .toList()
                : IntStream.range(0, compiled.circuit().wiring().ports())
                        .boxed()
                        .toList();
        execution.document().set(key, Json.integers(ports));
        return ports.stream().mapToInt(Integer::intValue).toArray();
    }
}

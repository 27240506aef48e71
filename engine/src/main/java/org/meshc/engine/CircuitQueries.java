package org.meshc.engine;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.Compilation;
import org.meshc.compiler.check.CompiledCircuit;
import org.meshc.engine.live.FieldSweep;
import org.meshc.engine.live.TunedValues;
import org.meshc.engine.option.Ports;
import org.meshc.engine.option.Sweeps;
import org.meshc.engine.option.Terminals;
import org.meshc.engine.option.UsageException;
import org.meshc.engine.output.InputRows;
import org.meshc.engine.output.PictureFiles;
import org.meshc.engine.output.ReadingsFile;
import org.meshc.engine.run.Illustrator;
import org.meshc.runtime.circuit.fit.FitResult;
import org.meshc.runtime.circuit.fit.Tunable;
import org.meshc.runtime.circuit.model.Circuit;
import org.meshc.runtime.io.Json;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.math.Seed;

/** The queries for the light in a program's one circuit or bench. Each array is a .npy file. */
public final class CircuitQueries {
    private CircuitQueries() {}

    /** Gives the fields {@code [wavelength, out, in]}. */
    public static Query transfer(FieldRequest request) {
        return ofFields(request, fields -> fields.sweep().transfer(fields.outputs(), fields.context.arrays()));
    }

    /** Gives the fields {@code [wavelength, in, terminal, entering or leaving]}. */
    public static Query probe(FieldRequest request, List<String> terminals) {
        return ofFields(
                request,
                fields -> fields.sweep()
                        .probe(
                                terminals.stream()
                                        .map(name -> Terminals.named(name, fields.compiled))
                                        .toList(),
                                fields.context.arrays()));
    }

    /** Gives the derivatives {@code [wavelength, out, in, value]} by the values of the request's tuning. */
    public static Query jacobian(FieldRequest request) {
        return ofFields(
                request,
                fields -> fields.sweep()
                        .jacobian(fields.tunable.orElseThrow(), fields.outputs(), fields.context.arrays()));
    }

    /** Gives a real function's gradient by those values, from its gradient by each element of the transfer. */
    public static Query gradient(FieldRequest request, NpyArray weights) {
        return ofFields(request, fields -> {
            double[] gradient = fields.sweep().gradient(fields.tunable.orElseThrow(), fields.outputs(), weights);
            fields.context.arrays().write("gradient.npy", gradient, gradient.length);
        });
    }

    /** Gives the names, the present values and the bounds of what is free, or of these parts. */
    public static Query tuning(ProgramRequest program, List<String> parts) {
        return new Query(program.file(), context -> {
            TunedValues free = TunedValues.of(circuit(context.tunable(program)), parts);
            context.document().set("names", Json.strings(free.names()));
            double[] values = free.tunable().standing();
            context.arrays().write("values.npy", values, values.length);
            context.arrays().write("bounds.npy", free.bounds(), values.length, 2);
        });
    }

    /** Gives the text of a program for this folder, which has the circuit at the values of a tuning. */
    public static Query source(ProgramRequest program, FieldRequest.Tuning tuning, Path folder) {
        return new Query(program.file(), context -> {
            CompiledCircuit compiled = circuit(context.tunable(program));
            if (compiled.design().chipText().isEmpty() && !tuning.parts().isEmpty()) {
                throw new UsageException(
                        "a purpose-built circuit keeps only the values that its program leaves `free`; make these free, and name no parts");
            }
            FitResult tuned =
                    new FitResult(compiled.specification(), tuned(compiled, tuning), List.of(), 0, Optional.empty());
            context.document().put("source", PointFiles.placementSource(compiled.fitted(tuned), folder));
        });
    }

    /** Gives what the detectors or the cameras read for rows of scaled inputs. */
    public static Query readings(ProgramRequest program, NpyArray rows, boolean noisy) {
        return new Query(program.file(), context -> {
            Compilation compilation = context.single(program);
            Seed repeat = compilation.firstRepeat();
            Path name = Path.of("inputs");
            compilation
                    .setup()
                    .<Runnable>match(
                            circuit -> () -> context.arrays()
                                    .write(
                                            "readings.npy",
                                            ReadingsFile.content(
                                                    circuit.circuit(),
                                                    width -> InputRows.of(rows, name, width),
                                                    repeat,
                                                    noisy)),
                            bench -> () -> PictureFiles.write(
                                    noisy ? bench.bench() : bench.bench().noiseless(),
                                    PictureFiles.phases(
                                            rows, name, bench.bench().modulator()),
                                    repeat,
                                    context.arrays()))
                    .run();
        });
    }

    /** Gives the chip as SVG, or nothing for a bench or a circuit that is too large. */
    public static Query drawing(ProgramRequest program) {
        return new Query(
                program.file(),
                context -> context.single(program)
                        .setup()
                        .asCircuit()
                        .filter(compiled -> Illustrator.load().canDraw(compiled.circuit()))
                        .ifPresent(compiled ->
                                context.document().put("svg", Illustrator.load().chip(compiled))));
    }

    /** Gives a chart as SVG, from rising wavelengths and a row of decibels for each name. */
    public static Query spectrum(double[] wavelengths, List<String> names, double[] decibels) {
        return new Query(
                "the spectrum",
                context -> context.document().put("svg", Illustrator.load().spectrum(wavelengths, names, decibels)));
    }

    private static CompiledCircuit circuit(Compilation compilation) {
        return compilation
                .setup()
                .asCircuit()
                .orElseThrow(
                        () -> new UsageException("this is a bench, which has no ports; `readings` gives its images"));
    }

    private static Query ofFields(FieldRequest request, Consumer<Fields> work) {
        return new Query(request.program().file(), context -> {
            CompiledCircuit compiled = circuit(
                    request.tuning().isPresent()
                            ? context.tunable(request.program())
                            : context.single(request.program()));
            work.accept(
                    new Fields(request, compiled, request.tuning().map(tuning -> tuned(compiled, tuning)), context));
        });
    }

    private static Tunable tuned(CompiledCircuit compiled, FieldRequest.Tuning tuning) {
        TunedValues free = TunedValues.of(compiled, tuning.parts());
        if (!free.names().equals(tuning.names())) {
            throw new UsageException("the program now has other values to tune; request its tuning again");
        }
        return free.movedTo(tuning.values());
    }

    /** A request with its circuit. Each method also tells the caller what it chose. */
    private record Fields(
            FieldRequest request, CompiledCircuit compiled, Optional<Tunable> tunable, Query.Context context) {
        FieldSweep sweep() {
            Circuit circuit = tunable.map(Tunable::circuit).orElseGet(compiled::circuit);
            double[] wavelengths = request.wavelengths()
                    .or(() -> request.sweep().map(Sweeps::wavelengths))
                    .orElseGet(circuit.layout()::workingWavelengths);
            Stream<Integer> lit = circuit.layout().lasers().isEmpty()
                    ? compiled.placement().ports().values().stream().limit(1)
                    : circuit.layout().laserPorts().boxed();
            context.document().set("ports", Json.strings(Ports.names(compiled)));
            context.document().set("chip_ports", Json.strings(circuit.wiring().portNames()));
            context.document().set("lasers", Json.integers(lit.toList()));
            context.arrays().write("wavelengths.npy", wavelengths, wavelengths.length);
            return new FieldSweep(circuit, wavelengths, ports("inputs", request.inputs()));
        }

        int[] outputs() {
            return ports("outputs", request.outputs());
        }

        private int[] ports(String key, Optional<List<String>> names) {
            int[] ports = names.map(given -> given.stream().mapToInt(name -> Ports.port(name, compiled)))
                    .orElseGet(
                            () -> IntStream.range(0, compiled.circuit().wiring().ports()))
                    .toArray();
            Arrays.stream(ports).forEach(context.document().putArray(key)::add);
            return ports;
        }
    }
}

package org.meshc.compiler.bench;

import java.nio.DoubleBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Text;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.element.Aperture;
import org.meshc.runtime.freespace.element.Element;
import org.meshc.runtime.freespace.element.FreeSpace;
import org.meshc.runtime.freespace.element.Lens;
import org.meshc.runtime.freespace.element.PhaseMask;
import org.meshc.runtime.freespace.element.Scatterer;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;

/** What may stand between a bench's modulator and its cameras. */
final class ElementBuiltins {
    private static final Parameter<Double> FOCAL_LENGTH = Parameter.required(
            "focal_length",
            BenchBuiltins.OFFSET.where(
                    metres -> metres >= Lens.MIN_FOCAL_LENGTH && metres <= Lens.MAX_FOCAL_LENGTH,
                    "from 1 um to 1 km",
                    "> 0"),
            "such as 150 mm");
    private static final Parameter<Double> DISTANCE =
            Parameter.required("distance", Types.notNegative(BenchBuiltins.OFFSET), "such as 100 mm");
    private static final Parameter<Double> RADIUS = Parameter.required("radius", BenchBuiltins.SIZE, "such as 1 mm");
    private static final Parameter<Integer> ROWS =
            Parameter.required("rows", BenchBuiltins.SIDE, "number of samples in y");
    private static final Parameter<Integer> COLUMNS =
            Parameter.required("columns", BenchBuiltins.SIDE, "number of samples in x");
    private static final Parameter<PhaseMask.Source> PHASES = Parameter.required(
            "phases",
            new Type<>("a .npy file, random or free", ElementBuiltins::source),
            "a file holds radians, `random` is redrawn in each repeat, and `free` is trained from flat");
    private static final Parameter<Integer> BITS = Parameter.optional(
            "bits", Types.between(1, Modulator.MAX_BITS), "resolution of phases in [0, 2π); unquantised by default");

    static final List<Builtin> ALL = List.of(
            element(
                    Lens.KIND,
                    "a lens",
                    "A lens, from its front focal plane to its back focal plane.",
                    List.of(FOCAL_LENGTH),
                    call -> new Lens(call.get(FOCAL_LENGTH))),
            element(
                    FreeSpace.KIND,
                    "free space",
                    "Free-space propagation.",
                    List.of(DISTANCE),
                    call -> new FreeSpace(call.get(DISTANCE))),
            element(
                    PhaseMask.KIND,
                    "a mask",
                    "A phase plate, on the sampling grid of the incident light.",
                    List.of(ROWS, COLUMNS, PHASES, BITS),
                    ElementBuiltins::mask),
            element(
                    Aperture.KIND,
                    "an aperture",
                    "A circular aperture.",
                    List.of(RADIUS),
                    call -> new Aperture(call.get(RADIUS))),
            element(
                    Scatterer.KIND,
                    "a scatterer",
                    "A thick scattering medium: a random complex matrix from the incident light to a grid of speckles.",
                    List.of(ROWS, COLUMNS),
                    call -> new Scatterer(call.get(ROWS), call.get(COLUMNS))));

    private ElementBuiltins() {}

    private static Builtin element(
            String name,
            String noun,
            String help,
            List<Parameter<?>> parameters,
            Function<Arguments, Element> factory) {
        return Builtin.declare(name, help)
                .as(parameters, call -> new BenchCall(name, noun, call, Optional.of(factory.apply(call))));
    }

    private static PhaseMask.Source source(Value value, Span span) {
        if (value instanceof Text) {
            return PhaseMask.Source.GIVEN;
        }
        if (Symbolic.isBareFree(value)) {
            return PhaseMask.Source.FREE;
        }
        if (value instanceof Symbolic) {
            throw new CompileError(
                    LanguageCode.WRONG_TYPE, span, "a mask's phases take no bounds or formula", "write `free` alone");
        }
        if (value instanceof Builtin word && word.name().equals("random")) {
            return PhaseMask.Source.RANDOM;
        }
        throw Types.mismatch("a .npy file in quotes, `random` or `free`", value, span);
    }

    private static Element mask(Arguments call) {
        int rows = call.get(ROWS);
        int columns = call.get(COLUMNS);
        DoubleBuffer given = call.get(PHASES) == PhaseMask.Source.GIVEN
                ? DoubleBuffer.wrap(InputCode.read(
                        call, Parameter.required(PHASES.name(), Types.PATH, ""), file -> phases(file, rows, columns)))
                : DoubleBuffer.allocate(0);
        return new PhaseMask(rows, columns, BenchBuiltins.whole(call.find(BITS)), call.get(PHASES), given);
    }

    private static double[] phases(Path file, int rows, int columns) {
        NpyArray array = NpyReader.read(file);
        String fault = !array.shape().equals(List.of(rows, columns))
                ? "its shape is " + array.describeShape() + ", but this mask takes (" + rows + ", " + columns + ")"
                : array.imaginary() != null
                        ? "it holds complex numbers, but a mask takes phases in radians; save numpy.angle of them"
                        : !Arrays.stream(array.real()).allMatch(phase -> Math.abs(phase) <= 1e9)
                                ? "a phase is not a finite number of at most 1e9 rad"
                                : "";
        if (!fault.isEmpty()) {
            throw new InputException(InputException.Kind.BAD_DATA, fault, file);
        }
        return array.real();
    }
}

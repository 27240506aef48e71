package org.meshc.compiler.builtin;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.design.Stage;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Complex;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.io.NpyReader;

/** The stages, which the compiler builds from cells or places on a chip. */
public final class StageBuiltins {
    private static final Type<List<List<Complex>>> ROWS =
            Types.COMPLEX.list().list().describedAs("a list of rows");
    private static final Type<List<List<Complex>>> SQUARE_MATRIX =
            ROWS.where(rows -> !rows.isEmpty() && rows.stream().allMatch(row -> row.size() == rows.size()), "square");

    private static final Parameter<Stage.Splitter> WAYS = Parameter.required(
            "ways",
            new Type<>("an integer ≥ 2, or a list of ratios", StageBuiltins::splitter),
            "number of equal outputs, or the relative power of each");
    private static final Parameter<List<Double>> DELAYS = Parameter.required(
            "delays",
            Types.quantity(Unit.PICOSECOND)
                    .list()
                    .where(delays -> !delays.isEmpty(), "at least one")
                    .describedAs("a list of times"),
            "one per path; only the differences matter");
    private static final Parameter<List<List<Complex>>> ANY_MATRIX = Parameter.required(
            "matrix",
            ROWS.where(rows -> rows.stream().map(List::size).distinct().count() == 1, "rows of one length")
                    .where(
                            rows -> rows.stream().flatMap(List::stream).anyMatch(each -> each.magnitude() > 0),
                            "not all zero")
                    .describedAs("a list of equally long rows, not all zero"),
            "one row per output, one column per input");

    private static final Parameter<Integer> OUTPUTS =
            Parameter.required("outputs", Types.between(1, Limits.PARTS), "number of outputs");
    private static final Parameter<Boolean> RESONANT = Parameter.withDefault(
            "resonant",
            Types.BOOLEAN,
            Truth.FALSE,
            "whether light recirculates; gives strong wavelength dependence and, if purpose-built, lower loss");
    private static final Parameter<List<List<Complex>>> MATRIX =
            Parameter.required("matrix", SQUARE_MATRIX, "one row per output");
    private static final Parameter<Path> FILE = Parameter.required("file", Types.PATH, "a .npy file");
    private static final Parameter<Double> DELAY = Parameter.optional("delay", Types.DURATION, "target group delay");
    private static final Parameter<Double> LENGTH = Parameter.optional("length", Types.LENGTH, "target length");
    private static final Parameter<Double> AT =
            Parameter.optional("at", Types.WAVELENGTH, "tunes a resonance to this wavelength");
    private static final Parameter<Double> COUPLING =
            Parameter.withDefault("coupling", Types.SHARE, Quantity.of(0.5), "power coupling ratio into the ring");
    private static final Parameter<Integer> CELLS =
            Parameter.optional("cells", Types.atLeast(1), "circumference in cells; the smallest possible by default");

    public static final List<Builtin> ALL = List.of(
            stage(
                    "splitter",
                    "Splits light equally or in given ratios, compensating for each path's loss.",
                    List.of(WAYS),
                    call -> call.get(WAYS)),
            stage(
                    "delays",
                    "A bus of paths whose group delays differ by these amounts.",
                    List.of(DELAYS),
                    call -> Stage.Delays.apart(call.get(DELAYS))),
            EncoderBuiltins.ENCODER,
            EncoderBuiltins.PHASE_ENCODER,
            stage(
                    "random",
                    "Free cells that mix any number of inputs into every output. They are redrawn in each repeat.",
                    List.of(OUTPUTS, RESONANT),
                    call -> new Stage.RandomRegion(call.get(OUTPUTS), call.get(RESONANT))),
            stage(
                    "unitary",
                    "Cells and shifters that apply a unitary matrix.",
                    List.of(MATRIX),
                    call -> new Stage.Unitary(call.get(MATRIX))),
            stage(
                    "linear",
                    "Couplers and shifters that apply any matrix, divided by its largest singular value.",
                    List.of(ANY_MATRIX),
                    call -> new Stage.Linear(call.get(ANY_MATRIX))),
            stage(
                    "route",
                    "A path across a chip with minimum loss, or with the nearest possible delay or length.",
                    List.of(DELAY, LENGTH),
                    StageBuiltins::route),
            stage(
                    "ring",
                    "A path across a chip, with a side-coupled ring.",
                    List.of(AT, COUPLING, CELLS),
                    call -> new Stage.Ring(call.find(AT), call.get(COUPLING), call.find(CELLS))),
            Builtin.declare("matrix", "A real or complex matrix from a file, as a list of rows.")
                    .as(List.of(FILE), StageBuiltins::matrix));

    private StageBuiltins() {}

    private static Builtin stage(
            String name, String help, List<Parameter<?>> parameters, Function<Arguments, Stage> stage) {
        return Builtin.declare(name, help).as(parameters, call -> new Blueprint.OfStage(name, stage.apply(call)));
    }

    private static Stage route(Arguments call) {
        if (call.has(DELAY) && call.has(LENGTH)) {
            String message = "a route cannot have both a delay and a length";
            throw new CompileError(LanguageCode.BAD_ARGUMENTS, call.spanOf(LENGTH), message, "give one of the two");
        }
        return new Stage.Route(call.find(DELAY), call.find(LENGTH));
    }

    private static Value matrix(Arguments call) {
        Path file = call.get(FILE);
        NpyArray array = InputCode.read(call, FILE, NpyReader::read);
        double[] real = array.real();
        double[] imaginary = array.imaginary();
        IntFunction<Value> element =
                at -> imaginary == null ? Quantity.of(real[at]) : new Complex(real[at], imaginary[at]);
        if (array.shape().size() != 2 || real.length == 0) {
            String message = file + " holds no matrix: its shape is " + array.describeShape();
            throw new CompileError(InputCode.BAD_DATA, call.spanOf(FILE), message);
        }
        if (!Stream.of(real, imaginary)
                .filter(Objects::nonNull)
                .flatMapToDouble(Arrays::stream)
                .allMatch(Double::isFinite)) {
            throw new CompileError(InputCode.BAD_DATA, call.spanOf(FILE), file + " holds NaN or infinity");
        }
        int columns = array.shape().get(1);
        IntFunction<ListValue> row =
                index -> ListValue.computed(columns, column -> element.apply(index * columns + column));
        return ListValue.of(
                IntStream.range(0, array.shape().get(0)).mapToObj(row).toList());
    }

    private static Stage.Splitter splitter(Value value, Span span) {
        if (!(value instanceof ListValue)) {
            return Stage.Splitter.equal(Types.between(2, Limits.PARTS).convert(value, span));
        }
        Predicate<List<Double>> valid =
                shares -> shares.size() >= 2 && shares.size() <= Limits.PARTS && Collections.min(shares) > 0;
        List<Double> weights = Types.NUMBER
                .list()
                .where(valid, "two or more ratios, each above 0")
                .convert(value, span);
        double largest = Collections.max(weights);
        double total = weights.stream().mapToDouble(weight -> weight / largest).sum();
        return new Stage.Splitter(weights.stream()
                .map(weight -> Math.max(Double.MIN_NORMAL, weight / largest / total))
                .toList());
    }
}

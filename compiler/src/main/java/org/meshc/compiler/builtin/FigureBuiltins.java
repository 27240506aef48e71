package org.meshc.compiler.builtin;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.meshc.compiler.netlist.Face;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.InputCode;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.Mismatch;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.Requirement;
import org.meshc.runtime.io.InputException;

/** Bands, and the figures that {@code require} and {@code fit} take over them. */
public final class FigureBuiltins {

    private static final int MAX_BANDS = 256;

    private static final Type<List<Band>> BANDS = Types.instance(Band.class, "a band")
            .oneOrMany()
            .where(bands -> !bands.isEmpty() && bands.size() <= MAX_BANDS, "1 to 256 of them");
    private static final Type<Integer> PORT = new Type<>(
            "a port of the circuit, or its number",
            (value, span) -> value instanceof Face face
                    ? face.port()
                            .orElseThrow(
                                    () -> new CompileError(
                                            LanguageCode.WRONG_TYPE,
                                            span,
                                            "a figure runs between ports of the circuit, and this is a terminal of a part",
                                            "declare `port result`, lead the terminal through it, as in `part.out -> result` and `result -> detector()`, and name `result` here"))
                    : Types.atLeast(0).convert(value, span));

    private static final Parameter<Double> EDGE = Parameter.required("from", Types.WAVELENGTH, "one end");
    private static final Parameter<Double> OTHER_EDGE = Parameter.required("to", Types.WAVELENGTH, "the other end");
    private static final Parameter<List<Band>> BAND =
            Parameter.required("band", BANDS, "a list of bands is their union");
    private static final Parameter<List<Band>> PASS = Parameter.required("pass", BANDS, "where light is to pass");
    private static final Parameter<List<Band>> STOP = Parameter.required("stop", BANDS, "where it is not");
    private static final Parameter<Integer> FROM =
            Parameter.optional("from", PORT, "where the path begins; at the only laser by default");
    private static final Parameter<Integer> TO =
            Parameter.optional("to", PORT, "where it ends; at the only detector by default");
    private static final Parameter<Path> TARGET =
            Parameter.required("target", Types.PATH, "a table of wavelengths or frequencies, and powers");
    private static final Parameter<String> COLUMN = Parameter.optional(
            "column", Types.STRING, "the column of powers; by default the first that is headed as one");

    public static final List<Builtin> ALL = List.of(
            Builtin.function(
                    "band",
                    "Every wavelength between two.",
                    List.of(EDGE, OTHER_EDGE),
                    call -> new Opaque("a band", "band(…)", Band.between(call.get(EDGE), call.get(OTHER_EDGE)))),
            figure(
                    "insertion_loss",
                    "The greatest loss within a band, without the fibre coupling.",
                    List.of(BAND, FROM, TO),
                    call -> BandFigure.insertionLoss(ends(call), call.get(BAND))),
            figure(
                    "attenuation",
                    "The least loss within a band, without the fibre coupling.",
                    List.of(BAND, FROM, TO),
                    call -> BandFigure.attenuation(ends(call), call.get(BAND))),
            figure(
                    "ripple",
                    "The greatest loss within a band, less the least.",
                    List.of(BAND, FROM, TO),
                    call -> BandFigure.ripple(ends(call), call.get(BAND))),
            figure(
                    "rejection",
                    "The least loss in `stop`, less the greatest in `pass`.",
                    List.of(PASS, STOP, FROM, TO),
                    call -> BandFigure.rejection(ends(call), call.get(PASS), call.get(STOP))),
            figure(
                    "delay_ripple",
                    "The greatest group delay within a band, less the least.",
                    List.of(BAND, FROM, TO),
                    call -> BandFigure.delayRipple(ends(call), call.get(BAND))),
            figure(
                    "mismatch",
                    "The rms distance in dB from the spectrum in a file.",
                    List.of(TARGET, COLUMN, FROM, TO),
                    FigureBuiltins::mismatch),
            constant(Requirement.Figure.DYNAMIC_RANGE, "The power at the worst detector, in dB above all its noise."),
            constant(Requirement.Figure.LOSS, "The loss in dB from the laser to the worst detector."),
            constant(Requirement.Figure.FIDELITY, "How near the worst unitary is to its matrix, from 0 to 1."));

    private FigureBuiltins() {}

    private static Builtin figure(
            String name, String help, List<Parameter<?>> parameters, Function<Arguments, FigureOfMerit> make) {
        return Builtin.function(name, help, parameters, call -> new Opaque("a figure", name + "(…)", make.apply(call)));
    }

    private static Builtin constant(Requirement.Figure figure, String help) {
        return Builtin.constant(figure.label(), help, new Opaque("a figure", figure.label(), figure));
    }

    private static PathEnds ends(Arguments call) {
        Function<Parameter<Integer>, OptionalInt> end =
                port -> call.find(port).map(OptionalInt::of).orElse(OptionalInt.empty());
        return new PathEnds(end.apply(FROM), end.apply(TO));
    }

    private static Mismatch mismatch(Arguments call) {
        try {
            return TargetSpectrum.read(call.get(TARGET), call.find(COLUMN), ends(call));
        } catch (InputException fault) {
            throw InputCode.inFileOf(fault, call.get(TARGET), call.spanOf(TARGET));
        }
    }
}

package org.meshc.compiler.figure;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.meshc.compiler.netlist.Face;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Code;
import org.meshc.grammar.source.Diagnostic;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.analysis.BandFigure;
import org.meshc.runtime.circuit.analysis.BandFigure.Term;
import org.meshc.runtime.circuit.analysis.BudgetFigure;
import org.meshc.runtime.circuit.analysis.ChipYield;
import org.meshc.runtime.circuit.analysis.Fidelity;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.FigureOfMerit.DisplayUnit;
import org.meshc.runtime.circuit.analysis.PathEnds;
import org.meshc.runtime.circuit.analysis.PathFigure;
import org.meshc.runtime.circuit.model.Phases;

/** Bands, and the figures that {@code require} and {@code fit} take over them. */
public final class FigureBuiltins {

    private static final Type<List<Band>> BANDS = Types.instance(Band.class, "a band")
            .upTo(256)
            .limited(
                    bands -> bands.stream().map(Band::isRadio).distinct().count() == 1,
                    "all from `band`, or all from `rf_band`");
    private static final Type<Double> RADIO_FREQUENCY = Types.quantity(Unit.GIGAHERTZ)
            .where(hertz -> hertz >= 0 && hertz <= Band.MAX_RADIO_HERTZ, "from 0 to 10 THz")
            .map(hertz -> Phases.FULL_TURN * hertz);
    private static final Type<Integer> PORT = new Type<>("a port of the circuit, or its number", FigureBuiltins::port);

    private static final Parameter<Double> EDGE = Parameter.required("from", Types.WAVELENGTH, "one edge of the band");
    private static final Parameter<Double> OTHER_EDGE = Parameter.required("to", Types.WAVELENGTH, "the other edge");
    private static final Parameter<Double> RADIO_EDGE =
            Parameter.required("from", RADIO_FREQUENCY, "one edge of the band");
    private static final Parameter<Double> OTHER_RADIO_EDGE =
            Parameter.required("to", RADIO_FREQUENCY, "the other edge");
    private static final Parameter<List<Band>> BAND = Parameter.required("band", BANDS, "a list means their union");
    private static final Parameter<List<Band>> PASS = Parameter.required("pass", BANDS, "pass band");
    private static final Parameter<List<Band>> STOP = Parameter.required("stop", BANDS, "stop band");
    static final Parameter<Integer> FROM = Parameter.optional("from", PORT, "input port; the only laser's by default");
    static final Parameter<Integer> TO = Parameter.optional("to", PORT, "output port; the only detector's by default");
    private static final Parameter<Double> ABOUT = Parameter.withDefault(
            "about",
            Types.quantity(Unit.PICOSECOND_PER_NANOMETRE),
            Unit.PICOSECOND_PER_NANOMETRE.times(0),
            "a linear slope to subtract from the delay first");

    public static final List<Builtin> ALL = List.of(
            Builtin.declare("band", "A range of wavelengths.")
                    .as(
                            List.of(EDGE, OTHER_EDGE),
                            call -> new Opaque(
                                    "a band", "band(…)", Band.between(call.get(EDGE), call.get(OTHER_EDGE)))),
            Builtin.declare(
                            "rf_band",
                            "A range of radio frequencies. Figures over it use the gain from the drive to a detector.")
                    .as(List.of(RADIO_EDGE, OTHER_RADIO_EDGE), call -> {
                        double one = call.get(RADIO_EDGE);
                        double other = call.get(OTHER_RADIO_EDGE);
                        return new Opaque(
                                "a band", "rf_band(…)", new Band(Math.min(one, other), Math.max(one, other), true));
                    }),
            overBand(
                    "insertion_loss",
                    "The maximum loss in a band, excluding fibre coupling.",
                    DisplayUnit.DECIBELS,
                    bands -> List.of(Term.max(bands))),
            overBand(
                    "attenuation",
                    "The minimum loss in a band, excluding fibre coupling.",
                    DisplayUnit.DECIBELS,
                    bands -> List.of(Term.min(bands))),
            overBand("ripple", "The maximum minus the minimum loss in a band.", DisplayUnit.DECIBELS, Term::range),
            onPath(
                    "rejection",
                    "The minimum loss in `stop` minus the maximum loss in `pass`.",
                    List.of(PASS, STOP),
                    (call, ends) -> {
                        if (call.get(PASS).get(0).isRadio()
                                != call.get(STOP).get(0).isRadio()) {
                            throw new CompileError(
                                    LanguageCode.BAD_ARGUMENTS,
                                    call.spanOf(STOP),
                                    "one of these bands is optical, and the other is a radio band",
                                    "make both with `band`, or both with `rf_band`");
                        }
                        List<Term> terms = Term.min(call.get(STOP)).minus(Term.max(call.get(PASS)));
                        return new BandFigure("rejection", DisplayUnit.DECIBELS, ends, terms, 0);
                    }),
            onPath(
                    "delay",
                    "The mean group delay in a band.",
                    List.of(BAND),
                    (call, ends) -> new DelayTrend(ends, call.get(BAND), false)),
            onPath(
                    "dispersion",
                    "The slope of a linear fit of group delay against wavelength.",
                    List.of(BAND),
                    (call, ends) -> new DelayTrend(ends, call.get(BAND), true)),
            onPath(
                    "delay_ripple",
                    "The peak-to-peak group delay in a band.",
                    List.of(BAND, FROM, TO, ABOUT),
                    (call, ends) -> new BandFigure(
                            "delay_ripple",
                            DisplayUnit.PICOSECONDS,
                            ends,
                            Term.range(call.get(BAND)),
                            call.get(ABOUT))),
            TargetSpectrum.builtin(),
            constant(BudgetFigure.DYNAMIC_RANGE, BudgetFigure.DYNAMIC_RANGE.help),
            constant(BudgetFigure.LOSS, BudgetFigure.LOSS.help),
            constant(Fidelity.FIDELITY, Fidelity.HELP),
            constant(HeaterPowerFigure.HEATER_POWER, "The total power of all heaters."),
            constant(ChipYield.YIELD, "The fraction of imperfect chips that meet every other requirement."));

    private FigureBuiltins() {}

    /** Declares a figure of one path, which takes {@code from} and {@code to} after its own parameters, unless they list those. */
    public static Builtin onPath(
            String name, String help, List<Parameter<?>> own, BiFunction<Arguments, PathEnds, FigureOfMerit> figure) {
        return Builtin.declare(name, help)
                .as(Stream.concat(own.stream(), Stream.of(FROM, TO)).distinct().toList(), call -> {
                    PathEnds ends = new PathEnds(end(call, FROM), end(call, TO));
                    FigureOfMerit made = figure.apply(call, ends);
                    if (call.has(FROM) && made instanceof PathFigure path && path.isRadio()) {
                        throw new CompileError(
                                LanguageCode.BAD_ARGUMENTS,
                                call.spanOf(FROM),
                                "a radio response begins at the drive, and not at a port",
                                "remove `from`");
                    }
                    return Symbolic.of(made, name + "(…)");
                });
    }

    private static Builtin overBand(
            String name, String help, DisplayUnit unit, Function<List<Band>, List<Term>> terms) {
        return onPath(
                name,
                help,
                List.of(BAND),
                (call, ends) -> new BandFigure(name, unit, ends, terms.apply(call.get(BAND)), 0));
    }

    private static Builtin constant(FigureOfMerit figure, String help) {
        return Builtin.constant(figure.label(), help, Symbolic.of(figure, figure.label()));
    }

    private static OptionalInt end(Arguments call, Parameter<Integer> port) {
        return call.find(port).map(OptionalInt::of).orElse(OptionalInt.empty());
    }

    private static int port(Value value, Span span) {
        if (value instanceof Face face && face.port().isEmpty()) {
            String message = "a figure is measured between ports of the circuit, but this is a terminal of a part";
            String help = "declare `port result`, connect the terminal through it, as in `part.out -> result` and"
                    + " `result -> detector()`, and name `result` here";
            throw new CompileError(LanguageCode.WRONG_TYPE, span, message, help);
        }
        return value instanceof Face face
                ? face.port().getAsInt()
                : Types.atLeast(0).convert(value, span);
    }

    /** The diagnostic, if one wavelength could move a figure this way whatever the rest of its band does. */
    public static Optional<Diagnostic> vacuous(FigureOfMerit figure, boolean upwards, Code code, Span span) {
        String message = "one wavelength can make " + figure.operands().get(0).label() + (upwards ? " large" : " small")
                + ", so this says nothing about the rest of the band";
        return figure.insteadOfPushing(upwards).map(code.at(span, message)::withHelp);
    }
}

package org.meshc.compiler.builtin;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.meshc.compiler.design.CellState;
import org.meshc.compiler.design.Chain;
import org.meshc.compiler.design.ChipOptions;
import org.meshc.compiler.netlist.Blueprint;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.Limits;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Phases;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.math.Decibels;

/** The parts that circuits and chips are made of, and the instruments around them. */
public final class PartBuiltins {

    private static final Parameter<List<Double>> WAVELENGTH =
            Parameter.required("wavelength", Types.WAVELENGTH.upTo(100_000), "one line, or several");
    private static final Parameter<List<Double>> POWER =
            Parameter.withDefault("power", Types.POWER.oneOrMany(), Unit.DBM.times(0), "the power of each line");

    private static final Parameter<Double> RIN = Parameter.optional(
            "rin",
            Types.quantity(Unit.DB_PER_HERTZ)
                    .where(level -> level < 0, "below zero")
                    .map(Decibels::toRatio),
            "its relative intensity noise, such as -150 dB/Hz, which detectors with a bandwidth see; none by default");

    private static final Parameter<Double> BANDWIDTH = Parameter.optional(
            "bandwidth",
            Types.FREQUENCY.limited(hertz -> hertz >= 1e-6 && hertz <= 1e15, "from 1e-6 Hz to 1000 THz"),
            "the noise bandwidth, which brings thermal, shot and laser noise, and sets the time of a reading");
    private static final Parameter<Double> EFFICIENCY = Parameter.withDefault(
            "efficiency",
            Types.SHARE.limited(share -> share >= 1e-9, "above zero"),
            Unit.PERCENT.times(100 * Detector.USUAL_EFFICIENCY),
            "the share of the photons that it counts, for the shot noise");
    private static final Parameter<Integer> COUNT =
            Parameter.withDefault("count", Types.atLeast(1), Quantity.of(1), "how many detectors");
    private static final Parameter<Double> FLOOR = Parameter.withDefault(
            "floor", Types.POWER, Unit.DBM.times(-35), "the noise floor, which is the rms of the noise");
    private static final Parameter<Boolean> NOISE =
            Parameter.withDefault("noise", Types.BOOLEAN, Truth.TRUE, "whether training adds the noise");
    private static final Parameter<Integer> BITS = Parameter.optional(
            "bits", Types.between(1, 32), "the converter's resolution; without it, readings are not quantised");
    private static final Parameter<Boolean> EXTERNAL = Parameter.withDefault(
            "external", Types.BOOLEAN, Truth.FALSE, "whether it sits behind a fibre, and pays the coupling loss again");

    private static final Parameter<Optional<Double>> COUPLING = Parameter.withDefault(
            "coupling", orFree(Types.SHARE), Quantity.of(0.5), "the share of the power that crosses");
    private static final Parameter<Double> SLOPE = Parameter.optional(
            "slope", ChipOptions.SLOPE_TYPE, "how that share grows with wavelength; flat by default");
    private static final Parameter<Double> AT = Parameter.optional(
            "at", Types.WAVELENGTH, "where the share and its slope hold; the chip's index_at by default");

    private static final Parameter<Optional<Double>> PHASE =
            Parameter.optional("phase", orFree(Types.ANGLE), "the phase that it adds; 0 until it is set");
    private static final Parameter<Double> SHIFTER_LOSS =
            Parameter.withDefault("loss", Types.LOSS, Unit.DB.times(0), "");
    private static final Parameter<Double> SHIFTER_LENGTH =
            Parameter.withDefault("length", Types.LENGTH, Unit.MICROMETRE.times(0), "");

    private static final Parameter<Double> LENGTH =
            Parameter.required("length", Types.LENGTH, "how long it is, such as 120 um");
    private static final Parameter<DoubleUnaryOperator> LOSS = Parameter.withDefault(
            "loss",
            new Type<>("a loss in dB or dB/cm, zero or more", PartBuiltins::lossOverLength),
            Unit.DB_PER_CENTIMETRE.times(0),
            "for each length, or for the whole");
    private static final Value INHERITED = new Opaque("the chip's index", "inherited", "inherited");

    private static final Parameter<Optional<Double>> NEFF =
            inheritable("neff", Types.REFRACTIVE_INDEX, "the effective index at index_at");
    private static final Parameter<Optional<Double>> NG = inheritable("ng", Types.REFRACTIVE_INDEX, "the group index");
    private static final Parameter<Optional<Double>> INDEX_AT =
            inheritable("index_at", Types.WAVELENGTH, "where its indices hold");
    private static final Parameter<Optional<Double>> DISPERSION =
            inheritable("dispersion", ChipOptions.DISPERSION_TYPE, "D, such as 1000 ps/nm/km");

    private static final Parameter<Double> THETA1 =
            Parameter.optional("theta1", Types.ANGLE, "the phase on the first arm; 0 until it is set");
    private static final Parameter<Double> THETA2 =
            Parameter.optional("theta2", Types.ANGLE, "the phase on the second arm; 0 until it is set");
    private static final Parameter<Double> CELL_LOSS =
            Parameter.optional("loss", Types.LOSS, "the chip's cell_loss by default");
    private static final Parameter<Double> CELL_LENGTH =
            Parameter.optional("length", Types.LENGTH, "the chip's cell_length by default");
    private static final Parameter<Chip.Segment> DRAWN = Parameter.optional(
            "drawn",
            Types.NUMBER
                    .oneOrMany()
                    .where(ends -> ends.size() == 4, "four numbers")
                    .map(ends -> new Chip.Segment(ends.get(0), ends.get(1), ends.get(2), ends.get(3)))
                    .describedAs("[[x, y], [x, y]]"),
            "where pictures put its `in` end and its `out` end");

    public static final List<Builtin> ALL = List.of(
            Builtin.declare("laser", "A source of light. Lines of different wavelengths are read apart.")
                    .as(List.of(WAVELENGTH, POWER, RIN), PartBuiltins::laser),
            Builtin.declare("detector", "Photodetectors, which read power.")
                    .as(List.of(COUNT, FLOOR, NOISE, BITS, EXTERNAL, BANDWIDTH, EFFICIENCY), PartBuiltins::detector),
            Builtin.declare("cell", "A Mach-Zehnder interferometer with a heater on each arm.")
                    .as(List.of(THETA1, THETA2, CELL_LOSS, CELL_LENGTH, DRAWN), PartBuiltins::cell),
            Builtin.declare("coupler", "A fixed directional coupler, with no loss and no length.")
                    .as(List.of(COUPLING, SLOPE, AT), PartBuiltins::coupler),
            Builtin.declare("shifter", "A lone phase shifter.")
                    .as(List.of(PHASE, SHIFTER_LOSS, SHIFTER_LENGTH, DRAWN), PartBuiltins::shifter),
            Builtin.declare("waveguide", "A length of waveguide.")
                    .as(List.of(LENGTH, LOSS, NEFF, NG, DRAWN, INDEX_AT, DISPERSION), PartBuiltins::waveguide),
            DelayLineBuiltin.with(LOSS),
            Builtin.constant(
                    "inherited",
                    "As a waveguide's neff, ng, index_at or dispersion: that of the chip which it lies on.",
                    INHERITED),
            Builtin.declare(
                            "custom",
                            "A chip that is built to fit its circuit, as with no `on`, but with other options. Every chip takes these.")
                    .as(
                            ChipOptions.PARAMETERS,
                            call -> new Opaque("a purpose-built chip", "custom(…)", ChipOptions.of(call))));

    private PartBuiltins() {}

    /** Empty for {@code free}. */
    private static Type<Optional<Double>> orFree(Type<Double> own) {
        return own.orWord("free", CellState::isFree);
    }

    /** Empty for {@code inherited}. */
    private static Parameter<Optional<Double>> inheritable(String name, Type<Double> own, String help) {
        return Parameter.withDefault(name, own.orWord("inherited", INHERITED::equals), INHERITED, help);
    }

    private static Value coupler(Arguments call) {
        double coupling = call.get(COUPLING).orElse(0.5);
        double slope = call.find(SLOPE).orElse(0.0);
        if (slope != 0 && (coupling == 0 || coupling == 1)) {
            String message = "a share of 0 or 1 is at a turning point, and has no slope";
            throw new CompileError(LanguageCode.OUT_OF_RANGE, call.spanOf(SLOPE), message);
        }
        return Blueprint.OfPart.of(
                        "coupler",
                        chip -> new Coupler(coupling, slope, call.find(AT).orElse(chip.indexAt())))
                .withState(call.get(COUPLING).isEmpty() ? Optional.of(CellState.FREE) : Optional.empty());
    }

    private static Value laser(Arguments call) {
        List<Double> wavelengths = call.get(WAVELENGTH);
        List<Double> powers = call.get(POWER);
        if (powers.size() != 1 && powers.size() != wavelengths.size()) {
            String message = powers.size() + " powers for " + wavelengths.size() + " wavelengths";
            String help = "give one for all, or one for each";
            throw new CompileError(LanguageCode.BAD_ARGUMENTS, call.spanOf(POWER), message, help);
        }
        if (Set.copyOf(wavelengths).size() < wavelengths.size()) {
            String message = "a wavelength is listed twice";
            String help = "a laser's lines must differ";
            throw new CompileError(LanguageCode.OUT_OF_RANGE, call.spanOf(WAVELENGTH), message, help);
        }
        double rin = call.find(RIN).orElse(0.0);
        IntFunction<Laser> line =
                at -> new Laser(Chain.UNPLACED, wavelengths.get(at), powers.get(at % powers.size()), rin);
        return new Blueprint.OfLaser(
                IntStream.range(0, wavelengths.size()).mapToObj(line).toList());
    }

    private static Value detector(Arguments call) {
        Limits.check(call.get(COUNT), Limits.PARTS, "parts", call.span());
        int bits = call.find(BITS).orElse(0);
        double bandwidth = call.find(BANDWIDTH).orElse(0.0);
        Detector each = new Detector(
                Chain.UNPLACED,
                call.get(FLOOR),
                call.get(NOISE),
                bits,
                call.get(EXTERNAL),
                bandwidth,
                call.get(EFFICIENCY));
        return new Blueprint.OfDetectors(call.get(COUNT), each);
    }

    private static Value cell(Arguments call) {
        Optional<Double> loss = call.find(CELL_LOSS);
        Optional<Double> length = call.find(CELL_LENGTH);
        UnaryOperator<Guide> own =
                chips -> new Guide(loss.orElse(chips.lossDb()), length.orElse(chips.length()), chips.index());
        Phases phases =
                new Phases(call.find(THETA1).orElse(0.0), call.find(THETA2).orElse(0.0));
        return Blueprint.OfPart.of("cell", ChipOptions::cellModel)
                .withGuide(own.compose(Blueprint.Context::cell), call.find(DRAWN))
                .withState(
                        call.has(THETA1) || call.has(THETA2) ? Optional.of(CellState.fixed(phases)) : Optional.empty());
    }

    private static Value shifter(Arguments call) {
        double loss = call.get(SHIFTER_LOSS);
        return Blueprint.OfPart.of("shifter", chip -> new Shifter())
                .withGuide(
                        on -> new Guide(
                                loss, call.get(SHIFTER_LENGTH), on.cell().index()),
                        call.find(DRAWN))
                .withState(call.find(PHASE)
                        .map(given -> given.map(CellState::ofShifter).orElse(CellState.FREE)));
    }

    private static Value waveguide(Arguments call) {
        double length = call.get(LENGTH);
        double loss = call.get(LOSS).applyAsDouble(length);
        return Blueprint.OfPart.of("waveguide", chip -> new Waveguide())
                .withGuide(on -> new Guide(loss, length, index(call, on.cell().index())), call.find(DRAWN))
                .withBareIndex(call.get(NEFF).isPresent() && call.get(INDEX_AT).isEmpty());
    }

    private static Index index(Arguments call, Index chips) {
        Index inherited = call.get(INDEX_AT).map(chips::at).orElse(chips);
        double dispersion = call.get(DISPERSION).orElse(inherited.dispersion());
        double ng = call.get(NG).orElse(inherited.ng());
        return new Index(call.get(NEFF).orElse(inherited.neff()), ng, inherited.wavelength(), dispersion);
    }

    /** The loss in dB, as a function of the length. */
    private static DoubleUnaryOperator lossOverLength(Value value, Span span) {
        if (value instanceof Quantity quantity && quantity.is(Dimension.DECIBEL)) {
            double whole = Types.LOSS.convert(value, span);
            return length -> whole;
        }
        double perMetre =
                Types.notNegative(Types.quantity(Unit.DB_PER_CENTIMETRE)).convert(value, span);
        return length -> perMetre * length;
    }
}

package org.meshc.compiler.builtin;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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
import org.meshc.compiler.value.Symbolic;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.compiler.value.Unknown;
import org.meshc.compiler.value.Value;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Detector;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Laser;
import org.meshc.runtime.circuit.model.Part;
import org.meshc.runtime.circuit.model.PartModel;
import org.meshc.runtime.circuit.model.Shifter;
import org.meshc.runtime.circuit.model.Waveguide;
import org.meshc.runtime.math.Decibels;
import org.meshc.runtime.math.Formula;

/** The parts that circuits and chips are made of, and the instruments around them. */
public final class PartBuiltins {

    private static final Parameter<List<Double>> WAVELENGTH =
            Parameter.required("wavelength", Types.WAVELENGTH.upTo(100_000), "one per laser line");
    private static final Parameter<List<Double>> POWER =
            Parameter.withDefault("power", Types.POWER.oneOrMany(), Unit.DBM.times(0), "power of each line");

    private static final Parameter<Double> RIN = Parameter.optional(
            "rin",
            Types.quantity(Unit.DB_PER_HERTZ)
                    .where(level -> level < 0, "below zero", "< 0")
                    .map(Decibels::toRatio),
            "relative intensity noise, such as -150 dB/Hz; affects only detectors with a bandwidth; none by default");

    private static final Parameter<Double> BANDWIDTH = Parameter.optional(
            "bandwidth",
            Types.FREQUENCY.limited(hertz -> hertz >= 1e-6 && hertz <= 1e15, "from 1e-6 Hz to 1000 THz"),
            "3 dB bandwidth; adds thermal, shot and laser noise, and sets the duration of a reading");
    private static final Parameter<Double> EFFICIENCY = Parameter.withDefault(
            "efficiency",
            Types.SHARE.limited(share -> share >= 1e-9, "above zero"),
            Unit.PERCENT.times(100 * Detector.USUAL_EFFICIENCY),
            "quantum efficiency, for shot noise and photocurrent");
    private static final Parameter<Integer> COUNT =
            Parameter.withDefault("count", Types.atLeast(1), Quantity.of(1), "number of detectors");
    private static final Parameter<Double> FLOOR =
            Parameter.withDefault("floor", Types.POWER, Unit.DBM.times(-35), "noise floor (rms)");
    private static final Parameter<Boolean> NOISE =
            Parameter.withDefault("noise", Types.BOOLEAN, Truth.TRUE, "whether training adds the noise");
    private static final Parameter<Integer> BITS =
            Parameter.optional("bits", Types.between(1, 32), "ADC resolution; unquantised by default");
    private static final Parameter<Boolean> EXTERNAL = Parameter.withDefault(
            "external", Types.BOOLEAN, Truth.FALSE, "whether it is behind a fibre, which adds the coupling loss again");

    private static final Parameter<Formula<Unknown>> COUPLING =
            Parameter.withDefault("coupling", Types.COUPLING, Quantity.of(0.5), "power coupling ratio");
    private static final Parameter<Formula<Unknown>> SLOPE = Parameter.optional(
            "slope", Types.varying(ChipOptions.SLOPE_TYPE), "change of the coupling with wavelength; 0 by default");
    private static final Parameter<Double> AT = Parameter.optional(
            "at", Types.WAVELENGTH, "reference wavelength of `coupling` and `slope`; the chip's index_at by default");

    private static final Parameter<Formula<Unknown>> PHASE =
            Parameter.optional("phase", Types.PHASE, "phase shift; 0 until set");
    private static final Parameter<Formula<Unknown>> SHIFTER_LOSS =
            Parameter.withDefault("loss", Types.varying(Types.LOSS), Unit.DB.times(0), "");
    private static final Parameter<Formula<Unknown>> SHIFTER_LENGTH =
            Parameter.withDefault("length", Types.varying(Types.LENGTH), Unit.MICROMETRE.times(0), "");

    private static final Parameter<Formula<Unknown>> LENGTH =
            Parameter.required("length", Types.varying(Types.LENGTH), "such as 120 um");
    private static final Parameter<UnaryOperator<Formula<Unknown>>> LOSS = Parameter.withDefault(
            "loss",
            new Type<>("a loss in dB or dB/cm ≥ 0, or free(low, high)", PartBuiltins::lossOverLength),
            Unit.DB_PER_CENTIMETRE.times(0),
            "per unit length, or in total");
    private static final Value INHERITED = new Opaque("the chip's index", "inherited", "inherited");
    private static final Parameter<Optional<Formula<Unknown>>> NEFF =
            inheritable("neff", Types.varying(Types.REFRACTIVE_INDEX), "effective index at index_at");
    private static final Parameter<Optional<Formula<Unknown>>> NG =
            inheritable("ng", Types.varying(Types.REFRACTIVE_INDEX), "group index");
    private static final Parameter<Optional<Double>> INDEX_AT =
            inheritable("index_at", Types.WAVELENGTH, "reference wavelength of the indices");
    private static final Parameter<Optional<Formula<Unknown>>> DISPERSION =
            inheritable("dispersion", Types.varying(ChipOptions.DISPERSION_TYPE), "D, such as 1000 ps/nm/km");

    private static final Parameter<Formula<Unknown>> THETA1 =
            Parameter.optional("theta1", Types.PHASE, "phase of the first arm; 0 until set");
    private static final Parameter<Formula<Unknown>> THETA2 =
            Parameter.optional("theta2", Types.PHASE, "phase of the second arm; 0 until set");
    private static final Parameter<Formula<Unknown>> CELL_LOSS =
            Parameter.optional("loss", Types.varying(Types.LOSS), "the chip's cell_loss by default");
    private static final Parameter<Formula<Unknown>> CELL_LENGTH =
            Parameter.optional("length", Types.varying(Types.LENGTH), "the chip's cell_length by default");
    private static final Parameter<Chip.Segment> DRAWN = Parameter.optional(
            "drawn",
            Types.NUMBER
                    .oneOrMany()
                    .where(ends -> ends.size() == 4, "four numbers")
                    .map(ends -> new Chip.Segment(ends.get(0), ends.get(1), ends.get(2), ends.get(3)))
                    .describedAs("[[x, y], [x, y]]"),
            "positions of its `in` and `out` ends in drawings");

    public static final List<Builtin> ALL = List.of(
            Builtin.declare("laser", "A light source. Each wavelength is detected separately.")
                    .as(List.of(WAVELENGTH, POWER, RIN), PartBuiltins::laser),
            Builtin.declare("detector", "Photodetectors, which read power.")
                    .as(List.of(COUNT, FLOOR, NOISE, BITS, EXTERNAL, BANDWIDTH, EFFICIENCY), PartBuiltins::detector),
            Builtin.declare("cell", "A Mach-Zehnder interferometer with a heater on each arm.")
                    .as(List.of(THETA1, THETA2, CELL_LOSS, CELL_LENGTH, DRAWN), PartBuiltins::cell),
            Builtin.declare("coupler", "A fixed directional coupler, with no loss and no length.")
                    .as(List.of(COUPLING, SLOPE, AT), PartBuiltins::coupler),
            Builtin.declare("shifter", "A single phase shifter.")
                    .as(List.of(PHASE, SHIFTER_LOSS, SHIFTER_LENGTH, DRAWN), PartBuiltins::shifter),
            Builtin.declare("waveguide", "A length of waveguide.")
                    .as(List.of(LENGTH, LOSS, NEFF, NG, DRAWN, INDEX_AT, DISPERSION), PartBuiltins::waveguide),
            DelayLineBuiltin.with(LOSS),
            Builtin.constant(
                    "inherited", "As a waveguide's neff, ng, index_at or dispersion: use the chip's value.", INHERITED),
            Builtin.declare(
                            "custom",
                            "A purpose-built chip, as with no `on`, but with options. Every chip takes these options.")
                    .as(
                            ChipOptions.PARAMETERS,
                            call -> new Opaque("a purpose-built chip", "custom(…)", ChipOptions.of(call))));

    private PartBuiltins() {}

    /** Empty for {@code inherited}. */
    private static <T> Parameter<Optional<T>> inheritable(String name, Type<T> own, String help) {
        return Parameter.withDefault(name, own.orWord("inherited", INHERITED::equals), INHERITED, help);
    }

    private static Value coupler(Arguments call) {
        Formula<Unknown> coupling = call.varying(COUPLING).orElseThrow();
        Formula<Unknown> slope = call.varying(SLOPE).orElse(Formula.of(0));
        double share = coupling.value(Unknown::standing);
        if ((!slope.isConstant() || slope.value(Unknown::standing) != 0) && (share == 0 || share == 1)) {
            String message = "a coupling of 0 or 1 is an extremum, so it cannot have a slope";
            throw new CompileError(LanguageCode.OUT_OF_RANGE, call.spanOf(SLOPE), message);
        }
        return Blueprint.OfPart.of(
                        "coupler",
                        chip -> new Part(
                                "",
                                Guide.IDEAL,
                                new Coupler(0.5, 0, call.find(AT).orElse(chip.indexAt()))))
                .with(
                        on -> Map.of(PartModel.Parameter.COUPLING, coupling, PartModel.Parameter.COUPLING_SLOPE, slope),
                        Optional.empty());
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
        CellState state = CellState.fixed(
                call.varying(THETA1).orElse(Formula.of(0)), call.varying(THETA2).orElse(Formula.of(0)));
        return Blueprint.OfPart.of("cell", chip -> new Part("", chip.cell(), chip.cellModel()))
                .with(on -> extent(call.varying(CELL_LENGTH), call.varying(CELL_LOSS)), call.find(DRAWN))
                .withState(Optional.of(state).filter(given -> call.has(THETA1) || call.has(THETA2)));
    }

    private static Map<PartModel.Parameter, Formula<Unknown>> extent(
            Optional<Formula<Unknown>> length, Optional<Formula<Unknown>> loss) {
        Map<PartModel.Parameter, Formula<Unknown>> parameters = new EnumMap<>(PartModel.Parameter.class);
        length.ifPresent(given -> parameters.put(PartModel.Parameter.LENGTH, given));
        loss.ifPresent(given -> parameters.put(PartModel.Parameter.LOSS, given));
        return parameters;
    }

    private static Value shifter(Arguments call) {
        return Blueprint.OfPart.of("shifter", chip -> new Part("", chip.cell(), new Shifter()))
                .with(on -> extent(call.varying(SHIFTER_LENGTH), call.varying(SHIFTER_LOSS)), call.find(DRAWN))
                .withState(call.varying(PHASE).map(phase -> CellState.fixed(phase, Formula.of(0))));
    }

    private static Value waveguide(Arguments call) {
        Optional<Formula<Unknown>> length = call.varying(LENGTH);
        Map<PartModel.Parameter, Formula<Unknown>> parameters = extent(length, length.map(call.get(LOSS)));
        Map.of(PartModel.Parameter.NEFF, NEFF, PartModel.Parameter.NG, NG, PartModel.Parameter.DISPERSION, DISPERSION)
                .forEach((parameter, argument) -> call.get(argument)
                        .ifPresent(given ->
                                parameters.put(parameter, given.map(unknown -> unknown.named("." + argument.name())))));
        Optional<Double> at = call.get(INDEX_AT);
        return Blueprint.OfPart.of(
                        "waveguide",
                        chip -> new Part(
                                "",
                                new Guide(0, 0, chip.cell().index().at(at.orElse(chip.indexAt()))),
                                new Waveguide()))
                .with(on -> parameters, call.find(DRAWN))
                .withBareIndex(call.get(NEFF).isPresent() && at.isEmpty());
    }

    /** The loss in dB, as a function of the length. */
    private static UnaryOperator<Formula<Unknown>> lossOverLength(Value value, Span span) {
        boolean isWhole = Symbolic.kindOf(value) instanceof Quantity quantity && quantity.is(Dimension.DECIBEL);
        Formula<Unknown> loss = Types.varying(
                        isWhole ? Types.LOSS : Types.notNegative(Types.quantity(Unit.DB_PER_CENTIMETRE)))
                .convert(value, span)
                .map(unknown -> unknown.named(".loss"));
        return length -> isWhole || loss.equals(Formula.of(0)) ? loss : loss.times(length);
    }
}

package org.meshc.compiler.bench;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.runtime.freespace.bench.Bench;
import org.meshc.runtime.freespace.bench.Modulator;
import org.meshc.runtime.freespace.bench.Plane;

/** The elements of a bench. */
public final class BenchBuiltins {
    /** A camera with fewer pixels than this, each of several samples, is a set of detectors. */
    private static final int FEW_PIXELS = 100;

    static final Type<Integer> SIDE = Types.between(1, Bench.MAX_SAMPLES_A_SIDE);
    static final Type<Double> SIZE = Types.quantity(Unit.MICROMETRE)
            .where(metres -> metres >= 1e-9 && metres <= 1e3, "from 1 nm to 1 km", "> 0");
    static final Type<Double> OFFSET = Types.quantity(Unit.MILLIMETRE);
    private static final Type<Arguments> PLANE = new Type<>("a plane", (value, span) -> {
        if (value instanceof BenchCall call && call.builtin().equals(BenchCall.PLANE)) {
            return call.arguments();
        }
        throw Types.mismatch("a plane, such as plane(defocus = 0 mm)", value, span);
    });

    /** {@code true} and {@code false} stand for the usual range and for none. */
    private static final Type<Double> RANGE = new Type<>(
            "an angle, or false",
            (value, span) -> value instanceof Truth
                    ? (value == Truth.TRUE ? Math.PI : 0)
                    : Types.notNegative(Types.ANGLE).convert(value, span));

    static final Parameter<Integer> ROWS = Parameter.required("rows", SIDE, "number of rows of modes");
    static final Parameter<Integer> COLUMNS = Parameter.required("columns", SIDE, "number of columns of modes");
    static final Parameter<Double> PITCH = Parameter.required("pitch", SIZE, "distance between modes, such as 100 um");
    static final Parameter<Integer> PHASE_BITS = Parameter.optional(
            "bits",
            Types.between(1, Modulator.MAX_BITS),
            "resolution of phases in [0, 2π) or magnitudes in [0, 1]; unquantised by default");
    static final Parameter<Double> EMBEDDING = Parameter.withDefault(
            "embedding", RANGE, Unit.DEGREE.times(180), "upper limit of the fixed random phase added to each mode");
    static final Parameter<Modulator.Panel> PANEL = Parameter.withDefault(
            "panel",
            Types.between(1, Modulator.Panel.MAX_SIDE)
                    .list()
                    .where(sides -> sides.size() == 2, "[width, height]")
                    .describedAs("[width, height]")
                    .map(sides -> new Modulator.Panel(sides.get(0), sides.get(1))),
            ListValue.of(List.of(Quantity.of(1280), Quantity.of(1024))),
            "size of the device in pixels");
    static final Parameter<Double> WAIST =
            Parameter.optional("waist", SIZE, "1/e² radius of a Gaussian beam; uniform illumination by default");

    static final Parameter<Double> SPAN = Parameter.optional(
            "span",
            Types.positive(Types.ANGLE).limited(angle -> angle <= 1e6, "at most 1e6 rad"),
            "for few features: each mode shows one, scaled to [-1, 1], times its own random gain within ±span");
    static final Parameter<Double> FRAME_RATE = Parameter.optional(
            "frame_rate",
            Types.quantity(Unit.HERTZ)
                    .where(hertz -> hertz >= 1e-6 && hertz <= 1e15, "from 1e-6 Hz to 1000 THz", "> 0"),
            "data rows per second, which limits the exposure; by default 60 Hz, or lower if `exposure` requires it");

    static final Parameter<Modulator.Modulates> MODULATES = Parameter.withDefault(
            "modulates",
            Types.choice(Modulator.Modulates.values()),
            Opaque.word(Modulator.Modulates.PHASE),
            "the quantity that carries the data");
    static final Parameter<Modulator.Shape> SHAPE = Parameter.withDefault(
            "shape", Types.choice(Modulator.Shape.values()), Opaque.word(Modulator.Shape.SQUARE), "shape of a mode");
    static final Parameter<List<Arguments>> PLANES = Parameter.required(
            "planes",
            PLANE.oneOrMany().limited(planes -> !planes.isEmpty() && planes.size() <= 1000, "from 1 to 1000 planes"),
            "the planes to record, such as [plane(defocus = 0 mm)]");

    static final Parameter<Double> DEFOCUS = Parameter.withDefault(
            "defocus",
            OFFSET,
            Unit.MILLIMETRE.times(0),
            "distance behind the last element, or behind a lens's focal plane");
    static final Parameter<Integer> COUNT_BITS = Parameter.optional(
            "bits", Types.between(1, Plane.MAX_BITS), "bit depth; by default no quantisation or saturation");
    static final Parameter<Integer> OVERSAMPLE = Parameter.optional(
            "oversample",
            SIDE,
            "zero-padding factor; by default 1 behind a lens, otherwise enough to contain the light");
    static final Parameter<Integer> BIN =
            Parameter.withDefault("bin", SIDE, Quantity.of(1), "samples per side of a pixel");
    static final Parameter<Double> SATURATION = Parameter.optional(
            "saturation",
            Types.SHARE,
            "fraction of training readings that saturate; by default 1%, or 0 with free masks or under 100 binned pixels");
    static final Parameter<Double> EXPOSURE = Parameter.optional(
            "exposure",
            Types.quantity(Unit.MICROSECOND)
                    .where(seconds -> seconds >= 1e-15 && seconds <= 1e6, "from 1 fs to 1e6 s", "> 0"),
            "exposure time; by default until the well is full, at most one frame");
    static final Parameter<Double> READ_NOISE = Parameter.optional(
            "read_noise", Types.POWER, "rms Gaussian noise per pixel; with `bits`, 7 electrons by default");
    static final Parameter<Double> FULL_WELL = Parameter.withDefault(
            "full_well",
            Types.NUMBER.where(electrons -> electrons >= 1 && electrons <= 1e12, "from 1 to 1e12", "≥ 1"),
            Quantity.of(Plane.USUAL_FULL_WELL),
            "full-well capacity in electrons, which sets the shot noise");
    static final Parameter<Boolean> NOISE = Parameter.withDefault(
            "noise", Types.BOOLEAN, Truth.TRUE, "adds shot noise and, with `bits`, the default read noise");

    static final Parameter<Integer> PICTURE_SIZE =
            Parameter.optional("size", SIDE, "crops to this many central samples per side, before `bin`");

    private static final Builtin SLM = builtin(
            Modulator.KIND,
            "a modulator",
            "A spatial light modulator, which shows one row of data at a time. A second modulator shows the same row.",
            List.of(ROWS, COLUMNS, PITCH, PHASE_BITS, EMBEDDING, PANEL, WAIST, SPAN, FRAME_RATE, MODULATES, SHAPE));
    private static final List<Builtin> CAMERAS = List.of(
            builtin(
                    BenchCall.CAMERAS,
                    "cameras",
                    "Cameras, which receive equal fractions of the light.",
                    List.of(PLANES)),
            builtin(
                    BenchCall.PLANE,
                    "a plane",
                    "The position and sensor of one camera.",
                    List.of(
                            DEFOCUS,
                            COUNT_BITS,
                            OVERSAMPLE,
                            BIN,
                            SATURATION,
                            EXPOSURE,
                            READ_NOISE,
                            FULL_WELL,
                            NOISE,
                            PICTURE_SIZE)));
    private static final List<Builtin> WORDS = List.of(
            Builtin.word("The data modulate the field's magnitude, from 0 to 1.", Modulator.Modulates.AMPLITUDE),
            Builtin.word("Modes are uniformly lit squares, as in the exported frames.", Modulator.Shape.SQUARE),
            Builtin.word("Modes are points.", Modulator.Shape.POINT));

    public static final List<Builtin> ALL = Stream.of(List.of(SLM), ElementBuiltins.ALL, CAMERAS, WORDS)
            .flatMap(List::stream)
            .toList();

    private BenchBuiltins() {}

    private static Builtin builtin(String name, String noun, String help, List<Parameter<?>> parameters) {
        return Builtin.declare(name, help).as(parameters, call -> new BenchCall(name, noun, call, Optional.empty()));
    }

    /**
     * A modulator holds each frame for as long as the slowest of these planes is exposed.
     *
     * @param first the call of the first modulator, for whose range the rows are scaled
     */
    static Modulator modulator(Arguments call, Arguments first, List<Arguments> planes) {
        if (call.has(SPAN) && call.get(MODULATES) == Modulator.Modulates.AMPLITUDE) {
            throw new CompileError(
                    LanguageCode.BAD_ARGUMENTS,
                    call.spanOf(SPAN),
                    "`span` applies to phase modulation, but this modulator sets magnitudes",
                    "remove it");
        }
        double frameRate = call.find(FRAME_RATE).orElse(Modulator.USUAL_FRAME_RATE);
        for (Arguments plane : planes) {
            double exposure = plane.find(EXPOSURE).orElse(0.0);
            if (exposure * frameRate > 1 + 1e-9 && call.has(FRAME_RATE)) {
                throw new CompileError(
                        LanguageCode.BAD_ARGUMENTS,
                        plane.spanOf(EXPOSURE),
                        "this exposure is longer than one frame of the modulator",
                        "shorten it, or lower the modulator's `frame_rate`");
            }
            frameRate = Math.min(frameRate, 1 / exposure);
        }
        return new Modulator(
                call.get(ROWS),
                call.get(COLUMNS),
                call.get(PITCH),
                whole(call.find(PHASE_BITS)),
                call.get(EMBEDDING),
                real(call.find(WAIST)),
                call.get(PANEL),
                call.find(SPAN).orElse(0.0),
                frameRate,
                call.get(MODULATES),
                call.get(SHAPE),
                call.get(MODULATES).range / first.get(MODULATES).range);
    }

    /** Takes a bench that has the same elements. Speckle may saturate, but the few bright spots that training makes may not. */
    static Plane plane(Arguments call, int usualOversample, Bench bench) {
        if (call.has(FULL_WELL) && call.has(EXPOSURE)) {
            throw new CompileError(
                    LanguageCode.BAD_ARGUMENTS,
                    call.spanOf(FULL_WELL),
                    "`exposure` already determines the photon count of a pixel",
                    "remove one of the two");
        }
        int oversample = call.find(OVERSAMPLE).orElse(usualOversample);
        OptionalInt size = whole(call.find(PICTURE_SIZE));
        double samples =
                bench.sampling().last().picture(oversample, size).kept().samples();
        boolean detectors = !bench.freeMasks().isEmpty()
                || (call.get(BIN) > 1 && samples < FEW_PIXELS * Math.pow(call.get(BIN), 2));
        return new Plane(
                call.get(DEFOCUS),
                whole(call.find(COUNT_BITS)),
                oversample,
                call.get(BIN),
                call.find(SATURATION).orElse(detectors ? 0 : Plane.USUAL_SATURATION),
                real(call.find(EXPOSURE)),
                call.find(READ_NOISE).orElse(0.0),
                call.get(NOISE) ? call.get(FULL_WELL) : 0,
                size);
    }

    static OptionalInt whole(Optional<Integer> value) {
        return value.map(OptionalInt::of).orElseGet(OptionalInt::empty);
    }

    private static OptionalDouble real(Optional<Double> value) {
        return value.map(OptionalDouble::of).orElseGet(OptionalDouble::empty);
    }
}

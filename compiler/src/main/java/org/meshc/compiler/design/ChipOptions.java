package org.meshc.compiler.design;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.LanguageCode;
import org.meshc.compiler.value.ListValue;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.compiler.value.Unit;
import org.meshc.grammar.source.Located;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.circuit.model.Cell;
import org.meshc.runtime.circuit.model.Chip;
import org.meshc.runtime.circuit.model.Coupler;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.circuit.model.Index;
import org.meshc.runtime.circuit.model.Wiring;
import org.meshc.runtime.lab.drive.Throughput;
import org.meshc.runtime.lab.imperfect.Imperfections;

/**
 * The arguments that every chip takes, whoever declared it.
 *
 * @param cell what a cell is made of, unless it says otherwise
 * @param cellModel its couplers
 */
public record ChipOptions(
        Guide cell,
        Cell cellModel,
        Anchor anchor,
        double couplingLossDb,
        Located<List<Integer>> dead,
        Located<List<Integer>> unusable,
        Optional<Located<Path>> calibration,
        Optional<Imperfections> imperfections,
        Span imperfectionsSpan,
        Throughput.Heating heating) {

    /** Whether it is known at which wavelength the effective indices hold. */
    public enum Anchor {
        /** No index and no wavelength was given. */
        DEFAULT,
        STATED,
        /** An index was given without its wavelength. */
        MISSING
    }

    private static final double SILICON_NEFF = 2.35;
    private static final double SILICON_NG = 4.18;

    public static final Type<Double> DISPERSION_TYPE = Types.quantity(Unit.PICOSECOND_PER_NANOMETRE_KILOMETRE)
            .limited(value -> Math.abs(value) <= 1e3, "at most 1e9 ps/nm/km in size");
    public static final Type<Double> SLOPE_TYPE = Types.quantity(Unit.PERCENT_PER_NANOMETRE)
            .limited(value -> Math.abs(value) <= 1e9, "at most 100 %/nm in size");

    public static final Parameter<Double> CELL_LOSS =
            Parameter.withDefault("cell_loss", Types.LOSS, Unit.DB.times(0.5), "the loss of each cell");
    public static final Parameter<Double> CELL_LENGTH =
            Parameter.withDefault("cell_length", Types.LENGTH, Unit.MICROMETRE.times(811), "the length of each cell");
    public static final Parameter<Double> COUPLING_LOSS =
            Parameter.withDefault("coupling_loss", Types.LOSS, Unit.DB.times(0), "the loss between a fibre and a port");
    public static final Parameter<Double> NEFF = Parameter.withDefault(
            "neff", Types.REFRACTIVE_INDEX, Quantity.of(SILICON_NEFF), "the effective index at index_at");
    public static final Parameter<Double> NG =
            Parameter.withDefault("ng", Types.REFRACTIVE_INDEX, Quantity.of(SILICON_NG), "the group index");
    public static final Parameter<List<Integer>> DEAD = Parameter.withDefault(
            "dead",
            Types.atLeast(0).oneOrMany(),
            ListValue.EMPTY,
            "cells whose state is unknown, so that no reading may depend on them");
    public static final Parameter<List<Integer>> UNUSABLE = Parameter.withDefault(
            "unusable", Types.atLeast(0).oneOrMany(), ListValue.EMPTY, "ports that no fibre reaches");
    public static final Parameter<Path> CALIBRATION = Parameter.optional(
            "calibration", Types.PATH, "the calibration table, which turns phases into drive values");

    public static final Parameter<Imperfections> IMPERFECTIONS = Parameter.optional(
            "imperfections",
            Types.instance(Imperfections.class, "imperfect(…)"),
            "how real chips differ from the design, for a Monte Carlo study");
    public static final Parameter<Double> INDEX_AT = Parameter.optional(
            "index_at",
            Types.WAVELENGTH,
            "where the indices hold and the cells' couplers are even; 1550 nm by default");
    public static final Parameter<Double> DISPERSION =
            Parameter.optional("dispersion", DISPERSION_TYPE, "D of the waveguides; none by default");
    public static final Parameter<Double> COUPLER_SLOPE = Parameter.optional(
            "coupler_slope",
            SLOPE_TYPE,
            "how the share of each coupler in a cell grows with wavelength; flat by default");

    public static final Parameter<Double> HEATER_POWER = Parameter.withDefault(
            "heater_power",
            Types.POWER,
            Unit.MILLIWATT.times(20),
            "what a heater takes for a phase of π, where no calibration says");
    public static final Parameter<Double> HEATER_TIME = Parameter.withDefault(
            "heater_time",
            Types.positive(Types.DURATION),
            Unit.MICROSECOND.times(10),
            "how long a heater takes to settle, which each frame waits");

    public static final List<Parameter<?>> PARAMETERS = List.of(
            CELL_LOSS,
            CELL_LENGTH,
            COUPLING_LOSS,
            NEFF,
            NG,
            DEAD,
            UNUSABLE,
            CALIBRATION,
            IMPERFECTIONS,
            INDEX_AT,
            DISPERSION,
            COUPLER_SLOPE,
            HEATER_POWER,
            HEATER_TIME);

    public static ChipOptions of(Arguments arguments) {
        double wavelength = arguments.find(INDEX_AT).orElse(Guide.REFERENCE_WAVELENGTH);
        // What the program leaves out is silicon's, whose figures are for 1550 nm.
        Index usual = new Guide(0, 0, SILICON_NEFF, SILICON_NG).index().at(wavelength);
        Index index = new Index(
                arguments.has(NEFF) ? arguments.get(NEFF) : usual.neff(),
                arguments.get(NG),
                wavelength,
                arguments.find(DISPERSION).orElse(0.0));
        Coupler coupler = new Coupler(0.5, arguments.find(COUPLER_SLOPE).orElse(0.0), wavelength);
        return new ChipOptions(
                new Guide(arguments.get(CELL_LOSS), arguments.get(CELL_LENGTH), index),
                new Cell(coupler, coupler),
                arguments.has(INDEX_AT) ? Anchor.STATED : arguments.has(NEFF) ? Anchor.MISSING : Anchor.DEFAULT,
                arguments.get(COUPLING_LOSS),
                new Located<>(arguments.get(DEAD), arguments.spanOf(DEAD)),
                new Located<>(arguments.get(UNUSABLE), arguments.spanOf(UNUSABLE)),
                arguments.find(CALIBRATION).map(file -> new Located<>(file, arguments.spanOf(CALIBRATION))),
                arguments.find(IMPERFECTIONS),
                arguments.spanOf(IMPERFECTIONS),
                new Throughput.Heating(arguments.get(HEATER_POWER), arguments.get(HEATER_TIME)));
    }

    /** These options, once a part has given an index of its own without saying where it holds. */
    public ChipOptions withBareIndex() {
        return new ChipOptions(
                cell,
                cellModel,
                anchor == Anchor.STATED ? anchor : Anchor.MISSING,
                couplingLossDb,
                dead,
                unusable,
                calibration,
                imperfections,
                imperfectionsSpan,
                heating);
    }

    /** The chip that these options make of a wiring. */
    public Chip applyTo(String name, Wiring wiring, Map<Integer, Chip.Segment> sketch) {
        return new Chip(
                name,
                wiring,
                existing(dead, wiring.cells(), "cell"),
                existing(unusable, wiring.ports(), "port"),
                couplingLossDb,
                sketch);
    }

    private static Set<Integer> existing(Located<List<Integer>> numbers, int count, String what) {
        for (int number : numbers.value()) {
            if (number >= count) {
                throw new CompileError(
                        LanguageCode.BAD_INDEX,
                        numbers.span(),
                        "this chip has no " + what + " " + number,
                        "it has " + count + ", numbered from 0");
            }
        }
        return Set.copyOf(numbers.value());
    }
}

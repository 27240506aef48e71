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
 * @param statesIndexAt whether the program says at which wavelength the effective indices hold
 * @param hasBareIndex whether it gives an effective index with no wavelength beside it
 */
public record ChipOptions(
        Guide cell,
        Cell cellModel,
        boolean statesIndexAt,
        boolean hasBareIndex,
        double couplingLossDb,
        Located<List<Integer>> dead,
        Located<List<Integer>> unusable,
        Optional<Located<Path>> calibration,
        Optional<Imperfections> imperfections,
        Span imperfectionsSpan,
        Throughput.Heating heating) {

    private static final double SILICON_NEFF = 2.35;
    private static final double SILICON_NG = 4.18;

    public static final Type<Double> DISPERSION_TYPE = Types.quantity(Unit.PICOSECOND_PER_NANOMETRE_KILOMETRE)
            .limited(value -> Math.abs(value) <= 1e3, "at most 1e9 ps/nm/km in magnitude");
    public static final Type<Double> SLOPE_TYPE = Types.quantity(Unit.PERCENT_PER_NANOMETRE)
            .limited(value -> Math.abs(value) <= 1e9, "at most 100 %/nm in magnitude");

    private static final Parameter<Double> CELL_LOSS =
            Parameter.withDefault("cell_loss", Types.LOSS, Unit.DB.times(0.5), "loss per cell");
    private static final Parameter<Double> CELL_LENGTH =
            Parameter.withDefault("cell_length", Types.LENGTH, Unit.MICROMETRE.times(811), "length of a cell");
    private static final Parameter<Double> COUPLING_LOSS =
            Parameter.withDefault("coupling_loss", Types.LOSS, Unit.DB.times(0), "loss between a fibre and a port");
    private static final Parameter<Double> NEFF = Parameter.withDefault(
            "neff", Types.REFRACTIVE_INDEX, Quantity.of(SILICON_NEFF), "effective index at index_at");
    private static final Parameter<Double> NG =
            Parameter.withDefault("ng", Types.REFRACTIVE_INDEX, Quantity.of(SILICON_NG), "group index");
    private static final Parameter<List<Integer>> DEAD = Parameter.withDefault(
            "dead",
            Types.atLeast(0).oneOrMany(),
            ListValue.EMPTY,
            "cells whose state is unknown; no reading may depend on them");
    private static final Parameter<List<Integer>> UNUSABLE =
            Parameter.withDefault("unusable", Types.atLeast(0).oneOrMany(), ListValue.EMPTY, "ports without a fibre");
    private static final Parameter<Path> CALIBRATION =
            Parameter.optional("calibration", Types.PATH, "calibration table, which converts phases to drive values");

    private static final Parameter<Imperfections> IMPERFECTIONS = Parameter.optional(
            "imperfections",
            Types.instance(Imperfections.class, "imperfect(…)"),
            "chip errors for a Monte Carlo analysis");
    private static final Parameter<Double> INDEX_AT = Parameter.optional(
            "index_at",
            Types.WAVELENGTH,
            "where the indices apply and the cells' couplers are 50:50; 1550 nm by default");
    private static final Parameter<Double> DISPERSION =
            Parameter.optional("dispersion", DISPERSION_TYPE, "D of the waveguides; none by default");
    private static final Parameter<Double> COUPLER_SLOPE =
            Parameter.optional("coupler_slope", SLOPE_TYPE, "`slope` of the couplers inside each cell; 0 by default");

    private static final Parameter<Double> HEATER_POWER = Parameter.withDefault(
            "heater_power", Types.POWER, Unit.MILLIWATT.times(20), "heater power for a phase of π, unless calibrated");
    private static final Parameter<Double> HEATER_TIME = Parameter.withDefault(
            "heater_time",
            Types.positive(Types.DURATION).describedAs("a time > 0"),
            Unit.MICROSECOND.times(10),
            "heater settling time, added to each frame");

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
        Index silicon = Index.of(SILICON_NEFF, SILICON_NG).at(wavelength);
        double neff = arguments.has(NEFF) ? arguments.get(NEFF) : silicon.neff();
        Index index = new Index(
                neff, arguments.get(NG), wavelength, arguments.find(DISPERSION).orElse(0.0));
        Coupler coupler = new Coupler(0.5, arguments.find(COUPLER_SLOPE).orElse(0.0), wavelength);
        return new ChipOptions(
                new Guide(arguments.get(CELL_LOSS), arguments.get(CELL_LENGTH), index),
                new Cell(coupler, coupler),
                arguments.has(INDEX_AT),
                arguments.has(NEFF),
                arguments.get(COUPLING_LOSS),
                arguments.located(DEAD).orElseThrow(),
                arguments.located(UNUSABLE).orElseThrow(),
                arguments.located(CALIBRATION),
                arguments.find(IMPERFECTIONS),
                arguments.spanOf(IMPERFECTIONS),
                new Throughput.Heating(arguments.get(HEATER_POWER), arguments.get(HEATER_TIME)));
    }

    /** Where its indices hold. */
    public double indexAt() {
        return cell.index().wavelength();
    }

    /** The chip that these options make of a wiring. */
    public Chip applyTo(String name, Wiring wiring, Map<Integer, Chip.Segment> sketch) {
        Set<Integer> deadCells = existing(dead, wiring.cells(), "cell");
        return new Chip(name, wiring, deadCells, existing(unusable, wiring.ports(), "port"), couplingLossDb, sketch);
    }

    private static Set<Integer> existing(Located<List<Integer>> numbers, int count, String what) {
        for (int number : numbers.value()) {
            if (number >= count) {
                String message = "this chip has no " + what + " " + number;
                String help = "it has " + count + ", numbered from 0";
                throw new CompileError(LanguageCode.BAD_INDEX, numbers.span(), message, help);
            }
        }
        return Set.copyOf(numbers.value());
    }
}

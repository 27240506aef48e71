package org.meshc.engine.result;

import static org.meshc.engine.result.Notation.DECIBELS;
import static org.meshc.engine.result.ResultField.Prominence.COLUMN;
import static org.meshc.engine.result.ResultField.Prominence.DETAIL;
import static org.meshc.engine.result.ResultField.Prominence.HEADLINE;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import org.meshc.compiler.check.FittedValue;
import org.meshc.compiler.figure.HeaterPowerFigure;
import org.meshc.compiler.place.Placement;
import org.meshc.engine.result.ResultField.Kind;
import org.meshc.engine.result.ResultField.Prominence;
import org.meshc.runtime.circuit.analysis.Budget;
import org.meshc.runtime.circuit.analysis.BudgetFigure;
import org.meshc.runtime.circuit.analysis.ChipYield;
import org.meshc.runtime.circuit.analysis.Fidelity;
import org.meshc.runtime.circuit.analysis.FigureOfMerit;
import org.meshc.runtime.circuit.analysis.FreeValueFigure;
import org.meshc.runtime.circuit.analysis.Resonance;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.lab.imperfect.Yield;

/** The list of a circuit's quantities, in the order of the columns of {@code study.csv}. Add a new one at the end. */
final class CircuitFields {
    private static final Notation MILLIWATTS = Notation.fixed("mW", 1e3, 1);

    private CircuitFields() {}

    static List<ResultField> of(CircuitResult result) {
        FieldList fields = FieldList.empty();
        FieldList figures = fields.in("figures");
        Layout layout = result.circuit().layout();
        Budget budget = result.compiled().analysis().budget();
        List<Resonance> loops = result.resonances(List.of()).all();
        fields.count("cells_used", "cells in use", layout.cellsInUse());
        fields.show(layout.wiring().cells() > 0 ? HEADLINE : DETAIL);
        figures.count("resonances", "resonances", loops.size()).show(HEADLINE);
        if (!budget.isEmpty()) {
            addBudget(budget, fields.in("budget"));
        }
        addMerits(result, HEADLINE, figures);
        result.drive()
                .ifPresent(drive -> fields.in("drive")
                        .number("power_w", "heater power", MILLIWATTS, drive.watts())
                        .column("heaters_mw"));
        result.yieldReport()
                .ifPresent(yieldReport -> addChips(yieldReport, result.state(), fields.in(YieldReport.KEY)));
        addMerits(result, DETAIL, figures);
        if (!budget.isEmpty()) {
            fields.in("budget").number("path_imbalance_m", "path imbalance", Notation.LENGTH, budget.imbalance());
            fields.show(DETAIL);
        }
        if (!loops.isEmpty()) {
            addFirstLoop(loops.get(0), loops.size() == 1 && layout.encoders().isEmpty() ? HEADLINE : DETAIL, fields);
        }
        List<Placement.Route> routes = result.compiled().placement().routes();
        OptionalDouble routeLoss =
                routes.stream().mapToDouble(Placement.Route::lossDb).max();
        routeLoss.ifPresent(worst -> figures.number("route_loss_db", "route loss", DECIBELS, worst)
                .show(result.state().isPresent() ? COLUMN : DETAIL)
                .chart("The loss of the worst route, excluding the power coupled into rings."));
        Set<String> chosen = result.compiled().design().unknowns().chosen().keySet();
        result.compiled().fittedValues().stream()
                .filter(value -> chosen.contains(value.name()))
                .forEach(value -> addValue(value, fields));
        result.state().ifPresent(state -> addState(state, fields));
        result.signals().addFields(fields);
        return fields.toList();
    }

    /** Those of all the states of a device together. */
    static List<ResultField> of(DeviceResult device) {
        FieldList fields = FieldList.empty().in(DeviceResult.KEY);
        List<DeviceResult.State> states = device.states();
        fields.count("states", "states", states.size());
        fields.count(
                "most_heaters_moved",
                "most heaters changed in a step",
                states.stream().mapToInt(DeviceResult.State::heatersMoved).max().orElseThrow());
        fields.number(
                "most_heater_power_w",
                "maximum heater power",
                MILLIWATTS,
                states.stream().mapToDouble(DeviceResult.State::watts).max().orElseThrow());
        states.stream()
                .flatMapToDouble(state -> state.crosstalkDb().stream())
                .max()
                .ifPresent(worst ->
                        fields.number("worst_crosstalk_db", "worst crosstalk on imperfect chips", DECIBELS, worst));
        return fields.toList();
    }

    private static void addState(DeviceResult.State state, FieldList fields) {
        FieldList own = fields.in("state");
        own.count("heaters_moved", "heaters changed", state.heatersMoved());
        boolean hasColumn =
                state.result().drive().isPresent() || state.result().figures().contains(HeaterPowerFigure.HEATER_POWER);
        own.number("heater_power_w", "heater power", MILLIWATTS, state.watts())
                .column("state_heaters_mw")
                .show(hasColumn ? DETAIL : COLUMN);
        state.crosstalkDb()
                .ifPresent(worst -> fields.in(YieldReport.KEY)
                        .about("imperfect", "imperfect")
                        .number("worst_crosstalk_db", "worst crosstalk", DECIBELS, worst));
    }

    /** So that a study's table has it, and its page draws it. */
    private static void addValue(FittedValue value, FieldList fields) {
        Notation notation = new Notation(
                value.unit().symbol(),
                value.unit().factor(),
                number -> new FittedValue(value.name(), number, Optional.empty(), value.unit()).text());
        fields.in("fit/values/" + value.name())
                .number("value", value.name(), notation, value.value())
                .column("fit_" + value.name() + value.unit().keySuffix())
                .chart("The fitted value.");
    }

    private static void addBudget(Budget budget, FieldList fields) {
        fields.number("loss_db", "loss", DECIBELS, budget.lossDb()).show(HEADLINE);
        fields.number("dynamic_range_db", "dynamic range", DECIBELS, budget.dynamicRangeDb())
                .show(HEADLINE)
                .chart("How far the worst detector's power is above its noise floor.");
        fields.number("effective_bits", "effective bits", Notation.fixed("", 1, 2), budget.effectiveBits());
    }

    /** Adds the headlines or the details among the figures of merit. The first of each kind is a headline. */
    private static void addMerits(CircuitResult result, Prominence prominence, FieldList fields) {
        List<FigureOfMerit> merits = new ArrayList<>(result.figures());
        // These have lines of their own.
        merits.removeIf(
                figure -> figure.isInBudget() || figure == ChipYield.YIELD || figure instanceof FreeValueFigure);
        merits.add(0, Fidelity.FIDELITY);
        suffixes(merits).forEach((figure, suffix) -> {
            OptionalDouble value = result.figure(figure);
            if (value.isPresent() && suffix.isEmpty() == (prominence == HEADLINE)) {
                add(figure, suffix, Kind.NUMBER, new double[] {value.getAsDouble()}, fields);
                fields.show(prominence).chart("The value that a requirement is checked against.");
            }
        });
    }

    /** A state has the yield of its whole device. */
    private static void addChips(YieldReport yieldReport, Optional<DeviceResult.State> state, FieldList fields) {
        Function<Function<YieldReport, Optional<Yield>>, OptionalDouble> share =
                phases -> state.map(known -> known.device().shareMeetingAll(phases))
                        .orElseGet(() -> phases.apply(yieldReport).orElseThrow().shareMeetingAll());
        addChips(yieldReport.chips(), fields.about("imperfect", "imperfect"));
        addYield(share.apply(report -> Optional.of(report.chips())), fields);
        yieldReport.refitted().ifPresent(chips -> {
            addChips(chips, fields.in("refitted").about("refitted", "imperfect_refitted"));
            addYield(share.apply(YieldReport::refitted), fields.in("refitted").about("refitted", "refitted"));
        });
    }

    private static void addChips(Yield chips, FieldList merits) {
        suffixes(chips.figures().keySet()).forEach((figure, suffix) -> {
            add(figure, suffix, Kind.MEAN, chips.spread(figure).orElseThrow().values(), merits);
            // The loss only mirrors the dynamic range.
            if (figure != BudgetFigure.LOSS) {
                boolean headline = suffix.isEmpty() && figure != BudgetFigure.DYNAMIC_RANGE;
                merits.show(headline ? HEADLINE : COLUMN).chart("The mean over the chips.");
            }
        });
    }

    static void addYield(OptionalDouble share, FieldList fields) {
        share.ifPresent(known -> fields.number("yield", "yield", Notation.PERCENT, known)
                .show(HEADLINE)
                .chart("The fraction of chips that meets every requirement."));
    }

    private static void addFirstLoop(Resonance loop, Prominence prominence, FieldList fields) {
        FieldList first = fields.in("resonances/0");
        first.number("fsr_m", "free spectral range", Notation.spanAt(loop.centre()), loop.freeSpectralRange())
                .show(prominence)
                .chart("The spacing of the first loop's resonances.");
        first.number("round_trip_loss_db", "round-trip loss", DECIBELS, loop.roundTripLossDb())
                .show(prominence)
                .chart("The loss in one round trip of the first loop, including the power coupled out.");
        for (Resonance.Line line : loop.nearest(1)) {
            fields.in("figures")
                    .number("q", "Q", Notation.THREE_DIGITS, line.quality())
                    .show(DETAIL)
                    .chart("The Q of the first loop's central resonance.");
        }
    }

    private static void add(FigureOfMerit figure, String suffix, Kind kind, double[] values, FieldList fields) {
        String name = figure.displayName() + suffix.replaceAll("_(.*)", " ($1)");
        fields.add(figure.key() + suffix, name, Notation.of(figure), kind, values);
    }

    /** What tells figures of one kind apart: nothing for the first, then {@code _2}, {@code _3} and so on. */
    static Map<FigureOfMerit, String> suffixes(Collection<FigureOfMerit> figures) {
        Map<FigureOfMerit, String> suffixes = new LinkedHashMap<>();
        Map<String, Integer> counts = new HashMap<>();
        for (FigureOfMerit figure : figures) {
            int count = counts.merge(figure.key(), 1, Integer::sum);
            suffixes.put(figure, count > 1 ? "_" + count : "");
        }
        return suffixes;
    }
}

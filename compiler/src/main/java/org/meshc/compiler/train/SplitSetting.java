package org.meshc.compiler.train;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.value.Arguments;
import org.meshc.compiler.value.Builtin;
import org.meshc.compiler.value.CompileError;
import org.meshc.compiler.value.Opaque;
import org.meshc.compiler.value.Parameter;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Truth;
import org.meshc.compiler.value.Type;
import org.meshc.compiler.value.Types;
import org.meshc.grammar.source.Span;
import org.meshc.runtime.data.SplitSizes;
import org.meshc.runtime.data.Splitting;
import org.meshc.runtime.data.table.ColumnRef;
import org.meshc.runtime.data.table.SeriesSource;
import org.meshc.runtime.text.Wording;

/**
 * A train block's {@code split}, as it was written.
 *
 * @param sizes none for the usual ones, and with folds
 */
record SplitSetting(List<Double> sizes, Splitting.Order order, int folds, Optional<ColumnRef> group) {
    private static final double ROUNDING = 1e-9;
    private static final SplitSetting USUAL = new SplitSetting(List.of(), Splitting.Order.USUAL, 1, Optional.empty());

    private static final Type<List<Double>> SIZE_LIST =
            Types.notNegative(Types.NUMBER).list().describedAs("a list of fractions or row counts");

    static final Type<SplitSetting> TYPE = new Type<>(
            SIZE_LIST.description() + ", ordered(…) or folds(…)",
            (value, span) -> value instanceof Opaque opaque && opaque.content() instanceof SplitSetting split
                    ? split
                    : new SplitSetting(SIZE_LIST.convert(value, span), Splitting.Order.USUAL, 1, Optional.empty()));

    static final Parameter<ColumnRef> GROUP = Parameter.optional(
            "group",
            DataBuiltins.COLUMN,
            "rows with equal values in this column stay in the same part of the split; it is not a feature");
    private static final Parameter<List<Double>> SIZES =
            Parameter.required("sizes", SIZE_LIST, "[train, test] or [train, validation, test]");
    private static final Parameter<Integer> FOLDS =
            Parameter.required("count", Types.between(2, 10_000), "number of folds; each is the test set once");
    private static final Parameter<Boolean> ORDERED = Parameter.withDefault(
            "ordered", Types.BOOLEAN, Truth.FALSE, "whether folds are consecutive blocks; always true for a series");

    static final List<Builtin> BUILTINS = List.of(
            builtin(
                    "shares",
                    "A random split, the same as a plain list.",
                    List.of(SIZES, GROUP),
                    call -> new SplitSetting(call.get(SIZES), Splitting.Order.USUAL, 1, call.find(GROUP))),
            builtin(
                    "ordered",
                    "A split into consecutive blocks, in file order.",
                    List.of(SIZES, GROUP),
                    call -> new SplitSetting(call.get(SIZES), Splitting.Order.BLOCKS, 1, call.find(GROUP))),
            builtin(
                    "shuffled",
                    "A random split even if neighbouring rows are similar, as for interpolation on a grid.",
                    List.of(SIZES),
                    call -> new SplitSetting(call.get(SIZES), Splitting.Order.SHUFFLED, 1, Optional.empty())),
            builtin(
                    "folds",
                    "Cross-validation, which tests every row once in each repeat.",
                    List.of(FOLDS, GROUP, ORDERED),
                    call -> new SplitSetting(
                            List.of(),
                            call.get(ORDERED) ? Splitting.Order.BLOCKS : Splitting.Order.USUAL,
                            call.get(FOLDS),
                            call.find(GROUP))));

    private static Builtin builtin(
            String name, String help, List<Parameter<?>> parameters, Function<Arguments, SplitSetting> split) {
        return Builtin.declare(name, help)
                .as(parameters, call -> new Opaque("a split", name + "(…)", split.apply(call)));
    }

    static Splitting of(Arguments settings) {
        SplitSetting written = settings.find(TrainSettings.SPLIT).orElse(USUAL);
        Splitting.Order order =
                settings.get(TrainSettings.DATA) instanceof SeriesSource || settings.has(ReservoirTraining.RATE)
                        ? Splitting.Order.BLOCKS
                        : written.order;
        if (settings.has(ReservoirTraining.RATE) && written.order == Splitting.Order.SHUFFLED) {
            throw new CompileError(
                    TrainCode.BAD_SPLIT,
                    settings.spanOf(TrainSettings.SPLIT),
                    "with a `rate`, the rows are split in time order",
                    "write a list of fractions");
        }
        if (written.folds == 1) {
            return new Splitting(sizes(settings, written.sizes), order, 1);
        }
        for (Parameter<?> setting : List.of(TrainSettings.TEST, TrainSettings.READINGS)) {
            if (settings.has(setting)) {
                throw new CompileError(
                        TrainCode.BAD_SPLIT,
                        settings.spanOf(TrainSettings.SPLIT),
                        setting.equals(TrainSettings.TEST)
                                ? "folds take their test rows from `data`, so they cannot be combined with `test`"
                                : "each fold rescales the data, but only one scaling was measured",
                        "remove `" + setting.name() + "`, or write a list of fractions");
            }
        }
        return Splitting.folds(written.folds, order == Splitting.Order.BLOCKS);
    }

    /** The split's own, or else the train block's. */
    static Optional<ColumnRef> group(Arguments settings) {
        Optional<ColumnRef> own = settings.find(TrainSettings.SPLIT).flatMap(SplitSetting::group);
        if (own.isPresent() && settings.has(GROUP)) {
            throw new CompileError(
                    TrainCode.BAD_SPLIT, settings.spanOf(GROUP), "the split already has a group", "give it once");
        }
        return own.or(() -> settings.find(GROUP));
    }

    private static SplitSizes sizes(Arguments settings, List<Double> sizes) {
        boolean testApart = settings.has(TrainSettings.TEST);
        if (!settings.has(TrainSettings.SPLIT)) {
            return testApart ? SplitSizes.ALL_TRAINING : SplitSizes.DEFAULT;
        }

        Span span = settings.spanOf(TrainSettings.SPLIT);
        int withoutTest = testApart ? sizes.size() : sizes.size() - 1;
        if (withoutTest < 1 || withoutTest > 2) {
            throw new CompileError(
                    TrainCode.BAD_SPLIT,
                    span,
                    "this split has " + Wording.count(sizes.size(), "part"),
                    testApart
                            ? "`test` gives the test rows, so write [train] or [train, validation]"
                            : "write [train, test] or [train, validation, test]");
        }
        double test = testApart ? 0 : sizes.get(withoutTest);
        if (sizes.get(0) == 0 || (test == 0 && !testApart)) {
            throw new CompileError(
                    TrainCode.BAD_SPLIT,
                    span,
                    "this split leaves no rows for " + (sizes.get(0) == 0 ? "training" : "testing"),
                    "write [70%, 30%], for example");
        }
        return new SplitSizes(sizes.get(0), withoutTest == 2 ? sizes.get(1) : 0, test, areShares(sizes, span));
    }

    private static boolean areShares(List<Double> sizes, Span span) {
        if (sizes.stream().anyMatch(size -> size > 1)) {
            if (sizes.stream().anyMatch(size -> Math.abs(size - Math.rint(size)) > ROUNDING)) {
                throw new CompileError(
                        TrainCode.BAD_SPLIT,
                        span,
                        "this split must be either all fractions or all row counts",
                        "write [70%, 30%] or [700, 300], for example");
            }
            return false;
        }
        double sum = sizes.stream().mapToDouble(Double::doubleValue).sum();
        if (sum > 1 + ROUNDING) {
            throw new CompileError(
                    TrainCode.BAD_SPLIT,
                    span,
                    "these fractions sum to " + Quantity.digits(100 * sum) + "%",
                    "they must sum to 100% or less");
        }
        return true;
    }
}

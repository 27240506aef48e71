package org.meshc.report.chart;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What an axis measures.
 *
 * @param title with the unit in brackets
 * @param names for {@link Kind#NAMED}, what stands at 0, 1, 2 and so on
 */
public record AxisScale(Kind kind, String title, List<String> names) {
    enum Kind {
        LINEAR,
        /** Linear, and ending exactly where the data do. */
        TIGHT,
        /** Linear, with no tick below 0 or above 100. */
        PERCENT,
        WHOLE,
        /** Whole, and counted from the top. */
        STEPS,
        /** Steps that end exactly where the data do. */
        GRID,
        LOGARITHMIC,
        NAMED;

        boolean isTight() {
            return this == TIGHT || this == GRID;
        }

        boolean isWhole() {
            return this == WHOLE || this == STEPS || this == GRID;
        }

        boolean isUniform() {
            return this != LOGARITHMIC && !runsDown();
        }

        boolean runsDown() {
            return this == STEPS || this == GRID || this == NAMED;
        }
    }

    private static final int MAX_NAME_PIXELS = 190;

    public static AxisScale linear(String title) {
        return new AxisScale(Kind.LINEAR, title, List.of());
    }

    public static AxisScale percent(String title) {
        return new AxisScale(Kind.PERCENT, title + " (%)", List.of());
    }

    public static AxisScale tight(String title) {
        return new AxisScale(Kind.TIGHT, title, List.of());
    }

    public static AxisScale whole(String title) {
        return new AxisScale(Kind.WHOLE, title, List.of());
    }

    /** For positive values that are not all the same. */
    public static AxisScale logarithmic(String title) {
        return new AxisScale(Kind.LOGARITHMIC, title, List.of());
    }

    static AxisScale grid(String title) {
        return new AxisScale(Kind.GRID, title, List.of());
    }

    /** Steps that are counted from the top. */
    public static AxisScale steps(String title) {
        return new AxisScale(Kind.STEPS, title, List.of());
    }

    public static AxisScale named(String title, List<String> names) {
        Stream<String> shown = names.stream().map(name -> Typeface.SMALL.cut(name, MAX_NAME_PIXELS));
        return new AxisScale(Kind.NAMED, title, shown.toList());
    }

    /** The scale that suits these values: logarithmic if they are positive and crowd at the low end of a wide range. */
    public static AxisScale fitting(String title, double[] values) {
        double[] sorted = Arrays.stream(values).distinct().sorted().toArray();
        double max = sorted[sorted.length - 1];
        if (sorted[0] > 0 && max >= 20 * sorted[0] && sorted[(sorted.length - 1) / 2] < max / 3) {
            return logarithmic(title);
        }
        return Arrays.stream(sorted).allMatch(value -> value == Math.rint(value)) ? whole(title) : linear(title);
    }
}

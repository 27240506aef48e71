package org.meshc.report.chart;

/**
 * One set of points on a chart. A band's curve is its outline, and a vertical line's has one point.
 *
 * @param name empty to stay out of the legend
 */
record Mark(Style style, String name, Ink ink, Curve curve) {
    private static final int MAX_MARKED_POINTS = 40;
    private static final int FEW_DOTS = 12;
    private static final int MAX_BOLD_DOTS = 200;

    enum Style {
        LINE,
        DASHED,
        DOTS,
        BAND,
        UPRIGHT
    }

    /** Whether it has too many points to tell apart without zooming. */
    boolean isDense() {
        return style == Style.LINE && curve.size() > MAX_MARKED_POINTS;
    }

    /** Of the dot at each point, or 0 for none. */
    double radius() {
        return switch (style) {
            case LINE -> isDense() ? 0 : 2.6;
            case DOTS ->
                curve.size() == 1 ? 4 : curve.size() <= FEW_DOTS ? 3.1 : curve.size() <= MAX_BOLD_DOTS ? 2.4 : 1.8;
            default -> 0;
        };
    }

    double opacity() {
        return switch (style) {
            case BAND -> 0.16;
            case DOTS -> curve.size() == 1 ? 1 : curve.size() <= MAX_BOLD_DOTS ? 0.6 : 0.35;
            default -> 1;
        };
    }
}

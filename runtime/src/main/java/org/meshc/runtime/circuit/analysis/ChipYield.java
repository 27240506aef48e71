package org.meshc.runtime.circuit.analysis;

import java.util.OptionalDouble;

/** The share of imperfect chips that meet every requirement, other than those on this share. */
public enum ChipYield implements FigureOfMerit {
    YIELD;

    /** Whether a figure is computed from the yield, which no single chip has. */
    public static boolean isIn(FigureOfMerit figure) {
        return figure.operands().contains(YIELD);
    }

    @Override
    public String label() {
        return "yield";
    }

    @Override
    public DisplayUnit unit() {
        return new DisplayUnit("%", 100, 1, "");
    }

    @Override
    public OptionalDouble of(Analysis analysis) {
        return analysis.context().chipYield();
    }

    @Override
    public Prerequisite prerequisite() {
        return new Prerequisite(
                "yield",
                "add `imperfections = imperfect(…)` to the chip, and a `require` that an imperfect chip could miss");
    }

    @Override
    public double scale(double near) {
        return 0.1;
    }

    @Override
    public double maximum() {
        return 1;
    }

    @Override
    public SmoothFigure smooth(SmoothFigure.Source source) {
        return source.chipYield();
    }
}

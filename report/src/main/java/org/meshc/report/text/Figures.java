package org.meshc.report.text;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.meshc.engine.result.ImperfectChips;
import org.meshc.runtime.learn.Comparison;
import org.meshc.runtime.learn.Metric;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.learn.Spread;
import org.meshc.runtime.learn.Subject;

/** How scores are shown to people. */
public final class Figures {
    public static final String SHUFFLED = "shuffled, which leaks";

    private static final int SIGNIFICANT_DIGITS = 4;
    private static final int MAX_DECIMALS = 9;

    private Figures() {}

    public static String name(Metric metric) {
        return switch (metric) {
            case ACCURACY -> "accuracy";
            case BALANCED_ACCURACY -> "balanced accuracy";
            case RMSE -> "RMSE";
            case R2 -> "R²";
            case NMSE -> "NMSE";
            case ROC_AUC -> "ROC area";
        };
    }

    public static String name(Subject subject, Results results) {
        return switch (subject) {
            case TEST -> results.shuffled().isPresent() ? "test, last block" : subject.key();
            case MEMBERS -> "one wavelength, test";
            case MEMBERS_TRAIN -> "one wavelength, train";
            default -> subject.key();
        };
    }

    public static String name(Comparison comparison) {
        return comparison == Comparison.SIMPLE ? "simple models" : "digital layer";
    }

    /** The mean, with the standard deviation if there were repeats. */
    public static String withDeviation(Spread spread, Metric metric) {
        return mean(spread, metric)
                + (spread.values().length > 1 ? " ± " + digits(spread.deviation(), spread, metric) : "");
    }

    public static String mean(Spread spread, Metric metric) {
        return digits(spread.mean(), spread, metric) + (isShare(metric) ? "%" : "");
    }

    public static boolean isShare(Metric metric) {
        return metric == Metric.ACCURACY || metric == Metric.BALANCED_ACCURACY;
    }

    private static String digits(double value, Spread spread, Metric metric) {
        if (isShare(metric)) {
            return TextTable.fixed(100 * value, 1);
        }
        if (metric == Metric.R2 || metric == Metric.ROC_AUC || !(spread.mean() > 0)) {
            return TextTable.fixed(value, 3);
        }
        int decimals = SIGNIFICANT_DIGITS - 1 - (int) Math.floor(Math.log10(spread.mean()));
        return decimals > MAX_DECIMALS
                ? String.format(Locale.ROOT, "%.3e", value)
                : TextTable.fixed(value, Math.max(0, decimals));
    }

    /** The columns that imperfect chips add to a study's table for people. */
    public static Map<String, String> headlines(ImperfectChips chips) {
        Map<String, String> cells = new LinkedHashMap<>();
        chips.spreads()
                .forEach((name, spread) -> cells.put(
                        name.replace('_', ' '),
                        Figures.withDeviation(spread, chips.scores().metric())));
        chips.verdicts()
                .chips()
                .shareMeetingAll()
                .ifPresent(share -> cells.put("yield", TextTable.fixed(100 * share, 1) + "%"));
        return cells;
    }
}

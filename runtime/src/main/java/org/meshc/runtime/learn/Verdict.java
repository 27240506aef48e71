package org.meshc.runtime.learn;

import java.util.List;
import java.util.Locale;
import org.meshc.runtime.data.Labels;
import org.meshc.runtime.learn.readout.Predictions;
import org.meshc.runtime.math.Vectors;

/**
 * Whether the optics beat one baseline in the task's main metric. Both have the same rows in each repeat, so the
 * differences are paired. Repeats share their data, so no number of them removes the sampling error of the rows that the data
 * hold: the margin has one part for the scatter of the repeats, and one for that of the rows.
 *
 * @param lead the mean amount by which the optics are better
 * @param margin half of the lead's 95% confidence interval
 */
public record Verdict(String baseline, double lead, double margin) {
    private static final double NORMAL = 1.96;
    private static final double[] STUDENT = {0, 12.706, 4.303, 3.182, 2.776};

    public enum Standing {
        BETTER,
        LEVEL,
        WORSE
    }

    /**
     * The optics against one baseline in one repeat.
     *
     * @param variance that of the lead, from the scatter of the test rows
     */
    public record Pair(Scores baseline, double lead, double variance) {
        static Pair of(Problem problem, Predictions optics, Predictions baseline) {
            Labels labels = problem.labels();
            int[] rows = problem.split().test();
            Metric metric = problem.metric();
            double ours = metric.measure(labels, rows, optics);
            double theirs = metric.measure(labels, rows, baseline);
            double[] gains = metric.shares(labels, rows, optics.values());
            Vectors.addScaled(gains, -1, metric.shares(labels, rows, baseline.values()));
            // A difference of squared errors over the sum of the RMSEs is a difference of RMSEs.
            double unit = metric == Metric.RMSE ? Math.max(Double.MIN_NORMAL, ours + theirs) : 1;
            return new Pair(
                    Scores.of(labels, rows, baseline),
                    metric.merit(ours - theirs),
                    Math.pow(new Spread(gains).deviation() / unit, 2) / Math.max(1, rows.length - 1));
        }
    }

    /** @param testShare the share of the rows that can be tested on which one repeat tests */
    static Verdict of(String baseline, List<Pair> pairs, double testShare) {
        int repeats = pairs.size();
        Spread leads = Spread.of(pairs, Pair::lead);
        double ofRepeats = student(repeats - 1) * leads.deviation() / Math.sqrt(Math.max(1, repeats - 1));
        double everTested = 1 - Math.pow(1 - testShare, repeats);
        double ofRows = NORMAL * Math.sqrt(Spread.of(pairs, Pair::variance).mean() * testShare / everTested);
        return new Verdict(baseline, leads.mean(), Math.hypot(ofRepeats, ofRows));
    }

    /** The 97.5% point of Student's t. Past the table it is a series in 1 / freedom, good to 0.01. */
    private static double student(int freedom) {
        return freedom < STUDENT.length ? STUDENT[freedom] : NORMAL + (2.37 + 3.3 / freedom) / freedom;
    }

    public Standing standing() {
        return lead > margin ? Standing.BETTER : lead < -margin ? Standing.WORSE : Standing.LEVEL;
    }

    /** The standing's name in files. */
    public String key() {
        return standing().name().toLowerCase(Locale.ROOT);
    }
}

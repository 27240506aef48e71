package org.meshc.report.page;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.engine.result.Notation;
import org.meshc.report.chart.AxisScale;
import org.meshc.report.chart.Chart;
import org.meshc.report.chart.Curve;
import org.meshc.report.chart.Ink;
import org.meshc.report.chart.ShadedGrid;
import org.meshc.report.text.TextTable;
import org.meshc.runtime.learn.Results;
import org.meshc.runtime.text.Decimals;

/** Which classes are taken for which, and how well each is found. */
final class ClassFigures {
    private ClassFigures() {}

    static List<PageBlock> of(Results results) {
        List<String> classes = results.first().model().classes();
        long[][] counts = results.confusion();
        long[] totals =
                Arrays.stream(counts).mapToLong(row -> Arrays.stream(row).sum()).toArray();
        List<Integer> shown = mostConfused(counts);
        List<String> names = shown.stream().map(classes::get).toList();
        Chart chart = ShadedGrid.of(
                AxisScale.named("Predicted class", names), AxisScale.named("True class", names), (row, column) -> {
                    long count = counts[shown.get(row)][shown.get(column)];
                    return new ShadedGrid.Cell(
                            (double) count / Math.max(1, totals[shown.get(row)]), Long.toString(count));
                });
        boolean whole = shown.size() == classes.size();
        String part = " These are the " + shown.size() + " of " + Decimals.whole(classes.size())
                + " classes with the most errors; confusion.csv has them all.";
        String caption = "The number of test rows of each class by predicted class"
                + (results.repeats().size() > 1 ? ", over all repeats" : "")
                + ", shaded by their fraction of the class. Correct predictions are on the diagonal."
                + (whole ? "" : part);
        List<PageBlock> blocks =
                new ArrayList<>(List.of(PageBlock.Figure.of("confusion", "Confusion matrix", chart, caption)));
        if (!whole) {
            blocks.add(recall(counts, totals));
        }
        RocFigure.of(results.first()).ifPresent(blocks::add);
        blocks.add(table(classes, counts, totals));
        return blocks;
    }

    private static PageBlock table(List<String> classes, long[][] counts, long[] totals) {
        List<String> header = List.of("class", "test rows", "recall", "precision", "F1");
        TextTable table = TextTable.of(header, classes.size(), label -> {
            double right = (double) counts[label][label];
            double answered = Arrays.stream(counts)
                    .mapToDouble(row -> (double) row[label])
                    .sum();
            double rows = (double) totals[label];
            Stream<String> shares = Stream.of(right / rows, right / answered, 2 * right / (rows + answered))
                    .map(Notation.PERCENT::text);
            return TextTable.row(classes.get(label), Stream.concat(Stream.of(Decimals.whole(totals[label])), shares));
        });
        return PageBlock.Table.of(table, "confusion.csv");
    }

    /** Both classes of each of the commonest mistakes, until the matrix is full, in their own order. */
    private static List<Integer> mostConfused(long[][] counts) {
        int classes = counts.length;
        int[] mistakenFor = new int[classes];
        Arrays.setAll(
                mistakenFor,
                label -> IntStream.range(0, classes)
                        .filter(other -> other != label)
                        .reduce((best, other) -> counts[label][other] > counts[label][best] ? other : best)
                        .orElse(label));
        return IntStream.range(0, classes)
                .boxed()
                .sorted(Comparator.comparingLong(label -> -counts[label][mistakenFor[label]]))
                .flatMap(label -> Stream.of(label, mistakenFor[label]))
                .distinct()
                .limit(ShadedGrid.MAX_SIDE)
                .sorted()
                .toList();
    }

    private static PageBlock recall(long[][] counts, long[] totals) {
        double[] shares = IntStream.range(0, counts.length)
                .filter(label -> totals[label] > 0)
                .mapToDouble(label -> 100.0 * counts[label][label] / totals[label])
                .sorted()
                .toArray();
        Chart chart =
                new Chart(AxisScale.whole("Classes, worst first"), AxisScale.percent("Test rows classified correctly"));
        chart.line("", Ink.BLUE, Curve.of(shares)).spanning(0, 100);
        String caption = "A flat line means that the classes are equally hard; a low start means that a few classes"
                + " cause most errors.";
        return PageBlock.Figure.of("recall", "Accuracy per class", chart, caption);
    }
}

package org.meshc.report.chart;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChartTest {
    private static List<String> found(String pattern, String svg) {
        return Pattern.compile(pattern)
                .matcher(svg)
                .results()
                .map(match -> match.group(1))
                .toList();
    }

    @Test
    void thinningKeepsEveryDipAndPeakInOrder() {
        double[] values = new double[1_000_000];
        values[123_457] = -7;
        values[123_458] = 9;
        values[999_999] = 3;
        Curve curve = Curve.of(values);
        assertThat(curve.x())
                .hasSizeLessThanOrEqualTo(Envelope.MAX_KEPT)
                .isSorted()
                .contains(123_457, 123_458, 999_999);
        assertThat(curve.y()).containsSequence(-7, 9).endsWith(3);
        assertThat(Curve.of(new double[] {2, 1, 3}).y()).containsExactly(2, 1, 3);
    }

    @Test
    void aBoxSpansTheQuartilesOnItsAxis() {
        String svg = BoxPlot.of(
                        AxisScale.linear("score"),
                        List.of(new BoxPlot.Row("a", Ink.BLUE, new double[] {100, 0, 10, 30, 20, 70})))
                .svg("");
        double[] whiskers =
                found("stroke=\"#1668b8\" fill=\"none\" stroke-width=\"1\" d=\"M([\\d.]+) [\\d.]+L[\\d. ]+\"", svg)
                        .stream()
                        .mapToDouble(Double::parseDouble)
                        .toArray();
        double left =
                Double.parseDouble(found("opacity=\"0.14\" d=\"M([\\d.]+)", svg).get(0));
        double right = Double.parseDouble(
                found("opacity=\"0.14\" d=\"M[\\d. ]+L([\\d.]+)", svg).get(0));
        double zero = whiskers[0];
        // NumPy's quartiles of these values are 12.5 and 60.
        assertThat((left - zero) / (right - zero)).isCloseTo(12.5 / 60, within(1e-3));
    }

    @Test
    void aBoxOfEqualValuesLiesOnThem() {
        String svg = BoxPlot.of(
                        AxisScale.linear("score"),
                        List.of(new BoxPlot.Row("a", Ink.BLUE, new double[] {5, 5, 5, 5, 5})))
                .svg("");
        assertThat(found("opacity=\"0.14\" d=\"M([\\d.]+)", svg))
                .isEqualTo(found("stroke-width=\"2.6\" d=\"M([\\d.]+)", svg))
                .hasSize(1);
    }

    @Test
    void everyCellOfAGridIsShadedAndWritten() {
        AxisScale names = AxisScale.named("", List.of("a", "b"));
        String svg = ShadedGrid.of(names, names, (row, column) -> new ShadedGrid.Cell(row, row + "," + column))
                .svg("");
        assertThat(found("fill=\"#1668b8\" opacity=\"([\\d.]+)", svg)).containsExactly("0.03", "0.03", "0.65", "0.65");
        assertThat(found(">(\\d,\\d)<", svg)).containsExactly("0,0", "0,1", "1,0", "1,1");
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1e-300, 2e-300", "-1e300, 1e300", "1550, 1550.0001", "1e9, 1e9", "NaN, Infinity"})
    void anyRangeGetsDistinctTicks(double low, double high) {
        String svg = new Chart(AxisScale.named("", List.of("a", "b")), AxisScale.linear(""))
                .line("", Ink.BLUE, Curve.of(new double[] {low, high}))
                .svg("");
        assertThat(found(">([^<>\\n]+)</text>", svg))
                .doesNotHaveDuplicates()
                .hasSizeBetween(4, 14)
                .allMatch(tick -> tick.length() < 14);
    }

    @Test
    void aSimplifiedLineStaysWithinItsToleranceAndKeepsItsDips() {
        Random random = new Random(3);
        double[] x = IntStream.range(0, 1500)
                .mapToDouble(index -> index + 0.9 * random.nextDouble())
                .toArray();
        double[] y = Arrays.stream(x)
                .map(at -> Math.sin(at / 90) - 3 / (1 + Math.pow(at - 700, 2)))
                .toArray();
        Curve few = new Curve(x, y).simplified(0.01, 200);
        assertThat(few.size()).isLessThan(100);
        assertThat(few.extent().getMin()).isEqualTo(Arrays.stream(y).min().orElseThrow());
        for (int index = 0, kept = 0; index < x.length; index++) {
            kept += x[index] > few.x()[kept + 1] ? 1 : 0;
            double share = (x[index] - few.x()[kept]) / (few.x()[kept + 1] - few.x()[kept]);
            assertThat(few.y()[kept] + share * (few.y()[kept + 1] - few.y()[kept]))
                    .isCloseTo(y[index], within(0.01 + 1e-12));
        }
    }

    @Test
    void labelsAreWholeAndApartOnAnyAxisAtEitherWidth() {
        Random random = new Random(5);
        Pattern label = Pattern.compile(
                "<text [^>]*font-size=\"12\" x=\"([-\\d.]+)\" y=\"([\\d.]+)\" textLength=\"([\\d.]+)\"");
        for (int draw = 0; draw < 60; draw++) {
            double low = random.nextInt(-2, 3) * 775.1;
            double[] ends = {low, low + random.nextInt(1, 10) * Math.pow(10, random.nextInt(-5, 6))};
            Artwork art = new Chart(AxisScale.tight("x"), AxisScale.linear("y"))
                    .wide(Chart.HEIGHT)
                    .line("光".repeat(draw), Ink.BLUE, new Curve(ends, new double[] {
                        0, Math.pow(10, random.nextInt(-4, 6))
                    }))
                    .draw("");
            for (String svg : List.of(art.svg(), art.narrowSvg())) {
                double width =
                        Double.parseDouble(found(" width=\"(\\d+)\"", svg).get(0));
                Map<String, Double> takenOnLine = new HashMap<>();
                assertThat(label.matcher(svg).results()).hasSizeGreaterThan(3).allSatisfy(text -> {
                    double middle = Double.parseDouble(text.group(1));
                    double half = Double.parseDouble(text.group(3)) / 2;
                    assertThat(middle - half)
                            .as(svg)
                            .isGreaterThanOrEqualTo(takenOnLine.getOrDefault(text.group(2), 0.0));
                    assertThat(middle + half).as(svg).isLessThanOrEqualTo(width);
                    takenOnLine.put(text.group(2), middle + half);
                });
            }
        }
    }

    @Test
    void aFlatScoreOfAHundredGetsNoHigherTick() {
        String svg = new Chart(AxisScale.named("", List.of("a", "b")), AxisScale.percent("Yield"))
                .line("", Ink.BLUE, Curve.of(new double[] {100, 100}))
                .svg("");
        assertThat(found(">([\\d.]+)</text>", svg))
                .map(Double::valueOf)
                .contains(100.0)
                .allMatch(tick -> tick <= 100);
    }
}

package org.meshc.engine.option;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.meshc.compiler.value.Dimension;
import org.meshc.compiler.value.Quantity;
import org.meshc.compiler.value.Unit;
import org.meshc.runtime.circuit.analysis.Band;
import org.meshc.runtime.circuit.model.Guide;
import org.meshc.runtime.text.Decimals;

/** Reads a sweep such as {@code 1540nm:1560nm:2001}. */
public final class Sweeps {

    private static final int MAX_WAVELENGTHS = 10_000_000;
    private static final int MAX_FREQUENCIES = 1_000_000;
    private static final Pattern QUANTITY =
            Pattern.compile("\\s*((?:\\d+\\.?\\d*|\\.\\d+)(?:[eE][-+]?\\d+)?)\\s*(\\S*)\\s*");

    private Sweeps() {}

    /** In metres, with both ends included. */
    public static double[] wavelengths(String text) {
        String[] fields = fields("--sweep", text, MAX_WAVELENGTHS, "1540nm:1560nm:2001");
        Quantity from = end(fields[0]);
        Quantity to = end(fields[1]);
        if (!from.dimension().equals(to.dimension())) {
            throw new UsageException("the ends of --sweep must be two wavelengths or two frequencies");
        }
        return evenly("--sweep", from.value(), to.value(), fields[2])
                .map(value -> from.dimension().equals(Dimension.FREQUENCY) ? Guide.SPEED_OF_LIGHT / value : value)
                .toArray();
    }

    /** Radio frequencies in hertz, with both ends included. */
    public static double[] hertz(String text) {
        String[] fields = fields("--rf", text, MAX_FREQUENCIES, "1GHz:40GHz:391");
        double[] ends = Stream.of(fields[0], fields[1])
                .mapToDouble(end -> quantity(end)
                        .filter(given -> given.is(Dimension.FREQUENCY))
                        .orElseThrow(() -> new UsageException(
                                "`" + end + "` in --rf is not a frequency; give it a unit, as in 10GHz"))
                        .value())
                .toArray();
        return radio(evenly("--rf", ends[0], ends[1], fields[2]).toArray());
    }

    /** The same frequencies, once they are known to be those of a radio sweep. */
    public static double[] radio(double[] hertz) {
        if (hertz.length < 1
                || hertz.length > MAX_FREQUENCIES
                || !Arrays.stream(hertz).allMatch(each -> each >= 0 && each <= Band.MAX_RADIO_HERTZ)) {
            throw new UsageException("a radio sweep has 1 to 1,000,000 frequencies, each from 0 Hz to 10 THz");
        }
        return hertz;
    }

    private static String[] fields(String option, String text, int max, String example) {
        String[] fields = text.split(":", -1);
        int count =
                fields.length == 3 && fields[2].strip().matches("\\d{1,9}") ? Integer.parseInt(fields[2].strip()) : 0;
        if (count < 1 || count > max) {
            throw new UsageException(option + " takes FROM:TO:COUNT with 1 to " + Decimals.whole(max)
                    + " points, as in " + example + ", not `" + text + "`");
        }
        return fields;
    }

    private static DoubleStream evenly(String option, double from, double to, String countText) {
        int count = Integer.parseInt(countText.strip());
        if (from == to && count > 1) {
            throw new UsageException("the ends of " + option + " are equal, so its count must be 1");
        }
        double step = (to - from) / Math.max(1, count - 1);
        return IntStream.range(0, count)
                .mapToDouble(index -> index > 0 && index == count - 1 ? to : from + index * step);
    }

    /** A number that is not negative, and its unit. */
    static Optional<Quantity> quantity(String text) {
        Matcher parts = QUANTITY.matcher(text);
        return parts.matches()
                ? Unit.of(parts.group(2)).map(unit -> unit.times(Double.parseDouble(parts.group(1))))
                : Optional.empty();
    }

    private static Quantity end(String text) {
        return quantity(text)
                .filter(end -> end.is(Dimension.LENGTH) || end.is(Dimension.FREQUENCY))
                .filter(end -> end.value() > 1e-30 && end.value() < 1e30)
                .orElseThrow(() -> new UsageException(
                        "`" + text + "` in --sweep is not a wavelength; give it a unit, as in 1550nm or 193.4THz"));
    }
}

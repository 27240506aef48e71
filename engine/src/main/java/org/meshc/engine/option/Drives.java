package org.meshc.engine.option;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.meshc.compiler.value.Dimension;
import org.meshc.runtime.cache.Lazy;
import org.meshc.runtime.circuit.model.Layout;
import org.meshc.runtime.io.NpyArray;
import org.meshc.runtime.signal.DriveSignal;
import org.meshc.runtime.text.Decimals;

/** Reads a drive: {@code pulse:20ps:1V}, {@code prbs:10GHz:1024:2V}, or the name of a file. */
public final class Drives {
    private static final int MAX_BITS = 1_000_000;
    private static final int USUAL_BITS = 1024;
    private static final double MAX_VOLTS = 1e6;
    private static final String FORMS =
            "--drive takes a file, pulse:WIDTH[:PEAK] as in pulse:20ps:1V, or prbs:RATE[:BITS[:SWING]] as in prbs:10GHz:1024:2V";

    private Drives() {}

    /** Empty for a drive that is generated. */
    public static Optional<Path> file(String text) {
        try {
            return text.matches("(?s)(pulse|prbs)(:.*)?") ? Optional.empty() : Optional.of(Path.of(text));
        } catch (InvalidPathException failure) {
            throw new UsageException(FORMS);
        }
    }

    /** The drive for a circuit. Unless it says otherwise, a pulse reaches half its first modulator's vpi, and bits swing by the whole. */
    public static Function<Layout, DriveSignal> of(String text) {
        if (text.isBlank()) {
            throw new UsageException(FORMS);
        } else if (file(text).isPresent()) {
            Lazy<DriveSignal> read = new Lazy<>(() -> DriveFile.read(Path.of(text)));
            return layout -> read.get();
        }
        List<String> fields = List.of(text.split(":", -1));
        boolean isPulse = fields.get(0).equals("pulse");
        int last = isPulse ? 2 : 3;
        if (fields.size() < 2 || fields.size() > last + 1) {
            throw new UsageException(FORMS + ", not `" + text + "`");
        }
        double pace = isPulse
                ? value(fields.get(1), Dimension.TIME, 1e-15, 1e3)
                : value(fields.get(1), Dimension.FREQUENCY, 1e-3, 1e15);
        Optional<Double> volts =
                fields.stream().skip(last).findFirst().map(given -> value(given, Dimension.VOLTAGE, 0, MAX_VOLTS));
        if (isPulse) {
            return layout -> DriveSignal.pulse(
                    pace, volts.orElse(layout.modulators().get(0).vpi() / 2));
        }
        int bits = fields.size() < 3
                ? USUAL_BITS
                : fields.get(2).matches("\\d{1,9}") ? Integer.parseInt(fields.get(2)) : 0;
        if (bits < 16 || bits > MAX_BITS) {
            throw new UsageException(
                    "a prbs has 16 to " + Decimals.whole(MAX_BITS) + " bits, not `" + fields.get(2) + "`; " + FORMS);
        }
        return layout -> DriveSignal.bits(
                pace, bits, volts.orElse(layout.modulators().get(0).vpi()));
    }

    private static double value(String text, Dimension dimension, double min, double max) {
        return Sweeps.quantity(text)
                .filter(given -> given.is(dimension) && given.value() >= min && given.value() <= max)
                .orElseThrow(() -> new UsageException(
                        "`" + text + "` is not " + dimension.describe() + " that a drive can have; " + FORMS))
                .value();
    }

    /** Volts that the caller holds, from time 0 on. */
    public static DriveSignal of(NpyArray volts, double step) {
        if (volts.shape().size() != 1 || volts.real().length < 2 || volts.imaginary() != null) {
            throw new UsageException(
                    "a drive is a row of two or more real voltages, and this has the shape " + volts.describeShape());
        } else if (!(step > 0 && step <= 1e3)) {
            throw new UsageException("an array of voltages needs its `step` in seconds, above zero and at most 1000");
        }
        for (int at = 0; at < volts.real().length; at++) {
            if (!(Math.abs(volts.real()[at]) <= MAX_VOLTS)) {
                throw new UsageException(
                        "sample " + at + " of the drive is " + volts.real()[at] + ", which is not a valid voltage");
            }
        }
        return DriveSignal.of(0, step, volts.real());
    }
}

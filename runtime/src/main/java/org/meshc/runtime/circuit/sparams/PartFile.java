package org.meshc.runtime.circuit.sparams;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.meshc.runtime.io.InputException;
import org.meshc.runtime.io.InputFile;

/** Reads a part from a file of S-parameters, whose first bytes or first line tell its format. */
public final class PartFile {
    static final int MAX_BYTES = 1 << 30;

    private PartFile() {}

    /**
     * Reads one mode of a part.
     *
     * @param mode its label or number, or nothing for the file's first
     * @param convention the sign of the file's phases, or nothing to take it from the file
     */
    public static SampledPart read(Path file, Optional<String> mode, Optional<Convention> convention) {
        Optional<Convention.Choice> stated =
                convention.map(given -> new Convention.Choice(given, Convention.Basis.ARGUMENT));
        Convention.Choice sign = stated.orElse(SampledPart.OWN_CONVENTION);
        byte[] bytes = bytes(file);
        if (NpzReader.begins(bytes)) {
            return new NpzReader(file).read(bytes, mode, sign);
        }
        PartText text = new PartText(file, bytes);
        if (text.lines.isEmpty()) {
            throw text.fault(0, "this file holds no data");
        }
        if (InterconnectReader.begins(text.lines.get(0))) {
            return new InterconnectReader(text).read(mode, sign);
        }
        if (mode.isPresent()) {
            throw text.fault(0, "this file's format has no modes to choose from; leave out `mode`");
        }
        // A Touchstone file that has lost its option line also has rows of nine numbers, but has other units.
        return NineColumnReader.claims(text) && !TouchstoneReader.claims(text)
                ? NineColumnReader.read(text, sign)
                : new TouchstoneReader(text).read(stated);
    }

    private static byte[] bytes(Path file) {
        try (InputStream stream = InputFile.open(file)) {
            if (Files.size(file) <= MAX_BYTES) {
                byte[] bytes = stream.readNBytes(MAX_BYTES);
                if (stream.read() < 0) {
                    return bytes;
                }
            }
            throw tooLarge(file);
        } catch (IOException failure) {
            throw InputException.unreadable(file, failure);
        }
    }

    /** The indices of the samples by rising frequency. {@code lineOf} gives a sample's line in the file. */
    static int[] rising(Path file, double[] hertz, IntUnaryOperator lineOf) {
        int[] order = IntStream.range(0, hertz.length)
                .boxed()
                .sorted(Comparator.comparingDouble(at -> hertz[at]))
                .mapToInt(Integer::intValue)
                .toArray();
        if (hertz[order[0]] < 0) {
            throw fault(file, lineOf.applyAsInt(order[0]), "this frequency is negative");
        }
        for (int at = 1; at < order.length; at++) {
            if (hertz[order[at]] == hertz[order[at - 1]]) {
                throw fault(file, lineOf.applyAsInt(order[at]), "two samples are at " + hertz[order[at]] + " Hz");
            }
        }
        if (hertz[order[order.length - 1]] < 1) {
            String message = "no frequency here is above 1 Hz; the first column must not be a wavelength";
            throw fault(file, lineOf.applyAsInt(0), message);
        }
        return order;
    }

    static double[] inOrder(double[] values, int[] order) {
        return Arrays.stream(order).mapToDouble(at -> values[at]).toArray();
    }

    static InputException tooLarge(Path file) {
        return fault(file, 0, "this file is above the limit of 1 GB for a part");
    }

    static InputException fault(Path file, int line, String message) {
        return new InputException(InputException.Kind.BAD_PART, message, new InputException.Place(file, line, 0));
    }
}

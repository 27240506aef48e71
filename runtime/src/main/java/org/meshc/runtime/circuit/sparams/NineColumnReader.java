package org.meshc.runtime.circuit.sparams;

import java.util.List;
import java.util.stream.IntStream;
import org.meshc.runtime.circuit.model.PartModel;

/**
 * Reads the two-port format of Lumerical INTERCONNECT, which has no header. A row is the frequency in hertz, and then the
 * magnitude and the phase in radians of S11, S21, S12 and S22. Lines that start with # are comments.
 */
final class NineColumnReader {
    /** Nothing in the file states the unit, and smaller numbers are wavelengths or in another unit. */
    private static final double MIN_HERTZ = 1e9;

    private NineColumnReader() {}

    /** Judges by the last line, so that a faulty first one gets this format's error. */
    static boolean claims(PartText text) {
        return text.lines.get(text.lines.size() - 1).text().matches("[-+.\\d].*");
    }

    static SampledPart read(PartText text, Convention.Choice sign) {
        String expected = "expected 9 numbers: a frequency, and the magnitude and phase of S11, S21, S12 and S22";
        List<PartText.Line> rows =
                text.lines.stream().filter(line -> !line.text().startsWith("#")).toList();
        double[][] columns = text.columns(rows, 9, expected);
        if (columns[0][0] < MIN_HERTZ) {
            throw text.fault(0, "the first column must be a frequency in Hz, such as 1.934e14, not " + columns[0][0]);
        }
        List<SampledElement> elements = IntStream.range(0, 4)
                .mapToObj(at -> SampledElement.unwrapped(
                                new PartModel.Passage(at / 2, at % 2), columns[1 + 2 * at], columns[2 + 2 * at])
                        .readAs(sign.convention()))
                .toList();
        return new SampledPart(2, columns[0], elements, sign);
    }
}

package org.meshc.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.meshc.engine.option.UsageException;
import org.meshc.runtime.lab.export.Polarity;

/**
 * What to write for a device or another simulator. A format ignores the fields that are not its own.
 *
 * @param inputs files whose rows become frames
 * @param trainingData whether the rows of the train block do, before those
 * @param calibration for Qontrol, in place of the chip's own table
 * @param sweep for Touchstone, in place of the lasers' wavelengths
 * @param panel which a modulator's frames need
 * @param rf for Touchstone, the frequencies of the radio response, which is then written in place of the transfer
 */
public record ExportRequest(
        Format format,
        List<Path> inputs,
        boolean trainingData,
        Optional<Path> calibration,
        Optional<String> sweep,
        Optional<Panel> panel,
        Optional<String> rf) {
    public ExportRequest {
        if (sweep.isPresent() && rf.isPresent()) {
            throw new UsageException(
                    "--sweep exports the transfer of light, and --rf the radio response; give one of them");
        }
    }

    /** With no radio response. */
    public ExportRequest(
            Format format,
            List<Path> inputs,
            boolean trainingData,
            Optional<Path> calibration,
            Optional<String> sweep,
            Optional<Panel> panel) {
        this(format, inputs, trainingData, calibration, sweep, panel, Optional.empty());
    }
    /**
     * A modulator's panel.
     *
     * @param twoPi the grey levels that span 2π
     * @param correction a picture that is added to every frame
     */
    public record Panel(Polarity polarity, OptionalInt bits, OptionalInt twoPi, Optional<Path> correction) {}

    public static ExportRequest of(Format format, Path... inputs) {
        return new ExportRequest(format, List.of(inputs), false, Optional.empty(), Optional.empty(), Optional.empty());
    }
}

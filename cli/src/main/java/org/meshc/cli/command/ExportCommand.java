package org.meshc.cli.command;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.Option;
import org.meshc.cli.shell.Command;
import org.meshc.cli.shell.CommonOptions;
import org.meshc.cli.shell.Invocation;
import org.meshc.engine.ExportRequest;
import org.meshc.engine.Format;
import org.meshc.engine.option.UsageException;
import org.meshc.runtime.io.InputFile;
import org.meshc.runtime.lab.export.Polarity;

/** {@code meshc export FILE --format F} */
final class ExportCommand {
    private static final Option FORMAT = CommonOptions.valued("format", "F", "Output format: " + Format.NAMES);
    private static final Option INPUT = CommonOptions.valued(
            "input", "DATA", "Write a frame for each row, prepared as in training; may be repeated");
    private static final Option TRAINING_DATA =
            CommonOptions.flag("training-data", "Write a frame for each row of the train block's own data");
    private static final Option POLARITY = CommonOptions.valued(
            "polarity", "P", "What a higher grey level gives on this modulator: " + Polarity.NAMES);
    private static final Option PANEL_BITS = CommonOptions.valued(
            "panel-bits", "N", "The bits of the panel's grey levels, 8 to 16 (default: the modulator's bits, or 8)");
    private static final Option TWO_PI =
            CommonOptions.valued("two-pi", "LEVELS", "The grey levels that span 2π at this wavelength (default: all)");
    private static final Option CORRECTION = CommonOptions.valued(
            "correction", "IMAGE", "Add this image of grey levels, whose full range is 2π, to every modulator frame");

    private static final List<Option> OF_SOME_FORMATS = List.of(
            INPUT,
            TRAINING_DATA,
            CommonOptions.CALIBRATION,
            POLARITY,
            PANEL_BITS,
            TWO_PI,
            CORRECTION,
            CommonOptions.SWEEP,
            CommonOptions.RF);

    static final Command COMMAND = new Command(
            "export",
            "FILE",
            "Write a program or a saved model for a device or another simulator",
            CommonOptions.forProgram(
                    Stream.concat(Stream.of(FORMAT), OF_SOME_FORMATS.stream()).toList()),
            ExportCommand::run);

    private ExportCommand() {}

    private static void run(Invocation invocation) {
        Format format = Format.named(
                invocation.value(FORMAT).orElseThrow(() -> new UsageException("--format is missing: " + Format.NAMES)));
        requireOwnOptions(invocation, format);
        ExportRequest request = new ExportRequest(
                format,
                invocation.paths(INPUT),
                invocation.has(TRAINING_DATA),
                invocation.path(CommonOptions.CALIBRATION),
                invocation.value(CommonOptions.SWEEP),
                invocation
                        .value(POLARITY)
                        .flatMap(Polarity::named)
                        .map(polarity -> new ExportRequest.Panel(
                                polarity,
                                invocation.count(PANEL_BITS),
                                invocation.count(TWO_PI),
                                invocation.path(CORRECTION))),
                invocation.value(CommonOptions.RF));
        Path file = invocation.file(0);
        if (Files.isDirectory(file) || InputFile.hasEnding(file, List.of(".npz"))) {
            invocation.forbid(
                    "is for programs; a saved model cannot change",
                    CommonOptions.SET,
                    CommonOptions.VARY,
                    CommonOptions.SEED);
            invocation.ask(engine -> engine.export(file, request, invocation.outputFolder()));
        } else {
            invocation.ask(engine -> engine.export(invocation.request(), request, invocation.outputFolder()));
        }
    }

    private static void requireOwnOptions(Invocation invocation, Format format) {
        List<Option> own = switch (format) {
            case QONTROL -> List.of(INPUT, TRAINING_DATA, CommonOptions.CALIBRATION);
            case SMARTLIGHT -> List.of(INPUT, TRAINING_DATA);
            case SLM -> List.of(INPUT, TRAINING_DATA, POLARITY, PANEL_BITS, TWO_PI, CORRECTION);
            case TOUCHSTONE -> List.of(CommonOptions.SWEEP, CommonOptions.RF);
            case SAX -> List.of();
        };
        invocation.forbid(
                "does not apply to the format " + format.word(),
                OF_SOME_FORMATS.stream().filter(option -> !own.contains(option)).toArray(Option[]::new));
    }
}
